"""The table of modes, and the readers of the flags that name a mode or depend on one.

The menu, the commands, the page and the statistics all read this table.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from guess.checks import LARGEST
from guess.engine import END, MAX_GUESSES, START
from guess.formatting import listed
from guess.talk.flags import Flags
from guess.talk.modes import classic
from guess.talk.modes.ai_and_liar import play_ai, play_liar
from guess.talk.modes.bite42 import play_bite42
from guess.talk.modes.dodge import play_dodge
from guess.talk.modes.numberex import play_numberex
from guess.talk.reading.readers import read_number
from guess.talk.run_state import Run
from guess.talk.values import Talk


class Mode(NamedTuple):
    title: str
    about: str  # With more than 24 characters, the menu would not fit 40 columns.
    play: Callable[[Run], Talk[None]]
    flags: tuple[str, ...] = ()  # It takes these besides the flags of every mode.
    highest_secret: int = LARGEST  # --secret can choose no higher number.
    farewell: str | None = None


# Each key is the mode's command, and its name in the history.
MODES = {
    "bite42": Mode(
        title="Bite 42",
        about=f"guess {START}-{END} in {MAX_GUESSES} tries",
        play=play_bite42,
        flags=("secret",),
        highest_secret=END,
    ),
    "classic": Mode(
        title="Classic",
        about=f"guess 1-{classic.HIGH}, with tips",
        play=classic.play_classic,
        flags=("difficulty", "secret"),
        highest_secret=classic.HIGH,
    ),
    "numberex": Mode(
        title="Numberex",
        about="you guess, then I do",
        play=play_numberex,
        flags=("limit", "lives", "solo", "secret"),
        farewell="Thank you for playing Numberex!",
    ),
    "ai": Mode(
        title="AI guesses",
        about="think of a number for me",
        play=play_ai,
        flags=("limit", "lives"),
    ),
    "dodge": Mode(
        title="Dodge",
        about="catch my moving number",
        play=play_dodge,
        flags=("limit",),
    ),
    "liar": Mode(
        title="Liar",
        about="trick me with one lie",
        play=play_liar,
        flags=("limit",),
    ),
}


def read_mode(typed: str) -> str:
    return read_one_of(typed, MODES)


def read_difficulty(typed: str) -> str:
    return read_one_of(typed, classic.DIFFICULTIES)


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
