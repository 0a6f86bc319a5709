"""Ranges of numbers, and what guessing their middle can do.

The numbers from 1 to 100 are always held as range(1, 101). A range stores only its two ends, so
it takes no more room for 10^18 numbers than for ten. docs/mathematics.md derives each formula.
"""

import random


def size(numbers: range) -> int:
    """How many numbers there are. len() would overflow on a large range where Python is 32-bit."""
    return max(0, numbers.stop - numbers.start)


def middle(numbers: range) -> int:
    """The number in the middle, or the lower of the two that are."""
    return (numbers[0] + numbers[-1]) // 2


def sides(guess: int, numbers: range) -> tuple[int, int]:
    """How many of `numbers` are below `guess`, and how many are above it."""
    below = range(numbers.start, min(numbers.stop, guess))
    above = range(max(numbers.start, guess + 1), numbers.stop)
    return size(below), size(above)


def pick_at_random(numbers: range, rng: random.Random | None) -> int:
    """One of `numbers`. Without an `rng`, the random module picks it."""
    if rng is None:
        return random.randint(numbers[0], numbers[-1])
    return rng.randint(numbers[0], numbers[-1])


def choose_at_random(numbers: range, rng: random.Random | None) -> int:
    """As `pick_at_random`, for a choice that is no secret.

    A test may have fixed random.randint to give its secret, which need not be one of `numbers`.
    """
    return numbers.start + (pick_at_random(numbers, rng) - numbers.start) % size(numbers)


def divide_rounding_up(total: int, parts: int) -> int:
    """Do as math.ceil(total / parts) does, but exactly, however large the numbers are."""
    return (total + parts - 1) // parts


def par(count: int) -> int:
    """The fewest guesses that are sure to find one of `count` numbers: 7 for 100."""
    return count.bit_length()  # Each guess takes one binary digit off the count.


def findable(count: int, guesses: int | None) -> int:
    """How many of `count` numbers the best play finds with so many guesses. None is no limit."""
    if guesses is None or guesses >= par(count):
        return count
    return most_findable(guesses)


def most_findable(guesses: int) -> int:
    """One guess can find 1 number, two can find 3, three 7, and so on."""
    total: int = 2**guesses - 1
    return total


def halving_total(count: int) -> int:
    """The guesses that halving takes, added up over all `count` secrets. Nothing takes fewer."""
    return (count + 1) * par(count) - most_findable(par(count))
