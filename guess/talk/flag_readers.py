"""Reads the flags that name a mode or depend on one. The others use readers.py."""

from collections.abc import Iterable

from guess.formatting import listed
from guess.talk.flags import Flags
from guess.talk.modes.classic import DIFFICULTIES
from guess.talk.modes.table import MODES
from guess.talk.reading.readers import read_number


def read_mode(typed: str) -> str:
    return read_one_of(typed, MODES)


def read_difficulty(typed: str) -> str:
    return read_one_of(typed, DIFFICULTIES)


def read_one_of(typed: str, choices: Iterable[str]) -> str:
    """The whole word is needed, in any letter case."""
    words = list(choices)
    if typed.lower() not in words:
        raise ValueError(f"invalid choice: choose {listed(words, 'or')}")
    return typed.lower()


def check_secret(flags: Flags) -> None:
    """Raise ValueError if the chosen secret is outside its mode's range."""
    if flags.mode is not None and flags.secret is not None:
        high = flags.limit or MODES[flags.mode].highest_secret
        read_number(str(flags.secret), range(1, high + 1))
