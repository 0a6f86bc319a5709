"""What became of one pupil's file."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_GUESSES_KEPT = 20


class Result(NamedTuple):
    """Either an `error`, or the figures. It goes from one process to the other as a JSON list."""

    error: str | None = None
    average: float = 0.0
    worst: int = 0
    exact: bool = True  # False if the figures are from real rounds
    slowest_secret: int = 0  # one that took `worst` guesses
    slowest_guesses: Sequence[int] = ()  # the first MOST_GUESSES_KEPT of that round
