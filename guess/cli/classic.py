"""Classic: 1 to 100 at three difficulties."""

from collections.abc import Iterator

from guess import engine
from guess.bite42 import Game
from guess.cli.coaching import RULES_LINE, Played, odds
from guess.cli.console import Console
from guess.cli.player import Wording, player_round
from guess.cli.questions import ask_until_valid, read_choice
from guess.cli.session import Flags, Label, Session
from guess.cli.streams import guarded_streams
from guess.words import counted

HIGH = 100
CHANCES = {"easy": 10, "medium": 5, "hard": 3}


def get_difficulty() -> str:
    """Ask for "easy", "medium" or "hard". Leaving, by `q` or end of input, raises SystemExit."""
    with guarded_streams():
        return _ask_difficulty(Console())


def start_game(difficulty: str | None = None) -> Game:
    """Play one round at the console and return its finished game. It saves nothing.

    Leaving, by `q` or end of input, raises SystemExit.
    """
    if difficulty is not None and (difficulty := str(difficulty).lower()) not in CHANCES:
        raise ValueError("difficulty must be 'easy', 'medium' or 'hard'")
    session = Session(Console())
    with guarded_streams():
        _welcome(session.console)
        return _round(session, difficulty or _ask_difficulty(session.console))


def classic(session: Session, flags: Flags) -> Iterator[list[Played]]:
    _welcome(session.console)
    difficulty = None
    while True:
        difficulty = flags.difficulty or _ask_difficulty(session.console, difficulty)
        yield [_round(session, difficulty)]


def _welcome(console: Console) -> None:
    console.say("Welcome to the Number Guessing Game!")
    console.say(
        f"I am thinking of a number from 1 to {HIGH}. Guess it before your chances run out."
    )
    console.say(RULES_LINE)


def _ask_difficulty(console: Console, last: str | None = None) -> str:
    options = {str(key): name for key, name in enumerate(CHANCES, 1)}
    console.say("Difficulties, with the best odds to win:")
    for key, name in options.items():
        chances = CHANCES[name]
        console.say(f"  {key} {name.title():6} {chances:2} chances  {odds(HIGH, chances):>4}")
    prompt = f"Choose a difficulty ({f'Enter keeps {last.title()}' if last else 'q quits'}): "
    return ask_until_valid(console, prompt, lambda text: options[read_choice(text, options)], last)


def _round(session: Session, difficulty: str) -> Game:
    chances = CHANCES[difficulty]
    best = odds(HIGH, chances)
    session.console.say(
        f"{difficulty.title()}: you have {chances} chances. Best odds to win: {best}."
    )
    game = Game(high=HIGH, max_guesses=chances, rng=session.rng("classic"))
    player_round(session, game, Label("classic", difficulty), Wording(status))
    return game


def status(game: engine.Game, seconds: float) -> str:
    if game.won:
        return f"You got it in {counted(len(game.guesses), 'attempt')} and {seconds:.1f} seconds."
    if game.over:
        return f"No chances left. My number was {game.secret}."
    return f"{counted(game.guesses_left or 0, 'chance')} left."
