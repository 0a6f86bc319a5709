"""What lasts for a whole run: what the front hands in, and the rounds that were finished."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple, Protocol

from guess.rules import Round
from guess.stats import Record
from guess.talk import Line
from guess.words import harmless


class Keeper(Protocol):
    """The place where rounds are kept."""

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it is a new high score. It raises no HistoryError."""

    def withdraw(self) -> None:
        """Forget the round that was saved last. It raises no HistoryError."""

    def read(self) -> Iterable[Record]:
        """Every round, oldest first, or a HistoryError."""


class Flags(NamedTuple):
    """What the command line gave, and so is never asked."""

    command: str | None = None
    seed: str | None = None
    difficulty: str | None = None
    name: str | None = None
    limit: int | None = None
    max_guesses: int | None = None
    secret: int | None = None
    round: int = 1  # which of the seed's rounds comes first
    solo: bool = False
    no_save: bool = False


class Run:
    """`clock` counts seconds, and `date` is like time.localtime.

    With neither a seed nor `chance`, games use their own default.
    """

    def __init__(
        self,
        clock: Callable[[], float],
        date: Callable[[], Any],
        flags: Flags,
        keeper: Keeper | None = None,
        chance: Random | None = None,
    ) -> None:
        self.clock, self._date, self._chance = clock, date, chance
        self._flags, self._seed = flags, flags.seed
        self.keeper = None if flags.no_save else keeper
        self.finished: list[Record] = []
        self.secret: int | None = None  # of this round, if the flags chose it
        self.lot: tuple[str, int] | None = None  # this round's seed, and its number under that
        self.round_start = 0  # where this round's records start in `finished`
        self._rounds: Counter[str] = Counter()
        self._said: set[str] = set()
        self.enter(flags.command)

    def enter(self, mode: str | None) -> None:
        """Go to the mode that has this command, or with None to the menu."""
        self.mode, self.name = mode or "", self._flags.name
        self.difficulty: str | None = None

    @property
    def flags(self) -> Flags:
        """They stay with their own command. Only a name goes along to other modes."""
        return self._flags if self.mode == self._flags.command else Flags(name=self._flags.name)

    def once(self, *rules: str, about_keys: bool = False) -> list[Line]:
        """Those of `rules` that this run has not said yet."""
        new = [Line(rule, about_keys=about_keys) for rule in rules if rule not in self._said]
        self._said.update(rules)
        return new

    def next_round(self) -> list[Line]:
        """Count a new round of the mode. Returns what lets a class compare their numbers."""
        self._rounds[self.mode] += 1
        self.round_start = len(self.finished)
        if self._seed is not None:
            self.lot = self._seed, self._rounds[self.mode] + self.flags.round - 1
        elif self._chance:  # a seed of its own, so that any round can be passed on
            self.lot = "".join(self._chance.choices("bcdfghjkmnpqrstvwxz", k=10)), 1
        if (secret := self.flags.secret) is not None:
            self._flags = self._flags._replace(secret=None)  # it is for the first round only
        self.secret = secret
        if self._seed is None or self.lot is None:
            return []
        return [Line(f"Seed {harmless(self._seed)}, round {self.lot[1]}")]

    def rng(self, use: str | None = None) -> Random | None:
        """Chance for this round. Under a seed it does not depend on how other rounds went."""
        if self.lot is None:
            return None
        seed, round_ = self.lot
        return Random(f"{use or self.mode}/{round_}/{seed}".encode(errors="replace"))

    def finish(
        self, round_: Round, guesser: str, outcome: str, seconds: float, hinted: bool = False
    ) -> bool:
        """Count and save a finished round, and return whether it is a new high score."""
        assert round_.max_guesses is not None
        chosen = guesser == "player" and self.secret is not None
        record = Record(
            date=_iso(self._date()),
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
            assisted=int(hinted or self._seed is not None or chosen),
        )
        self.finished.append(record)
        return self.keeper is not None and self.keeper.save(record)

    def withdraw(self) -> None:
        """Take the last finished round back."""
        self.finished.pop()
        if self.keeper is not None:
            self.keeper.withdraw()


def _iso(local: Any) -> str:
    """ISO 8601 with the offset. datetime would do it, but is slow to import."""
    hours, minutes = divmod(abs(local.tm_gmtoff) // 60, 60)
    offset = f"{'-' if local.tm_gmtoff < 0 else '+'}{hours:02}:{minutes:02}"
    return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*local) + offset
