"""The two modes in which only the computer guesses. In Liar, the player may lie once."""

from guess.liar import LiarSolver
from guess.ranges import par
from guess.solver import Solver
from guess.talk.my_turn import MyTurn
from guess.talk.narrators import LiarNarrator, SolverNarrator
from guess.talk.play_again import ask_to_play_again
from guess.talk.reading.asking import ask_until_valid
from guess.talk.reading.readers import ALLOWED_LIMITS, read_limit
from guess.talk.run_state import Run
from guess.talk.values import Offer, Question, Talk

_USUAL_LIMIT = 100
_HOW_TO_ANSWER = "Think of a number. Tell me if my guess is too high, too low or correct."
_HOW_HIGH = Question(
    "I will guess your number. How high may it go?",
    keys=f"(Enter is {_USUAL_LIMIT}):",
    offers=[Offer("", f"Up to {_USUAL_LIMIT}")],
    numbers=ALLOWED_LIMITS,
)


def play_ai(run: Run) -> Talk[None]:
    run.how_to_play = [_HOW_TO_ANSWER, "If your answers cannot all be true, I will notice."]
    while True:
        limit = yield from _set_up_round(run)
        max_guesses = run.flags.max_guesses or par(limit)
        solver = Solver(high=limit, max_guesses=max_guesses, rng=run.round_rng())
        turn = MyTurn(run, SolverNarrator(run, solver))
        yield from turn.play()
        yield from ask_to_play_again(run, turn=turn)


def play_liar(run: Run) -> Talk[None]:
    run.how_to_play = [_HOW_TO_ANSWER, "You may lie once, and I will still find your number."]
    while True:
        limit = yield from _set_up_round(run)
        turn = MyTurn(run, LiarNarrator(run, LiarSolver(high=limit)))
        yield from turn.play()
        yield from ask_to_play_again(run, turn=turn)


def _set_up_round(run: Run) -> Talk[int]:
    """Settle the limit and start the round. Returns the limit."""
    limit = run.flags.limit
    if limit is None:
        limit = yield from ask_until_valid(run, _HOW_HIGH, read_limit, default=_USUAL_LIMIT)
    run.start_round()
    yield from run.say_seed()
    return limit
