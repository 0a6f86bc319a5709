"""Makes the review of a round, which the player gets by typing r."""

from guess.answers import Answer, Verdict, narrow
from guess.engine import Game
from guess.odds import Step
from guess.ranges import middle, size
from guess.talk.judging import chance_lost, is_far, judge_round, was_ruled_out
from guess.talk.review_picture import ReviewPicture, ReviewRow
from guess.talk.values import Line, Talk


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
