"""The two pictures, as plain values that a front draws.

A NumberLine shows which numbers are left. A ReviewPicture shows a whole round, with a row for each
guess. The middles of its rows are lined up, so good play makes a straight line down the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer
from guess.formatting import commas, rough, span
from guess.ranges import middle, size

CELLS_EACH_SIDE = 10  # Where there is room, the middle has so many cells on each side.


class NumberLine(NamedTuple):
    """The round's `numbers`, of which `sure` is open. `maybe` is open only if a lie was told."""

    numbers: range
    sure: range
    maybe: Sequence[range] = ()
    with_key: bool = False

    @property
    def open_parts(self) -> list[range]:
        return [part for part in (*self.maybe, self.sure) if size(part) > 0]

    @property
    def open_count(self) -> int:
        return sum(size(part) for part in self.open_parts)

    @property
    def open_span(self) -> range:
        """The numbers from the first open one to the last."""
        start = min(part.start for part in self.open_parts)
        stop = max(part.stop for part in self.open_parts)
        return range(start, stop)

    @property
    def window(self) -> range:
        """The numbers to draw: all of them, unless the open ones would be too small to see."""
        open_span = self.open_span
        if size(self.numbers) <= 100 or size(self.numbers) <= 20 * size(open_span):
            return self.numbers
        width = 10
        while width < 2 * size(open_span):
            width *= 10
        # Start at a round place, so that the window does not move with every guess.
        windows_before = (open_span.start - self.numbers.start) // width
        start = self.numbers.start + windows_before * width
        if start + width < open_span.stop:  # The open numbers would stick out on the right.
            start += width // 2
        start = min(start, self.numbers.stop - width)
        return range(start, start + width)

    @property
    def zoom_labels(self) -> tuple[str, str, str] | None:
        """What goes under a picture that is zoomed in: at its left, middle and right."""
        window = self.window
        if window == self.numbers:
            return None
        return f"{window[0]:,}", "zoomed in", f"{window[-1]:,}"

    @property
    def captions(self) -> list[str]:
        """What goes beside the picture. The first is the best, and the others take less room."""
        shortest = f"{rough(self.open_count)} left"
        if self._depends_on_a_lie:
            return [f"{commas(span(self.sure))} if no lie", shortest]
        numbers = commas(span(self.open_span))
        if self.open_count == 1:
            return [f"only {numbers} is left", numbers, shortest]
        return [f"{numbers} ({self.open_count:,} left)", numbers, shortest]

    @property
    def text(self) -> str:
        """What is said in place of the picture."""
        text = f"Still left: {span(self.open_span)}"
        if self.open_count > 1:
            text += f" ({self.open_count} numbers)"
        if self._depends_on_a_lie:
            text += f", or {span(self.sure)} if you told no lie"
        return commas(text)

    @property
    def _depends_on_a_lie(self) -> bool:
        return 0 < size(self.sure) < self.open_count


class ReviewRow(NamedTuple):
    answer: Answer
    numbers: range  # These were open before the guess.
    left: int | None  # So many were open after it. The winning guess has None.
    note: str = ""

    def cell_of(self, number: int, cells_each_side: int) -> int:
        """Where an open number is drawn: 0 is the middle, and a negative cell is left of it.

        A few numbers get a cell each, so their row is short. More are squeezed to fit.
        """
        centre = middle(self.numbers)
        if number < centre:
            numbers_on_that_side = centre - self.numbers[0]
        else:
            numbers_on_that_side = self.numbers[-1] - centre
        if numbers_on_that_side <= cells_each_side:
            return number - centre
        return round((number - centre) * cells_each_side / numbers_on_that_side)

    @property
    def words(self) -> str:
        """What goes with the row, such as "7 too low, 93 left"."""
        words = f"{self.answer.guess:,} {self.answer.verdict.value}"
        if self.left is not None:
            words += f", {self.left:,} left"
        return words

    @property
    def text(self) -> str:
        """What is said in place of the row."""
        only = "only " if size(self.numbers) == 1 else ""
        sentence = f"With {only}{span(self.numbers)} left, {self.answer}"
        if self.left is not None:
            sentence += f", leaving {self.left}"
        if self.note:
            sentence += f" ({self.note})"
        return commas(f"{sentence}.")


class ReviewPicture(NamedTuple):
    rows: Sequence[ReviewRow]
    with_middle: bool = True  # The lesson keeps the middle a secret at first.

    @property
    def text(self) -> str:
        """What is said in place of the picture."""
        return "\n".join(row.text for row in self.rows)
