"""Rounds summed up by kind, in one pass and in Python's integers, which do not overflow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from guess.history import Record
from guess.rules import reach


class Kind(NamedTuple):
    """Rounds that can be compared with each other."""

    mode: str
    guesser: str
    difficulty: str | None
    low: int
    high: int


class Tally:
    """The figures of one kind of round."""

    def __init__(self) -> None:
        self.played = 0
        self.won = 0
        self.cheats = 0
        self.streak = 0
        self.best_streak = 0
        self.high_score: Record | None = None
        self.wins_by_guesses: Counter[int] = Counter()
        # Perfect play finds `findable` of the `hidden` numbers. Lives may differ by round.
        self.findable = 0
        self.hidden = 0

    @property
    def average_guesses(self) -> float | None:
        total = sum(guesses * wins for guesses, wins in self.wins_by_guesses.items())
        return total / self.won if self.won else None

    def add(self, record: Record) -> None:
        count = record.high - record.low + 1
        self.played += 1
        self.hidden += count
        self.findable += reach(count, record.lives)
        self.cheats += record.outcome == "cheated"
        if record.outcome != "won":
            self.streak = 0
            return
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.wins_by_guesses[record.guess_count] += 1
        if record.scores:
            self.high_score = min(self.high_score or record, record, key=_score)


def _score(record: Record) -> tuple[int, float]:
    return record.guess_count, record.seconds


def tally(records: Iterable[Record]) -> dict[Kind, Tally]:
    """Sum up `records`, which come oldest first."""
    tallies: defaultdict[Kind, Tally] = defaultdict(Tally)
    for record in records:
        kind = Kind(record.mode, record.guesser, record.difficulty, record.low, record.high)
        tallies[kind].add(record)
    return dict(tallies)
