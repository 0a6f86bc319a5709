"""The fixed lines of a round: its prompt, "50 is too low", and the last line of Bite 42."""

from guess.answers import Answer, Verdict
from guess.engine import Game
from guess.formatting import counted


def prompt(game: Game) -> str:
    return f"Guess a number between {game.low} and {game.high}:"


def verdict_line(answer: Answer) -> str:
    if answer.verdict is Verdict.CORRECT:
        return f"{answer.guess} is correct!"
    return f"{answer.guess} is {answer.verdict}"


def last_line(game: Game) -> str:
    if game.won:
        return f"It took you {counted(len(game.guesses), 'guess')}"
    return f"Guessed {counted(len(game.guesses), 'time')}, answer was {game.secret}"
