"""The nouns and the one rule that referee and solver share. Knows no secret and no strategy."""

import copy
import random
from enum import Enum
from typing import NamedTuple

from guess.parse import LARGEST, as_integer


class Verdict(Enum):
    """What a guess was. It describes the guess, never the secret."""

    TOO_LOW = "too low"
    TOO_HIGH = "too high"
    CORRECT = "correct"


class GameOverError(RuntimeError):
    """A move after the end. Not a ValueError, so that a retry loop cannot spin on it."""


class Answer(NamedTuple):
    """A guess, and what it was. Read it by name: fields may be added."""

    guess: int
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.guess} was {self.verdict.value}"


def judge(guess: int, secret: int) -> Verdict:
    if guess == secret:
        return Verdict.CORRECT
    return Verdict.TOO_LOW if guess < secret else Verdict.TOO_HIGH


def narrow(numbers: range, guess: int, verdict: Verdict) -> range:
    """Those of `numbers` that would give `guess` this verdict."""
    start, stop = numbers.start, numbers.stop
    if verdict is Verdict.TOO_LOW:
        return range(max(start, guess + 1), stop)
    if verdict is Verdict.TOO_HIGH:
        return range(start, min(stop, guess))
    return range(max(start, guess), min(stop, guess + 1))


def excluded_by(number: int, candidates: range) -> Answer:
    """The answer that keeps `number` out of `candidates`: the one at their nearer end."""
    if number < candidates.start:
        return Answer(candidates.start - 1, Verdict.TOO_LOW)
    return Answer(candidates.stop, Verdict.TOO_HIGH)


def size(numbers: range) -> int:
    """Like len(), which overflows on large ranges where Python is 32-bit."""
    return max(0, numbers.stop - numbers.start)


def middle(numbers: range) -> int:
    return (numbers[0] + numbers[-1]) // 2


def par(count: int) -> int:
    """The guesses that make a win among `count` numbers sure."""
    return count.bit_length()


def halving_total(count: int) -> int:
    """The guesses that halving takes, summed over all `count` secrets. Nothing takes fewer."""
    return (count + 1) * par(count) - (1 << par(count)) + 1


def reach(count: int, guesses: int | None) -> int:
    """How many of `count` numbers the best use of `guesses` finds; None is unlimited."""
    return count if guesses is None or guesses >= par(count) else (1 << guesses) - 1


def draw(numbers: range, rng: random.Random | None) -> int:
    """The only source of chance."""
    return (random if rng is None else rng).randint(numbers[0], numbers[-1])


def require_integer(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value` as a plain int, if it is one from `least` to `most`."""
    if (number := as_integer(value)) is None:
        raise ValueError(f"{name} must be an integer, not {type(value).__name__}")
    if number < least:
        raise ValueError(f"{name} must be at least {least}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most}")
    return number


def require_rng(rng: object) -> None:
    if rng is not None and (isinstance(rng, type) or not hasattr(rng, "randint")):
        seed = repr(rng) if isinstance(rng, int | str) else "42"
        raise ValueError(
            f"rng must be a random.Random, not {type(rng).__name__}. "
            f"To make one from a seed, write rng=random.Random({seed})"
        )


def bounds(low: int, high: int) -> range:
    """The numbers from `low` to `high`, if a game can be played on them."""
    low = require_integer("low", low, -LARGEST, LARGEST)
    return range(low, require_integer("high", high, low, LARGEST) + 1)


class Round:
    """A range, the most guesses allowed and the answers so far, whichever side is guessing."""

    dodges = False  # whether the secret moves to escape each guess

    def __init__(self, low: int, high: int, max_guesses: int | None) -> None:
        self._numbers = bounds(low, high)
        if max_guesses is not None:
            max_guesses = require_integer("max_guesses", max_guesses, 1)
        self._max_guesses = max_guesses
        self._answers: list[Answer] = []
        self._left = self._numbers  # the numbers that fit every answer

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.low} to {self.high}, {len(self._answers)} guessed>"

    def __copy__(self) -> "Round":
        """A move on a copy must not reach the original, so even a shallow one shares nothing."""
        return copy.deepcopy(self)

    @property
    def low(self) -> int:
        return self._numbers[0]

    @property
    def high(self) -> int:
        return self._numbers[-1]

    @property
    def max_guesses(self) -> int | None:
        return self._max_guesses

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Oldest first."""
        return tuple(self._answers)

    @property
    def guesses(self) -> tuple[int, ...]:
        """The guesses that have been answered, oldest first."""
        return tuple(answer.guess for answer in self._answers)

    @property
    def guesses_left(self) -> int | None:
        """None if unlimited."""
        if self._max_guesses is None:
            return None
        return max(0, self._max_guesses - len(self._answers))

    @property
    def won(self) -> bool:
        return bool(self._answers) and self._answers[-1].verdict is Verdict.CORRECT

    @property
    def over(self) -> bool:
        return self.won or self.guesses_left == 0

    def _add(self, answer: Answer) -> None:
        self._answers.append(answer)
        self._left = narrow(self._left, answer.guess, answer.verdict)

    def _start_over(self, answers: list[Answer]) -> None:
        self._answers, self._left = [], self._numbers
        for answer in answers:
            self._add(answer)

    def _require_turn(self) -> None:
        if self.over:
            raise GameOverError("The game is over")


def whole_range(round_: Round) -> range:
    return range(round_.low, round_.high + 1)
