"""The table of game modes, and the functions that check the flags which depend on it.

The menu, the commands, the web page and the statistics all read this table.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from guess.checks import LARGEST
from guess.engine import DIFFICULTIES, END, MAX_GUESSES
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
    """One of the games on the menu: its title, its options, and the function that plays it."""

    title: str
    about: str  # With more than 23 characters, the menu would not fit 40 columns.
    play: Callable[[Run], Talk[None]]
    flags: tuple[str, ...] = ()  # The options it accepts, besides those that all modes share.
    highest_secret: int = LARGEST  # The highest number that --secret may choose.
    farewell: str | None = None


# Each key is the mode's command, and its name in the history.
MODES = {
    "bite42": Mode(
        title="Bite 42",
        about=f"a quick {MAX_GUESSES}-guess game",
        play=play_bite42,
        flags=("secret",),
        highest_secret=END,
    ),
    "classic": Mode(
        title="Classic",
        about="you guess my number",
        play=classic.play_classic,
        flags=("difficulty", "secret"),
        highest_secret=classic.HIGH,
    ),
    "numberex": Mode(
        title="Numberex",
        about="take turns in a duel",
        play=play_numberex,
        flags=("limit", "lives", "solo", "secret"),
        farewell="Thank you for playing Numberex!",
    ),
    "ai": Mode(
        title="AI guesses",
        about="I guess your number",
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
        about="try to fool me once",
        play=play_liar,
        flags=("limit",),
    ),
}


def read_mode(typed: str) -> str:
    """Return the name of the game mode that was typed, or raise ValueError if there is none."""
    return read_one_of(typed, MODES)


def read_difficulty(typed: str) -> str:
    """Return the difficulty that was typed, or raise ValueError if there is no such difficulty."""
    return read_one_of(typed, DIFFICULTIES)


def read_one_of(typed: str, choices: Iterable[str]) -> str:
    """Return the word in `choices` that matches `typed`, ignoring case, or raise ValueError."""
    words = list(choices)
    if typed.lower() not in words:
        raise ValueError(f"It has to be {listed(words, 'or')}.")
    return typed.lower()


def check_secret(flags: Flags) -> None:
    """Raise ValueError if the number given with --secret is outside the chosen mode's range."""
    if flags.mode is not None and flags.secret is not None:
        high = flags.limit or MODES[flags.mode].highest_secret
        read_number(str(flags.secret), range(1, high + 1))
