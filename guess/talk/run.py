"""What lasts for a whole run: what the front hands in, and the rounds that were finished."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple, Protocol

from guess.rules import Round
from guess.stats import Record


class Keeper(Protocol):
    """The place where rounds are kept."""

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it is a new high score. It raises no HistoryError."""

    def read(self) -> Iterable[Record]:
        """Every round, oldest first, or a HistoryError."""


class Flags(NamedTuple):
    """What the command line gave, and so is never asked."""

    difficulty: str | None = None
    name: str | None = None
    limit: int | None = None
    max_guesses: int | None = None
    solo: bool = False


class Run:
    """`clock` counts seconds. `chance` serves where there is no seed, as `rng` does in a game."""

    def __init__(
        self,
        clock: Callable[[], float],
        date: Callable[[], str],
        seed: str | None = None,
        keeper: Keeper | None = None,
        chance: Random | None = None,
    ) -> None:
        self.clock, self._date, self._seed, self._chance = clock, date, seed, chance
        self.keeper = keeper
        self.finished: list[Record] = []
        self.mode = ""  # the command of the mode that is being played, if one is
        self.name: str | None = None
        self.difficulty: str | None = None
        self._draws: Counter[str] = Counter()

    def rng(self, use: str | None = None) -> Random | None:
        """Chance for one round. Under a seed it does not depend on how other rounds went."""
        if self._seed is None:
            return self._chance
        use = use or self.mode
        self._draws[use] += 1
        return Random(f"{use}/{self._draws[use]}/{self._seed}".encode(errors="replace"))

    def finish(self, round_: Round, guesser: str, outcome: str, seconds: float, hint: bool) -> bool:
        """Count and save a finished round, and return whether it is a new high score."""
        assert round_.max_guesses is not None
        record = Record(
            date=self._date(),
            mode=self.mode,
            guesser=guesser,
            difficulty=self.difficulty,
            low=round_.low,
            high=round_.high,
            max_guesses=round_.max_guesses,
            guess_count=len(round_.guesses),
            guesses=str(list(round_.guesses)),
            outcome=outcome,
            seconds=seconds,
            name=self.name,
            assisted=hint or self._seed is not None,
        )
        self.finished.append(record)
        return self.keeper is not None and self.keeper.save(record)
