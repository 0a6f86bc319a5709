"""Turns the review's picture into text of a given width. It prints nothing.

Numbers left (-), middle (|), guess (o)
 1                                    100  Guess Answer
 -------------------o--------------------     50 too low
                     ---------|-------o--     95 too high  the middle was 75
                     --------o---------       72 too low
                  o          -----|----       45 too low   already ruled out
"""

from guess.cli.drawing import in_columns
from guess.ranges import middle, size
from guess.talk.pictures import ReviewPicture, ReviewRow

_MOST_CELLS = 40
_FEWEST_CELLS_BESIDE_NOTES = 24
_FEWEST_CELLS = 12


def review(picture: ReviewPicture, width: int) -> str:
    """Where a picture cannot fit, there is a sentence for each guess."""
    words = [["Guess", "Answer"]]
    for row in picture.rows:
        words.append([f"{row.answer.guess:,}", row.answer.verdict.value])
    heading, *words_of_rows = in_columns(words, " ", align_left=[1])

    # A strip has a spare cell at each end, for a guess that was ruled out.
    room = width - len(f"   {heading}")
    room_beside_notes = room - max(len(f"  {row.note}") for row in picture.rows)
    notes_fit_beside = room_beside_notes >= _FEWEST_CELLS_BESIDE_NOTES
    cells = min(_MOST_CELLS, room_beside_notes if notes_fit_beside else room)
    strip_width = max(len(_ends(scale.numbers, cells)) for scale in picture.scales) + 1
    if cells < _FEWEST_CELLS or len(f"{'':{strip_width}} {heading}") > width:
        return picture.text

    lines = [_key(picture)]
    for index, scale in enumerate(picture.scales):
        ends = _ends(scale.numbers, cells)
        if index == 0:
            lines.append(f"{ends:{strip_width}} {heading}")
        else:
            lines.append(f"{ends:{strip_width}} (zoomed in)")
        for row in scale.rows:
            strip = _strip(row, scale.numbers, cells, picture.with_middle)
            line = f"{strip:{strip_width}} {words_of_rows.pop(0)}"
            if notes_fit_beside:
                lines.append(f"{line}  {row.note}")
            elif row.note:
                lines += [line, f"^ {row.note}".rjust(len(line))]
            else:
                lines.append(line)
    return "\n".join(line.rstrip() for line in lines)


def _key(picture: ReviewPicture) -> str:
    if picture.with_middle:
        return "Numbers left (-), middle (|), guess (o)"
    return "Numbers left (-), guess (o)"


def _ends(scale: range, cells: int) -> str:
    """Write the scale's first and last number, each above its own cell if there is room."""
    low = f"{scale[0]:,}"
    high = f"{scale[-1]:,}"
    gap = min(cells, size(scale)) - len(low) - len(high)
    if gap < 1:
        return f" {low} to {high}"
    return f" {low}{' ' * gap}{high}"


def _strip(row: ReviewRow, scale: range, cells: int, with_middle: bool) -> str:
    cells = min(cells, size(scale))  # A number never gets more than one cell.

    def cell_of(number: int) -> int:
        cell = 1 + (number - scale.start) * cells // size(scale)
        return min(max(cell, 0), cells + 1)

    strip = [" "] * (cells + 2)
    for part in row.parts:
        for cell in range(cell_of(part[0]), cell_of(part[-1]) + 1):
            strip[cell] = "-"
    if with_middle:
        strip[cell_of(middle(row.numbers))] = "|"

    # A guess that was ruled out must not seem to be among the numbers left.
    guess = row.answer.guess
    cell = cell_of(guess)
    if guess < row.numbers[0]:
        cell = min(cell, cell_of(row.numbers[0]) - 1)
    if guess > row.numbers[-1]:
        cell = max(cell, cell_of(row.numbers[-1]) + 1)
    strip[cell] = "o"
    return "".join(strip)
