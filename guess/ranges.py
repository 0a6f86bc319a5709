"""Helpers for ranges of numbers, and formulas for what binary search can find in them.

The numbers from 1 to 100 are always held as range(1, 101). A range stores only its two ends, so
it takes no more room for 10^18 numbers than for ten. docs/mathematics.md derives each formula.
"""

import random


def size(numbers: range) -> int:
    """Return how many numbers are in the range.

    Use this instead of len(), which overflows on a large range in a 32-bit Python.
    """
    return max(0, numbers.stop - numbers.start)


def middle(numbers: range) -> int:
    """Return the middle number of the range, or the lower one if there are two."""
    return (numbers[0] + numbers[-1]) // 2


def sides(guess: int, numbers: range) -> tuple[int, int]:
    """Count the numbers below and above `guess`, which are what a miss could leave possible."""
    below = range(numbers.start, min(numbers.stop, guess))
    above = range(max(numbers.start, guess + 1), numbers.stop)
    return size(below), size(above)


def pick_at_random(numbers: range, rng: random.Random | None) -> int:
    """Return a random number from the range, using `rng`, or the random module if that is None."""
    if rng is None:
        return random.randint(numbers[0], numbers[-1])
    return rng.randint(numbers[0], numbers[-1])


def choose_at_random(numbers: range, rng: random.Random | None) -> int:
    """Make a random choice for the computer, in a way that survives a mocked `randint`.

    Use this for any random choice other than the secret. A test may patch random.randint to always
    return its secret, which need not be one of `numbers`.
    """
    return numbers.start + (pick_at_random(numbers, rng) - numbers.start) % size(numbers)


def divide_rounding_up(total: int, parts: int) -> int:
    """Return `total / parts` rounded up. Unlike math.ceil, this is exact for huge numbers."""
    return (total + parts - 1) // parts


def par(count: int) -> int:
    """Return the fewest guesses that are sure to find one of `count` numbers, such as 7 for 100."""
    return count.bit_length()  # Each guess takes one binary digit off the count.


def findable(count: int, guesses: int | None) -> int:
    """Return how many of `count` secrets perfect play can find within the allowed guesses.

    If `guesses` is None, there is no limit.
    """
    if guesses is None or guesses >= par(count):
        return count
    return most_findable(guesses)


def most_findable(guesses: int) -> int:
    """Return the largest range in which this many guesses guarantee a win: 1, 3, 7, 15..."""
    total: int = 2**guesses - 1
    return total


def binary_search_total(count: int) -> int:
    """Add up binary search's guesses over all `count` secrets, to give the best possible score.

    Each secret is played as a separate round. No strategy has a lower total.
    """
    return (count + 1) * par(count) - most_findable(par(count))
