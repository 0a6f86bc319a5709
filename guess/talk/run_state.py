"""The state that the game keeps during one run, from starting the program to quitting it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from random import Random

from guess.history.records import Outcome, Record, Side, Store
from guess.rounds import Round
from guess.talk.duel import Winner
from guess.talk.flags import Flags
from guess.talk.seeds import Seeds
from guess.talk.values import Line, Talk, keyboard_tip


class Run:
    """The state of one run of the program: the current mode, the player and the rounds so far.

    It also holds the clock and the store, which the front end provides.

    Args:
        clock: Returns seconds, like time.monotonic.
        now: Returns the local date and time.
        flags: The settings from the command line or the web page's address.
        store: Where to save finished rounds, or None if they are not to be saved.
        rng: Makes up a seed for each round if the flags give none. If there is no seed and no
            `rng`, the games use the random module.
    """

    # The function that shows the statistics, which `conversation` in menu.py sets. The modes cannot
    # import it from report.py, because report.py imports the table of modes.
    show_stats: Callable[["Run"], Talk[None]]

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
        self.duel_scores: dict[str, Counter[Winner]] = defaultdict(Counter)
        self._topics_seen: set[tuple[str, str]] = set()  # Each is a mode and a topic.
        self._last_said: dict[tuple[str, str], str] = {}  # Each key is a mode and a topic.

        self.enter(flags.mode or "")

        # `start_round` sets these for each round.
        self.chosen_secret: int | None = None
        self._finished_before_round = 0

    def enter(self, mode: str) -> None:
        """Switch to a game mode, or to the menu if `mode` is "", and reset the mode's settings."""
        self.mode = mode
        self.seeds.end_round()
        self.name = self._flags.name
        self.difficulty: str | None = None
        self.how_to_play: list[str] = []  # Each mode sets these opening lines of its help.

    @property
    def flags(self) -> Flags:
        """The options that the current game should use, such as a difficulty chosen in advance.

        Flags apply only to the mode that they were given for. Any other mode gets the defaults.
        """
        if self.mode == self._flags.mode:
            return self._flags
        return Flags()

    def is_first_time(self, topic: str) -> bool:
        """Return whether `topic` is new in this game, so that it is explained only once."""
        is_first = (self.mode, topic) not in self._topics_seen
        self._topics_seen.add((self.mode, topic))
        return is_first

    def say_once(self, text: str) -> Talk[None]:
        """Show a message to the player, unless the current mode has shown it before."""
        if self.is_first_time(text):
            yield Line(text)

    def say_tip_once(self, text: str) -> Talk[None]:
        """Show a tip about what to type, unless the current mode has shown it before."""
        if self.is_first_time(text):
            yield keyboard_tip(text)

    def say_if_changed(self, topic: str, text: str) -> Talk[None]:
        """Show a rule to the player only when it is new or has changed, to avoid repeating it."""
        if self._last_said.get((self.mode, topic)) != text:
            self._last_said[self.mode, topic] = text
            yield Line(text)

    def start_round(self) -> None:
        """Prepare for a new round, by setting up its seed and any secret chosen with --secret."""
        self.seeds.start_round(self.mode)
        self._finished_before_round = len(self.finished)
        self.chosen_secret = self.flags.secret
        if self.chosen_secret is not None:  # A chosen secret is used for one round only.
            self._flags = self._flags._replace(secret=None)

    def say_seed(self) -> Talk[None]:
        """Show the seed and the round number, if the player gave a seed."""
        label = self.seeds.label(self.mode)
        if label:
            yield Line(label)
            yield from self.say_tip_once(
                "A seed is a code word. Everyone who uses the same one gets the same game."
            )

    def round_rng(self) -> Random | None:
        """Return this round's seeded random number generator, or None if there is no seed."""
        return self.seeds.rng_for(self.mode)

    @property
    def latest_round(self) -> list[Record]:
        """The saved results of the round just played, which the player can share from the page.

        The list is empty until the round ends. A duel has two records.
        """
        return self.finished[self._finished_before_round :]

    def wins_in_a_row(self, guesser: Side) -> int:
        """Return the current winning streak of the player or the computer in this run.

        A streak also ends when a player with a different name takes over.
        """
        wins = 0
        for record in reversed(self.finished):
            if record.guesser != guesser:
                continue
            both_have_names = record.name is not None and self.name is not None
            if record.outcome != "won" or (both_have_names and record.name != self.name):
                break
            wins += 1
        return wins

    def finish(
        self, round_: Round, guesser: Side, outcome: Outcome, seconds: float, hinted: bool = False
    ) -> bool:
        """Record and save a finished round, and return whether it has beaten a high score."""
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
        """Take back the last saved round, because the player has undone an answer in it."""
        self.finished.pop()
        if self.store is not None:
            self.store.withdraw()
