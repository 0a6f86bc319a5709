"""Solver, which guesses the number of a player who answers truthfully.

docs/mathematics.md proves that no strategy has a better chance of winning.
"""

import random
from typing import NoReturn

from guess.answers import Answer, Verdict, excluded_by, judge, narrow
from guess.checks import reject_unnamed_settings, require_rng
from guess.guesser import CheatingError, Guesser, explain_contradiction, ruled_out_error
from guess.ranges import (
    choose_at_random,
    divide_rounding_up,
    findable,
    middle,
    most_findable,
    par,
    size,
)


class Solver(Guesser):
    """One round in which the computer guesses your number, using binary search.

    Ask it for a guess, and tell it what that guess was, until the round is over:

    >>> solver = Solver(high=100)
    >>> solver.next_guess()
    50
    >>> solver.answer(Verdict.TOO_HIGH)
    >>> solver.next_guess()
    25
    >>> solver.answer(Verdict.CORRECT)
    >>> solver.won
    True

    With too few guesses to be sure, it has the best chance that anyone could have, and that
    chance is the same for every number.
    """

    def __init__(
        self,
        *unnamed: NoReturn,
        low: int = 1,
        high: int = 100,
        max_guesses: int | None = None,
        rng: random.Random | None = None,
        unpredictable: bool = False,
    ) -> None:
        """Start a round in which the computer guesses a number from `low` to `high`.

        Give the arguments by name, as in Solver(high=1000).

        Args:
            low: The lowest number that you may think of.
            high: The highest number that you may think of, up to 10^18.
            max_guesses: How many guesses the computer has, or None for no limit.
            rng: A random.Random for its choices. By default the random module makes them.
            unpredictable: Whether to vary the guesses at random. Plain binary search always takes
                longest on the same numbers, which a player can learn. Varying the guesses does
                not lower the chance of winning.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        reject_unnamed_settings(self, unnamed, "low", "high", "max_guesses")
        super().__init__(low, high, max_guesses)
        require_rng(rng)
        count = size(self._numbers)
        targets = findable(count, self.max_guesses)
        self._plan: _TargetPlan | _ShiftedPlan | None = None
        if targets < count:
            self._plan = _TargetPlan(self._numbers, targets, rng)
        elif unpredictable:
            self._plan = _ShiftedPlan(self._numbers, rng)

    @property
    def candidates(self) -> range:
        """The range of numbers that the player's secret can still be, given the answers so far."""
        return self._candidates

    def _choose(self) -> int:
        if self._plan is None:
            return middle(self._candidates)
        return self._plan.choose(self._candidates)

    def _check_answer(self, answer: Answer) -> None:
        if narrow(self._candidates, answer.guess, answer.verdict):  # Some number still fits.
            return
        neighbour = answer.guess + 1 if answer.verdict is Verdict.TOO_LOW else answer.guess - 1
        if neighbour in self._numbers:
            clash = [excluded_by(neighbour, self._candidates), answer]
        else:
            clash = [answer]
        raise CheatingError(explain_contradiction(clash), answers=clash)

    def _check_secret(self, secret: int) -> None:
        if secret not in self._candidates:
            raise ruled_out_error(secret, excluded_by(secret, self._candidates))


class _ShiftedPlan:
    """A randomised form of binary search, so that a player cannot predict the computer's guesses.

    The guesses that a range needs are usually enough for a wider range too. This plan puts the real
    numbers at a random place in that wider range, and does a binary search on the wider one. So it
    never needs more guesses than plain binary search does on its slowest number.

    For example, 1 to 10 needs 4 guesses, which are enough for 15 numbers. That gives six wider
    ranges to choose from, from -4 to 10 up to 1 to 15. Suppose that the plan picks -1 to 13:

    - If the secret is 10, it guesses 6 and 10. Plain binary search always takes 5, 8, 9 and 10.
    - If the secret is 1, it guesses 6 and 2. The next middle is 0, which must be too low, so the
      plan skips it without using a turn, and guesses 1.
    """

    def __init__(self, numbers: range, rng: random.Random | None) -> None:
        width = most_findable(par(size(numbers)))
        spare = width - size(numbers)
        # Choose where the lowest real number comes in the wider range, counting from 1.
        place = choose_at_random(range(1, spare + 2), rng)
        start = numbers.start - (place - 1)
        self._wider_range = range(start, start + width)

    def choose(self, candidates: range) -> int:
        """Return the computer's next guess, which is near the middle but hard to predict.

        This replays the search from its start, and skips each middle that is not a candidate.
        """
        numbers = self._wider_range
        guess = middle(numbers)
        while guess not in candidates:
            numbers = narrow(numbers, guess, judge(guess, candidates.start))
            guess = middle(numbers)
        return guess


class _TargetPlan:
    """How the computer guesses when it has too few guesses to be sure of winning.

    Plain binary search would always find the same numbers, and a player who learnt them would never
    lose. So this plan chooses as many targets as it can find, spread evenly from a random offset,
    and does a binary search among those. That makes every number a target equally often.

    For example, 2 guesses can find 3 of the numbers from 1 to 10. With an offset of 4, the targets
    are 2, 5 and 9. The plan guesses 5, and then 2 or 9.
    """

    def __init__(self, numbers: range, targets: int, rng: random.Random | None) -> None:
        self._low = numbers.start
        self._count = size(numbers)
        self._targets = targets
        self._offset = choose_at_random(range(self._count), rng)

    def choose(self, candidates: range) -> int:
        """Return the computer's next guess, in a round with too few guesses for a certain win."""
        first = self._targets_below(candidates.start)
        stop = self._targets_below(candidates.stop)
        return self._target(middle(range(first, stop)))

    def _target(self, index: int) -> int:
        # The sorted list of targets may be too long to store, so each is calculated from its index.
        return self._low + (index * self._count + self._offset) // self._targets

    def _targets_below(self, number: int) -> int:
        # This is the inverse of the formula in `_target`.
        return divide_rounding_up((number - self._low) * self._targets - self._offset, self._count)
