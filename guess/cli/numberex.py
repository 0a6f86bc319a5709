"""Numberex: a duel. The player guesses, then the computer does, with the same lives."""

from collections.abc import Iterator

from guess import parse
from guess.cli.coaching import RULES_LINE, Played, lives_line, odds
from guess.cli.computer import computer_round
from guess.cli.console import Console
from guess.cli.pictures import title
from guess.cli.player import Wording, player_round
from guess.cli.questions import ask_until_valid, read_limit, read_lives, read_name
from guess.cli.session import Flags, Label, Session
from guess.engine import Game
from guess.rules import Verdict, par
from guess.solver import Solver
from guess.words import counted

LIVES = 5
_NOT_VALID = "Please select a valid number. "


def numberex(session: Session, flags: Flags) -> Iterator[list[Played]]:
    console = session.console
    console.say(title(console, "Numberex"))
    name = flags.name or ask_until_valid(console, "Enter your name: ", read_name)
    console.say(f"Welcome to Numberex, {name}!")
    duel = "" if flags.solo else " Then I guess yours, with the same lives. Fewer guesses wins."
    console.say(f"You guess my number, from 1 to a limit. Each guess costs a life.{duel}")
    console.say(RULES_LINE)
    limit = None
    while True:
        limit = flags.limit or _ask_limit(console, limit)
        lives = flags.lives or _ask_lives(console, limit)
        console.say(f"You have {counted(lives, 'life')}. Best odds to win: {odds(limit, lives)}.")
        yield _duel(session, name, limit, lives, flags.solo)
        console.say(f"Welcome back, {name}!")


def _ask_limit(console: Console, last: int | None) -> int:
    prompt = f"Please choose an upper limit ({f'Enter keeps {last}' if last else 'such as 10'}): "
    return ask_until_valid(console, prompt, read_limit, last, _NOT_VALID)


def _ask_lives(console: Console, limit: int) -> int:
    if par(limit) <= LIVES:
        return LIVES
    console.say(
        f"With {LIVES} lives your best chance is {odds(limit, LIVES)}. "
        f"{par(limit)} lives would guarantee a win."
    )
    prompt = f"How many lives? (Enter keeps {LIVES}): "
    return ask_until_valid(console, prompt, read_lives, LIVES, _NOT_VALID)


def _duel(session: Session, name: str, limit: int, lives: int, solo: bool) -> list[Played]:
    label = Label("numberex", name=name)
    game = Game(high=limit, max_guesses=lives, rng=session.rng("numberex"))
    player_round(session, game, label, _wording(name))
    if solo:
        return [game]
    session.console.say("\nMy turn!")
    solver = Solver(high=limit, max_guesses=lives, rng=session.rng("numberex solver"))
    outcome = computer_round(session, solver, label, skippable=True)
    if outcome is None:
        return [game]
    session.console.say(_result(name, game, solver, outcome))
    return [game, solver]


def _wording(name: str) -> Wording:
    def verdict_line(game: Game, guess: int, verdict: Verdict) -> str:
        if game.won:
            return f"Well done, you guessed the correct number: {guess}"
        if game.over:
            return f"Sorry, you ran out of guesses, my number was: {game.secret}"
        return (
            f"Sorry {name}, guess a little {'higher' if verdict is Verdict.TOO_LOW else 'lower'}!"
        )

    def refusal(game: Game, reason: str) -> str:
        if reason in (parse.BLANK, parse.NOT_A_NUMBER):
            return f"Sorry, {name}, that is not a number!"
        if reason == parse.OUT_OF_RANGE:
            return f"Please choose a number between {game.low} and {game.high}"
        return reason

    return Wording(
        status=lambda game, seconds: lives_line(game),
        prompt=lambda game: f"Make a guess at a number between {game.low} and {game.high}: ",
        verdict=verdict_line,
        refusal=refusal,
    )


def _result(name: str, game: Game, solver: Solver, outcome: str) -> str:
    yours, mine = len(game.guesses), len(solver.guesses)
    if outcome == "cheated":
        return f"The duel goes to me, {name}: your answers did not add up."
    if not game.won and not solver.won:
        return f"The duel is a draw, {name}: neither of us found the number."
    if game.won != solver.won:
        winner, finder = ("you", "you") if game.won else ("me", "I")
        return f"The duel goes to {winner}, {name}: only {finder} found the number."
    if yours == mine:
        return f"The duel is a draw, {name}: {counted(yours, 'guess')} each."
    winner = "you" if yours < mine else "me"
    return f"The duel goes to {winner}, {name}: you took {counted(yours, 'guess')}, I took {mine}."
