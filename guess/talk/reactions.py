"""How the computer reacts to the end of a round.

A reaction is one short sentence, chosen by what happened and never at random. It is None if nothing
special happened. `wins_before` is how many rounds in a row the guesser had won before this one.
"""

from guess.engine import Game
from guess.formatting import commas, how_often
from guess.rounds import Round


def to_your_round(game: Game, wins_before: int) -> str | None:
    """Return the computer's comment on a round in which the player guessed, or None."""
    if not game.won:
        if game.over and not game.dodges and _missed_by_one(game, game.secret):
            return "Ooh, you missed it by one!"
        return None
    if len(game.guesses) == 1:
        return "Wow, did you read my mind?"
    if wins_before > 0:
        return f"You've found my number {_in_a_row(wins_before + 1)}!"
    if game.dodges:  # Every win in Dodge comes on the last guess, so that is no surprise.
        return "You caught it at last!"
    if game.guesses_left == 0:
        return "Phew, just in time!"
    return None


def to_my_win(solver: Round, wins_before: int) -> str | None:
    """Return the computer's boast after finding the player's number, or None if it has none."""
    if len(solver.guesses) == 1:
        return "I must be a mind reader!"
    if wins_before > 0:
        return f"I've found your number {_in_a_row(wins_before + 1)}!"
    if solver.guesses_left == 0:
        return "Phew, that was my last chance!"
    return None


def to_my_loss(solver: Round, secret: int) -> str:
    """Return what the computer says when it has run out of guesses and is told the number."""
    if _missed_by_one(solver, secret):
        return "Oh no, I missed it by one!"
    return "You hid it well."


def _in_a_row(wins: int) -> str:
    return f"{commas(how_often(wins))} in a row"


def _missed_by_one(round_: Round, secret: int) -> bool:
    return abs(round_.guesses[-1] - secret) == 1
