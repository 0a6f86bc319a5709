"""Scores a way of guessing exactly, on every secret."""

import reprlib
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from guess.checks import as_integer, require_range
from guess.formatting import span
from guess.ranges import divide_rounding_up, size

MOST_NUMBERS = 10**6

Strategy = Callable[[int, int], object]

_ROUNDS_SAMPLED = 100
_GUESSES_SAMPLED = 100  # A longer round is checked only so far.

# The usual slips in halving, each with its tip. One is named only if the strategy gives the same
# as the slip on all of _TRIAL_RANGES, for a single guess may look like it by chance.
_BRACKETS = "Python divides before it adds, so write the brackets: (low + high) // 2."
_SLIPS: list[tuple[Strategy, str]] = [
    (lambda low, high: (low + high) / 2, "Divide with // to get one: / always gives a float."),
    (
        lambda low, high: (high - low) // 2,
        "(high - low) // 2 is only how far to go: add low to it.",
    ),
    (lambda low, high: low + high // 2, _BRACKETS),
    (lambda low, high: high + low // 2, _BRACKETS),
]
_TRIAL_RANGES = ((12, 98), (31, 44), (57, 80))


class BadGuessError(ValueError):
    """A strategy has returned something that is no guess."""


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

    The strategy must depend on its two arguments alone, because it is not asked in the order of
    a real round. To check that, up to 100 real rounds are played first.

    Args:
        strategy: A function that gets the lowest and the highest number that are still
            possible, and returns a guess from the one to the other.
        low: The lowest secret.
        high: The highest secret. There may be up to 1,000,000 secrets.

    Raises:
        ValueError: The range is empty or too large, or the strategy returned something that
            is no such guess, or it answered one question in two ways, by memory or by chance.
            An error in the strategy itself is passed on as it is.
    """
    numbers = require_range(low, high)
    if size(numbers) > MOST_NUMBERS:
        raise ValueError(f"score takes at most {MOST_NUMBERS:,} numbers, not {size(numbers):,}")

    sample: dict[tuple[int, int], int] = {}

    def ask(low: int, high: int) -> int:
        guess = ask_for_guess(strategy, low, high)
        if sample.get((low, high), guess) != guess:
            raise ValueError(
                f"{_call(strategy, low, high)} returned {sample[low, high]} and later {guess}, so "
                "it remembers earlier calls or uses chance. score needs a strategy that depends on "
                "low and high alone. `guess compare` can score any other."
            )
        return guess

    def ask_and_keep(low: int, high: int) -> int:
        sample[low, high] = ask(low, high)
        return sample[low, high]

    for secret in numbers[:: divide_rounding_up(size(numbers), _ROUNDS_SAMPLED)]:
        list(islice(guesses_to_find(secret, ask_and_keep, numbers), _GUESSES_SAMPLED))

    counts = Counter(turns_taken(ask, numbers))
    total = sum(turn * secrets for turn, secrets in counts.items())
    return Score(Fraction(total, size(numbers)), max(counts), dict(sorted(counts.items())))


def guesses_to_find(secret: int, ask: Callable[[int, int], int], numbers: range) -> Iterator[int]:
    """Play one round, and yield each guess."""
    low = numbers[0]
    high = numbers[-1]
    while True:
        guess = ask(low, high)
        yield guess
        if guess == secret:
            return
        if guess < secret:
            low = guess + 1
        else:
            high = guess - 1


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
    if guess is not None and low <= guess <= high:
        return guess

    if guess is None:
        but = "a guess must be a whole number (an int)."
    else:
        left = f"only {span(range(low, high + 1))} {'was' if low == high else 'were'} left"
        but = f"{left}. A guess must be from low to high, and those change with every call."
    shown = reprlib.repr(returned)  # Like repr, but it cuts a long list short.
    fact = f"{_call(strategy, low, high)} returned {shown}, but {but}"
    raise BadGuessError(f"{fact} {_tip(strategy, returned)}".strip())


def _call(strategy: Strategy, low: int, high: int) -> str:
    return f"{getattr(strategy, '__name__', 'strategy')}({low}, {high})"


def _tip(strategy: Strategy, returned: object) -> str:
    if returned is None:
        return "Is a return missing?"
    try:
        answers = [strategy(low, high) for low, high in _TRIAL_RANGES]
        for slip, tip in _SLIPS:
            if answers == [slip(low, high) for low, high in _TRIAL_RANGES]:
                return tip
    except Exception:  # Then it is none of those slips.
        pass
    if isinstance(returned, float):
        return "Use int() to make it one."
    return ""
