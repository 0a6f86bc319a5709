"""A number-guessing game with true odds and perfect opponents.

Start with Game, where you guess, or with Solver, where the computer does. The names in __all__
are the public API, and docs/library.md describes them.
"""

import sys

# Check the version first, because the imports below fail on an old Python. This file uses only
# syntax that even Python 2.7 can parse.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("guess needs Python 3.10 or later, and this is Python " + sys.version.split()[0])

from guess.answers import Answer, Verdict
from guess.bite42 import END, MAX_GUESSES, START, Game, get_random_number
from guess.dodge import DodgeGame
from guess.engine import DIFFICULTIES, get_number
from guess.guesser import CheatingError
from guess.liar import LiarSolver
from guess.odds import Step, review, win_chance
from guess.refusals import InvalidGuessError, Refusal
from guess.rounds import GameOverError
from guess.solver import Solver
from guess.strategy import Score, score

__version__ = "1.6.0"

__all__ = [
    "DIFFICULTIES",
    "END",
    "MAX_GUESSES",
    "START",
    "Answer",
    "CheatingError",
    "DodgeGame",
    "Game",
    "GameOverError",
    "InvalidGuessError",
    "LiarSolver",
    "Refusal",
    "Score",
    "Solver",
    "Step",
    "Verdict",
    "get_number",
    "get_random_number",
    "review",
    "score",
    "win_chance",
]
