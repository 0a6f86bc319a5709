"""Scores a guessing strategy exactly, by counting its guesses for every possible secret."""

import reprlib
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from guess.checks import as_integer, require_range
from guess.ranges import divide_rounding_up, size

MOST_NUMBERS = 10**6

Strategy = Callable[[int, int], object]

_ROUNDS_SAMPLED = 100
_GUESSES_SAMPLED = 100  # Only this many guesses of each sampled round are checked.

# Common mistakes in binary search, each with its hint. A hint is given only if the strategy agrees
# with the mistake on all of _TRIAL_RANGES, because a single guess could match by coincidence.
_BRACKETS = "Python divides before it adds, so you need brackets: `(low + high) // 2`."
_COMMON_MISTAKES: list[tuple[Strategy, str]] = [
    (
        lambda low, high: (low + high) / 2,
        "Divide with //, because / always gives a float.",
    ),
    (
        lambda low, high: (high - low) // 2,
        "You forgot to add `low`. Write `low + (high - low) // 2`.",
    ),
    (lambda low, high: low + high // 2, _BRACKETS),
    (lambda low, high: high + low // 2, _BRACKETS),
]
_TRIAL_RANGES = ((12, 98), (31, 44), (57, 80))


class BadGuessError(ValueError):
    """Raised when a strategy returns something other than a whole number from `low` to `high`."""


class Score(NamedTuple):
    """The result of scoring a strategy: how many guesses it takes, over all possible secrets.

    Read the fields by name, because a later release may add more.

    Attributes:
        average: The average number of guesses, as a Fraction.
        worst: The most guesses that any secret takes.
        counts: A dict that maps a number of guesses to how many secrets take that many.
    """

    average: Fraction
    worst: int
    counts: dict[int, int]


def score(strategy: Strategy, *, low: int = 1, high: int = 100) -> Score:
    """Work out how many guesses a strategy takes on every secret, and return its Score.

    >>> def binary_search(low, high):
    ...     return (low + high) // 2
    >>> result = score(binary_search)
    >>> float(result.average), result.worst
    (5.8, 7)

    The strategy must depend on its two arguments alone, because it is not asked in the order of
    a real round. To check that, up to 100 real rounds are played first.

    Args:
        strategy: A function that gets the lowest and the highest number that are still
            possible, and returns a guess in that range.
        low: The lowest secret.
        high: The highest secret. There may be up to 1,000,000 secrets.

    Raises:
        ValueError: The range is empty or too large, or the strategy returned an invalid
            guess, or it gave two different guesses for the same range. An exception that the
            strategy raises is passed on unchanged.
    """
    numbers = require_range(low, high)
    if size(numbers) > MOST_NUMBERS:
        raise ValueError(
            f"The range has {size(numbers):,} numbers, but score() allows at most {MOST_NUMBERS:,}"
        )

    sample: dict[tuple[int, int], int] = {}

    def ask(low: int, high: int) -> int:
        guess = check_guess(strategy(low, high), strategy, low, high)
        if sample.get((low, high), guess) != guess:
            raise ValueError(
                "score() needs a strategy that always gives the same guess for the same range. "
                f"This one gave two different guesses for the range {low} to {high}. "
                "To score a strategy that is random, use the `guess compare` command."
            )
        return guess

    def ask_and_keep(low: int, high: int) -> int:
        sample[low, high] = ask(low, high)
        return sample[low, high]

    # Play some real rounds first. `ask` raises an error if a later guess disagrees with them.
    for secret in numbers[:: divide_rounding_up(size(numbers), _ROUNDS_SAMPLED)]:
        list(islice(guesses_to_find(secret, ask_and_keep, numbers), _GUESSES_SAMPLED))

    counts = Counter(turns_taken(ask, numbers))
    total = sum(turn * secrets for turn, secrets in counts.items())
    return Score(Fraction(total, size(numbers)), max(counts), dict(sorted(counts.items())))


def guesses_to_find(secret: int, ask: Callable[[int, int], int], numbers: range) -> Iterator[int]:
    """Play one round with a strategy, and yield each guess until it finds `secret`."""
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
    """Return how many guesses the strategy `ask` takes to find each secret in `numbers`, in order.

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


def check_guess(returned: object, strategy: Strategy, low: int, high: int) -> int:
    """Check that a strategy returned a valid guess, and return that guess as an int.

    Raises BadGuessError unless `returned` is an integer from `low` to `high`. To choose a hint for
    the error's message, this calls the strategy again.
    """
    guess = as_integer(returned)
    if guess is not None and low <= guess <= high:
        return guess

    if guess is None:
        problem = "a guess must be a whole number (an int)."
    elif low == high:
        problem = f"the only number left was {low}."
    else:
        problem = f"a guess must be in the range from low ({low}) to high ({high})."
    shown = reprlib.repr(returned)  # Like repr, but it cuts a long list short.
    fact = f"{_format_call(strategy, low, high)} returned {shown}, but {problem}"
    raise BadGuessError(f"{fact} {_hint(strategy, returned)}".strip())


def _format_call(strategy: Strategy, low: int, high: int) -> str:
    return f"{getattr(strategy, '__name__', 'strategy')}({low}, {high})"


def _hint(strategy: Strategy, returned: object) -> str:
    """Return advice on the likely mistake behind an invalid guess, or "" if there is none."""
    if returned is None:
        return "Did you forget a return?"
    if isinstance(returned, str):
        return "It returned a string instead of a number."
    try:
        answers = [strategy(low, high) for low, high in _TRIAL_RANGES]
        for mistake, hint in _COMMON_MISTAKES:
            if answers == [mistake(low, high) for low, high in _TRIAL_RANGES]:
                return hint
    except Exception:  # A strategy that raises an error has made none of the common mistakes.
        pass
    if isinstance(returned, float):
        return "Use int() to turn a float into an int."
    return ""
