"""The conversation: all that the game says and asks, as plain values.

A `Talk` is a generator. It hands out the values below, and after a `Question` it is resumed with
what was typed, or with None if the input has ended. It never waits and never touches the outside,
so any front can draw it, and the same seed and typed lines always give the same conversation.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from guess.rules import Verdict, size
from guess.words import commas, span


class Line(NamedTuple):
    text: str = ""
    tone: Verdict | None = None
    about_keys: bool = False  # needless where there are buttons and no keyboard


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
    def hull(self) -> range:
        """From the first open number to the last."""
        return range(min(part.start for part in self.parts), max(part.stop for part in self.parts))

    @property
    def window(self) -> range:
        """The part to draw: all of it, or round numbers about what would be too small to see."""
        numbers, hull = self.numbers, self.hull
        width = 10 ** len(str(2 * size(hull) - 1))  # at least twice the hull, and under 20 times
        if size(numbers) <= max(100, 20 * size(hull)):
            return numbers
        start = hull.start - (hull.start - numbers.start) % width
        start += width // 2 if start + width < hull.stop else 0
        start = min(start, numbers.stop - width)
        return range(start, start + width)

    @property
    def zoom(self) -> tuple[str, str, str] | None:
        """The labels under a picture that is zoomed in: at its left, middle and right."""
        window = self.window
        return (
            None if window == self.numbers else (f"{window[0]:,}", "zoomed in", f"{window[-1]:,}")
        )

    @property
    def caption(self) -> str:
        if self.left == 1:
            return f"only {self.hull[0]:,} is left"
        return commas(f"{span(self.hull)} ({self.left} left)")

    @property
    def text(self) -> str:
        """In place of the picture."""
        count = f" ({self.left} numbers)" if self.left > 1 else ""
        return commas(f"Still open: {span(self.hull)}{count}")


class Column(NamedTuple):
    name: str
    about: str = ""  # for the key under the table
    spare: int = 0  # 2 is left out on a narrow screen; 1 too, if the rest then fit
    words: bool = False  # aligned to the left


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Mapping[str, str]]  # by the name of the column; a missing cell is blank


class Bar(NamedTuple):
    """One row of a chart."""

    label: str
    value: int
    most: int  # the largest value in the chart
    text: str  # in place of the picture


class Offer(NamedTuple):
    """An answer that a front may show as a button."""

    typed: str
    label: str
    about: str = ""


class Choices(NamedTuple):
    """The offers of the question that follows, for a front that has no buttons."""

    offers: Sequence[Offer]


class Question(NamedTuple):
    text: str
    keys: str = ""  # the rest of the prompt, for a front that has no buttons
    offers: Sequence[Offer] = ()
    numbers: range | None = None  # set where a number is wanted
    free: bool = False  # any text is an answer
    after_round: bool = False
    extras: Sequence[Offer] = ()  # lesser offers; `ask` adds the words that work everywhere

    @property
    def prompt(self) -> str:
        return f"{self.text} {self.keys}".rstrip()


T = TypeVar("T")
Shown = Line | Title | Fault | NumberLine | Table | Bar | Choices
Talk = Generator[Shown | Question, str | None, T]
