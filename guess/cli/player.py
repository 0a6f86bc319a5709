"""The round loop where the player guesses. A mode hands it a game and its wording."""

import time
from collections.abc import Callable
from typing import NamedTuple

from guess import bite42
from guess.cli import coaching
from guess.cli.console import Console
from guess.cli.pictures import number_line
from guess.cli.questions import fold
from guess.cli.session import Label, Session
from guess.engine import Game
from guess.parse import InvalidGuessError
from guess.rules import Verdict, excluded_by, numbers_of


def _verdict_line(game: Game, guess: int, verdict: Verdict) -> str:
    return bite42.verdict_line(guess, verdict)


class Wording(NamedTuple):
    """A mode's lines. The defaults are those of Bite 42."""

    status: Callable[[Game, float], str]  # under each verdict; also given the seconds so far
    prompt: Callable[[Game], str] = bite42.prompt
    verdict: Callable[[Game, int, Verdict], str] = _verdict_line
    refusal: Callable[[Game, str], str] = lambda game, reason: reason
    coached: bool = True


def player_round(session: Session, game: Game, label: Label, wording: Wording) -> None:
    """Play `game` to its end, and save it."""
    console = session.console
    started = time.monotonic()
    hinted = False
    while not game.over:
        typed = console.ask(wording.prompt(game))
        seconds = time.monotonic() - started
        if wording.coached and fold(typed) in ("?", "hint"):
            hinted = True
            console.say(coaching.hint(game))
        else:
            _turn(console, game, wording, typed, seconds)
    high_score = session.finish(game, label, "won" if game.won else "lost", seconds, hinted)
    _say_together(
        console,
        coaching.closing_line(game) if wording.coached else "",
        "(Assisted by a hint.)" if hinted else "",
        "New high score!" if high_score else "",
    )


def _turn(console: Console, game: Game, wording: Wording, typed: str, seconds: float) -> None:
    before = game.candidates
    try:
        verdict = game.submit(typed)
    except InvalidGuessError as reason:
        console.say(wording.refusal(game, str(reason)))
        return
    guess = game.guesses[-1]
    console.say(wording.verdict(game, guess, verdict), verdict if wording.coached else None)
    wasted = wording.coached and guess not in before
    remark = f"That was ruled out: {excluded_by(guess, before)}." if wasted else ""
    _say_together(console, remark, wording.status(game, seconds))
    if wording.coached and not game.over:
        console.say(number_line(console, numbers_of(game), game.candidates))


def _say_together(console: Console, *remarks: str) -> None:
    """Short remarks share a line."""
    if any(remarks):
        console.say(" ".join(filter(None, remarks)))
