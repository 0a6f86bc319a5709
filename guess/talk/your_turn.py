"""The round in which the player guesses. A mode hands it a game and a referee's words."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from guess.engine import Game
from guess.rules import Answer, Verdict, excluded_by, whole_range
from guess.talk import Line, NumberLine, Shown, Talk
from guess.talk.asking import ask, fold
from guess.talk.coaching import Coach, closing_line, hint, review_table
from guess.talk.run import Run
from guess.words import counted

RULES = "Type ? for a hint, or q to quit."


def prompt(game: Game) -> str:
    return f"Guess a number between {game.low} and {game.high}: "


def verdict_line(answer: Answer) -> str:
    return f"{answer.guess} is {answer.verdict.value}{'!' * (answer.verdict is Verdict.CORRECT)}"


def last_line(game: Game) -> str:
    if game.won:
        return f"It took you {counted(len(game.guesses), 'guess')}"
    return f"Guessed {counted(len(game.guesses), 'time')}, answer was {game.secret}"


class Referee(NamedTuple):
    """A mode's lines. The defaults are those of Bite 42."""

    status: Callable[[Game, float], str]  # under each verdict; also given the seconds so far
    prompt: Callable[[Game], str] = prompt
    verdict: Callable[[Answer], str] = verdict_line
    refusal: Callable[[ValueError], str] = str
    coach: Coach = Coach()
    coached: bool = True  # False for no hint, picture, colour or remark


def your_turn(run: Run, game: Game, referee: Referee) -> Talk[list[Shown]]:
    """Play `game` to its end, save it, and return its review."""
    started, hinted = run.clock(), False
    while not game.over:
        before = game.candidates
        read = partial(_read, game, referee)
        answer = yield from ask(referee.prompt(game), read, refusal=referee.refusal)
        seconds = run.clock() - started
        if answer is None:
            hinted = True
            yield Line(hint(game, referee.coach))
            continue
        yield Line(referee.verdict(answer), answer.verdict if referee.coached else None)
        wasted = referee.coached and answer.guess not in before
        remark = f"That was ruled out: {excluded_by(answer.guess, before)}." if wasted else ""
        yield from _together(remark, referee.status(game, seconds))
        if referee.coached and not game.over:
            yield NumberLine(whole_range(game), game.candidates)
    high_score = run.finish(game, "player", "won" if game.won else "lost", seconds, hinted)
    yield from _together(
        closing_line(game, referee.coach) if referee.coached else "",
        "(Assisted by a hint.)" if hinted else "",
        "New high score!" if high_score else "",
    )
    return [Line("Your guesses:"), *review_table(game, referee.coach)]


def _read(game: Game, referee: Referee, typed: str) -> Answer | None:
    """The answer to a guess, or None if a hint is wanted."""
    if referee.coached and fold(typed) in ("?", "hint"):
        return None
    game.submit(typed)
    return game.answers[-1]


def _together(*remarks: str) -> list[Line]:
    """Short remarks share a line."""
    return [Line(" ".join(filter(None, remarks)))] if any(remarks) else []
