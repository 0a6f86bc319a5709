"""What the coach says: odds, hints, and the review of a round."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from guess.engine import Game
from guess.formatting import commas, counted, percent, span
from guess.halving import findable
from guess.odds import Step
from guess.ranges import middle, size
from guess.rounds import Round
from guess.talk.values import Column, Line, Shown, Table

Row = dict[str, str]

_COLUMNS = (
    Column("Guess"),
    Column("Answer", spare=1),
    Column("Left", "numbers left before the guess", spare=2),
    Column("Takes", "average guesses from there on"),
    Column("Best", "the same with the best guess"),
    Column("Chance", "to win, with that guess"),
    Column("Top", "the chance with the best guess", spare=2),
    Column("Better"),
    Column("Lie"),
)
_WITH_HINTS = "We did that together, with my hints."
_NEXT_TO_NOTHING = Fraction(1, 10)  # of a guess
_MARKS = {"*": "*: already ruled out", "!": "!: does not fit the rest"}


def _lost_chance(game: Game, step: Step) -> str:
    best, kept = _percent(step.best_chance), _percent(step.chance)
    cost = f"cut your chance from {best} to {kept}" if best != kept else "lowered your chance"
    luck = "Lucky: guessing" if game.won else "Guessing"
    return f"{luck} {step.guess:,} {cost}; {step.better:,} was better."


def _luck_and_skill(game: Game, steps: list[Step], hinted: bool) -> str:
    """A verdict on a round that threw no chance away."""
    chance = _percent(steps[0].best_chance)
    if not game.won:
        return f"Bad luck: even the best play wins only {chance} of the time."
    if len(steps) <= steps[0].best_expected - 1:
        return "Lucky! A win this quick is luck."
    if sum(map(_cost, steps)) > _NEXT_TO_NOTHING:
        step = max(steps, key=_cost)
        return f"Guessing {step.guess:,} cost you most; {middle(step.candidates):,} was better."
    if hinted:
        return _WITH_HINTS
    if chance != "100%":
        return f"Skill and luck: even the best play wins only {chance} of the time."
    return "Skill: those were very good guesses."


def _split(steps: list[Step]) -> list[str]:
    """A win as what best play expects, the cost of the choices, and luck. The parts add up."""
    best, cost = _tenths(steps[0].best_expected), _tenths(sum(map(_cost, steps), Fraction(0)))
    luck = 10 * len(steps) - best - cost
    return [
        f"Best play takes {best / 10} guesses. Your choices added {cost / 10}. "
        f"{'Bad luck added' if luck > 0 else 'Luck saved'} {abs(luck) / 10}."
    ]


class Coach(NamedTuple):
    """The words that depend on the opponent. The defaults are for a secret that stays put."""

    mistake: Callable[[Game, Step], str] = _lost_chance
    verdict: Callable[[Game, list[Step], bool], str] = _luck_and_skill
    split: Callable[[list[Step]], list[str]] = _split
    unsure: tuple[str, ...] = ()  # added to a hint once a win is not sure


DODGE_COACH = Coach(
    mistake=lambda _, step: f"Guessing {step.guess:,} let me escape; {step.better:,} was better.",
    verdict=lambda game, steps, hinted: (
        _WITH_HINTS if hinted else "All skill: luck cannot win Dodge."
    ),
    split=lambda steps: [],  # a win has no luck and no cost
    unsure=("But it is too late to catch me in this round.",),
)


def odds(count: int, max_guesses: int | None) -> str:
    """The best chance to find one of `count` numbers."""
    return percent(findable(count, max_guesses), count)


def coach_for(game: Game) -> Coach:
    return DODGE_COACH if game.dodges else Coach()


def terms(count: int, max_guesses: int) -> str:
    """What the player has, as a round starts: "5 guesses, so your best chance to win is 31%"."""
    guesses = commas(counted(max_guesses, "guess"))
    chance = odds(count, max_guesses)
    if chance == "100%":
        return guesses
    return f"{guesses}, so your best chance to win is {chance}"


def remaining(round_: Round) -> str:
    return f"Guesses remaining: {round_.guesses_left}"


def hint(game: Game, coach: Coach) -> list[str]:
    left, count = game.candidates, size(game.candidates)
    why = "the only number left" if count == 1 else f"the middle of {span(left)}"
    unsure = coach.unsure if findable(count, game.guesses_left) < count else ()
    return [commas(f"Try {game.hint()}: it is {why}."), *unsure]


def closing(game: Game, steps: list[Step], coach: Coach, hinted: bool) -> list[str]:
    """What decided the round, and for a win, in what parts."""
    if mistakes := [step for step in steps if step.chance < step.best_chance]:
        first = coach.mistake(game, max(mistakes, key=lambda step: step.best_chance - step.chance))
    else:
        first = coach.verdict(game, steps, hinted)
    return [first, *(coach.split(steps) if game.won else ())]


def step_row(step: Step, advice: bool = True) -> Row:
    expected, best = step.expected, step.best_expected
    return {
        "Guess": f"{'' if step.guess in step.candidates else '*'}{step.guess:,}",
        "Answer": step.verdict.value,
        "Left": f"{size(step.candidates):,}",
        "Takes": str(_tenths(expected) / 10),
        "Best": str(_tenths(best) / 10),
        "Chance": _percent(step.chance),
        "Top": _percent(step.best_chance),
        "Better": f"{middle(step.candidates):,}" if advice and expected > best else "",
    }


def review_table(rows: list[Row]) -> list[Shown]:
    if not rows:
        return [Line("There were none.")]
    marks = {row["Guess"][0] for row in rows}
    key = [Line(text) for mark, text in _MARKS.items() if mark in marks]
    return [Table([column for column in _COLUMNS if _tells(column.name, rows)], rows), *key]


def _tells(name: str, rows: list[Row]) -> bool:
    """Whether a column is worth its room: Left, Chance and Top must add something."""
    cells = {row.get(name, "") for row in rows} - {""}
    behind = any(row.get("Chance") != row.get("Top") for row in rows)
    if name == "Left" or (name == "Chance" and not behind):
        return len(cells) > 1
    if name == "Top":
        return behind and cells != {"100%"}
    return bool(cells)


def _cost(step: Step) -> Fraction:
    return step.expected - step.best_expected


def _tenths(guesses: Fraction) -> int:
    return (20 * guesses.numerator + guesses.denominator) // (2 * guesses.denominator)


def _percent(chance: Fraction) -> str:
    return percent(chance.numerator, chance.denominator)
