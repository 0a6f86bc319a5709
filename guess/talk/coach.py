"""What the coach says: a hint during the player's round, and a closing after it."""

from guess.answers import excluded_by
from guess.engine import Game
from guess.formatting import commas, span
from guess.odds import Step
from guess.ranges import findable, middle, size
from guess.rounds import whole_range
from guess.talk.review import Judgement, judge_round, most_left_by, was_ruled_out
from guess.talk.terms import odds

MIDDLE_IS_BEST = "The best guess is the middle of the numbers that are still open."

_LUCKY = "Lucky! A win this quick is luck."
_WITH_HINTS = "We did that together, with my hints."
_ENOUGH_TO_SHOW_SKILL = 3  # It takes so many judged guesses to show skill.


def hint(game: Game) -> list[str]:
    count = size(game.candidates)
    why = "the only number left" if count == 1 else f"the middle of {span(game.candidates)}"
    lines = [commas(f"Try {game.hint()}: it is {why}.")]
    if game.dodges and findable(count, game.guesses_left) < count:
        lines.append("But it is too late to catch me in this round.")
    return lines


def closing(game: Game, hinted: bool) -> list[str]:
    """What decided a round that was played to its end, and at most one tip."""
    judgement = judge_round(game)
    if game.dodges and judgement.decisive is not None:
        return [_escape(judgement.decisive)]

    if game.dodges:
        lines = [_WITH_HINTS if hinted else "All skill: luck cannot win Dodge."]
    elif game.won:
        lines = _on_a_win(judgement, hinted)
    elif judgement.decisive is None:
        lines = [_bad_luck(game)]
    else:
        lines = []  # The tip says what went wrong.
    if judgement.tip_about is not None:
        lines.append(f"Tip: {_tip(judgement.tip_about)}")
    return lines


def _on_a_win(judgement: Judgement, hinted: bool) -> list[str]:
    if judgement.far:
        return [_LUCKY] if judgement.is_quick else []
    if judgement.is_quick and len(judgement.judged) < _ENOUGH_TO_SHOW_SKILL:
        return [_LUCKY]
    if judgement.judged:
        lines = ["Well played! Each miss was near the middle, where a miss rules out the most."]
    else:
        lines = ["Well played! You did not waste a guess."]
    if hinted:
        lines.append(_WITH_HINTS)
    return lines


def _bad_luck(game: Game) -> str:
    chance = odds(size(whole_range(game)), game.max_guesses)
    how_often = "less than 1%" if chance == "<1%" else f"only {chance}"
    return f"Bad luck: even the best play wins {how_often} of the time."


def _escape(step: Step) -> str:
    better = middle(step.candidates)
    return f"Guessing {step.guess:,} let me escape; {better:,} was better. That was the middle."


def _tip(step: Step) -> str:
    """It has only facts that a child can check on the screen."""
    guess = step.guess
    best = middle(step.candidates)
    if was_ruled_out(step):
        reason = excluded_by(guess, step.candidates)
        return commas(f"{guess} was already ruled out: {reason}. The middle, {best}, was open.")
    return (
        f"{guess:,} could leave {most_left_by(guess, step.candidates):,} numbers. "
        f"The middle, {best:,}, leaves at most {most_left_by(best, step.candidates):,}."
    )
