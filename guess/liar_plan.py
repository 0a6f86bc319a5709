"""Where to guess when one answer may be false. Knows only how many numbers are left.

The numbers still possible form three runs, in order: `a` that have used up the lie, `b` that
have not, `c` that have. A position counts along all three. docs/mathematics.md has the proofs.
"""

from collections.abc import Callable
from functools import cache

from guess.rules import halving_total

State = tuple[int, int, int]

# The exact search takes about three times longer for each further guess.
_SEARCH_DEPTH = 11


def guesses_needed(count: int) -> int:
    """How many guesses always find one of `count` numbers; the fewest, up to 315 numbers."""
    guesses = 1
    while not _can_win((0, count, 0), guesses):
        guesses += 1
    return guesses


def position_to_guess(state: State, guesses: int) -> int:
    """A position that wins within `guesses`, from a state where one does."""
    position = _bisect(state, guesses, _is_light if _is_light(state, guesses) else _can_win)
    assert position is not None
    return position


def _can_win(state: State, guesses: int) -> bool:
    return _is_light(state, guesses) or (guesses <= _SEARCH_DEPTH and _search(state, guesses))


def _is_light(state: State, guesses: int) -> bool:
    """Enough for a win: some guess leaves a light state whatever the answer."""
    a, b, c = state
    return a + c + b * (guesses + 1) < 1 << guesses


def _is_hopeless(state: State, guesses: int) -> bool:
    """Enough for a loss: there are more ways to answer than the guesses can tell apart.

    A number that true answers reach in d turns has d + 2 ways: no lie, a lie at one of those
    turns, and a second direction for denying it. No order reaches b numbers sooner than halving.
    """
    a, b, c = state
    return a + c + halving_total(b) + 2 * b >= 1 << guesses


@cache
def _search(state: State, guesses: int) -> bool:
    return not _is_hopeless(state, guesses) and _bisect(state, guesses, _can_win) is not None


def _bisect(state: State, guesses: int, wins: Callable[[State, int], bool]) -> int | None:
    """Find a position that `wins` after both answers. Moving up helps one and hurts the other."""
    first, last = 0, sum(state) - 1
    while first <= last:
        position = (first + last) // 2
        too_low, too_high = _outcomes(state, position)
        if not wins(too_low, guesses - 1):
            first = position + 1
        elif not wins(too_high, guesses - 1):
            last = position - 1
        else:
            return position
    return None


def _outcomes(state: State, position: int) -> tuple[State, State]:
    """The states after 'too low' and after 'too high'."""
    a, b, c = state
    if position < a:
        return (a - position - 1, b, c), (position, 0, b)
    position -= a
    if position < b:
        return (position + 1, b - position - 1, c), (a, position, b - position)
    position -= b
    return (b, 0, c - position - 1), (a, b, position)
