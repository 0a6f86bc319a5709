"""What the game remembers during one run, from its first line to its goodbye."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from random import Random

from guess.history.records import Record, Store
from guess.rounds import Round
from guess.talk.flags import Flags
from guess.talk.seeds import Seeds
from guess.talk.values import Line, Talk, about_keys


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
        self.seeds = Seeds(flags, rng)

        self.finished: list[Record] = []
        # Each name has a score of its own.
        self.duel_scores: dict[str, Counter[str]] = defaultdict(Counter)
        self._met: set[tuple[str, str]] = set()  # Each is a mode and a topic.
        self._last_said: dict[tuple[str, str], str] = {}  # Each key is a mode and a topic.

        self.enter(flags.mode or "")

        # `start_round` sets these for each round.
        self.chosen_secret: int | None = None
        self._finished_before_round = 0

    def enter(self, mode: str) -> None:
        """Go to a mode, or with "" to the menu."""
        self.mode = mode
        self.seeds.end_round()
        self.name = self._flags.name
        self.difficulty: str | None = None
        self.how_to_play: list[str] = []  # Each mode puts here what `help` says first.

    @property
    def flags(self) -> Flags:
        """The flags for the current mode. They go only with the mode that they were given for."""
        if self.mode == self._flags.mode:
            return self._flags
        return Flags()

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
        self.seeds.start_round(self.mode)
        self._finished_before_round = len(self.finished)
        self.chosen_secret = self.flags.secret
        if self.chosen_secret is not None:  # It is for one round only.
            self._flags = self._flags._replace(secret=None)

    def say_seed(self) -> Talk[None]:
        label = self.seeds.label(self.mode)
        if label:
            yield Line(label)

    def round_rng(self) -> Random | None:
        return self.seeds.rng_for(self.mode)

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
