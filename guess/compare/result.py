"""What became of one file. It goes from a worker to whoever started it as a JSON list."""

from collections.abc import Sequence
from typing import NamedTuple


class Result(NamedTuple):
    error: str | None = None
    average: float = 0.0

    # These three are of the slowest round or, after an error, of the round that led to it.
    secret: int = 0
    worst: int = 0
    guesses: Sequence[int] = ()

    estimated_from: int = 0  # This is a count of rounds, or 0 if the figures are exact.
    remark: str = ""  # The pupil should hear this, though the file was scored.
    line: int = 0  # The error is about this line of the file, if about any.
    needs_more_time: bool = False

    @property
    def is_estimate(self) -> bool:
        return self.estimated_from > 0
