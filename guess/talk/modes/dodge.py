"""Dodge: the number moves, and there are just enough guesses to catch it."""

from guess.dodge import DodgeGame
from guess.ranges import par
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.run_state import Run
from guess.talk.terms import you_have
from guess.talk.values import Line, Talk
from guess.talk.your_turn import your_turn

_USUAL_LIMIT = 100
_IT_MOVES = "My number moves to escape you, but every answer stays true."


def play_dodge(run: Run) -> Talk[None]:
    run.how_to_play = ["Catch my number before your guesses run out.", _IT_MOVES, MIDDLE_IS_BEST]
    yield from run.say_once(_IT_MOVES)
    yield from run.say_once("Luck never wins here. Guessing the middle always does.")
    limit = run.flags.limit or _USUAL_LIMIT
    max_guesses = par(limit)
    while True:
        run.start_round()
        yield from run.say_seed()
        yield Line(you_have(limit, max_guesses))
        game = DodgeGame(high=limit, max_guesses=max_guesses, rng=run.round_rng())
        yield from your_turn(run, game, Messages())
        yield from ask_to_play_again(run, game)
