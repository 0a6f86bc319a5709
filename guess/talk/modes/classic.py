"""The Classic mode: the player guesses a number from 1 to 100, on Easy, Medium or Hard."""

from typing import TypeVar

from guess.checks import require_integer
from guess.engine import DIFFICULTIES, Game
from guess.formatting import listed
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.flags import Flags
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.reading.asking import PRESS_ENTER_FOR, ask_until_valid
from guess.talk.reading.readers import read_choice
from guess.talk.run_state import Run
from guess.talk.terms import guesses_and_chance
from guess.talk.values import Choices, Line, Offer, Question, Talk
from guess.talk.your_turn import your_turn

HIGH = 100
_LUCK_NEEDED = {"easy": "you can always win", "medium": "needs some luck", "hard": "mostly luck"}
_HOW_TO_PLAY = [
    f"Find my number before you run out of guesses. It is between 1 and {HIGH}.",
    "After each guess, I'll tell you if it was too low or too high.",
    MIDDLE_IS_BEST,
]

SomeGame = TypeVar("SomeGame", bound=Game)


def play_classic(run: Run) -> Talk[None]:
    """Play rounds of Classic (1 to 100, at a chosen difficulty) until the player leaves."""
    while True:
        game = yield from play_round(run, Game)
        yield from ask_to_play_again(run, game)


def play_round(run: Run, game_class: type[SomeGame]) -> Talk[SomeGame]:
    """Play one round of Classic, and return the finished game.

    `game_class` is the kind of Game to create. `start_game` uses it to give scripts a guess.Game.
    """
    run.how_to_play = _HOW_TO_PLAY
    yield from run.say_once("Welcome to the Number Guessing Game!")
    yield from run.say_once(f"I'm thinking of a number from 1 to {HIGH}.")
    difficulty = run.flags.difficulty
    if difficulty is None:
        difficulty = yield from ask_difficulty(run)
    run.difficulty = difficulty
    run.start_round()
    yield from run.say_seed()
    max_guesses = DIFFICULTIES[difficulty]
    yield Line(f"On {difficulty.title()} you have {guesses_and_chance(HIGH, max_guesses)}.")
    game = game_class(
        low=1, high=HIGH, max_guesses=max_guesses, secret=run.chosen_secret, rng=run.round_rng()
    )
    yield from your_turn(run, game, Messages())
    return game


def flags_from_script(difficulty: str | None = None, secret: int | None = None) -> Flags:
    """Check the difficulty and secret passed to `start_game`, and convert them to settings.

    Raises ValueError if the difficulty is unknown, or the secret is not from 1 to 100.
    """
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
    """Ask for a difficulty and return it. After the first round, Enter keeps the last one."""
    run.how_to_play = _HOW_TO_PLAY
    last = run.difficulty
    offers = []
    for number, difficulty in enumerate(DIFFICULTIES, start=1):
        about = f"{DIFFICULTIES[difficulty]} guesses, {_LUCK_NEEDED[difficulty]}"
        offers.append(Offer(str(number), difficulty.title(), about))

    def read(typed: str) -> str:
        return read_choice(typed, offers).label.lower()

    if last is None:
        yield Choices(offers)
        keys = "(q to quit):"
        default = None
    else:
        keys = PRESS_ENTER_FOR.format(last.title())
        default = read_choice(last, offers)
    question = Question("Choose a difficulty", keys, offers, default=default)
    difficulty = yield from ask_until_valid(run, question, read, default=last)
    return difficulty
