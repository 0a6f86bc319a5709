"""The review that r shows after a round: its picture, with a note on each poor guess."""

from guess.answers import Answer, Verdict, narrow
from guess.engine import Game
from guess.formatting import counted
from guess.odds import Step
from guess.ranges import middle, size
from guess.talk.judgement import Judgement, is_far, is_lucky_hit, judge_round, was_ruled_out
from guess.talk.pictures import ReviewPicture, ReviewRow
from guess.talk.values import Line, Talk

_WHAT_TO_DO = "Guess the middle of what is left: whatever the answer, that rules out half."
_MOST_GUESSES_LISTED = 20


def review_your_round(game: Game, with_middle: bool) -> Talk[None]:
    """A poor round, or one that was given up, gets advice before its picture and after it."""
    judgement = judge_round(game)
    is_poor = any(judgement.is_risky(step) for step in judgement.steps)
    gives_advice = with_middle and (is_poor or not game.over)
    if gives_advice:
        yield Line(_WHAT_TO_DO)
    yield from show_review("Your guesses:", _picture(judgement, with_middle))
    if gives_advice and not game.dodges:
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
        yield Line("You needed no more guesses than that, but only by luck.")


def show_review(heading: str, picture: ReviewPicture) -> Talk[None]:
    yield Line(heading)
    if picture.rows:
        yield picture
    else:
        yield Line("There were none.")


def picture_of(game: Game, with_middle: bool) -> ReviewPicture:
    return _picture(judge_round(game), with_middle)


def _picture(judgement: Judgement, with_middle: bool) -> ReviewPicture:
    """The lesson keeps the middle a secret at first, in the notes too."""
    rows = []
    for step in judgement.steps:
        note = ""
        if was_ruled_out(step):
            note = "already ruled out"
        elif with_middle:
            note = _note_on_the_middle(step, judgement)
        row = honest_row(Answer(step.guess, step.verdict), step.candidates)
        is_fault = was_ruled_out(step) or judgement.is_risky(step)
        rows.append(row._replace(note=note, is_fault=is_fault))
    return ReviewPicture(rows, with_middle)


def _note_on_the_middle(step: Step, judgement: Judgement) -> str:
    better = f"the middle was {middle(step.candidates):,}"
    if is_lucky_hit(step):
        return f"lucky: {better}" if judgement.is_risky(step) else "lucky"
    if judgement.is_risky(step):
        return better
    if is_far(step) and step == judgement.last_try:
        return "fine for a last try"
    if is_far(step) and judgement.chance_only:
        return "cost you no chance"
    return ""


def honest_row(answer: Answer, candidates: range) -> ReviewRow:
    """Make the row for an answer that is taken to be true."""
    if answer.verdict is Verdict.CORRECT:
        return ReviewRow(answer, [candidates], None)
    left = size(narrow(candidates, answer.guess, answer.verdict))
    return ReviewRow(answer, [candidates], left)
