"""The Numberex mode: a duel in which the player and the computer take turns at guessing."""

from collections.abc import Callable

from guess.answers import higher_or_lower
from guess.engine import Game
from guess.formatting import caseless, commas, counted
from guess.ranges import par
from guess.refusals import InvalidGuessError, Refusal
from guess.solver import Solver
from guess.talk import reactions
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.duel import Duel
from guess.talk.messages import Messages
from guess.talk.my_turn import MyTurn
from guess.talk.narrators import SolverNarrator
from guess.talk.play_again import AgainPrompt, ask_to_play_again
from guess.talk.reading.asking import PRESS_ENTER_FOR, ask_until_valid
from guess.talk.reading.readers import (
    ALLOWED_GUESS_COUNTS,
    ALLOWED_LIMITS,
    read_limit,
    read_max_guesses,
    read_name,
)
from guess.talk.run_state import Run
from guess.talk.terms import guesses_allowed_line, sentences
from guess.talk.values import Banner, Line, Offer, Question, Talk
from guess.talk.your_turn import your_turn

_DEFAULT_GUESSES = 5
_NOT_VALID = "Please select a valid number"
_NO_NUMBER = (Refusal.BLANK, Refusal.NOT_A_NUMBER)
_DUEL_RULE = "You guess my number, then I guess yours. Whoever needs fewer guesses wins."
_RESTART = AgainPrompt(
    text="Do you want to restart the game?",
    keys="[Y/N] (m=menu, r=review):",
    keys_with_undo="[Y/N] (m=menu, r=review, u=undo):",
    keys_after_clash="[Y/N] (u=undo, m=menu, r=review):",
)


def play_numberex(run: Run) -> Talk[None]:
    """Ask for the player's name, and play Numberex duels until the player leaves.

    With --solo, the computer does not take a turn.
    """
    if run.flags.solo:
        run.how_to_play = ["Find my number before you run out of guesses.", MIDDLE_IS_BEST]
    else:
        run.how_to_play = [_DUEL_RULE, MIDDLE_IS_BEST]
    yield Banner("Numberex")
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
    yield Line(guesses_allowed_line(limit, max_guesses))
    rng = run.round_rng()
    return Game(low=1, high=limit, max_guesses=max_guesses, secret=run.chosen_secret, rng=rng)


def _my_half_of_the_duel(run: Run, name: str, game: Game) -> MyTurn:
    """Create the computer's round of a duel, with the same range and guess limit as `game`."""
    rng = run.seeds.rng_for("numberex solver")
    solver = Solver(high=game.high, max_guesses=game.max_guesses, rng=rng, unpredictable=True)
    duel = Duel(name, yours=run.finished[-1], score=run.duel_scores[caseless(name)])
    return MyTurn(run, SolverNarrator(run, solver), duel)


def _ask_limit(run: Run, last_game: Game | None) -> Talk[int]:
    def read(typed: str) -> int:
        limit = _read_setting(typed, read_limit)
        if run.flags.secret is not None and limit < run.flags.secret:
            reason = "That limit is lower than the chosen secret number."
            raise ValueError(f"{_NOT_VALID}\n{reason}")
        return limit

    offers = [Offer("10", "Up to 10")]
    question = Question(
        "Please choose an upper limit", "(for example, 10):", offers, numbers=ALLOWED_LIMITS
    )
    default = None
    if last_game is not None:
        default = last_game.high
        question = _with_default(default, question)
    limit = yield from ask_until_valid(run, question, read, default)
    return limit


def _ask_max_guesses(run: Run, limit: int, last_game: Game | None) -> Talk[int]:
    """Decide how many guesses each side gets, asking the player if five cannot guarantee a win."""

    def read(typed: str) -> int:
        return _read_setting(typed, read_max_guesses)

    if par(limit) <= _DEFAULT_GUESSES:
        return _DEFAULT_GUESSES
    default: int | None = _DEFAULT_GUESSES
    if last_game is not None and last_game.high == limit:
        default = last_game.max_guesses
    sure = f"You'd need {par(limit)} guesses to be sure of finding my number."
    yield from run.say_if_changed("your guesses", sure)
    question = Question("How many guesses would you like?", numbers=ALLOWED_GUESS_COUNTS)
    question = _with_default(default, question)
    max_guesses = yield from ask_until_valid(run, question, read, default)
    return max_guesses


def _read_setting(typed: str, read: Callable[[str], int]) -> int:
    """Parse the player's choice of range or guesses, with Numberex's wording for a mistake."""
    try:
        return read(typed)
    except InvalidGuessError as error:
        if error.refusal in _NO_NUMBER:  # A second line would only say the same again.
            raise ValueError(_NOT_VALID) from None
        raise ValueError(f"{_NOT_VALID}\n{error}") from None


def _with_default(default: int | None, question: Question) -> Question:
    """Return a copy of `question` that offers to keep `default` if the player presses Enter."""
    kept = commas(default)
    return question._replace(keys=PRESS_ENTER_FOR.format(kept), offers=[Offer("", f"Keep {kept}")])


class _NumberexMessages(Messages):
    """What Numberex says while the player guesses, mostly in the original game's words."""

    def __init__(self, name: str) -> None:
        self._name = name

    def prompt(self, game: Game) -> str:
        """Return the prompt that asks the player for a guess, in Numberex's wording."""
        return f"Make a guess at a number between {game.low} and {game.high}:"

    def refusal(self, game: Game, error: InvalidGuessError) -> str:
        """Return the line that says why a guess was not accepted, in Numberex's wording."""
        if error.refusal in _NO_NUMBER:
            return f"Sorry, {self._name}, that is not a number!"
        if error.refusal is Refusal.OUT_OF_RANGE:
            return f"Please choose a number between {game.low} and {game.high}"
        return super().refusal(game, error)

    def verdict(self, game: Game) -> str:
        """Return the reply to the latest guess: higher, lower, well done, or out of guesses."""
        if game.won:
            return f"Well done, you guessed the correct number: {game.secret}"
        if game.over:
            return f"Sorry, you ran out of guesses, my number was: {game.secret}"
        side = higher_or_lower(game.answers[-1].verdict)
        return f"Sorry {self._name}, guess a little {side}!"

    def ending(self, game: Game, seconds: float, reaction: str | None) -> Talk[None]:
        """Say how the round ended: react to a win, or reveal the number if the player gave up."""
        if not game.over:  # It was given up, so no verdict has told the number yet.
            yield from super().ending(game, seconds, reaction)
        elif game.won and game.guesses_left:
            to_spare = f"You had {counted(game.guesses_left, 'guess')} to spare."
            yield Line(sentences(to_spare, reaction))
        elif game.won:
            yield Line(sentences(reaction))

    def coach_lines(self, game: Game, hinted: bool) -> list[str]:
        """Return the coach's remarks on a round. After a loss, add the computer's reaction."""
        lines = super().coach_lines(game, hinted)
        if not game.won:  # The wording of the losing line is fixed, so the reaction goes here.
            lines[0] = sentences(reactions.to_your_round(game, wins_before=0), lines[0])
        return lines
