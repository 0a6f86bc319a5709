"""Where to guess when one answer may be false. docs/mathematics.md has the proofs.

The plan needs to know only how many numbers are possible, and not which. So it gives a guess as a
position: 0 is the lowest number that is still possible, 1 is the next, and so on.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from guess.ranges import halving_total, most_findable

# The exact search takes about three times longer for each further guess.
_MOST_GUESSES_SEARCHED = 11


class Counts(NamedTuple):
    """How many numbers are possible in each of three stretches, from low to high."""

    below: int
    honest: int
    above: int


def guesses_needed(count: int) -> int:
    """How many guesses always find one of `count` numbers. Up to 315 numbers, no fewer will do."""
    guesses = 1
    while not _can_win(Counts(0, count, 0), guesses):
        guesses += 1
    return guesses


def position_to_guess(counts: Counts, guesses: int) -> int:
    """A position that is sure to win within `guesses`. There has to be one."""
    if _is_light(counts, guesses):
        position = _find_position(counts, guesses, _is_light)
    else:
        position = _find_position(counts, guesses, _can_win)
    assert position is not None
    return position


def _can_win(counts: Counts, guesses: int) -> bool:
    if _is_light(counts, guesses):
        return True
    return guesses <= _MOST_GUESSES_SEARCHED and _search_finds_a_win(counts, guesses)


def _is_light(counts: Counts, guesses: int) -> bool:
    """A quick test that proves a win.

    A number that has used up the lie weighs 1, and an honest one weighs more. If the whole
    weight is small enough, some guess keeps it small enough whatever the answer is.
    """
    weight = counts.below + counts.above + counts.honest * (guesses + 1)
    return weight <= most_findable(guesses)


def _is_hopeless(counts: Counts, guesses: int) -> bool:
    """A quick test that proves a loss: there are more ways to answer than guesses can tell apart.

    A number that true answers reach in d turns has d + 2 ways: no lie, a lie at one of those
    turns, and a second direction for denying it. No order reaches them sooner than halving.
    """
    ways = counts.below + counts.above + halving_total(counts.honest) + 2 * counts.honest
    return ways > most_findable(guesses)


@cache
def _search_finds_a_win(counts: Counts, guesses: int) -> bool:
    if _is_hopeless(counts, guesses):
        return False
    return _find_position(counts, guesses, _can_win) is not None


def _find_position(counts: Counts, guesses: int, wins: Callable[[Counts, int], bool]) -> int | None:
    """A position that `wins` after both answers, or None.

    A higher guess does better after "too low" and worse after "too high". So the position can
    itself be found by halving.
    """
    first = 0
    last = sum(counts) - 1
    while first <= last:
        position = (first + last) // 2
        if not wins(_after_too_low(counts, position), guesses - 1):
            first = position + 1
        elif not wins(_after_too_high(counts, position), guesses - 1):
            last = position - 1
        else:
            return position
    return None


def _after_too_low(counts: Counts, position: int) -> Counts:
    """Each number up to the guess takes a lie. Where that is its second, it is out."""
    below, honest, above = counts
    denied = position + 1
    if denied <= below:
        return Counts(below - denied, honest, above)
    denied -= below
    if denied <= honest:
        return Counts(denied, honest - denied, above)
    denied -= honest
    return Counts(honest, 0, above - denied)


def _after_too_high(counts: Counts, position: int) -> Counts:
    """Each number from the guess upwards takes a lie. Those before it are untouched."""
    below, honest, _ = counts
    untouched = position
    if untouched < below:
        return Counts(untouched, 0, honest)
    untouched -= below
    if untouched < honest:
        return Counts(below, untouched, honest - untouched)
    untouched -= honest
    return Counts(below, honest, untouched)
