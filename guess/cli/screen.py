"""Draws the conversation's values as text. It knows the screen, and nothing of the games."""

import errno
import os
import sys
import unicodedata
from contextlib import suppress
from typing import TextIO

from guess.cli.streams import is_open, is_real_terminal, is_terminal
from guess.rules import Verdict, size
from guess.talk import Bar, Fault, Line, NumberLine, Shown, Table, Title
from guess.words import harmless, rough

LEFT, NO_HISTORY, BAD_USAGE, INTERRUPTED, NO_OUTPUT = 0, 1, 2, 130, 141

_COLOURS = {Verdict.TOO_LOW: 36, Verdict.TOO_HIGH: 35, Verdict.CORRECT: 32}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows says the second
_TYPING_ROOM = 6
_FEWEST_CELLS, _MOST_CELLS = 10, 40


class Screen:
    """Where output cannot be written, it raises SystemExit with the exit status."""

    def __init__(self, plain: bool = False) -> None:
        self.plain = plain
        self._broken = False

    @property
    def width(self) -> int:
        """As shutil.get_terminal_size finds it, which is slow to import."""
        with suppress(KeyError, ValueError):
            if (width := int(os.environ["COLUMNS"])) > 0:
                return width
        with suppress(OSError):
            return os.get_terminal_size().columns or 80
        return 80

    def show(self, item: Shown) -> None:
        match item:
            case Line():
                self.say(item.text, item.tone)
            case Fault():
                self.warn(item.text)
            case Title():
                self.say(item.text if self.plain else title(item.text, self.width))
            case NumberLine() if not self.plain:
                self.say(number_line(item, self.width))
            case Bar() if not self.plain:
                self.say(bar(item, self.width))
            case Table():
                self.say(table(item, self.width))
            case _:
                self.say(item.text)

    def say(self, text: str = "", tone: Verdict | None = None) -> None:
        """Print `text`, in the colour of `tone` where colour is welcome."""
        lines = _fit(text, sys.stdout, self.width)
        if tone and self._colourful():
            lines = [f"\x1b[{_COLOURS[tone]}m{line}\x1b[0m" for line in lines]
        self.write("\n".join(lines) + "\n")

    def write(self, text: str) -> None:
        """Print `text` exactly."""
        try:
            if not is_open(sys.stdout):
                raise OSError(errno.EBADF, "it is closed")
            print(text, end="", flush=True)
        except OSError as error:
            if not self._broken and error.errno not in _CLOSED_PIPE:
                self.warn(f"cannot write the output: {error.strerror or error}")
            self._broken = True
            raise SystemExit(NO_OUTPUT) from None

    def warn(self, text: str) -> None:
        """Print one message on stderr. It may quote anything: a path, or an argument."""
        escaped = "".join(harmless(char) or ascii(char)[1:-1] for char in text)
        lines = _fit(f"guess: {escaped}", sys.stderr, self.width)
        with suppress(OSError):
            print(*lines, sep="\n", file=sys.stderr, flush=True)

    def prompt(self, text: str) -> str:
        """Print all but the last line, and return that: line editing goes astray with several."""
        *lines, last = _fit(text.rstrip(), sys.stdout, self.width - _TYPING_ROOM)
        self.write("".join(f"{line}\n" for line in lines))
        return f"{last} "

    def _colourful(self) -> bool:
        if self.plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return False
        # The old Windows console prints the codes; Windows Terminal sets WT_SESSION.
        modern = sys.platform != "win32" or "WT_SESSION" in os.environ
        return modern and is_real_terminal(sys.stdout)


def _glyphs() -> str:
    """For what is open, what is open only after a lie, and what is ruled out."""
    return "█▒·" if _encodable("█▒·", sys.stdout) == "█▒·" else "#+."


def _fit(text: str, stream: TextIO, width: int) -> list[str]:
    lines = _encodable(text, stream).split("\n")
    if not is_terminal(stream):
        return lines
    return [part for line in lines for part in wrap(line, width)]


def _encodable(text: str, stream: TextIO) -> str:
    """`text` with '?' for each character that the stream cannot carry."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def title(text: str, width: int) -> str:
    """In large letters, unless those cannot be had or do not fit."""
    try:
        import pyfiglet

        art = pyfiglet.figlet_format(text, width=1000)  # a narrow width can hang it
    except Exception:  # missing or broken: a title is not worth the game
        return text
    lines = [line.rstrip() for line in art.rstrip().splitlines()]
    return "\n".join(lines) if all(len(line) <= width for line in lines) else text


def number_line(line: NumberLine, width: int) -> str:
    numbers, glyphs = line.numbers, _glyphs()
    # Room for the longest caption of the round, so that the picture keeps its scale.
    longest = len(f"[] {numbers[-1]} to {numbers[-1]}, {size(numbers)} left")
    room = max(_FEWEST_CELLS, min(_MOST_CELLS, width - longest))
    if size(numbers) < room:
        room -= room % size(numbers)  # the same cells for every number
    cells = [glyphs[2]] * room
    for part in line.parts:
        first = (part.start - numbers.start) * room // size(numbers)
        stop = -((numbers.start - part.stop) * room // size(numbers))  # rounded up
        cells[first:stop] = glyphs[part is not line.sure] * (stop - first)
    picture = f"[{''.join(cells)}] "
    full = f"{picture}{line.ends}, {line.left} left"
    return full if len(full) <= width else f"{picture}{rough(line.left)} left"


def bar(bar: Bar, width: int) -> str:
    room = min(_MOST_CELLS, width - len(f"  1000  {bar.most}"))
    return f"{bar.label:>6} {_glyphs()[0] * max(1, bar.value * room // bar.most)} {bar.value}"


def table(table: Table, width: int) -> str:
    """Aligned columns or, where those do not fit, each row as a line that names its cells."""
    header, rows = table
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for gap in ("  ", " "):
        if sum(widths) + len(gap) * (len(widths) - 1) <= width:
            lines = (gap.join(map(str.rjust, row, widths)) for row in (header, *rows))
            return "\n".join(map(str.rstrip, lines))
    return "\n".join(
        ", ".join(f"{name}: {cell}" for name, cell in zip(header, row, strict=True) if cell)
        for row in rows
    )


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
