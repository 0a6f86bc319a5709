"""Lays text out for a given width, and draws the conversation's values in it. It prints nothing."""

import unicodedata
from collections.abc import Container, Sequence
from typing import NamedTuple

from guess.ranges import divide_rounding_up, size
from guess.talk.pictures import NumberLine
from guess.talk.values import Bar, Choices, Column, Table

_ACCENTS_AND_INVISIBLES = ("Mn", "Me", "Cf")  # Unicode's categories.
_WIDE = ("W", "F")

_FEWEST_CELLS = 18
_MOST_CELLS = 40


def text_width(text: str) -> int:
    """Count the columns that `text` takes. A Chinese character takes two, and an accent none."""
    if text.isascii():
        return len(text)
    width = 0
    for char in text:
        if unicodedata.category(char) in _ACCENTS_AND_INVISIBLES:
            continue
        width += 2 if unicodedata.east_asian_width(char) in _WIDE else 1
    return width


def wrap(line: str, width: int) -> list[str]:
    """Break a line at spaces, and keep its indent. A line that fits is left as it is."""
    if text_width(line) <= width:
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    lines: list[str] = []
    for word in line.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif text_width(indent + word) <= width:
            lines.append(indent + word)
        else:
            lines.append(word)
    return lines


def in_columns(
    rows: Sequence[Sequence[str]], gap: str, align_left: Container[int] = ()
) -> list[str]:
    """Return a line for each row of cells, all equally wide.

    Cells are aligned to the right, except in the columns whose index is in `align_left`.
    """
    widths = [max(text_width(cell) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for index, cell in enumerate(row):
            padding = " " * (widths[index] - text_width(cell))
            cells.append(cell + padding if index in align_left else padding + cell)
        lines.append(gap.join(cells))
    return lines


class Shades(NamedTuple):
    """The characters that pictures are made of."""

    full: str  # The number is open.
    half: str  # It is open only if a lie was told.
    empty: str  # It is ruled out.


BLOCKS = Shades("█", "▒", "·")
ASCII = Shades("#", "+", ".")


def title(text: str, width: int) -> str:
    """Draw `text` in large letters, unless those cannot be had or do not fit."""
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # A narrow width can hang it.
    except Exception:  # It is missing or broken, and the game can do without.
        return text
    lines = [line.rstrip() for line in art.rstrip().splitlines()]
    if any(len(line) > width for line in lines):
        return text
    return "\n".join(lines)


def choices(value: Choices) -> str:
    widest = max(len(offer.label) for offer in value.offers)
    lines = [f"  {offer.typed} {offer.label:{widest}}  {offer.about}" for offer in value.offers]
    return "\n".join(lines)


def number_line(line: NumberLine, width: int, shades: Shades) -> str:
    """The picture, with the best caption that fits beside it, or else a short one under it."""
    picture = f"[{_cells(line, width, shades)}]"
    lines = [picture]
    if line.zoom_labels is not None:
        lines.append(_under_a_zoom(line.zoom_labels, len(picture)))
    fitting = [caption for caption in line.captions if len(f"{picture} {caption}") <= width]
    if fitting:
        lines[0] = f"{picture} {fitting[0]}"
    else:
        lines.append(line.captions[-1])
    if line.with_key:
        lines.append(f"{shades.full} fits every answer, {shades.half} only if you lied")
    return "\n".join(lines)


def _cells(line: NumberLine, width: int, shades: Shades) -> str:
    # Leave room for the longest caption of the round, so that the picture keeps its scale.
    high = f"{line.numbers[-1]:,}"
    room = width - len(f"[] {high} to {high} ({high} left)")
    room = max(room, _FEWEST_CELLS)
    room = min(room, _MOST_CELLS, max(1, width - len("[]")))
    window = line.window
    if size(window) < room:
        room -= room % size(window)  # Now every number gets as many cells.

    cells = [shades.empty] * room
    for part in line.open_parts:
        first = (part.start - window.start) * room // size(window)
        stop = divide_rounding_up((part.stop - window.start) * room, size(window))
        for cell in range(first, stop):
            cells[cell] = shades.full if part == line.sure else shades.half
    return "".join(cells)


def _under_a_zoom(labels: tuple[str, str, str], width: int) -> str:
    left, note, right = labels
    gap = width - len(left) - len(right)
    if gap >= len(f" {note} "):
        return left + note.center(gap) + right
    return f"{note}: {left} to {right}"


def bar(value: Bar, width: int, shades: Shades) -> str:
    room = min(_MOST_CELLS, width - len(f"  1000  {value.most:,}"))
    length = max(1, value.value * room // value.most)
    return f"{value.label:>6} {shades.full * length} {value.value:,}"


def table(value: Table, width: int) -> str:
    """The fullest layout that fits. If no columns do, each row names its own cells."""
    needed = [column for column in value.columns if not column.optional]
    for columns in (value.columns, needed):
        for gap in ("  ", " "):
            lines = _table_lines(value, columns, gap)
            if all(text_width(line) <= width for line in lines):
                return "\n".join(lines)
    first, *others = needed
    lines = [first.name]
    for row in value.rows:
        cells = [f"{column.name} {row[column.name]}" for column in others if column.name in row]
        lines += [row[first.name], "  " + ", ".join(cells)]
    return "\n".join(lines)


def _table_lines(value: Table, columns: Sequence[Column], gap: str) -> list[str]:
    rows = [[column.name for column in columns]]
    for row in value.rows:
        rows.append([row.get(column.name, "") for column in columns])
    return [line.rstrip() for line in in_columns(rows, gap, align_left=[0])]
