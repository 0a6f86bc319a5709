"""Calculates the chance of winning, and how each guess in a round affected it.

A guess is judged by what was known when it was made, and not by what the secret turned out to be.
"""

from fractions import Fraction
from typing import NamedTuple

from guess.answers import Verdict, narrow
from guess.checks import require_integer
from guess.ranges import binary_search_total, findable, middle, par, sides, size
from guess.rounds import Round, whole_range


class Step(NamedTuple):
    """The analysis of one guess: its chance of winning, compared with the best guess's chance.

    `review` returns a Step for each guess. Read the fields by name. As a tuple, a Step has these
    six fields, and always will.

    Attributes:
        guess: The number that was guessed.
        verdict: The Verdict that it got.
        candidates: The range that was left before the guess.
        chance: The chance to win with this guess and the best play after it, as a Fraction.
        best_chance: The chance to win with the best guess in its place.
        better: A better guess, if this one lost some chance or was already ruled out. Else None.
    """

    guess: int
    verdict: Verdict
    candidates: range
    chance: Fraction
    best_chance: Fraction
    better: int | None

    @property
    def expected(self) -> Fraction:
        """The average number of guesses needed to win, with this guess and then perfect play.

        It counts this guess, and takes no account of any limit on the guesses.
        """
        below, above = sides(self.guess, self.candidates)
        return 1 + Fraction(
            binary_search_total(below) + binary_search_total(above), size(self.candidates)
        )

    @property
    def best_expected(self) -> Fraction:
        """The average number of guesses that a perfect player would need from this point."""
        count = size(self.candidates)
        return Fraction(binary_search_total(count), count)


class _DodgeStep(Step):
    """The odds of one guess in the Dodge game, where a win is either certain or impossible.

    The secret always moves to the larger side of the guess, so there is nothing to average.
    """

    __slots__ = ()  # Like any Step, it takes no new attributes.

    def __repr__(self) -> str:
        return repr(Step(*self))

    @property
    def expected(self) -> Fraction:
        """The number of guesses needed to win Dodge, with this guess and then perfect play."""
        larger_side = max(sides(self.guess, self.candidates))
        return Fraction(1 + par(larger_side))

    @property
    def best_expected(self) -> Fraction:
        """The number of guesses that a perfect player would need to win Dodge from this point."""
        return Fraction(par(size(self.candidates)))


def win_chance(count: int, guesses_left: int | None) -> Fraction:
    """Return the chance of finding the secret with perfect play, as a Fraction.

    Args:
        count: How many numbers it could be.
        guesses_left: How many guesses there are, or None for no limit.

    Raises:
        ValueError: An argument is not an integer, `count` is below 1, or `guesses_left` is below 0.
    """
    count = require_integer("count", count, 1)
    if guesses_left is not None:
        guesses_left = require_integer("guesses_left", guesses_left, 0)
    return Fraction(findable(count, guesses_left), count)


def review(game: Round) -> list[Step]:
    """Analyse how good each guess in a round was, and return a list of Steps, oldest first.

    >>> from guess import Game
    >>> game = Game(low=1, high=100, max_guesses=5, secret=34)
    >>> game.submit(2)
    <Verdict.TOO_LOW: 'too low'>
    >>> step = review(game)[0]
    >>> print(step.chance, step.best_chance, step.better)
    17/100 31/100 50

    Args:
        game: A Game, a DodgeGame or a Solver. The round need not be over.

    Raises:
        TypeError: `game` is anything else. A LiarSolver cannot be reviewed, because these odds
            assume that every answer is true.
    """
    if not hasattr(game, "candidates"):
        raise TypeError(
            f"review() takes a Game, a DodgeGame or a Solver, not {type(game).__name__}"
        )
    steps: list[Step] = []
    candidates = whole_range(game)
    guesses_left = game.max_guesses
    for guess, verdict in game.answers:
        if guesses_left == 0:  # Bite 42's guess() can go on after the end.
            break
        if guesses_left is not None:
            guesses_left -= 1
        chance = _chance_with(guess, candidates, guesses_left, game.dodges)
        best_chance = _chance_with(middle(candidates), candidates, guesses_left, game.dodges)
        better = None
        if chance < best_chance or guess not in candidates:
            better = middle(candidates)
        step = Step(guess, verdict, candidates, chance, best_chance, better)
        if game.dodges:
            step = _DodgeStep(*step)
        steps.append(step)
        candidates = narrow(candidates, guess, verdict)
    return steps


def _chance_with(
    guess: int, candidates: range, guesses_after: int | None, dodges: bool
) -> Fraction:
    """Return the chance of winning by making `guess` and then playing perfectly."""
    below, above = sides(guess, candidates)
    found = findable(below, guesses_after) + findable(above, guesses_after)
    if guess in candidates:
        found += 1
    if dodges and found < size(candidates):  # The secret moves to a number that is missed.
        return Fraction(0)
    return Fraction(found, size(candidates))
