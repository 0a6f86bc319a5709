"""The basic rule of the game: how a guess is judged, and which numbers its verdict rules out."""

from enum import Enum
from typing import NamedTuple


class Verdict(str, Enum):
    """The result of comparing a guess with the secret: TOO_LOW, TOO_HIGH or CORRECT.

    A verdict describes the guess, never the secret. After TOO_LOW, guess higher.
    Each is also a str, so `print(verdict)`, `verdict == "correct"` and `json.dumps` work.
    """

    TOO_LOW = "too low"
    TOO_HIGH = "too high"
    CORRECT = "correct"

    def __str__(self) -> str:
        """Return the verdict in words, such as "too low", rather than "Verdict.TOO_LOW"."""
        return self.value


class Answer(NamedTuple):
    """A guess together with its verdict, such as "50 was too low".

    Read the fields by name, because a later release may add more.

    Attributes:
        guess: The number that was guessed.
        verdict: The Verdict that it got.
    """

    guess: int
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.guess} was {self.verdict}"


def judge(guess: int, secret: int) -> Verdict:
    """Return whether `guess` is too low, too high or correct for this `secret`."""
    if guess < secret:
        return Verdict.TOO_LOW
    if guess > secret:
        return Verdict.TOO_HIGH
    return Verdict.CORRECT


def higher_or_lower(verdict: Verdict) -> str:
    """Return where the secret lies after a miss: "higher" after TOO_LOW, and otherwise "lower"."""
    return "higher" if verdict is Verdict.TOO_LOW else "lower"


def narrow(numbers: range, guess: int, verdict: Verdict) -> range:
    """Return the part of `numbers` that can still hold the secret after a guess and its verdict."""
    if verdict is Verdict.TOO_LOW:
        return range(max(numbers.start, guess + 1), numbers.stop)
    if verdict is Verdict.TOO_HIGH:
        return range(numbers.start, min(numbers.stop, guess))
    return range(max(numbers.start, guess), min(numbers.stop, guess + 1))


def excluded_by(number: int, candidates: range) -> Answer:
    """Return the earlier answer that ruled `number` out, so it can be quoted to the player.

    For example, if the candidates are 51 to 74, then 80 was ruled out by "75 was too high".
    """
    if number < candidates.start:
        return Answer(candidates.start - 1, Verdict.TOO_LOW)
    return Answer(candidates.stop, Verdict.TOO_HIGH)
