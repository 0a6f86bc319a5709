"""Scores a way of guessing exactly, on every secret."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from guess.parse import as_integer
from guess.rules import bounds, size

MOST_NUMBERS = 10**6

Strategy = Callable[[int, int], object]


class Score(NamedTuple):
    """Read it by name: fields may be added."""

    average: Fraction
    worst: int
    counts: dict[int, int]  # from the guesses taken to the secrets that take so many


def score(strategy: Strategy, *, low: int = 1, high: int = 100) -> Score:
    """Judge `strategy(low, high)`, which gets the ends of what is left and returns a guess."""
    numbers = bounds(low, high)
    if size(numbers) > MOST_NUMBERS:
        raise ValueError(f"score takes at most {MOST_NUMBERS:,} numbers, not {size(numbers):,}")
    counts: Counter[int] = Counter()
    waiting = [(numbers[0], numbers[-1], 1)]
    while waiting:  # each guess finds one secret, and leaves up to two sides for the next turn
        low, high, turn = waiting.pop()
        guess = _guess(strategy, low, high)
        counts[turn] += 1
        if low < guess:
            waiting.append((low, guess - 1, turn + 1))
        if guess < high:
            waiting.append((guess + 1, high, turn + 1))
    total = sum(turn * secrets for turn, secrets in counts.items())
    return Score(Fraction(total, size(numbers)), max(counts), dict(sorted(counts.items())))


def _guess(strategy: Strategy, low: int, high: int) -> int:
    returned = strategy(low, high)
    guess = as_integer(returned)
    if guess is not None and low <= guess <= high:
        return guess
    wanted = "a whole number (an int)" if guess is None else f"from {low} to {high}"
    lesson = ""
    if returned is None:
        lesson = " Is a return missing?"
    elif isinstance(returned, float):
        lesson = " Divide with // to get one: / always gives a float."
    elif guess == (high - low) // 2:
        lesson = " (high - low) // 2 is only how far the middle is from low: add low to it."
    call = f"{getattr(strategy, '__name__', 'strategy')}({low}, {high})"
    raise ValueError(f"{call} returned {returned!r}, but a guess must be {wanted}.{lesson}")
