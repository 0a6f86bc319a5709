"""Turns the conversation's values into items of JSON, which draw.js draws."""

from typing import Any

from guess.formatting import harmless
from guess.ranges import middle, size
from guess.talk.pictures import CELLS_EACH_SIDE, NumberLine, ReviewPicture, ReviewRow
from guess.talk.values import Choices, ErrorMessage, Line, Shown, Table, Title

Item = dict[str, Any]


def item_for(value: Shown) -> Item | None:
    """Return None for a value that the page has no need of."""
    if isinstance(value, Choices | Title):  # The buttons and the page's heading say the same.
        return None
    if isinstance(value, Line):
        return _line(value)
    if isinstance(value, ErrorMessage):
        return {"kind": "notice", "text": harmless(value.text)}
    if isinstance(value, NumberLine):
        return _number_line(value)
    if isinstance(value, ReviewPicture):
        rows = [_review_row(row, value.with_middle) for row in value.rows]
        return {"kind": "review", "rows": rows}
    if isinstance(value, Table):
        return _table(value)
    return {"kind": "line", "text": value.text}


def _line(line: Line) -> Item | None:
    text = line.text if line.with_buttons is None else line.with_buttons
    if text == "":  # The page has margins in place of blank lines.
        return None
    tone = None if line.tone is None else line.tone.name.lower()
    return {"kind": "line", "text": text, "tone": tone}


def _number_line(line: NumberLine) -> Item:
    window = line.window
    parts = []
    for part in line.open_parts:
        start = (part.start - window.start) / size(window)
        parts.append(
            {"start": start, "width": size(part) / size(window), "sure": part == line.sure}
        )
    return {
        "kind": "range",
        "text": line.captions[0],
        "parts": parts,
        "zoom": line.zoom_labels,
        "withKey": line.with_key,
    }


def _review_row(row: ReviewRow, with_middle: bool) -> Item:
    """Places along the bar go from 0 to 1, and the middle is at 0.5."""

    def place(cell: float) -> float:
        return 0.5 + cell / (2 * CELLS_EACH_SIDE + 5)  # Each end has two spare cells.

    guess = row.answer.guess
    first = row.cell_of(row.numbers[0], CELLS_EACH_SIDE)
    last = row.cell_of(row.numbers[-1], CELLS_EACH_SIDE)
    if guess in row.numbers:
        guess_cell: float = row.cell_of(guess, CELLS_EACH_SIDE)
    elif guess < row.numbers[0]:
        guess_cell = first - 1.5
    else:
        guess_cell = last + 1.5
    return {
        "text": row.text,
        "words": row.words,
        "note": row.note,
        "ends": [f"{row.numbers[0]:,}", f"{row.numbers[-1]:,}"],
        "middle": f"{middle(row.numbers):,}" if with_middle else None,
        "start": place(first - 0.5),
        "stop": place(last + 0.5),
        "guess": place(guess_cell),
    }


def _table(table: Table) -> Item:
    names = [column.name for column in table.columns]
    rows = []
    for row in table.rows:
        rows.append([row.get(name, "") for name in names])
    key = [f"{column.name}: {column.about}" for column in table.columns if column.about]
    return {"kind": "table", "names": names, "rows": rows, "key": key}
