"""Converts what the game says into JSON objects, called items, for draw.js to draw."""

from typing import Any

from guess.formatting import sanitize
from guess.ranges import middle, size
from guess.talk.pictures import NumberLine, ReviewChart, ReviewRow
from guess.talk.values import Banner, Choices, ErrorMessage, Line, Shown, Table

Item = dict[str, Any]


def item_for(value: Shown) -> Item | None:
    """Convert a message, chart or table from the game into JSON data for the page to draw.

    Return None for a value that the page does not show, such as a banner.
    """
    if isinstance(value, Choices | Banner):  # The buttons and the page's heading say the same.
        return None
    if isinstance(value, Line):
        return _line(value)
    if isinstance(value, ErrorMessage):
        return {"kind": "notice", "text": sanitize(value.text)}
    if isinstance(value, NumberLine):
        return _number_line(value)
    if isinstance(value, ReviewChart):
        return _review(value)
    if isinstance(value, Table):
        return _table(value)
    return {"kind": "line", "text": value.text}


def _line(line: Line) -> Item | None:
    text = line.text if line.with_buttons is None else line.with_buttons
    if text == "":  # The page has margins in place of blank lines.
        return None
    tone = None if line.tone is None else line.tone.name.lower()
    return {"kind": "line", "text": text, "tone": tone}


def _position(part: range, whole: range) -> Item:
    """Work out where to draw a range of numbers on the page's bar.

    The bar shows `whole`. The start and width of `part` are given as fractions of the bar.
    """
    return {"start": (part.start - whole.start) / size(whole), "width": size(part) / size(whole)}


def _number_line(line: NumberLine) -> Item:
    parts = []
    for part in line.candidate_parts:
        parts.append({**_position(part, line.window), "sure": line.is_solid(part)})
    return {
        "kind": "range",
        "text": line.captions[0],
        "parts": parts,
        "zoom": line.zoom_labels,
        "withKey": line.with_key,
    }


def _review(picture: ReviewChart) -> Item:
    scales = []
    for scale in picture.scales:
        ends = [f"{scale.numbers[0]:,}", f"{scale.numbers[-1]:,}"]
        rows = [_review_row(row, scale.numbers, picture.with_middle) for row in scale.rows]
        scales.append({"ends": ends, "rows": rows})
    longest_guess = max(len(f"{row.answer.guess:,}") for row in picture.rows)
    return {"kind": "review", "scales": scales, "longestGuess": longest_guess}


def _review_row(row: ReviewRow, scale: range, with_middle: bool) -> Item:
    def centre_of(number: int) -> float:
        place = (number - scale.start + 0.5) / size(scale)
        return min(max(place, -0.03), 1.03)  # A guess that is off the scale goes just beside it.

    return {
        "text": row.text,
        "words": [f"{row.answer.guess:,}", row.answer.verdict.value],
        "note": row.joined_note,
        "isFault": row.is_fault,
        "parts": [_position(part, scale) for part in row.parts],
        "middle": centre_of(middle(row.numbers)) if with_middle else None,
        "guess": centre_of(row.answer.guess),
    }


def _table(table: Table) -> Item:
    rows = []
    for row in table.rows:
        rows.append([row.get(column.name, "") for column in table.columns])
    return {
        "kind": "table",
        "columns": [column._asdict() for column in table.columns],
        "rows": rows,
    }
