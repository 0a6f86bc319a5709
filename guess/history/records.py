"""A finished round as it is saved, and what the conversation needs from a store of them.

The terminal keeps rounds in a file (saving.py), and the page keeps them in the browser
(web/browser_history.py). docs/history.md describes each field.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Group(NamedTuple):
    """What rounds must have in common to be compared with each other."""

    mode: str
    guesser: str
    difficulty: str | None
    low: int
    high: int


class Record(NamedTuple):
    """A finished round: one row of the history."""

    date: str
    mode: str
    guesser: str  # "player" or "computer".
    difficulty: str | None
    low: int
    high: int
    max_guesses: int
    guess_count: int
    guesses: str  # A JSON list.
    outcome: str  # The guesser "won" or "lost", or the player "cheated".
    seconds: float
    name: str | None
    assisted: int  # 1 after a hint, under a seed or for a chosen secret, and otherwise 0.

    @property
    def group(self) -> Group:
        return Group(self.mode, self.guesser, self.difficulty, self.low, self.high)

    @property
    def can_be_high_score(self) -> bool:
        return self.guesser == "player" and self.outcome == "won" and not self.assisted

    def beats(self, best: "Record") -> bool:
        """Whether this round takes the high score from `best`."""
        if not self.can_be_high_score:
            return False
        return (self.guess_count, self.seconds) < (best.guess_count, best.seconds)


# The saved formats call one of the fields by another name.
COLUMNS = [field.replace("max_guesses", "lives") for field in Record._fields]


def record_from(values: Iterable[object]) -> Record:
    """A saved round may have been edited, so this raises ValueError for impossible values."""
    record = Record._make(values)
    if not _is_possible(record):
        raise ValueError("it is damaged: a round holds an impossible value")
    return record


def _is_possible(record: Record) -> bool:
    for value, declared_type in zip(record, Record.__annotations__.values(), strict=True):
        if not isinstance(value, declared_type):
            return False
    return record.low <= record.high and record.max_guesses >= 1 and not math.isinf(record.seconds)


class HistoryError(Exception):
    """The saved rounds cannot be used. The text says where they are, and what is wrong."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"cannot use the history {place}: {cause}")


class Store(Protocol):
    """Any object with these three methods is a store. Only `read` may raise HistoryError."""

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it has beaten a high score."""

    def withdraw(self) -> None:
        """Forget the round that was saved last."""

    def read(self) -> Iterable[Record]:
        """Every round, oldest first."""
