"""A player who types into the conversation itself: no mock, no patch and no stream."""

import random
from datetime import datetime, timedelta, timezone

from players import verdict_on

from guess import END, MAX_GUESSES
from guess.talk.flags import Flags
from guess.talk.menu import conversation
from guess.talk.modes.classic import DIFFICULTIES, HIGH
from guess.talk.run_state import Run
from guess.talk.values import Line, Question

NEW_YEAR = datetime(2026, 1, 1, 9, 5, 0, 250, timezone(-timedelta(hours=3, minutes=30)))


class ListStore(list):
    """The simplest store of rounds."""

    def save(self, record):
        self.append(record)
        return False

    def withdraw(self):
        self.pop()

    def read(self):
        return self


class Player:
    """Starts a conversation with these flags, and types these lines. Each takes a second.

    Attributes:
        typed: The lines so far.
        shown: What was handed out after the last of them, up to the next question.
        question: That question, or None if the conversation has ended.
        everything: All that was ever handed out.
        saved: The rounds in the history.
    """

    def __init__(self, *lines, rng=None, saved=(), **flags):
        self.typed = []
        self.everything = []
        self.saved = ListStore(saved)
        run = Run(self.clock, lambda: NEW_YEAR, Flags(**flags), self.saved, rng)
        self.talk = conversation(run)
        self.read_on(None)
        self.type(*lines)

    def clock(self):
        return 1000 + len(self.typed)

    def type(self, *lines):
        for line in lines:
            assert self.question is not None, "the conversation has ended"
            self.typed.append(str(line))
            self.read_on(str(line))
        return self

    def read_on(self, typed):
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
                assert None not in [part for offer in value.offers for part in offer]
                self.question = value
            else:
                self.shown.append(value)

    def of_kind(self, kind):
        return [value for value in self.shown if isinstance(value, kind)]

    @property
    def lines(self):
        return [line.text for line in self.of_kind(Line)]

    @property
    def said(self):
        return "\n".join(self.lines)

    @property
    def offered(self):
        """What the question's buttons would type."""
        return [offer.typed for offer in (*self.question.offers, *self.question.extras)]


def middle_of(numbers):
    return numbers[(len(numbers) - 1) // 2]


def is_in_percent(figure, chance):
    """Whether a sentence's `figure` is this chance. "<1%" and ">99%" are a little further off."""
    return abs(figure - 100 * chance) <= (1 if figure in (1, 99) else 0.5)


class YourRound:
    """A round with random settings, and a player with a random habit."""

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
            self.lives = len(f"{self.high:b}")
            flags = {"limit": self.high}
        self.secret = None if self.mode == "dodge" else self.rng.randint(1, self.high)
        self.player = Player(mode=self.mode, secret=self.secret, rng=self.rng, **flags)
        self.opening = self.player.lines
        self.care = self.rng.choice([0, 0.5, 0.8, 1])  # How often the guess is near the middle.
        self.wobble = self.rng.choice([0, 1, 2])  # How far from it such a guess may be.
        self.numbers = range(1, self.high + 1)
        self.left = list(self.numbers)
        self.moves = []  # Each is the numbers that were left, the guess and its verdict.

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
        guessed = self.guesses
        new = [number for number in self.numbers if number not in guessed]
        guess = self.rng.choice(self.rng.choice([self.left, self.left, new]))
        if self.rng.random() < self.care:
            near = [n for n in self.left if abs(n - middle_of(self.left)) <= self.wobble]
            guess = self.rng.choice(near)
        self.player.type(guess)
        if self.secret is None:  # Dodge may give any verdict that leaves a number.
            verdict = self.player.shown[0].tone
        else:
            verdict = verdict_on(guess, self.secret)
        self.moves.append((self.left, guess, verdict))
        self.left = [number for number in self.left if verdict_on(guess, number) == verdict]
        assert self.left
        return self.moves[-1]

    def play(self):
        """Play to the end, or now and then give up."""
        while not self.over and self.rng.random() < 0.93:
            self.guess()
        if not self.over:
            self.player.type("give up")
        return self


def your_rounds(count, but=()):
    every = [YourRound(seed) for seed in range(count)]
    return [one for one in every if one.mode not in but]
