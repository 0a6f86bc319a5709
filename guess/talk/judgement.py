"""Judges each guess of a round by what was known then.

The coach and the review both go by this judgement, so they cannot disagree.
"""

from fractions import Fraction
from typing import NamedTuple

from guess.answers import Verdict
from guess.engine import Game
from guess.odds import Step, review
from guess.ranges import middle, sides, size

_MANY_NUMBERS = 10


class Judgement(NamedTuple):
    steps: list[Step]  # There is one for each guess.
    judged: list[Step]  # The misses that can be called good or bad.
    faults: list[Step]  # The misses that deserve a tip, with the worst first.
    last_try: Step | None  # On the last turn, any number that is left is as good as the middle.
    chance_only: bool  # In a lost round, a guess is blamed only if it cost some chance to win.

    @property
    def is_quick(self) -> bool:
        """Whether the round took a whole guess less than the best play does on average."""
        return len(self.steps) <= self.steps[0].best_expected - 1

    def is_risky(self, step: Step) -> bool:
        """Whether the middle would clearly have been a better guess."""
        if step in self.faults:
            return True
        if self.chance_only or step == self.last_try:
            return False
        return is_far(step) and (step.verdict is not Verdict.CORRECT or is_lucky_hit(step))


def judge_round(game: Game) -> Judgement:
    steps = review(game)
    last_try = None
    if len(steps) == game.max_guesses and not was_ruled_out(steps[-1]):
        last_try = steps[-1]
    judged = [step for step in steps if step.verdict is not Verdict.CORRECT and step != last_try]
    # Sorting keeps the order of a tie, so the earliest of the most wasteful comes first.
    faults = sorted(_faults(game, judged), key=waste, reverse=True)
    return Judgement(steps, judged, faults, last_try, _is_lost(game) and not game.dodges)


def _is_lost(game: Game) -> bool:
    return game.over and not game.won


def _faults(game: Game, judged: list[Step]) -> list[Step]:
    if _is_lost(game):
        return [step for step in judged if step.chance < step.best_chance]
    far = [step for step in judged if is_far(step)]
    if far:
        return far
    if game.won and len(game.guesses) > game.par:
        return [step for step in judged if waste(step) > 0]
    return []


def was_ruled_out(step: Step) -> bool:
    return step.guess not in step.candidates


def is_far(step: Step) -> bool:
    """Among a handful of numbers, even the one at the end is not far from the middle."""
    if was_ruled_out(step):
        return True
    share = Fraction(most_left_by(step.guess, step.candidates), size(step.candidates))
    return share > Fraction(2, 3) and waste(step) >= 2


def is_lucky_hit(step: Step) -> bool:
    """Whether a guess won among many numbers, though it was not their middle."""
    is_among_many = size(step.candidates) >= _MANY_NUMBERS
    return step.verdict is Verdict.CORRECT and is_among_many and waste(step) > 0


def waste(step: Step) -> int:
    """How many more numbers the guess could leave than the middle could."""
    best = middle(step.candidates)
    return most_left_by(step.guess, step.candidates) - most_left_by(best, step.candidates)


def most_left_by(guess: int, candidates: range) -> int:
    """How many numbers are left after `guess`, if its answer is the unlucky one."""
    return max(sides(guess, candidates))
