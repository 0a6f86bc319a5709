"""Game-tree searches that try every move. They share no code and no formula with the game."""

from fractions import Fraction
from functools import cache


@cache
def best_chance(count, guesses):
    """For a secret drawn evenly from `count` numbers in a row."""
    if count == 0 or guesses == 0:
        return Fraction(0)
    return max(chance_of(position, count, guesses) for position in range(-1, count))


def chance_of(position, count, guesses):
    """For a guess at `position`, which is ruled out unless it is from 0 to count - 1."""
    if not 0 <= position < count:
        return best_chance(count, guesses - 1)
    sides = (position, count - position - 1)
    return Fraction(1 + sum(side * best_chance(side, guesses - 1) for side in sides), count)


@cache
def beats_dodge(count, guesses):
    return guesses > 0 and any(beats_dodge_with(at, count, guesses) for at in range(-1, count))


def beats_dodge_with(position, count, guesses):
    """Whether the guess wins against every true answer that a dodger could give."""
    sides = (position, count - position - 1) if 0 <= position < count else (count,)
    return all(beats_dodge(side, guesses - 1) for side in sides if side)


def fewest_guesses_with_a_lie(count):
    return next(k for k in range(1, 99) if _beats_liar((0,) * count, k))


@cache
def _beats_liar(lies, guesses):
    """`lies` holds, for each number still possible, the lies told so far if it is the secret."""
    if not lies:
        return True
    return guesses > 0 and any(
        _beats_liar(_after(lies, range(guess + 1)), guesses - 1)
        and _beats_liar(_after(lies, range(guess, len(lies))), guesses - 1)
        for guess in range(len(lies))
    )


def _after(lies, denied):
    told = (count + (number in denied) for number, count in enumerate(lies))
    return tuple(count for count in told if count < 2)


@cache
def fewest_on_average(count):
    """The guesses that finding one of `count` numbers takes, when there is no limit."""
    return min((average_with(position, count) for position in range(count)), default=0)


def average_with(position, count):
    if not 0 <= position < count:
        return 1 + fewest_on_average(count)
    sides = (position, count - position - 1)
    return 1 + sum(Fraction(side, count) * fewest_on_average(side) for side in sides)


def dodge_count_with(position, count):
    return next(k for k in range(1, 99) if beats_dodge_with(position, count, k))


@cache
def random_average(count):
    """The guesses that drawing each one evenly from what is left takes."""
    sides = [side for at in range(count) for side in (at, count - at - 1)]
    return 1 + sum(Fraction(side, count * count) * random_average(side) for side in sides if side)
