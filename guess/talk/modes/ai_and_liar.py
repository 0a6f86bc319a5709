"""The two modes in which only the computer guesses. In Liar, the player may lie once."""

from guess.liar import LiarSolver
from guess.ranges import par
from guess.solver import Solver
from guess.talk.my_turn import MyTurn
from guess.talk.narrators import LiarNarrator, SolverNarrator
from guess.talk.play_again import ask_to_play_again
from guess.talk.reading.asking import PRESS_ENTER_FOR, ask_until_valid
from guess.talk.reading.readers import ALLOWED_LIMITS, read_limit
from guess.talk.run_state import Run
from guess.talk.values import Offer, Question, Talk

_DEFAULT_LIMIT = 100
_HOW_TO_ANSWER = "Think of a number, and tell me if each guess is too high, too low or correct."
_HOW_HIGH = Question(
    "What's the highest number you might pick?",
    keys=PRESS_ENTER_FOR.format(_DEFAULT_LIMIT),
    offers=[Offer("", f"Up to {_DEFAULT_LIMIT}")],
    numbers=ALLOWED_LIMITS,
)


def play_ai(run: Run) -> Talk[None]:
    """Play rounds in which the computer guesses the player's number, until the player leaves."""
    run.how_to_play = [_HOW_TO_ANSWER, "No cheating! I'll notice if your answers don't add up."]
    while True:
        limit = yield from _set_up_round(run)
        max_guesses = run.flags.max_guesses or par(limit)
        solver = Solver(high=limit, max_guesses=max_guesses, rng=run.round_rng())
        turn = MyTurn(run, SolverNarrator(run, solver))
        yield from turn.play()
        yield from ask_to_play_again(run, turn=turn)


def play_liar(run: Run) -> Talk[None]:
    """Play rounds of Liar until the player leaves. The computer guesses, and allows one lie."""
    run.how_to_play = [_HOW_TO_ANSWER, "You may lie once, and I'll still find your number."]
    while True:
        limit = yield from _set_up_round(run)
        turn = MyTurn(run, LiarNarrator(run, LiarSolver(high=limit)))
        yield from turn.play()
        yield from ask_to_play_again(run, turn=turn)


def _set_up_round(run: Run) -> Talk[int]:
    """Start a round and return its highest number, asking for it if no flag gave it."""
    limit = run.flags.limit
    if limit is None:
        yield from run.say_once("In this game, you pick a number and I try to guess it.")
        limit = yield from ask_until_valid(run, _HOW_HIGH, read_limit, default=_DEFAULT_LIMIT)
    run.start_round()
    yield from run.say_seed()
    return limit
