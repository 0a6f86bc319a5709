"""Numberex: a duel. The player guesses, and then the computer does, with as many guesses."""

from collections.abc import Callable

from guess.answers import Verdict
from guess.engine import Game
from guess.formatting import caseless, commas
from guess.ranges import par
from guess.refusals import InvalidGuessError, Refusal
from guess.solver import Solver
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.duel import Duel
from guess.talk.messages import Messages
from guess.talk.my_turn import MyTurn
from guess.talk.narrators import SolverNarrator
from guess.talk.play_again import AgainPrompt, ask_to_play_again
from guess.talk.reading.asking import ENTER_KEEPS, ask_until_valid
from guess.talk.reading.readers import (
    ALLOWED_GUESS_COUNTS,
    ALLOWED_LIMITS,
    read_limit,
    read_max_guesses,
    read_name,
)
from guess.talk.run_state import Run
from guess.talk.terms import guesses_to_spare, you_have
from guess.talk.values import Line, Offer, Question, Talk, Title
from guess.talk.your_turn import your_turn

_USUAL_GUESSES = 5
_NOT_VALID = "Please select a valid number"
_DUEL_RULE = "You guess my number, then I guess yours. Fewer guesses wins."
_RESTART = AgainPrompt(
    text="Do you want to restart the game?",
    keys="[Y/N] (m=menu, r=review):",
    keys_with_undo="[Y/N] (m=menu, r=review, u=undo):",
    keys_after_clash="[Y/N] (u=undo, m=menu, r=review):",
)


def play_numberex(run: Run) -> Talk[None]:
    if run.flags.solo:
        run.how_to_play = ["Find my number before your guesses run out.", MIDDLE_IS_BEST]
    else:
        run.how_to_play = [_DUEL_RULE, MIDDLE_IS_BEST]
    yield Title("Numberex")
    if run.name is None:
        question = Question("Enter your name:", any_text=True)
        run.name = yield from ask_until_valid(run, question, read_name)
    yield Line(f"Welcome to Numberex, {run.name}!")
    if not run.flags.solo:
        yield from run.say_once(_DUEL_RULE)

    game = None
    while True:
        game = yield from _set_up_round(run, last_game=game)
        yield from your_turn(run, game, _NumberexMessages(run.name))
        turn = None
        if not run.flags.solo:
            yield Line()
            yield Line("My turn!")
            turn = _my_half_of_the_duel(run, run.name, game)
            yield from turn.play()
        yield from ask_to_play_again(run, game, turn, prompt=_RESTART)
        yield Line(f"Welcome back, {run.name}!")


def _set_up_round(run: Run, last_game: Game | None) -> Talk[Game]:
    limit = run.flags.limit
    if limit is None:
        limit = yield from _ask_limit(run, last_game)
    max_guesses = run.flags.max_guesses
    if max_guesses is None:
        max_guesses = yield from _ask_max_guesses(run, limit, last_game)
    run.start_round()
    yield from run.say_seed()
    yield Line(you_have(limit, max_guesses))
    rng = run.round_rng()
    return Game(low=1, high=limit, max_guesses=max_guesses, secret=run.chosen_secret, rng=rng)


def _my_half_of_the_duel(run: Run, name: str, game: Game) -> MyTurn:
    """The computer plays on the same terms as the player has just had."""
    rng = run.seeds.rng_for("numberex solver")
    solver = Solver(high=game.high, max_guesses=game.max_guesses, rng=rng, unpredictable=True)
    duel = Duel(name, yours=run.finished[-1], score=run.duel_scores[caseless(name)])
    return MyTurn(run, SolverNarrator(run, solver), duel)


def _ask_limit(run: Run, last_game: Game | None) -> Talk[int]:
    def read(typed: str) -> int:
        limit = _read_valid(typed, read_limit)
        if run.flags.secret is not None and limit < run.flags.secret:
            reason = "My number is chosen already, and it needs a higher limit"
            raise ValueError(f"{_NOT_VALID}\n{reason}")
        return limit

    offers = [Offer("10", "Up to 10")]
    question = Question(
        "Please choose an upper limit", "(such as 10):", offers, numbers=ALLOWED_LIMITS
    )
    default = None
    if last_game is not None:
        default = last_game.high
        question = _offering_to_keep(default, question)
    limit = yield from ask_until_valid(run, question, read, default)
    return limit


def _ask_max_guesses(run: Run, limit: int, last_game: Game | None) -> Talk[int]:
    """It asks only where the usual count of guesses is too few to be sure of a win."""

    def read(typed: str) -> int:
        return _read_valid(typed, read_max_guesses)

    if par(limit) <= _USUAL_GUESSES:
        return _USUAL_GUESSES
    default: int | None = _USUAL_GUESSES
    if last_game is not None and last_game.high == limit:
        default = last_game.max_guesses
    sure = f"With {par(limit)} guesses you can always find my number."
    yield from run.say_if_changed("your guesses", sure)
    question = Question("How many guesses?", numbers=ALLOWED_GUESS_COUNTS)
    question = _offering_to_keep(default, question)
    max_guesses = yield from ask_until_valid(run, question, read, default)
    return max_guesses


def _read_valid(typed: str, read: Callable[[str], int]) -> int:
    try:
        return read(typed)
    except ValueError as error:
        raise ValueError(f"{_NOT_VALID}\n{error}") from None


def _offering_to_keep(default: int | None, question: Question) -> Question:
    kept = commas(default)
    return question._replace(keys=ENTER_KEEPS.format(kept), offers=[Offer("", f"Keep {kept}")])


class _NumberexMessages(Messages):
    """The original Numberex's own words."""

    def __init__(self, name: str) -> None:
        self._name = name

    def prompt(self, game: Game) -> str:
        return f"Make a guess at a number between {game.low} and {game.high}:"

    def refusal(self, game: Game, error: InvalidGuessError) -> str:
        if error.refusal in (Refusal.BLANK, Refusal.NOT_A_NUMBER):
            return f"Sorry, {self._name}, that is not a number!"
        if error.refusal is Refusal.OUT_OF_RANGE:
            return f"Please choose a number between {game.low} and {game.high}"
        return str(error)

    def verdict(self, game: Game) -> str:
        if game.won:
            return f"Well done, you guessed the correct number: {game.secret}"
        if game.over:
            return f"Sorry, you ran out of guesses, my number was: {game.secret}"
        side = "higher" if game.answers[-1].verdict is Verdict.TOO_LOW else "lower"
        return f"Sorry {self._name}, guess a little {side}!"

    def ending(self, game: Game, seconds: float) -> Talk[None]:
        if game.won:
            yield Line(f"You had {guesses_to_spare(game)}.")
        elif not game.over:  # It was given up. The verdict tells of running out.
            yield from super().ending(game, seconds)
