"""The messages whose wording comes from the exercise "Bite 42", such as "50 is too low"."""

from guess.answers import Answer, Verdict
from guess.engine import Game
from guess.formatting import counted


def prompt(game: Game) -> str:
    """Return the prompt that asks the player for a guess."""
    return f"Guess a number between {game.low} and {game.high}:"


def verdict_line(answer: Answer) -> str:
    """Return the message that answers a guess, such as "50 is too low"."""
    if answer.verdict is Verdict.CORRECT:
        return f"{answer.guess} is correct!"
    return f"{answer.guess} is {answer.verdict}"


def last_line(game: Game) -> str:
    """Return the message that ends a round of Bite 42, whether it was won or lost."""
    if game.won:
        return f"It took you {counted(len(game.guesses), 'guess')}"
    return f"Guessed {counted(len(game.guesses), 'time')}, answer was {game.secret}"
