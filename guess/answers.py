"""The one rule of the game: a guess is too low, too high or correct, and that rules numbers out."""

from enum import Enum
from typing import NamedTuple


class Verdict(str, Enum):
    """What a guess was: TOO_LOW, TOO_HIGH or CORRECT.

    It describes the guess, never the secret. After TOO_LOW, guess higher.
    Each is also a str, so `print(verdict)`, `verdict == "correct"` and `json.dumps` work.
    """

    TOO_LOW = "too low"
    TOO_HIGH = "too high"
    CORRECT = "correct"

    def __str__(self) -> str:
        """Without this, print(verdict) would give Verdict.TOO_LOW in place of its words."""
        return self.value


class Answer(NamedTuple):
    """One guess and what it was. Read it by name, because fields may be added.

    Attributes:
        guess: The number that was guessed.
        verdict: The Verdict that it got.
    """

    guess: int
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.guess} was {self.verdict}"


def judge(guess: int, secret: int) -> Verdict:
    """The true answer to a guess."""
    if guess < secret:
        return Verdict.TOO_LOW
    if guess > secret:
        return Verdict.TOO_HIGH
    return Verdict.CORRECT


def narrow(numbers: range, guess: int, verdict: Verdict) -> range:
    """Those of `numbers` that can still be the secret, once `guess` has had this verdict."""
    if verdict is Verdict.TOO_LOW:
        return range(max(numbers.start, guess + 1), numbers.stop)
    if verdict is Verdict.TOO_HIGH:
        return range(numbers.start, min(numbers.stop, guess))
    return range(max(numbers.start, guess), min(numbers.stop, guess + 1))


def excluded_by(number: int, candidates: range) -> Answer:
    """The answer that ruled `number` out. If 51 to 74 are left, 80 is out because of 75."""
    if number < candidates.start:
        return Answer(candidates.start - 1, Verdict.TOO_LOW)
    return Answer(candidates.stop, Verdict.TOO_HIGH)
