"""What the coach says: odds, hints, and the review of a round."""

from collections.abc import Callable
from typing import NamedTuple

from guess.coach import Step, review
from guess.engine import Game
from guess.rules import Round, judge, middle, par, reach, size, whole_range
from guess.solver import Solver
from guess.talk import Line, Shown, Table
from guess.words import counted, percent, span


def _lost_chance(game: Game, step: Step) -> str:
    best, kept = _percents(step)
    cost = f"cut your chance from {best} to {kept}" if best != kept else "lowered your chance"
    luck = "Lucky: guessing" if game.won else "Guessing"
    return f"{luck} {step.guess} {cost}; {step.better} was better."


class Coach(NamedTuple):
    """The words that depend on the opponent. The defaults are for a secret that stays put."""

    mistake: Callable[[Game, Step], str] = _lost_chance
    skill: str = "Skill: every guess kept the win sure."
    unsure: str = ""  # added to a hint once a win is not sure
    key: tuple[str, ...] = ()  # added to the review


DODGE_COACH = Coach(
    lambda _, step: (
        f"Guessing {step.guess} gave the sure win away; {step.better} would have kept it."
    ),
    skill="All skill: luck cannot win Dodge.",
    unsure=" But the sure win is gone, and luck cannot win Dodge.",
    key=("In Dodge a chance is all or nothing.",),
)


def odds(count: int, max_guesses: int | None) -> str:
    """The best chance to find one of `count` numbers."""
    return percent(reach(count, max_guesses), count)


def hint(game: Game, coach: Coach) -> str:
    left, count = game.candidates, size(game.candidates)
    if count == 1:
        return f"Try {left[0]}: it is the only number left."
    return (
        f"Try {middle(left)}: it is the middle of {span(left)}, "
        f"so a miss leaves at most {counted(count // 2, 'number')}."
        f"{coach.unsure if reach(count, game.guesses_left) < count else ''}"
    )


def closing_line(game: Game, coach: Coach) -> str:
    """The result against par, and whether luck or skill decided it."""
    result = f"Won in {len(game.guesses)}" if game.won else "Lost"
    return f"{result} (par is {par(size(whole_range(game)))}). {_luck_or_skill(game, coach)}"


def _luck_or_skill(game: Game, coach: Coach) -> str:
    steps, count = review(game), size(whole_range(game))
    if mistakes := [step for step in steps if step.chance < step.best_chance]:
        return coach.mistake(game, max(mistakes, key=lambda step: step.best_chance - step.chance))
    if steps[0].best_chance < 1:
        luck, chance = "Skill and luck" if game.won else "Bad luck", odds(count, game.max_guesses)
        return f"{luck}: every guess was best, but the chance was {chance}."
    if wasted := [step.guess for step in steps if step.guess not in step.candidates]:
        return f"Guessing {wasted[0]} wasted a turn: it was ruled out. {_halving(game)}"
    if len(steps) > par(count):
        return f"Sound but slow. {_halving(game)}"
    if len(steps) < par(count):
        return "Every guess was sound, and luck made it quick."
    return coach.skill


def _halving(game: Game) -> str:
    solver = Solver(low=game.low, high=game.high)
    while not solver.won:
        solver.answer(judge(solver.next_guess(), game.secret))
    return f"Halving finds {game.secret} in {counted(len(solver.guesses), 'guess')}."


def _percents(step: Step) -> tuple[str, str]:
    """The best chance, and the chance kept."""
    return percent(*step.best_chance.as_integer_ratio()), percent(*step.chance.as_integer_ratio())


def review_table(round_: Round, coach: Coach) -> list[Shown]:
    """A table of the guesses, with its key."""
    steps = review(round_)
    key = [
        "Left: numbers open before the guess",
        "Chance: the odds with that guess",
        "Best: the odds with the best guess",
    ]
    if any(step.guess not in step.candidates for step in steps):
        key.append("*: a guess that was already ruled out")
    header = ("Guess", "Answer", "Left", "Chance", "Best", "Better")
    return [Table(header, [_row(step) for step in steps]), *map(Line, [*key, *coach.key])]


def _row(step: Step) -> tuple[str, ...]:
    best, kept = _percents(step)
    guess = f"{'' if step.guess in step.candidates else '*'}{step.guess}"
    better = "" if step.better is None else str(step.better)
    return guess, step.verdict.value, str(size(step.candidates)), kept, best, better
