"""Classic: 1 to 100, on Easy, Medium or Hard."""

from typing import TypeVar

from guess.checks import require_integer
from guess.engine import Game
from guess.formatting import listed
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.flags import Flags
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.reading.asking import ENTER_KEEPS, ask_until_valid
from guess.talk.reading.readers import read_choice
from guess.talk.run_state import Run
from guess.talk.terms import odds, terms
from guess.talk.values import Choices, Line, Offer, Question, Talk
from guess.talk.your_turn import your_turn

HIGH = 100
DIFFICULTIES = {"easy": 10, "medium": 5, "hard": 3}  # Each allows so many guesses.
_HOW_TO_PLAY = [
    f"Find my number, from 1 to {HIGH}, before your guesses run out.",
    "I say whether each guess is too low or too high.",
    MIDDLE_IS_BEST,
]

SomeGame = TypeVar("SomeGame", bound=Game)


def play_classic(run: Run) -> Talk[None]:
    while True:
        game = yield from play_round(run, Game)
        yield from ask_to_play_again(run, game)


def play_round(run: Run, game_class: type[SomeGame]) -> Talk[SomeGame]:
    """Play one round, and return its game. For a script, that is a guess.Game."""
    run.how_to_play = _HOW_TO_PLAY
    yield from run.say_once("Welcome to the Number Guessing Game!")
    yield from run.say_once(f"I am thinking of a number from 1 to {HIGH}.")
    difficulty = run.flags.difficulty
    if difficulty is None:
        difficulty = yield from ask_difficulty(run)
    run.difficulty = difficulty
    run.start_round()
    yield from run.say_seed()
    max_guesses = DIFFICULTIES[difficulty]
    yield Line(f"On {difficulty.title()} you have {terms(HIGH, max_guesses)}.")
    game = game_class(
        low=1, high=HIGH, max_guesses=max_guesses, secret=run.chosen_secret, rng=run.round_rng()
    )
    yield from your_turn(run, game, Messages())
    return game


def flags_from_script(difficulty: str | None = None, secret: int | None = None) -> Flags:
    """Check the settings that a script gives for a round. Raises ValueError."""
    if difficulty is not None:
        difficulty = str(difficulty).lower()
        if difficulty not in DIFFICULTIES:
            raise ValueError(
                f"difficulty must be {listed([repr(level) for level in DIFFICULTIES], 'or')}"
            )
    if secret is not None:
        secret = require_integer("secret", secret, 1, HIGH)
    return Flags("classic", difficulty=difficulty, secret=secret)


def ask_difficulty(run: Run) -> Talk[str]:
    """A bare Enter keeps the last one, if there is one."""
    run.how_to_play = _HOW_TO_PLAY
    last = run.difficulty
    offers = []
    for number, difficulty in enumerate(DIFFICULTIES, start=1):
        max_guesses = DIFFICULTIES[difficulty]
        about = f"{max_guesses} guesses, best chance {odds(HIGH, max_guesses)}"
        offers.append(Offer(str(number), difficulty.title(), about))

    def read(typed: str) -> str:
        return read_choice(typed, offers).label.lower()

    if last is None:
        yield Choices(offers)
        keys = "(q quits):"
        default = None
    else:
        keys = ENTER_KEEPS.format(last.title())
        default = read_choice(last, offers)
    question = Question("Choose a difficulty", keys, offers, default=default)
    difficulty = yield from ask_until_valid(run, question, read, default=last)
    return difficulty
