"""How the text of a flag is read, whether it comes from a command line or from an address."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from guess.parse import to_number
from guess.talk import T
from guess.talk.asking import read_limit, read_max_guesses, read_name, read_number
from guess.talk.modes import DIFFICULTIES, MODES
from guess.talk.run import Flags
from guess.words import one_of


def read_one_of(words: list[str]) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if typed.lower() not in words:
            raise ValueError(f"invalid choice: choose {one_of(words)}")
        return typed.lower()

    return read


def _read_switch(typed: str) -> bool:
    return not typed or read_one_of(["true", "false", "1", "0"])(typed) in ("true", "1")


# From the name of a flag to its field in Flags, and its reader.
READERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "seed": ("seed", str),
    "name": ("name", read_name),
    "difficulty": ("difficulty", read_one_of(list(DIFFICULTIES))),
    "limit": ("limit", read_limit),
    "lives": ("max_guesses", read_max_guesses),
    "secret": ("secret", to_number),
    "round": ("round", partial(read_number, 1, 10**6)),
    "solo": ("solo", _read_switch),
    "no-save": ("no_save", _read_switch),
}


def read_flags(given: Mapping[str, str]) -> Flags:
    """From an address. A key that is no flag is someone else's, and is passed over."""
    command = _read("mode", read_one_of(list(MODES)), given["mode"]) if "mode" in given else None
    fitting = ("seed", "round", "name", "no-save", *(MODES[command].flags if command else ()))
    fields: dict[str, Any] = {}
    for key, (field, read) in READERS.items():
        if key in given and key not in fitting:
            raise ValueError(f"{key}: it does not go with this mode")
        if key in given:
            fields[field] = _read(key, read, given[key])
    check_secret(flags := Flags(command, **fields))
    return flags


def _read(key: str, read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except ValueError as reason:
        raise ValueError(f"{key}: {reason}") from None


def check_secret(flags: Flags) -> None:
    """Raise ValueError if the chosen secret is outside its mode's range."""
    if flags.command and flags.secret is not None:
        high = flags.limit or MODES[flags.command].high
        _read("secret", partial(read_number, 1, high), str(flags.secret))
