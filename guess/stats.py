"""Finished rounds, summed up by kind in one pass. Python's integers do not overflow."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from guess.rules import reach

_SCORE = attrgetter("guess_count", "seconds")


class Kind(NamedTuple):
    """Rounds that can be compared with each other."""

    mode: str
    guesser: str
    difficulty: str | None
    low: int
    high: int


class Record(NamedTuple):
    """A finished round: a row of the history."""

    date: str
    mode: str
    guesser: str
    difficulty: str | None
    low: int
    high: int
    max_guesses: int
    guess_count: int
    guesses: str
    outcome: str
    seconds: float
    name: str | None
    assisted: int

    @property
    def kind(self) -> Kind:
        return Kind(self.mode, self.guesser, self.difficulty, self.low, self.high)

    @property
    def scores(self) -> bool:
        """Whether the round may hold a high score."""
        return self.guesser == "player" and self.outcome == "won" and not self.assisted


COLUMNS = [field.replace("max_guesses", "lives") for field in Record._fields]


def checked(row: Iterable[object]) -> Record:
    """A stored round may have been edited, and hold anything."""
    record = Record._make(row)
    typed = all(map(isinstance, record, Record.__annotations__.values()))
    if (
        not typed
        or record.low > record.high
        or record.max_guesses < 1
        or math.isinf(record.seconds)
    ):
        raise ValueError("it is damaged: a round holds an impossible value")
    return record


class HistoryError(Exception):
    """The history cannot be used. The text names its place and the cause."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"cannot use the history {place}: {cause}")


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
        # Perfect play finds `findable` of the `hidden` numbers. Its guesses may differ by round.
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
        self.findable += reach(count, record.max_guesses)
        self.cheats += record.outcome == "cheated"
        if record.outcome != "won":
            self.streak = 0
            return
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.wins_by_guesses[record.guess_count] += 1
        if record.scores:
            self.high_score = min(self.high_score or record, record, key=_SCORE)


def tally(records: Iterable[Record]) -> dict[Kind, Tally]:
    """Sum up `records`, which come oldest first."""
    tallies: defaultdict[Kind, Tally] = defaultdict(Tally)
    for record in records:
        tallies[record.kind].add(record)
    return dict(tallies)


def as_object(kind: Kind, figures: Tally) -> dict[str, Any]:
    """For the JSON, which docs/history.md describes."""
    player, score = kind.guesser == "player", figures.high_score
    chance = figures.findable / figures.hidden
    if figures.findable < figures.hidden:  # a float must not round up to certainty
        chance = min(chance, math.nextafter(1, 0))
    return {
        "mode": kind.mode,
        "guesser": kind.guesser,
        "difficulty": kind.difficulty,
        "limit": kind.high,
        "played": figures.played,
        "won": figures.won,
        "cheats": None if player else figures.cheats,
        "best_chance": chance,
        "average_guesses": figures.average_guesses,
        "streak": figures.streak if player else None,
        "best_streak": figures.best_streak if player else None,
        "high_score": score and _score_object(score),
        "wins_by_guesses": dict(sorted(figures.wins_by_guesses.items())),
    }


def _score_object(score: Record) -> dict[str, object]:
    return {
        "guesses": score.guess_count,
        "seconds": score.seconds,
        "name": score.name,
        "date": score.date,
    }
