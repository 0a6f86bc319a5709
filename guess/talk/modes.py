"""The table of modes, from which the menu, the commands and the statistics take their rows.

A mode asks for its settings and plays round after round, until the player leaves it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from guess.dodge import DodgeGame
from guess.engine import Game
from guess.liar import LiarSolver
from guess.rules import par
from guess.solver import Solver
from guess.talk import Line, Talk
from guess.talk.asking import ask, read_choice, read_limit, replay
from guess.talk.coaching import DODGE_COACH, odds
from guess.talk.my_turn import Halver, LieCatcher, my_review, my_turn
from guess.talk.numberex import numberex
from guess.talk.run import Flags, Run
from guess.talk.your_turn import RULES, Referee, last_line, your_turn
from guess.words import counted

DIFFICULTIES = {"easy": 10, "medium": 5, "hard": 3}  # the most guesses allowed
_HIGH = 100
_WELCOME = [
    Line("Welcome to the Number Guessing Game!"),
    Line(f"I am thinking of a number from 1 to {_HIGH}. Guess it before your chances run out."),
    Line(RULES),
]

G = TypeVar("G", bound=Game)


class Mode(NamedTuple):
    title: str
    about: str  # at most 24 characters, so that the menu fits 40 columns
    play: Callable[[Run, Flags], Talk[None]]
    flags: tuple[str, ...] = ()
    farewell: tuple[Line, ...] = ()
    note: str | None = None  # in the statistics


def _bite42(run: Run, flags: Flags) -> Talk[None]:
    referee = Referee(lambda game, _: last_line(game) if game.over else "", coached=False)
    while True:
        game = Game(rng=run.rng())
        review = yield from your_turn(run, game, referee)
        yield from replay(review)


def _classic(run: Run, flags: Flags) -> Talk[None]:
    yield from _WELCOME
    while True:
        game = yield from _classic_game(run, flags.difficulty, Game)
        review = yield from your_turn(run, game, Referee(_status))
        yield from replay(review)


def classic_once(run: Run, difficulty: str | None, new_game: Callable[..., G]) -> Talk[G]:
    """One round of Classic with no replay, on a game of the caller's own class."""
    yield from _WELCOME
    game = yield from _classic_game(run, difficulty, new_game)
    yield from your_turn(run, game, Referee(_status))
    return game


def ask_difficulty(last: str | None = None) -> Talk[str]:
    options = {str(key): name for key, name in enumerate(DIFFICULTIES, 1)}
    yield Line("Difficulties, with the best odds to win:")
    for key, name in options.items():
        most = DIFFICULTIES[name]
        yield Line(f"  {key} {name.title():6} {most:2} chances  {odds(_HIGH, most):>4}")
    prompt = f"Choose a difficulty ({f'Enter keeps {last.title()}' if last else 'q quits'}): "
    return (yield from ask(prompt, lambda typed: options[read_choice(options, typed)], last))


def _classic_game(run: Run, difficulty: str | None, new_game: Callable[..., G]) -> Talk[G]:
    run.difficulty = difficulty or (yield from ask_difficulty(run.difficulty))
    name, most = run.difficulty.title(), DIFFICULTIES[run.difficulty]
    yield Line(f"{name}: you have {most} chances. Best odds to win: {odds(_HIGH, most)}.")
    return new_game(high=_HIGH, max_guesses=most, rng=run.rng())


def _status(game: Game, seconds: float, lost: str = "My number was {}.") -> str:
    if game.won:
        return f"You got it in {counted(len(game.guesses), 'attempt')} and {seconds:.1f} seconds."
    if game.over:
        return f"No chances left. {lost.format(game.secret)}"
    return f"{counted(game.guesses_left or 0, 'chance')} left."


def _ai(run: Run, flags: Flags) -> Talk[None]:
    while True:
        limit = flags.limit or (yield from _ask_limit())
        solver = Solver(high=limit, max_guesses=flags.max_guesses or par(limit), rng=run.rng())
        yield from my_turn(run, Halver(solver))
        yield from replay(my_review(Halver(solver)))


def _dodge(run: Run, flags: Flags) -> Talk[None]:
    yield Line("Dodge: find my number, from 1 to 100, in 7 guesses.")
    yield Line("My number moves to escape you, but every answer stays true.")
    yield Line("It is all or nothing: luck never wins, and good halving always does.")
    yield Line(RULES)
    referee = Referee(partial(_status, lost="I got away: {} fits every answer."), coach=DODGE_COACH)
    while True:
        game = DodgeGame(rng=run.rng())
        review = yield from your_turn(run, game, referee)
        yield from replay(review)


def _liar(run: Run, flags: Flags) -> Talk[None]:
    while True:
        solver = LiarSolver(high=flags.limit or (yield from _ask_limit()))
        yield from my_turn(run, LieCatcher(solver))
        yield from replay(my_review(LieCatcher(solver)))


def _ask_limit() -> Talk[int]:
    prompt = f"I will guess your number. How high may it go? (Enter is {_HIGH}, q quits): "
    return ask(prompt, read_limit, _HIGH)


MODES = {
    "bite42": Mode("Bite 42", "1 to 20 in 5 guesses", _bite42),
    "classic": Mode("Classic", "Easy, Medium or Hard", _classic, ("difficulty",)),
    "numberex": Mode(
        "Numberex",
        "you guess, then I do",
        numberex,
        ("name", "limit", "lives", "solo"),
        farewell=(Line("Thank you for playing Numberex!"),),
    ),
    "ai": Mode("AI guesses", "I guess your number", _ai, ("limit", "lives")),
    "dodge": Mode("Dodge", "my number moves", _dodge, note="All or nothing: luck never wins it"),
    "liar": Mode("Liar", "I guess; you may lie", _liar, ("limit",)),
}
