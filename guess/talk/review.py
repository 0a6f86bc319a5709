"""The review of the player's round: a chart of the guesses, with a note on each poor one."""

from guess.answers import Answer, Verdict, narrow
from guess.engine import Game
from guess.formatting import counted
from guess.ranges import middle
from guess.talk.judgement import Flaw, JudgedGuess, judge_round
from guess.talk.pictures import ReviewChart, ReviewRow
from guess.talk.values import Line, Talk

_WHY_THE_MIDDLE = "When you guess the middle, you rule out half of the numbers that are left."
_WHAT_RISKY_MEANS = "I call a guess risky if it lowered your chance of winning the round."
_MOST_GUESSES_LISTED = 20


def review_your_round(game: Game, with_middle: bool) -> Talk[None]:
    """Show the player's guesses, with advice if one was poor or the round was given up."""
    guesses = judge_round(game)
    picture = _chart_of(guesses, with_middle)
    if picture.rows:
        yield Line("Let's look back at your guesses.")
        yield picture
    else:
        yield Line("You didn't make any guesses.")
    if any(judged.flaw is Flaw.RISKY for judged in guesses):
        yield Line(_WHAT_RISKY_MEANS)
    has_notes = any(row.note for row in picture.rows)
    if with_middle and (has_notes or not game.over):
        yield Line(_WHY_THE_MIDDLE)
        if not game.dodges:
            yield from _show_binary_search(game)


def _show_binary_search(game: Game) -> Talk[None]:
    """List the guesses of binary search, if it would have done better than the player."""
    again = Game(low=game.low, high=game.high, max_guesses=game.max_guesses, secret=game.secret)
    while not again.over:
        again.submit(again.hint())
    if not again.won or (game.won and len(game.guesses) <= len(again.guesses)):
        return
    guesses = [f"{guess:,}" for guess in again.guesses]
    took = f"Doing that every time would have taken {counted(len(guesses), 'guess')}"
    if len(guesses) > _MOST_GUESSES_LISTED:
        yield Line(f"{took}, starting with {guesses[0]}.")
    else:
        separator = ", then " if max(again.guesses) >= 1000 else ", "  # Long numbers have commas.
        yield Line(f"{took} ({separator.join(guesses)}).")


def review_chart(game: Game, with_middle: bool) -> ReviewChart:
    """Return the chart of the player's guesses, with a note on each poor one.

    If `with_middle` is False, neither the chart nor its notes give the middle away. The lesson
    needs that, because pupils are meant to discover it for themselves.
    """
    return _chart_of(judge_round(game), with_middle)


def _chart_of(guesses: list[JudgedGuess], with_middle: bool) -> ReviewChart:
    rows = []
    for judged in guesses:
        step = judged.step
        row = honest_row(Answer(step.guess, step.verdict), step.candidates)
        is_fault = judged.flaw in (Flaw.RULED_OUT, Flaw.RISKY)
        rows.append(row._replace(note=_note(judged, with_middle), is_fault=is_fault))
    return ReviewChart(rows, with_middle)


def _note(judged: JudgedGuess, with_middle: bool) -> str:
    best = f"{middle(judged.step.candidates):,}"
    if judged.flaw is Flaw.RULED_OUT:
        return "already ruled out"
    if judged.flaw is Flaw.RISKY:
        return f"risky ({best} was safer)" if with_middle else "risky"
    if judged.flaw is Flaw.FAR and with_middle:
        return f"far from the middle ({best})"
    return ""


def honest_row(answer: Answer, candidates: range) -> ReviewRow:
    """Build the review chart's row for one guess, in a game where answers cannot be lies."""
    if answer.verdict is Verdict.CORRECT:
        return ReviewRow(answer, [candidates], None)
    return ReviewRow(answer, [candidates], [narrow(candidates, answer.guess, answer.verdict)])
