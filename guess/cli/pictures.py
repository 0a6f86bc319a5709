"""Titles, number lines, tables and bars, as text that fits the console. It prints nothing."""

from collections.abc import Sequence

from guess.cli.console import Console
from guess.rules import size
from guess.words import counted, rough

_FEWEST_CELLS, _MOST_CELLS = 10, 40


def title(console: Console, text: str) -> str:
    """`text` in large letters, or as it is where those cannot be had or do not fit."""
    if console.plain:
        return text
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # a narrow width can hang it
    except Exception:  # missing or broken: a title is not worth the game
        return text
    lines = [line.rstrip() for line in art.rstrip().splitlines()]
    return "\n".join(lines) if all(len(line) <= console.width for line in lines) else text


def number_line(console: Console, numbers: range, sure: range, maybe: Sequence[range] = ()) -> str:
    """The range with its open part, `sure`. The `maybe` parts are open only if a lie was told."""
    parts = [part for part in (*maybe, sure) if part]
    count = sum(map(size, parts))
    ends = f"{min(part[0] for part in parts)} to {max(part[-1] for part in parts)}"
    if console.plain:
        return f"Still open: {ends}, {counted(count, 'number')} left."

    # Room for the longest label of the round, so that the picture keeps its scale.
    longest = len(f"[] {numbers[-1]} to {numbers[-1]}, {size(numbers)} left")
    width = max(_FEWEST_CELLS, min(_MOST_CELLS, console.width - longest))
    if size(numbers) < width:
        width -= width % size(numbers)  # the same cells for every number
    full, half, empty = _glyphs(console)
    cells = [empty] * width
    for part in parts:
        first = (part.start - numbers.start) * width // size(numbers)
        stop = -((numbers.start - part.stop) * width // size(numbers))  # rounded up
        cells[first:stop] = (full if part is sure else half) * (stop - first)
    picture = f"[{''.join(cells)}]"
    line = f"{picture} {ends}, {count} left"
    return line if len(line) <= console.width else f"{picture} {rough(count)} left"


def bar(console: Console, value: int, most: int, room: int) -> str:
    """A bar of at least one cell, as long as `room` allows where `value` is the `most`."""
    full, _, _ = _glyphs(console)
    return full * max(1, value * min(room, _MOST_CELLS) // most)


def table(console: Console, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns or, where those do not fit, each row as a line that names its cells."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for gap in ("  ", " "):
        if sum(widths) + len(gap) * (len(widths) - 1) <= console.width:
            return "\n".join(
                gap.join(map(str.rjust, row, widths)).rstrip() for row in (header, *rows)
            )
    return "\n".join(
        ", ".join(f"{name}: {cell}" for name, cell in zip(header, row, strict=True) if cell)
        for row in rows
    )


def _glyphs(console: Console) -> tuple[str, str, str]:
    return ("█", "▒", "·") if console.can_show("█▒·") else ("#", "+", ".")
