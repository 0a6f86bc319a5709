"""Judges each guess of a round by what was known then, and makes the review that r shows.

The coach goes by this judgement too, so its closing and the review cannot disagree.
"""

from fractions import Fraction
from typing import NamedTuple

from guess.answers import Answer, Verdict, narrow
from guess.engine import Game
from guess.odds import Step, review
from guess.ranges import middle, sides, size
from guess.talk.pictures import ReviewPicture, ReviewRow
from guess.talk.values import Line, Talk


class Judgement(NamedTuple):
    steps: list[Step]  # There is one for each guess.
    judged: list[Step]  # These steps can be called good or bad.
    far: list[Step]  # These steps were far from the middle.
    decisive: Step | None  # In a lost round, this one lowered the chance to win the most.

    @property
    def tip_about(self) -> Step | None:
        """The one guess that the closing names, if any."""
        if self.decisive is not None:
            return self.decisive
        return max(self.far, key=_share_it_could_leave, default=None)

    @property
    def is_quick(self) -> bool:
        """Whether the round took a whole guess less than the best play does on average."""
        return len(self.steps) <= self.steps[0].best_expected - 1


def judge_round(game: Game) -> Judgement:
    steps = review(game)
    judged = []
    for turn, step in enumerate(steps, start=1):
        if step.verdict is Verdict.CORRECT:
            continue
        if turn == game.max_guesses and not was_ruled_out(step):
            continue  # On the last turn, any open number is as good as the middle.
        judged.append(step)

    far = [step for step in judged if is_far(step)]
    decisive = None
    if game.over and not game.won:
        costly = [step for step in judged if chance_lost(step) > 0]
        decisive = max(costly, key=chance_lost, default=None)
    return Judgement(steps, judged, far, decisive)


def was_ruled_out(step: Step) -> bool:
    return step.guess not in step.candidates


def is_far(step: Step) -> bool:
    """Among a handful of numbers, even the one at the end is not far from the middle."""
    if was_ruled_out(step):
        return True
    could_leave = most_left_by(step.guess, step.candidates)
    middle_leaves = most_left_by(middle(step.candidates), step.candidates)
    return _share_it_could_leave(step) > Fraction(2, 3) and could_leave >= middle_leaves + 2


def chance_lost(step: Step) -> Fraction:
    return step.best_chance - step.chance


def most_left_by(guess: int, candidates: range) -> int:
    """How many numbers are still open after `guess`, if its answer is the unlucky one."""
    return max(sides(guess, candidates))


def _share_it_could_leave(step: Step) -> Fraction:
    return Fraction(most_left_by(step.guess, step.candidates), size(step.candidates))


def show_review(heading: str, rows: list[ReviewRow]) -> Talk[None]:
    yield Line(heading)
    if rows:
        yield ReviewPicture(rows)
    else:
        yield Line("There were none.")


def rows_with_advice(game: Game) -> list[ReviewRow]:
    """Only the far guesses get a note, and the one that the closing names."""
    judgement = judge_round(game)
    marked = {step.guess for step in judgement.far}
    if judgement.decisive is not None:
        marked.add(judgement.decisive.guess)
    rows = []
    for step in judgement.steps:
        note = _advice(step) if step.guess in marked else ""
        rows.append(honest_row(Answer(step.guess, step.verdict), step.candidates, note))
    return rows


def honest_row(answer: Answer, candidates: range, note: str = "") -> ReviewRow:
    """The row for an answer that is taken to be true."""
    if answer.verdict is Verdict.CORRECT:
        return ReviewRow(answer, candidates, None, note)
    left = size(narrow(candidates, answer.guess, answer.verdict))
    return ReviewRow(answer, candidates, left, note)


def _advice(step: Step) -> str:
    best = middle(step.candidates)
    if was_ruled_out(step):
        note = f"already ruled out; the middle was {best:,}"
    elif is_far(step):
        note = f"far from the middle, {best:,}"
    else:
        note = f"not the middle, {best:,}"
    if chance_lost(step) > 0:
        note += "; lowered your chance"
    return note
