"""The table of modes, from which the menu, the commands and the statistics take their rows.

A mode is a generator: it plays, yields the rounds that `r` would review, and is resumed to
play again.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from guess import bite42
from guess.cli import classic
from guess.cli.coaching import RULES_LINE, Played
from guess.cli.computer import computer_round
from guess.cli.numberex import numberex
from guess.cli.player import Wording, player_round
from guess.cli.questions import ask_until_valid, read_limit
from guess.cli.session import Flags, Label, Session
from guess.dodge import DodgeGame
from guess.engine import Game
from guess.liar import LiarSolver
from guess.rules import par
from guess.solver import Solver

_USUAL_LIMIT = 100


class Mode(NamedTuple):
    title: str
    about: str  # at most 24 characters, so that the menu fits 40 columns
    play: Callable[[Session, Flags], Iterator[list[Played]]]
    flags: tuple[str, ...] = ()
    again: str = "Play again? y=yes, n=no, m=menu, r=review, q=quit: "
    farewell: str = ""


def _bite42(session: Session, flags: Flags) -> Iterator[list[Played]]:
    wording = Wording(lambda game, _: bite42.last_line(game) if game.over else "", coached=False)
    while True:
        game = Game(rng=session.rng("bite42"))
        player_round(session, game, Label("bite42"), wording)
        yield [game]


def _ai(session: Session, flags: Flags) -> Iterator[list[Played]]:
    while True:
        limit = flags.limit or _ask_limit(session)
        solver = Solver(high=limit, max_guesses=flags.lives or par(limit), rng=session.rng("ai"))
        computer_round(session, solver, Label("ai"))
        yield [solver]


def _dodge(session: Session, flags: Flags) -> Iterator[list[Played]]:
    session.console.say("Dodge: find my number, from 1 to 100, in 7 guesses.")
    session.console.say("My number moves to escape you, but every answer stays true.")
    session.console.say("It is all or nothing: luck never wins, and good halving always does.")
    session.console.say(RULES_LINE)
    while True:
        game = DodgeGame(rng=session.rng("dodge"))
        player_round(session, game, Label("dodge"), Wording(_dodge_status))
        yield [game]


def _dodge_status(game: Game, seconds: float) -> str:
    if game.over and not game.won:
        return f"No chances left. I got away: {game.secret} fits every answer."
    return classic.status(game, seconds)


def _liar(session: Session, flags: Flags) -> Iterator[list[Played]]:
    while True:
        solver = LiarSolver(high=flags.limit or _ask_limit(session))
        computer_round(session, solver, Label("liar"))
        yield [solver]


def _ask_limit(session: Session) -> int:
    prompt = f"I will guess your number. How high may it go? (Enter is {_USUAL_LIMIT}, q quits): "
    return ask_until_valid(session.console, prompt, read_limit, _USUAL_LIMIT)


MODES = {
    "bite42": Mode("Bite 42", "1 to 20 in 5 guesses", _bite42),
    "classic": Mode("Classic", "Easy, Medium or Hard", classic.classic, ("difficulty",)),
    "numberex": Mode(
        "Numberex",
        "you guess, then I do",
        numberex,
        ("name", "limit", "lives", "solo"),
        again="Do you want to restart the game? [Y/N] (m=menu, r=review, q=quit): ",
        farewell="Thank you for playing Numberex!",
    ),
    "ai": Mode("AI guesses", "I guess your number", _ai, ("limit", "lives")),
    "dodge": Mode("Dodge", "my number moves", _dodge),
    "liar": Mode("Liar", "I guess; you may lie", _liar, ("limit",)),
}
