"""What the coach says: odds, hints, and the review of a round. It prints nothing."""

from guess.cli.console import Console
from guess.cli.pictures import table
from guess.coach import Step, review
from guess.dodge import DodgeGame
from guess.engine import Game
from guess.liar import LiarSolver, runs
from guess.rules import Round, answers_of, judge, middle, numbers_of, par, reach, size
from guess.solver import Solver
from guess.words import counted, percent, span

RULES_LINE = "Type ? for a hint, or q to quit."

Played = Game | Solver | LiarSolver


def odds(count: int, lives: int | None) -> str:
    """The best chance to find one of `count` numbers."""
    return percent(reach(count, lives), count)


def lives_line(round_: Round) -> str:
    return f"Guesses remaining: {round_.guesses_left}"


def hint(game: Game) -> str:
    left, count = game.candidates, size(game.candidates)
    if count == 1:
        return f"Try {left[0]}: it is the only number left."
    text = (
        f"Try {middle(left)}: it is the middle of {span(left)}, "
        f"so a miss leaves at most {counted(count // 2, 'number')}."
    )
    if isinstance(game, DodgeGame) and reach(count, game.guesses_left) < count:
        return f"{text} But the sure win is gone, and luck cannot win Dodge."
    return text


def closing_line(game: Game) -> str:
    """The result against par, and whether luck or skill decided it."""
    result = f"Won in {len(game.guesses)}" if game.won else "Lost"
    return f"{result} (par is {par(size(numbers_of(game)))}). {_luck_or_skill(game, review(game))}"


def _luck_or_skill(game: Game, steps: list[Step]) -> str:
    if mistakes := [step for step in steps if step.chance < step.best_chance]:
        return _mistake(game, max(mistakes, key=lambda step: step.best_chance - step.chance))
    count = size(numbers_of(game))
    if steps[0].best_chance < 1:
        luck, chance = "Skill and luck" if game.won else "Bad luck", odds(count, game.max_guesses)
        return f"{luck}: every guess was best, but the chance was {chance}."
    if wasted := [step.guess for step in steps if step.guess not in step.candidates]:
        return f"Guessing {wasted[0]} wasted a turn: it was ruled out. {_halving(game)}"
    if len(steps) > par(count):
        return f"Sound but slow. {_halving(game)}"
    if isinstance(game, DodgeGame):
        return "All skill: luck cannot win Dodge."
    if len(steps) < par(count):
        return "Every guess was sound, and luck made it quick."
    return "Skill: every guess kept the win sure."


def _mistake(game: Game, step: Step) -> str:
    if isinstance(game, DodgeGame):
        return f"Guessing {step.guess} gave the sure win away; {step.better} would have kept it."
    best, kept = _percents(step)
    cost = f"cut your chance from {best} to {kept}" if best != kept else "lowered your chance"
    luck = "Lucky: guessing" if game.won else "Guessing"
    return f"{luck} {step.guess} {cost}; {step.better} was better."


def _halving(game: Game) -> str:
    solver = Solver(low=game.low, high=game.high)
    while not solver.won:
        solver.answer(judge(solver.next_guess(), game.secret))
    return f"Halving finds {game.secret} in {counted(len(solver.guesses), 'guess')}."


def _percents(step: Step) -> tuple[str, str]:
    """The best chance, and the chance kept."""
    return percent(*step.best_chance.as_integer_ratio()), percent(*step.chance.as_integer_ratio())


def review_text(console: Console, played: Played) -> str:
    """A table of the guesses, with a heading and a key."""
    if not played.guesses:
        return "I have no answered guess to review."
    if isinstance(played, LiarSolver):
        return _liar_review(console, played)
    steps = review(played)
    header = ("Guess", "Answer", "Left", "Chance", "Best", "Better")
    lines = [
        "Your guesses:" if isinstance(played, Game) else "My guesses:",
        table(console, header, [_row(step) for step in steps]),
        "Left: numbers open before the guess",
        "Chance: the odds with that guess",
        "Best: the odds with the best guess",
    ]
    if any(step.guess not in step.candidates for step in steps):
        lines.append("*: a guess that was already ruled out")
    if isinstance(played, DodgeGame):
        lines.append("In Dodge a chance is all or nothing.")
    return "\n".join(lines)


def _row(step: Step) -> tuple[str, ...]:
    best, kept = _percents(step)
    guess = f"{'' if step.guess in step.candidates else '*'}{step.guess}"
    better = "" if step.better is None else str(step.better)
    return guess, step.verdict.value, str(size(step.candidates)), kept, best, better


def _liar_review(console: Console, solver: LiarSolver) -> str:
    answers = answers_of(solver)
    rows = [
        (
            str(answer.guess),
            answer.verdict.value,
            str(sum(map(size, runs(numbers_of(solver), answers[:turn])))),
            "yes" if turn == solver.lie else "",
        )
        for turn, answer in enumerate(answers)
    ]
    guesses = table(console, ("Guess", "Answer", "Left", "Lie"), rows)
    return f"My guesses:\n{guesses}\nLeft: numbers open before the guess"
