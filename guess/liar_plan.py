"""Works out where to guess when one of the player's answers may be a lie.

A number is "clean" if no answer contradicts it, and "marked" if exactly one does. A second
contradiction rules it out. With k guesses left, give each marked number a weight of 1, and each
clean number a weight of k + 1, because the player can still lie about it. If the total weight is
below 2^k, some guess keeps it below 2^(k-1) whatever the answer is, so the computer is sure to win.
docs/mathematics.md has the proof.

For example, take the numbers 1 to 5, with 5 guesses:

    Answer          Marked          Clean    Guesses left    Weight
    (none yet)      none            1 to 5   5               0 + 5 * 6 = 30, below 32
    3 is too low    1, 2, 3         4, 5     4               3 + 2 * 5 = 13, below 16
    4 is too high   1, 2, 3, 4, 5   none     3               5 + 0 * 4 =  5, below 8

The two answers contradict each other, so the lie has been used. An ordinary binary search now finds
any of the five numbers in the three guesses that are left.

The weights sometimes ask for one guess too many: 11 for 1 to 100, where 10 are enough. So if the
weight is too high and few guesses are left, the plan searches through the ways that the round could
go.

The plan needs to know only how many numbers are possible, and not which ones. So it gives each
guess as a position: 0 is the lowest number that is still possible, 1 is the next, and so on.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from guess.ranges import binary_search_total, most_findable

# The exact search takes about three times longer for each further guess.
_MOST_GUESSES_SEARCHED = 11


class Counts(NamedTuple):
    """How many numbers are still possible in Liar, split by whether they would imply a lie."""

    below: int  # Marked numbers, which one "too low" contradicts.
    clean: int  # Clean numbers, which no answer contradicts.
    above: int  # Marked numbers, which one "too high" contradicts.


def guesses_needed(count: int) -> int:
    """Return how many guesses the computer needs to find one of `count` numbers despite a lie.

    For up to 315 numbers, it is proved that no strategy needs fewer.
    """
    guesses = 1
    while not _can_win(Counts(0, count, 0), guesses):
        guesses += 1
    return guesses


def position_to_guess(counts: Counts, guesses: int) -> int:
    """Choose the computer's next guess in Liar, so that it wins even if the player lies.

    The result is the guess's index among the possible numbers.

    `guesses` is how many guesses are left, and it must be enough to guarantee a win.
    """
    if _weight_proves_a_win(counts, guesses):
        position = _find_position(counts, guesses, _weight_proves_a_win)
    else:
        position = _find_position(counts, guesses, _can_win)
    assert position is not None
    return position


def _can_win(counts: Counts, guesses: int) -> bool:
    """Return whether the computer is sure to beat a liar with this many guesses left."""
    if _weight_proves_a_win(counts, guesses):
        return True
    return guesses <= _MOST_GUESSES_SEARCHED and _search_finds_a_win(counts, guesses)


def _weight_proves_a_win(counts: Counts, guesses: int) -> bool:
    """Return whether a quick formula shows that the computer is sure to beat a liar.

    The formula adds up the weights that the module's docstring describes. A result of False does
    not prove that the round is lost.
    """
    weight = counts.below + counts.above + counts.clean * (guesses + 1)
    return weight <= most_findable(guesses)


def _count_proves_a_loss(counts: Counts, guesses: int) -> bool:
    """Cut the search short, by quickly detecting that too few guesses are left to beat a liar.

    Each way that the player could answer needs a winning guess of its own, and k guesses provide at
    most 2^k - 1 of those. A marked number has one way, because all further answers must be true. A
    clean number that true answers would find on guess d has d + 2 ways: no lie, a lie about one of
    the d - 1 earlier guesses, or either of two lies about the right guess. The sum of d over the
    clean numbers is smallest with binary search.
    """
    ways = counts.below + counts.above + binary_search_total(counts.clean) + 2 * counts.clean
    return ways > most_findable(guesses)


@cache
def _search_finds_a_win(counts: Counts, guesses: int) -> bool:
    """Return whether the computer is sure to beat a liar, by searching all ways to play on."""
    if _count_proves_a_loss(counts, guesses):
        return False
    return _find_position(counts, guesses, _can_win) is not None


def _find_position(counts: Counts, guesses: int, wins: Callable[[Counts, int], bool]) -> int | None:
    """Find the computer's next guess in Liar: one that keeps a win certain after either answer.

    The result is the guess's position, or None if there is no such guess.

    `wins` is the test to apply after each answer. A higher guess does better after "too low" and
    worse after "too high", so the position can itself be found by binary search.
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
    """Work out what would remain after a "too low" answer, to test whether a guess is safe.

    That answer contradicts the guess and every number below it. Of those numbers, the clean ones
    become marked, and the marked ones are ruled out.
    """
    below, clean, above = counts
    contradicted = position + 1
    if contradicted <= below:
        return Counts(below - contradicted, clean, above)
    contradicted -= below
    if contradicted <= clean:
        return Counts(contradicted, clean - contradicted, above)
    contradicted -= clean
    return Counts(clean, 0, above - contradicted)


def _after_too_high(counts: Counts, position: int) -> Counts:
    """Work out what would remain after a "too high" answer, to test whether a guess is safe.

    That answer contradicts the guess and every number above it. Of those numbers, the clean ones
    become marked, and the marked ones are ruled out.
    """
    below, clean, _ = counts
    untouched = position
    if untouched < below:
        return Counts(untouched, 0, clean)
    untouched -= below
    if untouched < clean:
        return Counts(below, untouched, clean - untouched)
    untouched -= clean
    return Counts(below, clean, untouched)
