"""Defines a saved round, and the interface of the stores that save rounds.

The terminal keeps rounds in a file (saving.py), and the web page keeps them in the browser
(web/browser_history.py). docs/history.md describes each field.
"""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

# Who was guessing in a round.
Side = Literal["player", "computer"]

# How a round ended: the guesser "won" or "lost", or the player "cheated".
Outcome = Literal["won", "lost", "cheated"]


class Group(NamedTuple):
    """The game and settings that rounds must share to be compared in statistics."""

    mode: str
    guesser: Side
    difficulty: str | None
    low: int
    high: int


class Record(NamedTuple):
    """A finished round, as it is saved in the history."""

    date: str
    mode: str
    guesser: Side
    difficulty: str | None
    low: int
    high: int
    max_guesses: int
    guess_count: int
    guesses: str  # A JSON list.
    outcome: Outcome
    seconds: float
    name: str | None
    assisted: int  # 1 if the round used a hint, a seed or a chosen secret, and otherwise 0.

    @property
    def group(self) -> Group:
        """The settings that decide which other rounds this one is compared with in statistics."""
        return Group(self.mode, self.guesser, self.difficulty, self.low, self.high)

    @property
    def can_be_high_score(self) -> bool:
        """Whether this round is eligible for a high score: the player won it without help."""
        return self.guesser == "player" and self.outcome == "won" and not self.assisted

    def beats(self, best: "Record") -> bool:
        """Return whether this round beats the high score `best`, by guesses and then by time."""
        if not self.can_be_high_score:
            return False
        return (self.guess_count, self.seconds) < (best.guess_count, best.seconds)


# The names of Record's fields in the saved formats, where `max_guesses` is called "lives".
COLUMNS = [field.replace("max_guesses", "lives") for field in Record._fields]

# The type that each saved value must have. isinstance() cannot check a Literal, so any text is
# accepted for those fields, and a round with an unknown guesser or outcome still opens.
_FIELD_TYPES = [
    str if declared in (Side, Outcome) else declared for declared in Record.__annotations__.values()
]


def record_from(values: Iterable[object]) -> Record:
    """Convert a saved row of the history back into a Record, checking that it is valid.

    Raises ValueError if a value is impossible, which can happen if someone has edited the history.
    """
    record = Record._make(values)
    if not _is_valid(record):
        raise ValueError("it is damaged (one of its rounds has an impossible value)")
    return record


def _is_valid(record: Record) -> bool:
    for value, expected_type in zip(record, _FIELD_TYPES, strict=True):
        if not isinstance(value, expected_type):
            return False
    return record.low <= record.high and record.max_guesses >= 1 and not math.isinf(record.seconds)


class HistoryError(Exception):
    """Raised when the history file cannot be read or written. The message says where and why."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"cannot use the history file {place}: {cause}")


class Store(Protocol):
    """The interface through which the game saves finished rounds and reads them back.

    Any object with these three methods is a store. Only `read` may raise HistoryError.
    """

    def save(self, record: Record) -> bool:
        """Save a finished round, and return whether it has beaten a high score."""

    def withdraw(self) -> None:
        """Delete the most recently saved round, because the player has undone an answer in it."""

    def read(self) -> Iterable[Record]:
        """Return all the saved rounds, oldest first."""
