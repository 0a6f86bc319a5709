"""Calculates statistics from finished rounds.

The rounds are read one at a time, so the history may be of any size.
"""

from collections import Counter
from collections.abc import Iterable

from guess.history.records import Group, Record
from guess.ranges import findable


class Tally:
    """Running statistics for one group of rounds, such as its wins, streaks and high score."""

    def __init__(self) -> None:
        self.played = 0
        self.won = 0
        self.cheats = 0
        self.streak = 0
        self.best_streak = 0
        self.high_score: Record | None = None
        self.wins_by_guesses: Counter[int] = Counter()
        # Over all the rounds, perfect play would have found `findable` of the `possible` secrets.
        self.findable = 0
        self.possible = 0

    @property
    def average_guesses(self) -> float | None:
        """How many guesses a win took on average, or None if there is no win."""
        if self.won == 0:
            return None
        total = sum(guesses * wins for guesses, wins in self.wins_by_guesses.items())
        return total / self.won

    def add(self, record: Record) -> None:
        """Update the statistics with one more finished round."""
        count = record.high - record.low + 1
        self.played += 1
        self.possible += count
        self.findable += findable(count, record.max_guesses)
        if record.outcome == "cheated":
            self.cheats += 1
        if record.outcome != "won":
            self.streak = 0
            return
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.wins_by_guesses[record.guess_count] += 1
        if record.can_be_high_score and (self.high_score is None or record.beats(self.high_score)):
            self.high_score = record


def tally(records: Iterable[Record]) -> dict[Group, Tally]:
    """Return the statistics for each group of rounds in `records`, which must be oldest first."""
    tallies: dict[Group, Tally] = {}
    for record in records:
        group = record.group
        if group not in tallies:
            tallies[group] = Tally()
        tallies[group].add(record)
    return tallies
