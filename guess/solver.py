"""The computer's guesser for honest answers. docs/mathematics.md proves that it plays best."""

import random
from typing import NoReturn

from guess.answers import Answer, Verdict, excluded_by, judge, narrow
from guess.checks import require_names, require_rng
from guess.guesser import CheatingError, Guesser, cannot_be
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
    """One round in which the computer guesses your number, by halving what is left.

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
        """Start a round. Give the arguments by name, as in Solver(high=1000).

        Args:
            low: The lowest number that you may think of.
            high: The highest number that you may think of, up to 10^18.
            max_guesses: How many guesses the computer has, or None for no limit.
            rng: A random.Random for its choices. By default the random module makes them.
            unpredictable: Plain halving always takes longest on the same numbers, and a player
                can learn those. With True it varies its guesses, and is still sure to win.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        require_names(self, unnamed, "low", "high", "max_guesses")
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
        """The numbers that yours can still be, going by the answers so far."""
        return self._candidates

    def _choose(self) -> int:
        if self._plan is None:
            return middle(self._candidates)
        return self._plan.choose(self._candidates)

    def _check_answer(self, answer: Answer) -> None:
        if narrow(self._candidates, answer.guess, answer.verdict):  # Some number still fits.
            return
        if answer.verdict is Verdict.TOO_LOW:
            neighbour = answer.guess + 1
            bound = f"at most {answer.guess}"
        else:
            neighbour = answer.guess - 1
            bound = f"at least {answer.guess}"
        if neighbour not in self._numbers:
            text = f"You said {answer}, but your number has to be {bound}."
            raise CheatingError(text, answers=[answer])
        earlier = excluded_by(neighbour, self._candidates)
        text = f"You said {earlier} and {answer}, but no number lies between."
        raise CheatingError(text, answers=[earlier, answer])

    def _check_secret(self, secret: int) -> None:
        if secret not in self._candidates:
            raise cannot_be(secret, excluded_by(secret, self._candidates))


class _ShiftedPlan:
    """How an unpredictable solver guesses.

    Seven guesses can search 127 numbers, and 1 to 100 needs only 100. So this plan lays the
    numbers at a random place in a range of 127, say -9 to 117, and halves that range.
    """

    def __init__(self, numbers: range, rng: random.Random | None) -> None:
        width = most_findable(par(size(numbers)))
        spare = width - size(numbers)
        # The first number gets this place, counting from 1.
        place = choose_at_random(range(1, spare + 2), rng)
        start = numbers.start - (place - 1)
        self._wider_range = range(start, start + width)

    def choose(self, candidates: range) -> int:
        """Halve from the start, and pass over each middle that is known to be wrong."""
        numbers = self._wider_range
        guess = middle(numbers)
        while guess not in candidates:
            numbers = narrow(numbers, guess, judge(guess, candidates.start))
            guess = middle(numbers)
        return guess


class _TargetPlan:
    """How a solver guesses when it has too few guesses to be sure.

    Plain halving would always find the same numbers, and a player who learnt them would never
    lose. So this plan chooses as many targets as it can find, spread evenly from a random
    offset, and halves the list of those. That makes every number a target equally often.
    """

    def __init__(self, numbers: range, targets: int, rng: random.Random | None) -> None:
        self._low = numbers.start
        self._count = size(numbers)
        self._targets = targets
        self._offset = choose_at_random(range(self._count), rng)

    def choose(self, candidates: range) -> int:
        first = self._targets_below(candidates.start)
        stop = self._targets_below(candidates.stop)
        return self._target(middle(range(first, stop)))

    def _target(self, index: int) -> int:
        """The list of targets may be too long to store, so each is worked out from its index."""
        return self._low + (index * self._count + self._offset) // self._targets

    def _targets_below(self, number: int) -> int:
        """The formula of `_target`, turned round."""
        return divide_rounding_up((number - self._low) * self._targets - self._offset, self._count)
