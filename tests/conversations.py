"""A player who types into the conversation itself: no mock, no patch and no stream."""

from datetime import datetime, timedelta, timezone

from guess.talk.flags import Flags
from guess.talk.menu import conversation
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


def verdict_on(guess, secret):
    if guess == secret:
        return "correct"
    return "too low" if guess < secret else "too high"


def middle_of(numbers):
    return numbers[(len(numbers) - 1) // 2]


def is_in_percent(figure, chance):
    """Whether a sentence's `figure` is this chance. "<1%" and ">99%" are a little further off."""
    return abs(figure - 100 * chance) <= (1 if figure in (1, 99) else 0.5)
