"""True odds, and a review of each guess. It judges by what was known then, never by the secret.

`fractions` is slow to import and a first prompt needs none, so it is loaded on first use.
"""

from typing import TYPE_CHECKING, NamedTuple

from guess.dodge import DodgeGame
from guess.engine import Game
from guess.rules import (
    Verdict,
    answers_of,
    middle,
    numbers_of,
    reach,
    require_integer,
    size,
)
from guess.solver import Solver

if TYPE_CHECKING:
    from fractions import Fraction


class Step(NamedTuple):
    """One guess under review. Read it by name: fields may be added."""

    guess: int
    verdict: Verdict
    candidates: range  # before the guess
    chance: "Fraction"  # having chosen the guess, before its answer, with best play after
    best_chance: "Fraction"
    better: int | None  # a better guess, if this one lost some chance or was ruled out


def win_chance(count: int, guesses_left: int | None) -> "Fraction":
    """The best possible chance to find one of `count` numbers; None is unlimited guesses."""
    require_integer("count", count, 1)
    if guesses_left is not None:
        require_integer("guesses_left", guesses_left, 0)
    return _chance(reach(count, guesses_left), count, dodging=False)


def review(game: Game | Solver) -> list[Step]:
    """A Step for each guess so far."""
    if not isinstance(game, Game | Solver):
        raise TypeError(f"cannot review a {type(game).__name__}")
    dodging = isinstance(game, DodgeGame)
    candidates = numbers_of(game)
    steps = []
    for turn, (guess, verdict, left) in enumerate(answers_of(game)[: game.max_guesses]):
        count = size(candidates)
        after = None if game.max_guesses is None else game.max_guesses - turn - 1
        chance = _chance(_found(guess, candidates, after), count, dodging)
        best = _chance(_found(middle(candidates), candidates, after), count, dodging)
        better = None if chance == best and guess in candidates else middle(candidates)
        steps.append(Step(guess, verdict, candidates, chance, best, better))
        candidates = left
    return steps


def _found(guess: int, candidates: range, after: int | None) -> int:
    """How many candidates are found by `guess` and the best use of `after` more guesses."""
    if guess not in candidates:
        return reach(size(candidates), after)
    return 1 + reach(guess - candidates[0], after) + reach(candidates[-1] - guess, after)


def _chance(found: int, count: int, dodging: bool) -> "Fraction":
    """A secret that dodges escapes to any number that would not be found."""
    from fractions import Fraction

    return Fraction(found // count) if dodging else Fraction(found, count)
