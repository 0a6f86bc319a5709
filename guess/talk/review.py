"""Judges each guess of a round by what was known then, and makes the review that r shows.

The coach goes by this judgement too, so its closing and the review cannot disagree.
"""

from fractions import Fraction
from typing import NamedTuple

from guess.answers import Answer, Verdict, narrow
from guess.engine import Game
from guess.formatting import counted
from guess.odds import Step, review
from guess.ranges import middle, sides, size
from guess.talk.pictures import ReviewPicture, ReviewRow
from guess.talk.values import Line, Talk

_WHAT_TO_DO = "Guess the middle of what is left: whatever the answer, that rules out half."
_MOST_NOTES = 3
_MOST_GUESSES_LISTED = 20


class Judgement(NamedTuple):
    steps: list[Step]  # There is one for each guess.
    judged: list[Step]  # These steps can be called good or bad.
    faults: list[Step]  # These deserve a remark. The closing names the first.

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
            continue  # On the last turn, any number that is left is as good as the middle.
        judged.append(step)
    # Sorting keeps the order of a tie, so the earliest of the most wasteful comes first.
    return Judgement(steps, judged, sorted(_faults(game, judged), key=waste, reverse=True))


def _faults(game: Game, judged: list[Step]) -> list[Step]:
    is_lost = game.over and not game.won
    costly = [step for step in judged if step.chance < step.best_chance]
    far = [step for step in judged if is_far(step)]
    if is_lost and game.dodges:  # One guess let the number escape, and the rest did not matter.
        return costly
    if far:
        return far
    if is_lost:
        return costly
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


def waste(step: Step) -> int:
    """How many more numbers the guess could leave than the middle could."""
    best = middle(step.candidates)
    return most_left_by(step.guess, step.candidates) - most_left_by(best, step.candidates)


def most_left_by(guess: int, candidates: range) -> int:
    """How many numbers are left after `guess`, if its answer is the unlucky one."""
    return max(sides(guess, candidates))


def review_your_round(game: Game) -> Talk[None]:
    """A poor round, or one that was given up, gets advice before its picture and after it."""
    rows = rows_with_advice(game)
    needs_advice = any(row.note for row in rows) or not game.over
    if needs_advice:
        yield Line(_WHAT_TO_DO)
    yield from show_review("Your guesses:", rows)
    if needs_advice and not game.dodges:
        yield from _what_the_middle_would_have_done(game)


def _what_the_middle_would_have_done(game: Game) -> Talk[None]:
    """It says nothing if the middle would have run out of guesses too."""
    again = Game(low=game.low, high=game.high, max_guesses=game.max_guesses, secret=game.secret)
    while not again.over:
        again.submit(again.hint())
    if not again.won:
        return
    guesses = [f"{guess:,}" for guess in again.guesses]
    if len(guesses) > _MOST_GUESSES_LISTED:
        guesses = [*guesses[:3], "...", guesses[-1]]
    separator = "; " if max(again.guesses) >= 1000 else ", "  # Long numbers have commas too.
    took = counted(len(again.guesses), "guess")
    yield Line(f"The middle would have gone {separator.join(guesses)}: {took}.")
    if game.won and len(game.guesses) <= len(again.guesses):
        yield Line("You took no more, but that was luck.")


def show_review(heading: str, rows: list[ReviewRow]) -> Talk[None]:
    yield Line(heading)
    if rows:
        yield ReviewPicture(rows)
    else:
        yield Line("There were none.")


def picture_of(game: Game, with_middle: bool) -> ReviewPicture:
    rows = rows_with_advice(game)
    if not with_middle:
        rows = [row._replace(note="") for row in rows]
    return ReviewPicture(rows, with_middle)


def rows_with_advice(game: Game) -> list[ReviewRow]:
    """Only the few worst guesses get a note."""
    judgement = judge_round(game)
    rows = []
    for step in judgement.steps:
        if step not in judgement.faults[:_MOST_NOTES]:
            note = ""
        elif was_ruled_out(step):
            note = "already ruled out"
        else:
            note = f"the middle was {middle(step.candidates):,}"
        rows.append(honest_row(Answer(step.guess, step.verdict), step.candidates, note))
    return rows


def honest_row(answer: Answer, candidates: range, note: str = "") -> ReviewRow:
    """Make the row for an answer that is taken to be true."""
    if answer.verdict is Verdict.CORRECT:
        return ReviewRow(answer, candidates, None, note)
    left = size(narrow(candidates, answer.guess, answer.verdict))
    return ReviewRow(answer, candidates, left, note)
