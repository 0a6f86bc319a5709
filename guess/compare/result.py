"""What became of one file. It goes from a worker to whoever started it as a JSON list."""

from collections.abc import Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """It can have a score, an error, or both."""

    error: str = ""
    line: int = 0  # The line that the error is about, if that is one of the file's own.
    needs_more_time: bool = False

    average: float = 0.0
    estimated_from: int = 0  # A count of rounds, or 0 if the figures are exact.

    # The slowest round or, if there is no score, the round that led to the error.
    secret: int = 0
    worst: int = 0
    guesses: Sequence[int] = ()

    remarks: str = ""  # What was left out, and what else could surprise the pupil.
    printed: str = ""
    helpers: Sequence[str] = ()  # The files that it imports and that have no strategy.

    @property
    def has_score(self) -> bool:
        return self.average > 0

    @property
    def is_estimate(self) -> bool:
        return self.estimated_from > 0
