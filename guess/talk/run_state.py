"""What the game remembers during one run, from its first line to its goodbye."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from random import Random
from typing import NamedTuple

from guess.formatting import harmless
from guess.history.records import Record, Store
from guess.rounds import Round
from guess.talk.flags import Flags
from guess.talk.values import Line, Talk, about_keys

_SEED_LETTERS = "bcdfghjkmnpqrstvwxz"  # Without vowels, a made-up seed spells no word.


class RoundSeed(NamedTuple):
    """With the mode, these two fix all that is left to chance in a round."""

    text: str
    number: int  # The first round is number 1.


class Run:
    """The current mode and player, the rounds so far, and the things that a front hands in.

    Args:
        clock: Returns seconds, like time.monotonic.
        now: Returns the local date and time.
        flags: What is not to be asked for.
        store: Where finished rounds go, if anywhere.
        rng: Makes up a seed for each round where the flags give none. With neither, the games
            use the random module.
    """

    def __init__(
        self,
        clock: Callable[[], float],
        now: Callable[[], datetime],
        flags: Flags,
        store: Store | None = None,
        rng: Random | None = None,
    ) -> None:
        self.clock = clock
        self._now = now
        self._flags = flags
        self.store = None if flags.no_save else store
        self._rng = rng

        self.finished: list[Record] = []
        self._rounds_by_mode: Counter[str] = Counter()
        # Each name has a score of its own.
        self.duel_scores: dict[str, Counter[str]] = defaultdict(Counter)
        self._met: set[tuple[str, str]] = set()  # Each is a mode and a topic.
        self._last_said: dict[tuple[str, str], str] = {}  # Each key is a mode and a topic.

        self.enter(flags.mode or "")

        # `start_round` sets these for each round.
        self.round_seed: RoundSeed | None = None
        self.chosen_secret: int | None = None
        self._finished_before_round = 0

    def enter(self, mode: str) -> None:
        """Go to a mode, or with "" to the menu."""
        self.mode = mode
        self._is_in_round = False
        self.name = self._flags.name
        self.difficulty: str | None = None
        self.how_to_play: list[str] = []  # Each mode puts here what `help` says first.
        self.has_review = True  # menu.py sets these two from the mode's row.
        self.has_odds = True

    @property
    def flags(self) -> Flags:
        """The flags for the current mode. Only a name goes along from one mode to another."""
        if self.mode == self._flags.mode:
            return self._flags
        return Flags(name=self._flags.name)

    def is_first_time(self, topic: str) -> bool:
        """Return True the first time that the current mode asks about `topic`, and never again."""
        is_first = (self.mode, topic) not in self._met
        self._met.add((self.mode, topic))
        return is_first

    def say_once(self, text: str) -> Talk[None]:
        """Say `text`, unless the current mode has said it before."""
        if self.is_first_time(text):
            yield Line(text)

    def say_keys_once(self, text: str) -> Talk[None]:
        """Do as `say_once` does, for a line that only tells what to type."""
        if self.is_first_time(text):
            yield about_keys(text)

    def say_if_changed(self, topic: str, text: str) -> Talk[None]:
        """Say `text`, unless it is the last thing that the current mode said about `topic`."""
        if self._last_said.get((self.mode, topic)) != text:
            self._last_said[self.mode, topic] = text
            yield Line(text)

    def start_round(self) -> None:
        self._rounds_by_mode[self.mode] += 1
        self._is_in_round = True
        self._finished_before_round = len(self.finished)
        if self._flags.seed is not None:
            self.round_seed = RoundSeed(self._flags.seed, self._round_number())
        elif self._rng is not None:  # With a seed of its own, any round can be passed on.
            self.round_seed = RoundSeed("".join(self._rng.choices(_SEED_LETTERS, k=10)), 1)
        self.chosen_secret = self.flags.secret
        if self.chosen_secret is not None:  # It is for one round only.
            self._flags = self._flags._replace(secret=None)

    def end_round(self) -> None:
        """What is asked from now on belongs to the next round."""
        self._is_in_round = False

    def _round_number(self) -> int:
        """Which of the seed's rounds is being played or, between two, comes next."""
        number = self._rounds_by_mode[self.mode]
        if not self._is_in_round:
            number += 1
        if self._flags.mode in (None, self.mode):  # With no mode, it goes for every mode.
            number += self._flags.first_round - 1
        return number

    @property
    def seed_and_round(self) -> str | None:
        """Under a seed, this lets a class see that they are all on the same round."""
        if self._flags.seed is None:
            return None
        return f"Seed {harmless(self._flags.seed)}, round {self._round_number()}"

    def say_seed(self) -> Talk[None]:
        if self.seed_and_round is not None:
            yield Line(self.seed_and_round)

    def round_rng(self, purpose: str | None = None) -> Random | None:
        """A Random for this round. It does not depend on how the other rounds were played."""
        if self.round_seed is None:
            return None
        # People print worksheets with a seed's secrets, so this text must never change.
        text = f"{purpose or self.mode}/{self.round_seed.number}/{self.round_seed.text}"
        return Random(text.encode(errors="replace"))

    @property
    def latest_round(self) -> list[Record]:
        """What has been finished since `start_round`: one record, or two in a duel."""
        return self.finished[self._finished_before_round :]

    def finish(
        self, round_: Round, guesser: str, outcome: str, seconds: float, hinted: bool = False
    ) -> bool:
        """Count and save a finished round, and return whether it has beaten a high score."""
        assert round_.max_guesses is not None
        seeded = self._flags.seed is not None
        secret_was_chosen = guesser == "player" and self.chosen_secret is not None
        record = Record(
            date=self._now().isoformat(timespec="seconds"),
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
            assisted=int(hinted or seeded or secret_was_chosen),
        )
        self.finished.append(record)
        if self.store is None:
            return False
        return self.store.save(record)

    def withdraw(self) -> None:
        """Take the last finished round back."""
        self.finished.pop()
        if self.store is not None:
            self.store.withdraw()
