"""The one owner of print(). It knows the screen, and nothing of the games."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from guess.cli import drawing
from guess.cli.streams import is_open, is_real_terminal, is_terminal
from guess.rules import Verdict
from guess.talk import Choices, Fault, Line, NumberLine, Shown, Table, Title
from guess.words import harmless

LEFT, FAILED, BAD_USAGE, INTERRUPTED, NO_OUTPUT = 0, 1, 2, 130, 141

# Middle tones of the 256 colours, which read on white as on black. The basic eight do not.
_COLOURS = {Verdict.TOO_LOW: 63, Verdict.TOO_HIGH: 130, Verdict.CORRECT: 28}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows says the second
_TYPING_ROOM = 6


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

    @property
    def glyphs(self) -> str:
        return "█▒·" if _encodable("█▒·", sys.stdout) == "█▒·" else "#+."

    def show(self, item: Shown) -> None:
        match item:
            case Line():
                self.say(item.text, item.tone)
            case Fault():
                self.warn(item.text)
            case Choices():
                self.say(drawing.choices(item))
            case Table():
                self.say(drawing.table(item, self.width))
            case _ if self.plain:
                self.say(item.text)
            case Title():
                self.say(drawing.title(item.text, self.width))
            case NumberLine():
                self.say(drawing.number_line(item, self.width, self.glyphs))
            case _:
                self.say(drawing.bar(item, self.width, self.glyphs[0]))

    def say(self, text: str = "", tone: Verdict | None = None, wrap: bool = True) -> None:
        """Print `text`, in the colour of `tone` where colour is welcome."""
        lines = _fit(text, sys.stdout, self.width if wrap else sys.maxsize)
        if tone and self._colourful():
            lines = [f"\x1b[38;5;{_COLOURS[tone]}m{line}\x1b[0m" for line in lines]
        self.write("\n".join(lines) + "\n")

    def write(self, text: str) -> None:
        """Print `text` exactly."""
        with self._writing():
            print(text, end="", flush=True)

    def write_utf8(self, text: str) -> None:
        """Give a file or a pipe exactly these bytes, whatever its encoding and its line ends."""
        if is_terminal(sys.stdout) or not hasattr(sys.stdout, "buffer"):
            self.write(_encodable(text.removeprefix("\N{BYTE ORDER MARK}"), sys.stdout))
            return
        with self._writing():
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            if not is_open(sys.stdout):
                raise OSError(errno.EBADF, "it is closed")
            yield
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


def _fit(text: str, stream: TextIO, width: int) -> list[str]:
    lines = _encodable(text, stream).split("\n")
    if not is_terminal(stream):
        return lines
    return [part for line in lines for part in drawing.wrap(line, width)]


def _encodable(text: str, stream: TextIO) -> str:
    """`text` with '?' for each character that the stream cannot carry."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
