"""The conversation's values as text of a given width. It prints nothing."""

import unicodedata
from collections.abc import Sequence
from itertools import product, zip_longest

from guess.rules import size
from guess.talk import Bar, Choices, Column, NumberLine, Table
from guess.words import commas, rough, span

_FEWEST_CELLS, _MOST_CELLS = 18, 40


def title(text: str, width: int) -> str:
    """In large letters, unless those cannot be had or do not fit."""
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # a narrow width can hang it
    except Exception:  # missing or broken: a title is not worth the game
        return text
    lines = [line.rstrip() for line in art.rstrip().splitlines()]
    return "\n".join(lines) if all(len(line) <= width for line in lines) else text


def choices(item: Choices) -> str:
    widest = max(len(offer.label) for offer in item.offers)
    return "\n".join(f"  {typed} {label:{widest}}  {about}" for typed, label, about in item.offers)


def number_line(line: NumberLine, width: int, glyphs: str) -> str:
    """`glyphs` are for what is open, what is open only after a lie, and what is ruled out."""
    numbers = line.window
    # Room for the longest caption of the round, so that the picture keeps its scale.
    longest = len("[] {0:,} to {0:,} ({0:,} left)".format(line.numbers[-1]))
    room = min(_MOST_CELLS, max(_FEWEST_CELLS, width - longest), max(1, width - 2))
    if size(numbers) < room:
        room -= room % size(numbers)  # the same cells for every number
    cells = [glyphs[2]] * room
    for part in line.parts:
        first = (part.start - numbers.start) * room // size(numbers)
        stop = -((numbers.start - part.stop) * room // size(numbers))  # rounded up
        cells[first:stop] = glyphs[part is not line.sure] * (stop - first)
    picture = f"[{''.join(cells)}]"
    captions = (line.caption, commas(span(line.hull)), f"{rough(line.left)} left")
    fitting = [f"{picture} {text}" for text in captions if len(f"{picture} {text}") <= width]
    if not line.zoom:
        return fitting[0] if fitting else f"{picture}\n{captions[-1]}"
    left, note, right = line.zoom
    gap = len(picture) - len(left + right)
    ends = left + note.center(gap) + right if gap > len(note) + 1 else f"{note}: {left} to {right}"
    return f"{fitting[0]}\n{ends}" if fitting else f"{picture}\n{ends}\n{captions[-1]}"


def bar(item: Bar, width: int, glyph: str) -> str:
    room = min(_MOST_CELLS, width - len(f"  1000  {item.most:,}"))
    return f"{item.label:>6} {glyph * max(1, item.value * room // item.most)} {item.value:,}"


def table(item: Table, width: int) -> str:
    """Aligned columns or, where not even the needed ones fit, rows that name their cells."""
    for spare, gap in product((2, 1, 0), ("  ", " ")):
        shown = [column for column in item.columns if column.spare <= spare]
        cells = [_aligned(column, item) for column in shown]
        if columns(gap.join(column[0] for column in cells)) <= width:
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
    names = min(max(columns(row[0]) for row in rows), max(len(rows[0][0]), free * 2 // 3))
    room = min(_MOST_CELLS, free - names)
    drawn = ["", *(glyph * max(1, round(value / max(bars) * room)) for value in bars)]
    lines = []
    for name, cells, picture in zip_longest([row[0] for row in rows], figures, drawn, fillvalue=""):
        padded = name + " " * (names - columns(name))
        start = padded if columns(name) <= names else f"{name}\n{' ' * names}"
        lines.append(f"{start} {cells} {picture}".rstrip())
    return "\n".join(lines)


def _aligned(column: Column, item: Table) -> list[str]:
    cells = [column.name, *(row.get(column.name, "") for row in item.rows)]
    widest = max(map(len, cells))
    return [cell.ljust(widest) if column.words else cell.rjust(widest) for cell in cells]


def _with_key(lines: list[str], shown: Sequence[Column]) -> str:
    return "\n".join([*lines, *(f"{name}: {about}" for name, about, *_ in shown if about)])


def columns(text: str) -> int:
    """Chinese takes two columns a character, and an accent none."""
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def wrap(line: str, width: int) -> list[str]:
    """Break a line at spaces, keeping its indent. A line that fits is left as it is."""
    if columns(line) <= width:
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    lines: list[str] = []
    for word in line.split():
        if lines and columns(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(indent + word if columns(indent + word) <= width else word)
    return lines
