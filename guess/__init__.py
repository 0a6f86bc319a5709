"""A number-guessing game with true odds and perfect opponents.

The names below are the public library; docs/library.md describes them.
"""

import sys

# Before any import that an old Python would stumble on. Even 2.7 can read this file.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("guess needs Python 3.10 or later, and this is Python " + sys.version.split()[0])

from guess.bite42 import END, MAX_GUESSES, START, Game, get_random_number
from guess.coach import Step, review, win_chance
from guess.dodge import DodgeGame
from guess.engine import get_number
from guess.liar import LiarSolver
from guess.parse import InvalidGuessError
from guess.rules import GameOverError, Verdict
from guess.solver import CheatingError, Solver
from guess.strategy import Score, score

__version__ = "1.1.0"

__all__ = [
    "END",
    "MAX_GUESSES",
    "START",
    "CheatingError",
    "DodgeGame",
    "Game",
    "GameOverError",
    "InvalidGuessError",
    "LiarSolver",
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
