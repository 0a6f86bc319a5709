"""The computer guesses, and spots cheating. It never learns the secret, only the answers."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable

from guess.parse import to_number
from guess.rules import (
    Answer,
    Round,
    Verdict,
    draw,
    excluded_by,
    middle,
    narrow,
    par,
    reach,
    require_rng,
    size,
)
from guess.words import span


class CheatingError(ValueError):
    """The answers cannot be right. The text names what clashes, and `answers` holds it."""

    def __init__(self, *args: object, answers: Iterable[Answer] = ()) -> None:
        super().__init__(*args)
        self.answers = tuple(answers)


class Guesser(Round, ABC):
    """The turns of a round in which the computer guesses; a subclass brings the strategy."""

    def next_guess(self) -> int:
        """The guess that waits for an answer. It stays the same until it has one."""
        self._require_turn()
        return self._choose()

    def answer(self, verdict: Verdict) -> None:
        """Say what the waiting guess was. A CheatingError leaves the solver as it was."""
        if not isinstance(verdict, Verdict):
            raise TypeError(f"verdict must be a Verdict, not {type(verdict).__name__}")
        answer = Answer(self.next_guess(), verdict)
        self._check_answer(answer)
        self._add(answer)

    def undo(self) -> None:
        """Take the last answer back."""
        if not self._answers:
            raise IndexError("There is no answer to take back")
        self._start_over(self._answers[:-1])

    def check(self, secret: int) -> None:
        """Raise CheatingError unless `secret` fits the answers."""
        secret = to_number(secret)
        if secret not in self._numbers:
            raise CheatingError(f"Your number had to be in the range {span(self._numbers)}.")
        if self.won and secret != self._answers[-1].guess:
            raise _cannot_be(secret, self._answers[-1])
        self._check_secret(secret)

    @abstractmethod
    def _choose(self) -> int:
        """The next guess, from the answers alone."""

    @abstractmethod
    def _check_answer(self, answer: Answer) -> None:
        """Raise CheatingError if this answer would leave no number."""

    @abstractmethod
    def _check_secret(self, secret: int) -> None:
        """Raise CheatingError if the answers rule this number out."""


class Solver(Guesser):
    """Finds a number by halving, with the best chance that `max_guesses` allows.

    With too few guesses, plain halving always finds the same numbers, and a player who learns
    them never loses. So it halves a list of targets instead: as many as it can reach, spread
    evenly from a random offset, which makes every number a target equally often. With enough
    guesses every number is one.

    Even then, plain halving always takes longest on the same numbers. So an `unpredictable`
    solver lays the numbers at a random place among the slots that par guesses can search.
    """

    def __init__(
        self,
        *,
        low: int = 1,
        high: int = 100,
        max_guesses: int | None = None,
        rng: random.Random | None = None,
        unpredictable: bool = False,
    ) -> None:
        super().__init__(low, high, max_guesses)
        require_rng(rng)
        self._count = size(self._numbers)
        self._targets = reach(self._count, self.max_guesses)
        self._offset = draw(range(self._count), rng) if self._targets < self._count else 0
        self._first_slot = None
        if unpredictable and self._targets == self._count:
            self._first_slot = draw(range(1, (1 << par(self._count)) - self._count + 1), rng)

    @property
    def candidates(self) -> range:
        """The numbers that fit every answer so far."""
        return self._left

    def _choose(self) -> int:
        left = self._left
        if self._first_slot is not None:
            shift = self._first_slot - self.low
            return _first_halved(left[0] + shift, left[-1] + shift) - shift
        index = middle(range(self._targets_below(left.start), self._targets_below(left.stop)))
        return self.low + (index * self._count + self._offset) // self._targets

    def _targets_below(self, number: int) -> int:
        return -((self._offset - (number - self.low) * self._targets) // self._count)

    def _check_answer(self, answer: Answer) -> None:
        if narrow(self._left, answer.guess, answer.verdict):
            return
        rising = answer.verdict is Verdict.TOO_LOW
        neighbour = answer.guess + (1 if rising else -1)
        if neighbour not in self._numbers:
            bound = f"at {'most' if rising else 'least'} {answer.guess}"
            text = f"You said {answer}, but your number has to be {bound}."
            raise CheatingError(text, answers=[answer])
        earlier = excluded_by(neighbour, self._left)
        text = f"You said {earlier} and {answer}, but no number lies between."
        raise CheatingError(text, answers=[earlier, answer])

    def _check_secret(self, secret: int) -> None:
        if secret not in self._left:
            raise _cannot_be(secret, excluded_by(secret, self._left))


def _first_halved(first: int, last: int) -> int:
    """The slot of these that halving 1 to 2^k - 1 meets first: the roundest one in binary."""
    zeros = ((first - 1) ^ last).bit_length() - 1
    return last >> zeros << zeros


def _cannot_be(secret: int, said: Answer) -> CheatingError:
    return CheatingError(f"You said {said}, so it cannot be {secret}.", answers=[said])
