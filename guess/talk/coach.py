"""What the coach says: a hint during the player's round, and a closing after it."""

from guess.answers import excluded_by
from guess.engine import Game
from guess.formatting import commas, span
from guess.odds import Step
from guess.ranges import findable, middle, size
from guess.rounds import whole_range
from guess.talk.judgement import (
    Judgement,
    is_far,
    is_lucky_hit,
    judge_round,
    most_left_by,
    was_ruled_out,
    waste,
)
from guess.talk.terms import odds

MIDDLE_IS_BEST = "The best guess is the middle of what is left."
WELL_PLAYED = "Well played!"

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
    """Say what decided a round that was played to its end, and give at most one tip."""
    judgement = judge_round(game)
    faults = judgement.faults
    if game.dodges:
        return _on_dodge(game, faults, hinted)
    if not game.won:
        return [_tip(faults[0])] if faults else _on_bad_luck(game, judgement)
    if faults and not is_far(faults[0]):  # No guess was far, but together they took too long.
        return [_tip(faults[0]), f"The middle never needs more than {game.par} guesses."]
    if is_lucky_hit(judgement.steps[-1]):
        return _on_a_lucky_hit(judgement)
    if faults:
        return [_LUCKY, _tip(faults[0])] if judgement.is_quick else [_tip(faults[0])]
    if _was_lucky(judgement):
        return [_LUCKY]
    lines = [f"{WELL_PLAYED} {_reason_for_praise(judgement.judged)}"]
    if hinted:
        lines.append(_WITH_HINTS)
    return lines


def _on_a_lucky_hit(judgement: Judgement) -> list[str]:
    hit = judgement.steps[-1]
    lines = [f"Lucky! You picked the right one out of {size(hit.candidates):,} numbers."]
    if judgement.faults:
        lines.append(_tip(judgement.faults[0]))
    elif judgement.is_risky(hit):
        lines.append(_tip(hit))
    return lines


def _on_dodge(game: Game, faults: list[Step], hinted: bool) -> list[str]:
    if faults and not game.won:
        guess = faults[0].guess
        better = middle(faults[0].candidates)
        return [
            f"Guessing {guess:,} let me escape.",
            f"If you had guessed the middle, {better:,}, you could still have caught me.",
        ]
    lines = [_WITH_HINTS if hinted else "All skill: luck cannot win Dodge."]
    if faults:
        lines.append(_tip(faults[0]))
    return lines


def _was_lucky(judgement: Judgement) -> bool:
    """A quick win shows skill only after enough misses, or after misses that wasted nothing."""
    judged = judgement.judged
    if not judgement.is_quick or len(judged) >= _ENOUGH_TO_SHOW_SKILL:
        return False
    return not judged or any(waste(step) > 0 for step in judged)


def _reason_for_praise(judged: list[Step]) -> str:
    if not judged:
        return "You did not waste a guess."
    if all(waste(step) == 0 for step in judged):
        return "Each miss halved what was left."
    return "Each miss was near the middle, where a miss rules out the most."


def _on_bad_luck(game: Game, judgement: Judgement) -> list[str]:
    chance = odds(size(whole_range(game)), game.max_guesses)
    how_often = "less than 1%" if chance == "<1%" else f"only {chance}"
    lines = [f"Bad luck: even the best play finds my number {how_often} of the time."]
    if any(is_far(step) for step in judgement.judged):
        lines.append("With more guesses, the middle is the quickest way.")
    return lines


def _tip(step: Step) -> str:
    """It has only facts that a child can check on the screen, and then what to do."""
    guess = step.guess
    best = middle(step.candidates)
    if was_ruled_out(step):
        reason = excluded_by(guess, step.candidates)
        facts = commas(f"Guessing {guess} could not win, because {reason}. The middle was {best}.")
    else:
        risk = most_left_by(guess, step.candidates)
        least_risk = most_left_by(best, step.candidates)
        facts = (
            f"Guessing {guess:,} was risky: it could have left you {risk:,} numbers to search. "
            f"The middle, {best:,}, leaves {least_risk:,} at most."
        )
    return f"Tip: {facts} Next time, guess the middle of what is left."
