"""What the conversation needs from the place where rounds are kept.

The terminal keeps them in a file (history.py), and the page keeps them in the browser
(web/browser_history.py).
"""

from collections.abc import Iterable
from typing import Protocol

from guess.history.records import Record


class HistoryError(Exception):
    """The saved rounds cannot be used. The text says where they are, and what is wrong."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"cannot use the history {place}: {cause}")


class Store(Protocol):
    """Any object with these three methods is a store. Only `read` may raise HistoryError."""

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it is a new high score."""

    def withdraw(self) -> None:
        """Forget the round that was saved last."""

    def read(self) -> Iterable[Record]:
        """Every round, oldest first."""
