"""The settings that can be given on the command line, or in the web page's address."""

from typing import NamedTuple


class Flags(NamedTuple):
    """The settings given on the command line or in a link, such as the mode and the difficulty.

    The game does not ask the player for a setting that is given here.
    """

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
