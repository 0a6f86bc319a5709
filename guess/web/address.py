"""Reads the game's settings from the page's URL, such as ?mode=classic&seed=monday."""

from collections.abc import Callable, Mapping

from guess.parse import to_number
from guess.talk.flags import Flags
from guess.talk.modes.table import MODES, check_secret, read_difficulty, read_mode, read_one_of
from guess.talk.reading.readers import read_limit, read_max_guesses, read_name, read_number
from guess.talk.values import T

_KEYS_FOR_EVERY_MODE = ("mode", "seed", "round", "name", "no-save")


def read_address(as_written: Mapping[str, str]) -> tuple[Flags, list[str]]:
    """Convert a URL's query parameters into Flags, and return those with a list of warnings.

    A setting that is invalid, or that the game does not use, is ignored with a warning. An unknown
    key, such as a tracking parameter, is ignored silently.
    """
    # Keys are read in any letter case. If both Seed and seed are there, seed wins.
    query = {key.lower(): value for key, value in as_written.items()} | dict(as_written)
    allowed_keys = list(_KEYS_FOR_EVERY_MODE)
    mistakes: list[str] = []

    def value_of(key: str, read: Callable[[str], T]) -> T | None:
        if key not in query:
            return None
        if key not in allowed_keys:
            mistakes.append(f'I ignored "{key}" in this link, because this game does not use it.')
            return None
        try:
            return read(query[key])
        except ValueError as error:
            mistakes.append(f'I ignored "{key}" in this link. {error}')
            return None

    mode = value_of("mode", read_mode)
    if mode is not None:
        allowed_keys += MODES[mode].flags
    flags = Flags(
        mode=mode,
        seed=value_of("seed", str),
        name=value_of("name", read_name),
        difficulty=value_of("difficulty", read_difficulty),
        limit=value_of("limit", read_limit),
        max_guesses=value_of("lives", read_max_guesses),
        secret=value_of("secret", to_number),
        first_round=value_of("round", _read_round) or 1,
        solo=value_of("solo", _read_switch) or False,
        no_save=value_of("no-save", _read_switch) or False,
    )
    if flags.first_round > 1 and flags.seed is None:
        mistakes.append('I ignored "round" in this link, because the link has no "seed".')
    try:
        check_secret(flags)
    except ValueError as error:
        mistakes.append(f'I ignored "secret" in this link. {error}')
        flags = flags._replace(secret=None)
    return flags, mistakes


def _read_round(typed: str) -> int:
    return read_number(typed, range(1, 10**6 + 1))


def _read_switch(typed: str) -> bool:
    if typed == "":  # A key may stand alone, as in ?solo.
        return True
    return read_one_of(typed, ["true", "false", "1", "0"]) in ("true", "1")
