"""The picture of a whole round: a row for each guess, across the numbers that were open then.

The middles of all the rows are lined up, so good play makes a straight line down the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer
from guess.formatting import commas, span
from guess.ranges import middle, size

CELLS_EACH_SIDE = 10  # of the middle, where there is room for that


class ReviewRow(NamedTuple):
    answer: Answer
    numbers: range  # that were open before the guess
    left: int | None  # how many were open after it; None after the winning guess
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
        """Said in place of the row."""
        only = "only " if size(self.numbers) == 1 else ""
        sentence = f"With {only}{span(self.numbers)} open, {self.answer}"
        if self.left is not None:
            sentence += f", which left {self.left}"
        if self.note:
            sentence += f" ({self.note})"
        return commas(f"{sentence}.")


class ReviewPicture(NamedTuple):
    rows: Sequence[ReviewRow]

    @property
    def text(self) -> str:
        """Said in place of the picture."""
        return "\n".join(row.text for row in self.rows)
