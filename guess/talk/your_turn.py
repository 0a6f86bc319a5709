"""The round in which the player guesses. A mode hands it a game and a referee's words."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from guess.coach import review
from guess.engine import Game
from guess.rules import Answer, Verdict, excluded_by, whole_range
from guess.talk import Line, NumberLine, Offer, Question, Shown, Talk
from guess.talk.asking import ask
from guess.talk.coaching import Coach, closing, hint, remaining, review_table, step_row
from guess.talk.run import Run
from guess.talk.vocabulary import Word, meaning
from guess.words import commas, counted


def prompt(game: Game) -> str:
    return f"Guess a number between {game.low} and {game.high}:"


def verdict_line(answer: Answer) -> str:
    return f"{answer.guess} is {answer.verdict.value}{'!' * (answer.verdict is Verdict.CORRECT)}"


def last_line(game: Game) -> str:
    if game.won:
        return f"It took you {counted(len(game.guesses), 'guess')}"
    return f"Guessed {counted(len(game.guesses), 'time')}, answer was {game.secret}"


def ending(game: Game, seconds: float, number: str = "My number was {:,}.") -> str:
    if game.won:
        return f"You got it in {counted(len(game.guesses), 'guess')} and {seconds:.1f} seconds."
    return f"{'No guesses left' if game.over else 'You gave up'}. {number.format(game.secret)}"


class Referee(NamedTuple):
    """A mode's lines. The defaults are those of Classic."""

    ending: Callable[[Game, float], str] = ending  # also given the seconds; may be empty
    prompt: Callable[[Game], str] = prompt
    verdict: Callable[[Answer], str] = verdict_line
    refusal: Callable[[ValueError], str] = str
    coach: Coach | None = Coach()  # None for no hint, picture, colour or remark


def your_turn(run: Run, game: Game, referee: Referee) -> Talk[list[Shown]]:
    """Play `game` until it ends or is given up, save it, and return its review."""
    coach, started, hinted = referee.coach, run.clock(), False
    extras = [Offer("?", "Hint")] * bool(coach) + [Offer("give up", "Give up")]
    question = Question(referee.prompt(game), numbers=whole_range(game), extras=extras)
    if coach:
        yield from run.once("Type ? for a hint, q to quit, or help.", about_keys=True)
    while not game.over:
        before = game.candidates
        move = yield from ask(question, partial(_read, game, referee), refusal=referee.refusal)
        seconds = run.clock() - started
        if move is Word.GIVE_UP:
            break
        if isinstance(move, Answer):
            yield Line(referee.verdict(move), move.verdict if coach else None)
            yield from _progress(game, move.guess, before) if coach else ()
        else:
            assert coach  # or `_read` would have refused a hint
            hinted = True
            yield from map(Line, hint(game, coach))
    if text := referee.ending(game, seconds):
        yield Line(text)
    high_score = run.finish(game, "player", "won" if game.won else "lost", seconds, hinted)
    steps = review(game)
    if coach and game.over:
        yield from map(Line, closing(game, steps, coach, hinted))
    if coach and high_score:
        yield Line("New high score!")
    return [Line("Your guesses:"), *review_table([step_row(step) for step in steps])]


def _read(game: Game, referee: Referee, typed: str) -> Answer | Word:
    word = meaning(typed)
    if word is Word.GIVE_UP or (word is Word.HINT and referee.coach):
        return word
    game.submit(typed)
    return game.answers[-1]


def _progress(game: Game, guess: int, before: range) -> Talk[None]:
    if guess not in before:
        yield Line(f"That was ruled out: {commas(excluded_by(guess, before))}.")
    if not game.over:
        yield Line(remaining(game))
        yield NumberLine(whole_range(game), game.candidates)
