"""The outcome of scoring one file."""

from collections.abc import Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """The score of one pupil's file, its error, or both.

    A worker sends it to the terminal program or the page as a JSON list.
    """

    error: str = ""
    line: int = 0  # The line of the error, or 0 if that is not in the file itself.
    needs_more_time: bool = False

    average: float = 0.0
    estimated_from: int = 0  # A number of rounds, or 0 if the score is exact.

    # The longest round or, if there is no score, the round that led to the error.
    secret: int = 0
    worst: int = 0
    guesses: Sequence[int] = ()

    remarks: str = ""  # Which lines were skipped, and anything else that could surprise the pupil.
    printed: str = ""
    helpers: Sequence[str] = ()  # The imported files that have no strategy of their own.

    @property
    def has_score(self) -> bool:
        """Whether the pupil's file got a score, even if it also has an error somewhere."""
        return self.average > 0

    @property
    def is_estimate(self) -> bool:
        """Whether the score comes from a sample of rounds, and so is not exact."""
        return self.estimated_from > 0
