"""Scores a way of guessing exactly, on every secret."""

import reprlib
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from guess.checks import as_integer, require_range
from guess.ranges import size

MOST_NUMBERS = 10**6

Strategy = Callable[[int, int], object]


class BadGuessError(ValueError):
    """A strategy `returned` something that is no guess. `fact` names the call."""

    def __init__(self, fact: str, tip: str = "", returned: object = None) -> None:
        super().__init__(f"{fact} {tip}".strip())
        self.fact = fact
        self.tip = tip
        self.returned = returned


class Score(NamedTuple):
    """How a strategy did on every secret. Read it by name, because fields may be added.

    Attributes:
        average: The guesses that it takes on average, as a Fraction.
        worst: The most guesses that any secret takes.
        counts: A dict from a count of guesses to how many secrets take that many.
    """

    average: Fraction
    worst: int
    counts: dict[int, int]


def score(strategy: Strategy, *, low: int = 1, high: int = 100) -> Score:
    """Work out how many guesses a strategy takes on every secret, and return its Score.

    >>> def halving(low, high):
    ...     return (low + high) // 2
    >>> result = score(halving)
    >>> float(result.average), result.worst
    (5.8, 7)

    The strategy must depend on its two arguments alone. It is asked only once about each range,
    and not in the order of a real round. So the score is wrong for one that remembers earlier
    calls, and is only one sample for one that guesses at random.

    Args:
        strategy: A function that gets the lowest and the highest number that are still
            possible, and returns a guess from the one to the other.
        low: The lowest secret.
        high: The highest secret. There may be up to 1,000,000 secrets.

    Raises:
        ValueError: The range is empty or too large, or the strategy returned something that
            is no such guess. An error in the strategy itself is passed on as it is.
    """
    numbers = require_range(low, high)
    if size(numbers) > MOST_NUMBERS:
        raise ValueError(f"score takes at most {MOST_NUMBERS:,} numbers, not {size(numbers):,}")

    def ask(low: int, high: int) -> int:
        return ask_for_guess(strategy, low, high)

    counts = Counter(turns_taken(ask, numbers))
    total = sum(turn * secrets for turn, secrets in counts.items())
    return Score(Fraction(total, size(numbers)), max(counts), dict(sorted(counts.items())))


def turns_taken(ask: Callable[[int, int], int], numbers: range) -> list[int]:
    """How many guesses `ask` takes to find the first of `numbers`, the second, and so on.

    There is no need to play each round from its start. A guess finds one secret, and leaves up
    to two ranges for the turn after it.
    """
    turns = [0] * size(numbers)
    waiting = [(numbers[0], numbers[-1], 1)]
    while waiting:
        low, high, turn = waiting.pop()
        guess = ask(low, high)
        turns[guess - numbers.start] = turn
        if low < guess:
            waiting.append((low, guess - 1, turn + 1))
        if guess < high:
            waiting.append((guess + 1, high, turn + 1))
    return turns


def ask_for_guess(strategy: Strategy, low: int, high: int) -> int:
    """Call the strategy. Raises BadGuessError unless it returns an integer from `low` to `high`."""
    returned = strategy(low, high)
    guess = as_integer(returned)
    if guess is None or not low <= guess <= high:
        raise BadGuessError(
            _fact(strategy, low, high, returned), _tip(low, high, returned), returned
        )
    return guess


def _fact(strategy: Strategy, low: int, high: int, returned: object) -> str:
    name = getattr(strategy, "__name__", "strategy")
    wanted = "a whole number (an int)" if as_integer(returned) is None else f"from {low} to {high}"
    shown = reprlib.repr(returned)  # This is like repr, but cuts a long list short.
    return f"{name}({low}, {high}) returned {shown}, but a guess must be {wanted}."


def _tip(low: int, high: int, returned: object) -> str:
    """What to do, if it is one of the usual mistakes."""
    number = as_integer(returned)
    if returned is None:
        return "Is a return missing?"
    if isinstance(returned, float):
        return "Divide with // to get one: / always gives a float."
    if number == (high - low) // 2:
        return "(high - low) // 2 is only how far the middle is from low: add low to it."
    if number in (low + high // 2, high + low // 2):
        return "Python divides before it adds, so write the brackets: (low + high) // 2."
    return ""
