"""Reads the page's address, such as ?mode=classic&seed=monday, into the game's flags."""

from collections.abc import Callable, Mapping

from guess.parse import to_number
from guess.talk.flags import Flags
from guess.talk.modes.table import MODES, check_secret, read_difficulty, read_mode, read_one_of
from guess.talk.reading.readers import read_limit, read_max_guesses, read_name, read_number
from guess.talk.values import T

_KEYS_FOR_EVERY_MODE = ("mode", "seed", "round", "name", "no-save")


def read_address(as_written: Mapping[str, str]) -> tuple[Flags, list[str]]:
    """The flags from the good keys, and a message for each bad one.

    A key that is no flag is someone else's, such as a tracker's, and is ignored.
    """
    # Keys are read in any letter case. If both Seed and seed are there, seed wins.
    query = {key.lower(): value for key, value in as_written.items()} | dict(as_written)
    fitting = list(_KEYS_FOR_EVERY_MODE)
    mistakes: list[str] = []

    def value_of(key: str, read: Callable[[str], T]) -> T | None:
        if key not in query:
            return None
        if key not in fitting:
            mistakes.append(f"{key}: it does not go with this mode")
            return None
        try:
            return read(query[key])
        except ValueError as error:
            mistakes.append(f"{key}: {error}")
            return None

    mode = value_of("mode", read_mode)
    if mode is not None:
        fitting += MODES[mode].flags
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
        mistakes.append("round: it needs a seed")
    try:
        check_secret(flags)
    except ValueError as error:
        mistakes.append(f"secret: {error}")
        flags = flags._replace(secret=None)
    return flags, mistakes


def _read_round(typed: str) -> int:
    return read_number(typed, range(1, 10**6 + 1))


def _read_switch(typed: str) -> bool:
    if typed == "":  # A key may stand alone, as in ?solo.
        return True
    return read_one_of(typed, ["true", "false", "1", "0"]) in ("true", "1")
