"""The game at the terminal. The three names below are public."""

from guess.cli.app import main
from guess.cli.classic import get_difficulty, start_game

__all__ = ["get_difficulty", "main", "start_game"]
