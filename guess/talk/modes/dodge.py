"""The Dodge mode: the secret number moves, and there are just enough guesses to catch it."""

from guess.dodge import DodgeGame
from guess.ranges import par
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.run_state import Run
from guess.talk.terms import guesses_allowed_line
from guess.talk.values import Line, Talk
from guess.talk.your_turn import your_turn

_DEFAULT_LIMIT = 100
_CHALLENGE = "Catch my number if you can! I can change it after every guess."
_HOW_IT_MOVES = "I'll play fair, and never change it to a number that you've ruled out."


def play_dodge(run: Run) -> Talk[None]:
    """Play rounds of Dodge, in which the secret number moves, until the player leaves.

    The winning strategy is explained only in the help, or after a loss.
    """
    run.how_to_play = [_CHALLENGE, _HOW_IT_MOVES, MIDDLE_IS_BEST]
    yield from run.say_once(_CHALLENGE)
    yield from run.say_once(_HOW_IT_MOVES)
    limit = run.flags.limit or _DEFAULT_LIMIT
    max_guesses = par(limit)
    while True:
        run.start_round()
        yield from run.say_seed()
        yield Line(guesses_allowed_line(limit, max_guesses))
        game = DodgeGame(high=limit, max_guesses=max_guesses, rng=run.round_rng())
        yield from your_turn(run, game, Messages())
        yield from ask_to_play_again(run, game)
