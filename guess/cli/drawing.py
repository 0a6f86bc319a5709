"""Turns the conversation's values into text of a given width. It prints nothing."""

from collections.abc import Sequence
from itertools import product, zip_longest
from typing import NamedTuple

from guess.cli.wrapping import text_width
from guess.formatting import commas, rough, span
from guess.ranges import divide_rounding_up, size
from guess.talk.number_line import NumberLine
from guess.talk.values import Bar, Choices, Column, Table

_FEWEST_CELLS = 18
_MOST_CELLS = 40


class Shades(NamedTuple):
    """The characters that pictures are made of."""

    full: str  # open
    half: str  # open only if a lie was told
    empty: str  # ruled out


BLOCKS = Shades("█", "▒", "·")
ASCII = Shades("#", "+", ".")


def title(text: str, width: int) -> str:
    """In large letters, unless those cannot be had or do not fit."""
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # a narrow width can hang it
    except Exception:  # it is missing or broken, and the game can do without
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
    """The picture, with the longest caption that fits beside it, or else a short one under it."""
    picture = f"[{_cells(line, width, shades)}]"
    lines = [picture]
    if line.zoom_labels is not None:
        lines.append(_under_a_zoom(line.zoom_labels, len(picture)))
    short_caption = f"{rough(line.open_count)} left"
    for caption in (line.caption, commas(span(line.open_span)), short_caption):
        if len(f"{picture} {caption}") <= width:
            lines[0] = f"{picture} {caption}"
            return "\n".join(lines)
    lines.append(short_caption)
    return "\n".join(lines)


def _cells(line: NumberLine, width: int, shades: Shades) -> str:
    # Leave room for the longest caption of the round, so that the picture keeps its scale.
    high = f"{line.numbers[-1]:,}"
    room = width - len(f"[] {high} to {high} ({high} left)")
    room = max(room, _FEWEST_CELLS)
    room = min(room, _MOST_CELLS, max(1, width - len("[]")))
    window = line.window
    if size(window) < room:
        room -= room % size(window)  # so that every number gets as many cells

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


def table(item: Table, width: int) -> str:
    """Aligned columns or, where not even the needed ones fit, rows that name their cells."""
    for spare, gap in product((2, 1, 0), ("  ", " ")):
        shown = [column for column in item.columns if column.spare <= spare]
        cells = [_aligned(column, item) for column in shown]
        if text_width(gap.join(column[0] for column in cells)) <= width:
            return _with_key([gap.join(row).rstrip() for row in zip(*cells, strict=True)], shown)
    needed = [column for column in item.columns if column.spare < 2]
    named = [
        ", ".join(f"{column.name}: {row[column.name]}" for column in needed if row.get(column.name))
        for row in item.rows
    ]
    return _with_key(named, needed)


def ranking(rows: Sequence[Sequence[str]], bars: Sequence[float], width: int, glyph: str) -> str:
    """A header and named rows of figures, each row with its bar. A long name gets its own line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][1:]
    figures = [" ".join(map(str.rjust, row[1:], widths)) for row in rows]
    free = width - len(figures[0]) - 2
    names = min(max(text_width(row[0]) for row in rows), max(len(rows[0][0]), free * 2 // 3))
    room = min(_MOST_CELLS, free - names)
    drawn = ["", *(glyph * max(1, round(value / max(bars) * room)) for value in bars)]
    lines = []
    for name, cells, picture in zip_longest([row[0] for row in rows], figures, drawn, fillvalue=""):
        padded = name + " " * (names - text_width(name))
        start = padded if text_width(name) <= names else f"{name}\n{' ' * names}"
        lines.append(f"{start} {cells} {picture}".rstrip())
    return "\n".join(lines)


def _aligned(column: Column, item: Table) -> list[str]:
    cells = [column.name, *(row.get(column.name, "") for row in item.rows)]
    widest = max(map(len, cells))
    return [cell.ljust(widest) if column.words else cell.rjust(widest) for cell in cells]


def _with_key(lines: list[str], shown: Sequence[Column]) -> str:
    return "\n".join([*lines, *(f"{name}: {about}" for name, about, *_ in shown if about)])
