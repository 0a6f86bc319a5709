"""What the coach says: a hint during the player's round, and up to two remarks after it."""

from guess.answers import Verdict
from guess.engine import Game
from guess.formatting import commas, counted, ordinal, span
from guess.ranges import findable, middle, size
from guess.talk.judgement import (
    MANY_NUMBERS,
    Flaw,
    JudgedGuess,
    judge_round,
    lowered_the_chance,
    worst_guess,
)

MIDDLE_IS_BEST = "The best guess is the middle of the numbers that are left."


def hint(game: Game) -> list[str]:
    """Return the lines that suggest the best next guess."""
    best = _name_the_middle(game.candidates)
    count = size(game.candidates)
    if game.dodges and findable(count, game.guesses_left) < count:
        return [
            "You don't have enough guesses left to catch my number this time.",
            f"For practice, try {best}.",
        ]
    return [f"Try {best}."]


def closing_remarks(game: Game, hinted: bool) -> list[str]:
    """Return the coach's remarks on a finished round: one on luck, and one on the player's skill.

    Either may be missing. `hinted` says whether the player asked for a hint.
    """
    judged = judge_round(game)
    if game.dodges and not game.won:
        return _explain_escape(judged)

    luck = _remark_on_luck(game, judged)
    lines = [] if luck is None else [luck]
    worst = worst_guess(judged)
    if worst is not None:
        return [*lines, _tip(worst, turn=judged.index(worst) + 1)]
    if not game.won or len(judged) == 1:  # A win on the first try has shown no skill.
        return lines
    if len(judged) > game.par:
        return [*lines, f"An expert never needs more than {game.par} guesses. Can you match that?"]
    if luck is not None:
        return [f"{luck} You played well, too."]
    if hinted:
        return ["Well played! Asking for a hint paid off."]
    return ["Well played! You narrowed it down nicely."]


def _remark_on_luck(game: Game, judged: list[JudgedGuess]) -> str | None:
    # A win in Dodge is never called lucky, because it always comes with only one number left.
    count = size(judged[-1].step.candidates)
    if game.won and count >= MANY_NUMBERS:
        return f"That was a lucky pick out of {count:,} numbers!"
    if not game.won and not any(lowered_the_chance(guess.step) for guess in judged):
        return f"Bad luck! Even an expert can lose with only {counted(len(judged), 'guess')}."
    return None


def _explain_escape(judged: list[JudgedGuess]) -> list[str]:
    """Return the lines that tell the player which guess lost a round of Dodge."""
    # Dodge always allows enough guesses to win, so some guess has thrown the win away.
    escapes = [guess.step for guess in judged if lowered_the_chance(guess.step)]
    first = escapes[0]
    return [
        f"It got away when you guessed {first.guess:,} instead of {middle(first.candidates):,}.",
        "To catch it, always guess the middle of the numbers that are left.",
    ]


def _tip(judged: JudgedGuess, turn: int) -> str:
    """Return a tip that says what was wrong with a guess, and suggests a better one."""
    guess = judged.step.guess
    which = ordinal(turn)
    best = middle(judged.step.candidates)
    was_right = judged.step.verdict is Verdict.CORRECT
    if judged.flaw is Flaw.RULED_OUT:
        tip = f"You'd already ruled out {guess}. The best guess at that point was {best}."
    elif judged.flaw is Flaw.RISKY and was_right:
        tip = f"Guessing {guess} paid off, but the middle number ({best}) was a safer choice."
    elif judged.flaw is Flaw.RISKY:
        tip = f"Your {which} guess ({guess}) was risky. The middle number ({best}) was safer."
    elif was_right:
        tip = f"Guessing {guess} paid off, but guessing the middle ({best}) is usually quicker."
    else:
        left = span(judged.step.candidates)
        tip = f"{guess} was far from the middle of {left}. It's usually quicker to try {best}."
    return f"Tip: {commas(tip)}"


def _name_the_middle(numbers: range) -> str:
    """Describe the best guess in a range, with a phrase such as "75 (the middle of 51 to 100)"."""
    if size(numbers) == 1:
        return f"{numbers[0]:,} (the only number left)"
    return commas(f"{middle(numbers)} (the middle of {span(numbers)})")
