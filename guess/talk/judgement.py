"""The rule by which the coach and the review judge a guess.

A guess is judged only by what the player knew when making it: the numbers that were still
possible, and the guesses left. So it is judged the same whether the round is later won, lost or
given up.
"""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from guess.engine import Game
from guess.odds import Step, review
from guess.ranges import middle, sides, size

# Among fewer numbers than this, a hit is not lucky and no guess is far from the middle.
MANY_NUMBERS = 10


class Flaw(Enum):
    """The ways in which a guess can be poor: already ruled out, risky, or far from the middle."""

    RULED_OUT = auto()  # An earlier answer had shown that it could not be the secret.
    RISKY = auto()  # It lowered the chance of winning.
    FAR = auto()  # It kept the chance of winning, but it was far from the middle.


class JudgedGuess(NamedTuple):
    """The analysis of one guess, together with what was wrong with it, if anything."""

    step: Step
    flaw: Flaw | None


def judge_round(game: Game) -> list[JudgedGuess]:
    """Check each guess in `game` for flaws, and return the results, oldest first."""
    judged = []
    for turn, step in enumerate(review(game), start=1):
        is_last_try = turn == game.max_guesses
        judged.append(JudgedGuess(step, _find_flaw(step, is_last_try)))
    return judged


def _find_flaw(step: Step, is_last_try: bool) -> Flaw | None:
    if step.guess not in step.candidates:
        return Flaw.RULED_OUT
    if lowered_the_chance(step):
        return Flaw.RISKY
    count = size(step.candidates)
    share_left = Fraction(_most_left_by(step.guess, step.candidates), count)
    # On the last try, any number that is still possible is as good as the middle.
    if count >= MANY_NUMBERS and share_left > Fraction(2, 3) and not is_last_try:
        return Flaw.FAR
    return None


def lowered_the_chance(step: Step) -> bool:
    """Return whether a guess was risky, by giving a lower chance of winning than the best one."""
    return step.chance < step.best_chance


def worst_guess(judged: list[JudgedGuess]) -> JudgedGuess | None:
    """Return the round's weakest guess for the coach to comment on, or None if none is flawed.

    The weakest is the one that could leave the most numbers beyond what the middle leaves. In a
    tie, it is the earliest.
    """
    flawed = [guess for guess in judged if guess.flaw is not None]
    return max(flawed, key=_extra_numbers_left, default=None)


def _extra_numbers_left(judged: JudgedGuess) -> int:
    """Measure how poor a guess was, by how many more numbers it leaves than the best guess."""
    numbers = judged.step.candidates
    return _most_left_by(judged.step.guess, numbers) - _most_left_by(middle(numbers), numbers)


def _most_left_by(guess: int, numbers: range) -> int:
    """Return how many numbers could still be possible after `guess`, in the worst case."""
    return max(sides(guess, numbers))
