"""True odds, and a review of each guess. It judges by what was known then, never by the secret."""

from fractions import Fraction
from typing import NamedTuple

from guess.rules import (
    Round,
    Verdict,
    halving_total,
    middle,
    narrow,
    par,
    reach,
    require_integer,
    size,
    whole_range,
)


class Step(NamedTuple):
    """One guess under review. Read it by name. It unpacks to these six fields, and always will."""

    guess: int
    verdict: Verdict
    candidates: range  # before the guess
    chance: Fraction  # having chosen the guess, before its answer, with best play after
    best_chance: Fraction
    better: int | None  # a better guess, if this one lost some chance or was ruled out

    @property
    def expected(self) -> Fraction:
        """The guesses that a win takes from here on average, this one included, with no limit."""
        total = sum(map(halving_total, _sides(self.guess, self.candidates)))
        return 1 + Fraction(total, size(self.candidates))

    @property
    def best_expected(self) -> Fraction:
        """The same for the best guess."""
        count = size(self.candidates)
        return Fraction(halving_total(count), count)


class _DodgeStep(Step):
    """Against a secret that keeps the larger side, the counts are certain."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Step(*self))

    @property
    def expected(self) -> Fraction:
        return Fraction(1 + par(max(_sides(self.guess, self.candidates))))

    @property
    def best_expected(self) -> Fraction:
        return Fraction(par(size(self.candidates)))


def win_chance(count: int, guesses_left: int | None) -> Fraction:
    """The best possible chance to find one of `count` numbers; None is unlimited guesses."""
    count = require_integer("count", count, 1)
    if guesses_left is not None:
        guesses_left = require_integer("guesses_left", guesses_left, 0)
    return _chance(reach(count, guesses_left), count, dodges=False)


def review(game: Round) -> list[Step]:
    """A Step for each guess so far."""
    if not hasattr(game, "candidates"):  # where an answer may be false, there are no such odds
        raise TypeError(f"cannot review a {type(game).__name__}")
    candidates = whole_range(game)
    new_step = _DodgeStep if game.dodges else Step
    steps: list[Step] = []
    for turn, (guess, verdict) in enumerate(game.answers[: game.max_guesses]):
        count = size(candidates)
        after = None if game.max_guesses is None else game.max_guesses - turn - 1
        chance = _chance(_found(guess, candidates, after), count, game.dodges)
        best = _chance(_found(middle(candidates), candidates, after), count, game.dodges)
        better = None if chance == best and guess in candidates else middle(candidates)
        steps.append(new_step(guess, verdict, candidates, chance, best, better))
        candidates = narrow(candidates, guess, verdict)
    return steps


def _sides(guess: int, candidates: range) -> tuple[int, int]:
    """How many candidates are below `guess`, and how many above."""
    count = size(candidates)
    below = min(max(guess - candidates.start, 0), count)
    return below, count - below - (guess in candidates)


def _found(guess: int, candidates: range, after: int | None) -> int:
    """How many candidates are found by `guess` and the best use of `after` more guesses."""
    below, above = _sides(guess, candidates)
    return (guess in candidates) + reach(below, after) + reach(above, after)


def _chance(found: int, count: int, dodges: bool) -> Fraction:
    """A secret that dodges escapes to any number that would not be found."""
    return Fraction(found // count) if dodges else Fraction(found, count)
