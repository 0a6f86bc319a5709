"""Turns the review's picture into text of a given width. It prints nothing.

--- numbers left, | middle, o guess
1 -o--------|---------- 100   7  too low   93 left  the middle was 50
8 ----------|---------o 100  99  too high  91 left  the middle was 54
8 ----------|---o------ 98   73  correct
"""

from collections.abc import Sequence

from guess.cli.drawing import in_columns, wrap
from guess.talk.pictures import CELLS_EACH_SIDE, ReviewPicture, ReviewRow

_KEY = "--- numbers left, | middle, o guess"
_FEWEST_CELLS_EACH_SIDE = 4
_INDENT = "    "


def review(picture: ReviewPicture, width: int) -> str:
    text = _review(picture, width)
    if picture.with_middle:
        return text
    return text.replace(" | middle,", "").replace("|", "-")


def _review(picture: ReviewPicture, width: int) -> str:
    """One line for each guess if that fits, or else two. Failing that, a sentence for each."""
    rows = picture.rows
    strips = _strips(rows, CELLS_EACH_SIDE)
    facts = _facts_in_columns(rows)
    if len(f"{strips[0]}  {facts[0]}") <= width:
        return "\n".join([_KEY, *_side_by_side(rows, strips, facts, width)])
    for cells_each_side in range(CELLS_EACH_SIDE, _FEWEST_CELLS_EACH_SIDE - 1, -1):
        strips = _strips(rows, cells_each_side)
        if len(strips[0]) <= width:
            return "\n".join([_KEY, *_one_under_the_other(rows, strips, width)])
    return picture.text


def _side_by_side(
    rows: Sequence[ReviewRow], strips: list[str], facts: list[str], width: int
) -> list[str]:
    lines = []
    for row, strip, fact in zip(rows, strips, facts, strict=True):
        line = f"{strip}  {fact}"
        if not row.note or len(f"{line}  {row.note}") <= width:
            lines.append(f"{line}  {row.note}".rstrip())
        else:
            lines.append(line.rstrip())
            lines += wrap(f"{_INDENT}{row.answer.guess:,}: {row.note}", width)
    return lines


def _one_under_the_other(rows: Sequence[ReviewRow], strips: list[str], width: int) -> list[str]:
    lines = []
    for row, strip in zip(rows, strips, strict=True):
        if row.note:  # It takes the place of the count, to save a line.
            lines += wrap(f"{row.answer.guess:,} {row.answer.verdict.value}: {row.note}", width)
        else:
            lines += wrap(row.words, width)
        lines.append(strip.center(width).rstrip())
    return lines


def _facts_in_columns(rows: Sequence[ReviewRow]) -> list[str]:
    """Write each row's facts, such as " 7  too low   93 left". All are equally long."""
    cells = []
    for row in rows:
        count = "" if row.left is None else f"{row.left:,} left"
        cells.append([f"{row.answer.guess:,}", f"{row.answer.verdict.value:8}", count])
    return in_columns(cells, "  ")


def _strips(rows: Sequence[ReviewRow], cells_each_side: int) -> list[str]:
    """Draw each row, such as "1 -o---|----- 100". All are equally long, and the middles line up."""
    halves = [_halves(row, cells_each_side) for row in rows]
    return in_columns(halves, "", align_left=[1])


def _halves(row: ReviewRow, cells_each_side: int) -> tuple[str, str]:
    """A strip in two parts. The second starts with the middle."""
    low = row.numbers[0]
    high = row.numbers[-1]
    guess = row.answer.guess
    first = row.cell_of(low, cells_each_side)
    last = row.cell_of(high, cells_each_side)
    cells = ["-"] * (last - first + 1)
    middle_index = -first
    cells[middle_index] = "|"
    if guess in row.numbers:
        cells[middle_index + row.cell_of(guess, cells_each_side)] = "o"

    left = f"{low:,} " + "".join(cells[:middle_index])
    right = "".join(cells[middle_index:]) + f" {high:,}"
    if guess < low:  # It was ruled out, so it goes outside.
        left = f"o {left}"
    if guess > high:
        right = f"{right} o"
    return left, right
