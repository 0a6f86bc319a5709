"""Works out the odds by trying every move, as an independent check on the game's formulas.

These functions share no code and no formula with the game. In all of them, `count` is how many
numbers are still possible, and `position` is a guess's place among those numbers, counted from 0.
A position outside that range stands for a guess that was already ruled out.
"""

from fractions import Fraction
from functools import cache


@cache
def best_chance(count, guesses):
    """Return the best chance of finding a random one of `count` numbers in so many guesses."""
    if count == 0 or guesses == 0:
        return Fraction(0)
    return max(chance_of(position, count, guesses) for position in range(-1, count))


def chance_of(position, count, guesses):
    """Return the chance of winning with a guess at `position`, and the best play after it."""
    if not 0 <= position < count:
        return best_chance(count, guesses - 1)
    sides = (position, count - position - 1)
    return Fraction(1 + sum(side * best_chance(side, guesses - 1) for side in sides), count)


@cache
def beats_dodge(count, guesses):
    """Return whether so many guesses are sure to win a game of Dodge."""
    return guesses > 0 and any(beats_dodge_with(at, count, guesses) for at in range(-1, count))


def beats_dodge_with(position, count, guesses):
    """Return whether a guess at `position` wins against every answer that Dodge could give."""
    sides = (position, count - position - 1) if 0 <= position < count else (count,)
    return all(beats_dodge(side, guesses - 1) for side in sides if side)


def fewest_guesses_with_a_lie(count):
    """Return how many guesses are sure to find one of `count` numbers if one answer is a lie."""
    guesses = 1
    while not _beats_liar((0,) * count, guesses):
        guesses += 1
    return guesses


@cache
def _beats_liar(lies, guesses):
    """Return whether so many guesses are sure to find the number.

    `lies` has an item for each number that is still possible: how many lies have been told if that
    number is the secret.
    """
    if not lies:
        return True
    if guesses == 0:
        return False
    for guess in range(len(lies)):
        if_too_low = _after(lies, denied=range(guess + 1))
        if not _beats_liar(if_too_low, guesses - 1):
            continue
        if_too_high = _after(lies, denied=range(guess, len(lies)))
        if _beats_liar(if_too_high, guesses - 1):
            return True
    return False


def _after(lies, denied):
    """Return `lies` after an answer that says that the secret is at none of those positions."""
    remaining = []
    for position, count in enumerate(lies):
        if position in denied:
            count += 1
        if count < 2:
            remaining.append(count)
    return tuple(remaining)


@cache
def fewest_on_average(count):
    """Return the average number of guesses with the best play, when guesses are unlimited."""
    return min((average_with(position, count) for position in range(count)), default=0)


def average_with(position, count):
    """Return the average number of guesses with a guess at `position`, then the best play."""
    if not 0 <= position < count:
        return 1 + fewest_on_average(count)
    sides = (position, count - position - 1)
    return 1 + sum(Fraction(side, count) * fewest_on_average(side) for side in sides)


def dodge_count_with(position, count):
    """Return how many guesses it takes to beat Dodge, starting with a guess at `position`."""
    guesses = 1
    while not beats_dodge_with(position, count, guesses):
        guesses += 1
    return guesses


@cache
def random_average(count):
    """Return the average number of guesses for a player who picks a possible number at random."""
    if count == 0:
        return 0
    total = 0
    for position in range(count):
        for side in (position, count - position - 1):
            total += Fraction(side, count) * random_average(side)
    return 1 + total / count
