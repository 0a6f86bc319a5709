"""The settings that the command line, or the page's address, can give."""

from typing import NamedTuple


class Flags(NamedTuple):
    """What is given here is never asked for."""

    mode: str | None = None  # None starts at the menu.
    seed: str | None = None
    difficulty: str | None = None
    name: str | None = None
    limit: int | None = None
    max_guesses: int | None = None
    secret: int | None = None
    first_round: int = 1
    solo: bool = False
    no_save: bool = False
