"""Classic: 1 to 100, on Easy, Medium or Hard."""

from guess.engine import Game
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.reading.asking import ask_until_valid
from guess.talk.reading.readers import read_choice
from guess.talk.run_state import Run
from guess.talk.terms import odds, terms
from guess.talk.values import Choices, Line, Offer, Question, Talk
from guess.talk.your_turn import your_turn

HIGH = 100
DIFFICULTIES = {"easy": 10, "medium": 5, "hard": 3}  # the guesses that each allows
HOW_TO_PLAY = [
    f"Find my number, from 1 to {HIGH}, before your guesses run out.",
    "I say whether each guess is too low or too high.",
    MIDDLE_IS_BEST,
]


def play_classic(run: Run) -> Talk[None]:
    run.how_to_play = HOW_TO_PLAY
    while True:
        max_guesses = yield from set_up_round(run)
        game = Game(
            high=HIGH, max_guesses=max_guesses, secret=run.chosen_secret, rng=run.round_rng()
        )
        yield from your_turn(run, game, Messages())
        yield from ask_to_play_again(run, game)


def set_up_round(run: Run) -> Talk[int]:
    """Settle the difficulty and start the round. Returns how many guesses it allows."""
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
    return max_guesses


def ask_difficulty(run: Run) -> Talk[str]:
    """A bare Enter keeps the last one, if there is one."""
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
    else:
        keys = f"(Enter keeps {last.title()}):"
    question = Question("Choose a difficulty", keys, offers)
    difficulty = yield from ask_until_valid(run, question, read, default=last)
    return difficulty
