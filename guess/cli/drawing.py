"""Formats banners, charts and tables as text of a given width. It prints nothing."""

import unicodedata
from collections.abc import Container, Sequence
from typing import NamedTuple

from guess.formatting import commas, counted, span
from guess.ranges import divide_rounding_up, size
from guess.talk.pictures import NumberLine
from guess.talk.values import Bar, Choices, Column, Table

_ACCENTS_AND_INVISIBLES = ("Mn", "Me", "Cf")  # Unicode's categories.
_WIDE = ("W", "F")

_FEWEST_CELLS = 18
_MOST_CELLS = 40


def text_width(text: str) -> int:
    """Return how many terminal columns `text` takes up.

    A Chinese character takes two columns, and a combining accent takes none.
    """
    if text.isascii():
        return len(text)
    width = 0
    for char in text:
        if unicodedata.category(char) in _ACCENTS_AND_INVISIBLES:
            continue
        width += 2 if unicodedata.east_asian_width(char) in _WIDE else 1
    return width


def wrap(line: str, width: int) -> list[str]:
    """Wrap a line at spaces to fit `width`, keeping its indent. A line that fits is unchanged."""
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
    """Align rows of cells in columns, and return one line of text for each row.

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
    """The characters for a bar's numbers: possible, possible only after a lie, and ruled out."""

    full: str  # The number is still possible.
    half: str  # The number is possible only if the player lied.
    empty: str  # The number is ruled out.


BLOCKS = Shades("█", "▒", "·")
ASCII = Shades("#", "+", ".")


def title(text: str, width: int) -> str:
    """Draw the game's title as a banner in large letters.

    If pyfiglet fails or the banner is too wide, `text` is returned unchanged.
    """
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # A narrow width can hang pyfiglet.
    except Exception:  # pyfiglet is missing or broken, and the game works without it.
        return text
    lines = [line.rstrip() for line in art.rstrip().splitlines()]
    if any(len(line) > width for line in lines):
        return text
    return "\n".join(lines)


def choices(value: Choices) -> str:
    """Format a menu, with a line for each choice: what to type, its label and its description."""
    widest = max(len(offer.label) for offer in value.offers)
    lines = [f"  {offer.typed}. {offer.label:{widest}}  {offer.about}" for offer in value.offers]
    return "\n".join(lines)


def number_line(line: NumberLine, width: int, shades: Shades) -> str:
    """Draw a bar that shows which numbers are still possible, with a caption.

    The best caption that fits goes beside the bar. If none fits, the shortest goes under it.
    """
    picture = f"[{_cells(line, width, shades)}]"
    lines = []
    if line.window != line.numbers:
        lines.append(
            f"I've zoomed in, so the bar below only goes from {commas(span(line.window))}."
        )
    if line.with_key:
        lines.append(
            f"Your number is in the {shades.full} part of this bar, "
            f"or in the {shades.half} part if you lied."
        )
    fitting = [caption for caption in line.captions if len(f"{picture} {caption}") <= width]
    if fitting:
        lines.append(f"{picture} {fitting[0]}")
    else:
        lines += [picture, line.captions[-1]]
    return "\n".join(lines)


def _cells(line: NumberLine, width: int, shades: Shades) -> str:
    """Draw the inside of the bar that shows which numbers are still possible."""
    # Leave room for the round's longest caption, so that the bar keeps the same scale.
    high = f"{line.numbers[-1]:,}"
    room = width - len(f"[] {high} numbers left: {high} to {high}")
    room = max(room, _FEWEST_CELLS)
    room = min(room, _MOST_CELLS, max(1, width - len("[]")))
    window = line.window
    if size(window) < room:
        room -= room % size(window)  # Give every number the same number of cells.

    cells = [shades.empty] * room
    for part in line.candidate_parts:
        first = (part.start - window.start) * room // size(window)
        stop = divide_rounding_up((part.stop - window.start) * room, size(window))
        for cell in range(first, stop):
            cells[cell] = shades.full if line.is_solid(part) else shades.half
    return "".join(cells)


def bar(value: Bar, width: int, shades: Shades) -> str:
    """Draw one row of the bar chart in the statistics: its label, its bar and its count."""
    room = min(_MOST_CELLS, width - len(f"  Found in 100 guesses  {value.most:,} rounds"))
    length = max(1, value.value * room // value.most)
    rounds = commas(counted(value.value, "round"))
    return f"  {value.label:20} {shades.full * length} {rounds}"


def table(value: Table, width: int) -> str:
    """Format a table to fit `width`, leaving out its optional columns if necessary.

    If it still does not fit, each row is written as a list of labelled values instead.
    """
    needed = [column for column in value.columns if not column.optional]
    for columns, gap in ((value.columns, "  "), (needed, "  "), (needed, " ")):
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
