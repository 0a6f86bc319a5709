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
from guess.talk import Choices, Line, Offer, Question, Talk
from guess.talk.asking import LIMITS, ask, read_choice, read_limit
from guess.talk.coaching import DODGE_COACH, odds, terms
from guess.talk.my_turn import MyTurn
from guess.talk.numberex import numberex
from guess.talk.replay import replay
from guess.talk.run import Run
from guess.talk.voices import Halver, LieCatcher, Voice
from guess.talk.your_turn import Referee, ending, last_line, your_turn

DIFFICULTIES = {"easy": 10, "medium": 5, "hard": 3}  # the most guesses allowed
_HIGH = 100

G = TypeVar("G", bound=Game)


class Mode(NamedTuple):
    title: str
    about: str  # at most 24 characters, so that the menu fits 40 columns
    play: Callable[[Run], Talk[None]]
    flags: tuple[str, ...] = ()
    high: int = LIMITS[-1]  # the highest secret that a flag can choose
    farewell: tuple[Line, ...] = ()


def _bite42(run: Run) -> Talk[None]:
    referee = Referee(lambda game, _: last_line(game), coach=None)
    while True:
        run.next_round()  # not said: this round has the exercise's lines and no others
        review = yield from your_turn(run, Game(secret=run.secret, rng=run.rng()), referee)
        yield from replay(review)


def _classic(run: Run) -> Talk[None]:
    while True:
        game = yield from _classic_game(run, Game)
        review = yield from your_turn(run, game, Referee())
        yield from replay(review)


def classic_once(run: Run, new_game: Callable[..., G]) -> Talk[G]:
    """One round of Classic with no replay, on a game of the caller's own class."""
    game = yield from _classic_game(run, new_game)
    yield from your_turn(run, game, Referee())
    return game


def _classic_game(run: Run, new_game: Callable[..., G]) -> Talk[G]:
    yield from run.once(
        "Welcome to the Number Guessing Game!", f"I am thinking of a number from 1 to {_HIGH}."
    )
    run.difficulty = run.flags.difficulty or (yield from ask_difficulty(run.difficulty))
    most = DIFFICULTIES[run.difficulty]
    yield from run.next_round()
    yield Line(terms(_HIGH, most, f"On {run.difficulty.title()} you"))
    return new_game(high=_HIGH, max_guesses=most, secret=run.secret, rng=run.rng())


def ask_difficulty(last: str | None = None) -> Talk[str]:
    offers = [
        Offer(str(key), name.title(), f"{most} guesses, best chance {odds(_HIGH, most)}")
        for key, (name, most) in enumerate(DIFFICULTIES.items(), 1)
    ]
    names = {offer.typed: offer.label.lower() for offer in offers}
    if not last:
        yield Choices(offers)
    keys = f"(Enter keeps {last.title()}):" if last else "(q quits):"
    question = Question("Choose a difficulty", keys, offers)
    return (yield from ask(question, lambda typed: names[read_choice(offers, typed)], last))


def _dodge(run: Run) -> Talk[None]:
    yield from run.once(
        "My number moves to escape you, but every answer stays true.",
        "Luck never wins here. Guessing the middle always does.",
    )
    referee = Referee(partial(ending, number="{:,} fits every answer."), coach=DODGE_COACH)
    limit = run.flags.limit or _HIGH
    while True:
        yield from [*run.next_round(), Line(terms(limit, par(limit)))]
        game = DodgeGame(high=limit, max_guesses=par(limit), rng=run.rng())
        review = yield from your_turn(run, game, referee)
        yield from replay(review)


def _ai(run: Run) -> Talk[None]:
    def halver(limit: int) -> Voice:
        most = run.flags.max_guesses or par(limit)
        return Halver(Solver(high=limit, max_guesses=most, rng=run.rng()))

    return _i_guess(run, halver)


def _liar(run: Run) -> Talk[None]:
    return _i_guess(run, lambda limit: LieCatcher(LiarSolver(high=limit)))


def _i_guess(run: Run, voice_for: Callable[[int], Voice]) -> Talk[None]:
    text, keys = "I will guess your number. How high may it go?", f"(Enter is {_HIGH}):"
    question = Question(text, keys, [Offer("", f"Up to {_HIGH}")], LIMITS)
    while True:
        limit = run.flags.limit or (yield from ask(question, read_limit, _HIGH))
        yield from run.next_round()
        turn = MyTurn(run, voice_for(limit))
        yield from turn.play()
        yield from replay(turn=turn)


MODES = {
    "bite42": Mode("Bite 42", "1 to 20 in 5 guesses", _bite42, ("secret",), high=20),
    "classic": Mode(
        "Classic", "Easy, Medium or Hard", _classic, ("difficulty", "secret"), high=_HIGH
    ),
    "numberex": Mode(
        "Numberex",
        "you guess, then I do",
        numberex,
        ("limit", "lives", "solo", "secret"),
        farewell=(Line("Thank you for playing Numberex!"),),
    ),
    "ai": Mode("AI guesses", "I guess your number", _ai, ("limit", "lives")),
    "dodge": Mode("Dodge", "my number moves", _dodge, ("limit",)),
    "liar": Mode("Liar", "I guess; you may lie", _liar, ("limit",)),
}
