"""Draws the chart that reviews a round, as text of a given width. It prints nothing.

For example:

 1                            100
 ---------------o----------------  50 was too low
                 -------|------o-  95 was too high, and far from the middle (75)
                 ------o-------    72 was too low
               o        ---|---    45 was too low, and already ruled out
"""

from guess.cli.drawing import in_columns, wrap
from guess.formatting import commas, span
from guess.ranges import middle, size
from guess.talk.pictures import ReviewChart, ReviewRow

_MOST_CELLS = 40
_FEWEST_CELLS_BESIDE_NOTES = 24
_FEWEST_CELLS = 12
_FEWEST_NUMBERS = 6  # With fewer, a row would look like stray punctuation.
_SMALLEST_GAP = 4  # The number of spaces between the labels at the two ends of a scale.
_SEE_BELOW = " *"  # This marks a row whose note is under the chart.


def review(picture: ReviewChart, width: int) -> str:
    """Draw a chart of a round, with a row for each guess.

    If the chart would be tiny, or wider than `width`, return a sentence for each guess instead.
    """
    words = [[f"{row.answer.guess:,}", f"was {row.answer.verdict}"] for row in picture.rows]
    answers = in_columns(words, " ", align_left=[1])

    # A strip has a spare cell at each end, for a guess that was ruled out.
    room = width - len(f"   {answers[0]}")
    room_beside_notes = room - len(", ") - max(len(row.joined_note) for row in picture.rows)
    # A note on a false answer needs "You said" in front, so it always goes under the chart.
    has_false_answers = any(row.is_doubted for row in picture.rows)
    notes_go_beside = room_beside_notes >= _FEWEST_CELLS_BESIDE_NOTES and not has_false_answers
    cells = min(_MOST_CELLS, room_beside_notes if notes_go_beside else room - len(_SEE_BELOW))
    scales = picture.scales
    whole = scales[0].numbers
    if cells < _FEWEST_CELLS or size(whole) < _FEWEST_NUMBERS:
        return picture.text
    strip_width = min(cells, size(whole)) + 2

    lines = []
    notes_under_the_chart = []
    for scale in scales:
        if scale.numbers != whole:
            lines += wrap(f"Zoomed in on {commas(span(scale.numbers))}:", width)
        lines += _scale_labels(scale.numbers, cells)
        for row in scale.rows:
            strip = _strip(row, scale.numbers, cells, picture.with_middle)
            line = f"{strip:{strip_width}} {answers.pop(0)}".rstrip()
            if row.note and notes_go_beside:
                line += f", {row.joined_note}"
            elif row.note:
                line += _SEE_BELOW
                notes_under_the_chart += wrap(f"* {row.sentence}", width)
            lines.append(line)

    if picture.with_key:
        has_middle = any("|" in line for line in lines)
        lines = _key(whole, has_middle, width) + lines
    return "\n".join(lines + notes_under_the_chart)


def _key(numbers: range, has_middle: bool, width: int) -> list[str]:
    """Return the lines above the chart, which explain its marks."""
    sentences = [
        f"Each row is a number line from {commas(span(numbers))}.",
        'The dashes are the numbers that were still possible, and "o" is the guess.',
    ]
    if has_middle:
        sentences.append('Some rows also have a "|", to show where the middle number was.')
    return [line for sentence in sentences for line in wrap(sentence, width)]


def _scale_labels(scale: range, cells: int) -> list[str]:
    """Return a line that puts a scale's first and last number above their cells, if they fit."""
    low = f"{scale[0]:,}"
    high = f"{scale[-1]:,}"
    gap = min(cells, size(scale)) - len(low) - len(high)
    if gap < _SMALLEST_GAP:
        return []
    return [f" {low}{' ' * gap}{high}"]


def _strip(row: ReviewRow, scale: range, cells: int, with_middle: bool) -> str:
    """Draw one row of the review chart: the possible numbers, their middle and the guess."""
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
