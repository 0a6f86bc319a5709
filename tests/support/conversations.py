"""Plays the conversation in guess/talk directly, without a terminal or a web page."""

import random
from datetime import datetime, timedelta, timezone

from players import middle_of, numbers_that_fit, verdict_on
from programs import numbers_in
from seeded import seeds, show_on_failure

from guess import DIFFICULTIES, END, MAX_GUESSES
from guess.talk.flags import Flags
from guess.talk.menu import conversation
from guess.talk.modes.classic import HIGH
from guess.talk.run_state import Run
from guess.talk.values import Line, Question

NEW_YEAR = datetime(2026, 1, 1, 9, 5, 0, 250, timezone(-timedelta(hours=3, minutes=30)))


class ListStore(list):
    """Keeps saved rounds in a list, in place of the real history."""

    def save(self, record):
        self.append(record)
        return False

    def withdraw(self):
        self.pop()

    def read(self):
        return self


class Player:
    """Starts a conversation with the given flags, and types the given lines into it.

    For example, `Player(50, "give up", mode="dodge")`. If `rng_seed` is given, the game takes its
    random numbers from that seed. When a seeded round fails, the report has such a call, which you
    can paste into a test to replay the round.

    Attributes:
        typed: The lines that have been typed so far.
        shown: The values that the game yielded after the latest line, up to its next question.
        question: That question, or None if the conversation has ended.
        everything: Every value that the game has yielded, including the questions.
        saved: The rounds in the history.
    """

    def __init__(self, *lines, rng_seed=None, **flags):
        self.settings = flags if rng_seed is None else {"rng_seed": rng_seed, **flags}
        self.typed = []
        self.everything = []
        self.saved = ListStore()
        show_on_failure(player=self)
        rng = None if rng_seed is None else random.Random(rng_seed)
        run = Run(self.clock, lambda: NEW_YEAR, Flags(**flags), self.saved, rng)
        self.talk = conversation(run)
        self.read_on(None)
        self.type(*lines)

    def __repr__(self):
        """Return the Python call that replays this conversation."""
        arguments = [repr(line) for line in self.typed]
        arguments += [f"{name}={value!r}" for name, value in self.settings.items()]
        return f"Player({', '.join(arguments)})"

    def clock(self):
        """Return the time in seconds. Each typed line takes one second."""
        return 1000 + len(self.typed)

    def type(self, *lines):
        """Type each line in turn, and return this player."""
        for line in lines:
            assert self.question is not None, "the conversation has ended"
            self.typed.append(str(line))
            self.read_on(str(line))
        return self

    def read_on(self, typed):
        """Send a line to the game, and collect what it yields up to the next question."""
        self.shown = []
        self.question = None
        while self.question is None:
            try:
                value = self.talk.send(typed)
            except StopIteration:
                return
            typed = None
            self.everything.append(value)
            assert "None" not in getattr(value, "text", "")
            if isinstance(value, Question):
                assert "None" not in value.prompt
                for offer in value.offers:
                    assert None not in offer
                self.question = value
            else:
                self.shown.append(value)

    def of_kind(self, kind):
        """Return the values in `shown` that are instances of this class."""
        return [value for value in self.shown if isinstance(value, kind)]

    @property
    def lines(self):
        """The text of each Line in `shown`."""
        return [line.text for line in self.of_kind(Line)]

    @property
    def said(self):
        """All of `lines` as one string."""
        return "\n".join(self.lines)

    @property
    def numbers_by_line(self):
        """A list of the numbers in each of `lines`. Lines without a number are skipped."""
        return [numbers_in(line) for line in self.lines if numbers_in(line)]

    @property
    def offered(self):
        """The text that each of the current question's buttons would type."""
        return [offer.typed for offer in (*self.question.offers, *self.question.extras)]


def is_in_percent(figure, chance):
    """Return whether `figure` is this chance as a rounded percentage."""
    tolerance = 1 if figure in (1, 99) else 0.5  # These two also stand for "<1%" and ">99%".
    return abs(figure - 100 * chance) <= tolerance


class YourRound:
    """A round in which the player guesses. The seed picks its settings and the player's skill.

    The round keeps its own list of the numbers that are still possible, in `left`, so that a test
    can compare it with what the game says.
    """

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.mode = self.rng.choice(["bite42", "classic", "numberex", "dodge"])
        self.high = self.rng.choice([2, 3, 6, 10, 12, 20, 40, 100, 1500])
        self.lives = self.rng.choice([1, 2, 3, 5, 7, 12])
        if self.mode == "bite42":
            self.high, self.lives = END, MAX_GUESSES
            flags = {}
        elif self.mode == "classic":
            difficulty = self.rng.choice(list(DIFFICULTIES))
            self.high, self.lives = HIGH, DIFFICULTIES[difficulty]
            flags = {"difficulty": difficulty}
        elif self.mode == "numberex":
            flags = {"name": "Al", "solo": True, "limit": self.high, "max_guesses": self.lives}
        else:
            self.lives = self.high.bit_length()
            flags = {"limit": self.high}
        self.secret = None if self.mode == "dodge" else self.rng.randint(1, self.high)
        self.player = Player(mode=self.mode, secret=self.secret, rng_seed=seed, **flags)
        self.care = self.rng.choice([0, 0.5, 0.8, 1])  # How often the guess is near the middle.
        self.wobble = self.rng.choice([0, 1, 2])  # How far from it such a guess may be.
        self.numbers = range(1, self.high + 1)
        self.left = list(self.numbers)
        self.moves = []  # Each move is (the numbers that were left, the guess, its verdict).

    @property
    def guesses(self):
        return [guess for _, guess, _ in self.moves]

    @property
    def won(self):
        return bool(self.moves) and self.moves[-1][2] == "correct"

    @property
    def over(self):
        return self.won or len(self.moves) == self.lives

    def guess(self):
        """Type one random guess, and return the move that this adds to `moves`."""
        guessed = self.guesses
        new = [number for number in self.numbers if number not in guessed]
        choices = self.rng.choice([self.left, self.left, new])  # A new one may be ruled out.
        guess = self.rng.choice(choices)
        if self.rng.random() < self.care:
            middle = middle_of(self.left)
            near = [number for number in self.left if abs(number - middle) <= self.wobble]
            guess = self.rng.choice(near)
        self.player.type(guess)
        if self.secret is None:  # Dodge may give any verdict that leaves a number.
            verdict = self.player.shown[0].tone
        else:
            verdict = verdict_on(guess, self.secret)
        self.moves.append((self.left, guess, verdict))
        self.left = numbers_that_fit(self.left, guess, verdict)
        assert self.left
        return self.moves[-1]

    def play(self):
        """Guess until the round is over, or occasionally give up. Return this round."""
        while not self.over and self.rng.random() < 0.93:
            self.guess()
        if not self.over:
            self.player.type("give up")
        return self


def your_rounds(count, but=()):
    """Yield a YourRound for each of `count` seeds, skipping rounds of the modes in `but`."""
    for seed in seeds(count):
        round_ = YourRound(seed)
        if round_.mode not in but:
            yield round_
