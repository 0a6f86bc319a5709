"""The conversation: all that the game says and asks, as plain values.

A `Talk` is a generator. It hands out the values below, and after a `Question` it is resumed with
what was typed, or with None if the input has ended. It never waits and never touches the outside,
so any front can draw it, and the same seed and typed lines always give the same conversation.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeVar

from guess.rules import Verdict, size
from guess.words import counted


class Line(NamedTuple):
    text: str = ""
    tone: Verdict | None = None


class Title(NamedTuple):
    text: str


class Fault(NamedTuple):
    """Something went wrong outside the game."""

    text: str


class NumberLine(NamedTuple):
    """A range with its open part, `sure`. The `maybe` parts are open only if a lie was told."""

    numbers: range
    sure: range
    maybe: Sequence[range] = ()

    @property
    def parts(self) -> list[range]:
        return [part for part in (*self.maybe, self.sure) if part]

    @property
    def left(self) -> int:
        return sum(map(size, self.parts))

    @property
    def ends(self) -> str:
        return f"{min(part[0] for part in self.parts)} to {max(part[-1] for part in self.parts)}"

    @property
    def text(self) -> str:
        """In place of the picture."""
        return f"Still open: {self.ends}, {counted(self.left, 'number')} left."


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Bar(NamedTuple):
    """One row of a chart."""

    label: str
    value: int
    most: int  # the largest value in the chart
    text: str  # in place of the picture


class Question(NamedTuple):
    prompt: str


T = TypeVar("T")
Shown = Line | Title | Fault | NumberLine | Table | Bar
Talk = Generator[Shown | Question, str | None, T]
