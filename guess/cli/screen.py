"""Prints for the terminal program: it wraps, colours, and copes with output that fails."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from guess.answers import Verdict
from guess.cli import drawing, exit_status, review_drawing
from guess.cli.drawing import wrap
from guess.cli.streams import is_open, is_real_terminal, is_terminal
from guess.formatting import harmless
from guess.talk.pictures import NumberLine, ReviewPicture
from guess.talk.values import Choices, ErrorMessage, Line, Shown, Table, Title

# The middle tones of the 256 colours can be read on white as on black. The basic eight cannot.
_COLOURS = {Verdict.TOO_LOW: 63, Verdict.TOO_HIGH: 130, Verdict.CORRECT: 28}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows says the second.
_TYPING_ROOM = 6  # So many columns are kept free after a prompt.

_STANDARD_OUTPUT = -11  # Windows' own numbers.
_UNDERSTAND_ESCAPE_CODES = 4


class Screen:
    """Where the output cannot be written, any method raises SystemExit with the exit status."""

    def __init__(self, plain: bool = False) -> None:
        self.plain = plain
        self._has_failed = False
        self._progress_width = 0

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns or 80

    @property
    def shades(self) -> drawing.Shades:
        blocks = "".join(drawing.BLOCKS)
        if _encodable(blocks, sys.stdout) == blocks:
            return drawing.BLOCKS
        return drawing.ASCII

    def show(self, value: Shown) -> None:
        """Print one of the conversation's values."""
        if isinstance(value, Line):
            self.say(value.text, value.tone)
        elif isinstance(value, ErrorMessage):
            self.warn(value.text)
        elif isinstance(value, Choices):
            self.say(drawing.choices(value))
        elif isinstance(value, Table):
            self.say(drawing.table(value, self.width))
        elif self.plain:  # The rest are pictures.
            self.say(value.text)
        elif isinstance(value, Title):
            self.say(drawing.title(value.text, self.width))
        elif isinstance(value, NumberLine):
            self.say(drawing.number_line(value, self.width, self.shades))
        elif isinstance(value, ReviewPicture):
            self.say(review_drawing.review(value, self.width))
        else:
            self.say(drawing.bar(value, self.width, self.shades))

    def say(self, text: str = "", tone: Verdict | None = None) -> None:
        """Print `text` as lines that fit, in the colour of `tone` where colour is welcome."""
        lines = _fitted(text, sys.stdout, self.width)
        if tone is not None and self._colour_is_welcome():
            lines = [f"\x1b[38;5;{_COLOURS[tone]}m{line}\x1b[0m" for line in lines]
        self._print_lines(lines)

    def say_labelled(self, label: str, text: str) -> None:
        """Print both on one line. If that would be wrapped, indent `text` under `label`."""
        line = f"{label}  {text}"
        if len(_fitted(line, sys.stdout, self.width)) == 1:
            self.say(line)
        else:
            self.say(f"{label}\n  {text}")

    def write(self, text: str) -> None:
        """Print `text` as it is, with no wrapping and no line end added."""
        with self._exit_on_failure():
            sys.stdout.write(_encodable(text, sys.stdout))
            sys.stdout.flush()

    def write_utf8(self, text: str) -> None:
        """Give a file or a pipe exactly these bytes, whatever its encoding and its line ends."""
        if is_terminal(sys.stdout) or not hasattr(sys.stdout, "buffer"):
            self.write(text.removeprefix("\N{BYTE ORDER MARK}"))
            return
        with self._exit_on_failure():
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def warn(self, text: str) -> None:
        """Print one message on stderr. It may quote anything, such as a path or an argument."""
        escaped = ""
        for char in text:
            if harmless(char) == char:
                escaped += char
            else:
                escaped += char.encode("unicode_escape").decode()
        lines = _fitted(f"guess: {escaped}", sys.stderr, self.width)
        with suppress(OSError):
            sys.stderr.write("\n".join(lines) + "\n")
            sys.stderr.flush()

    def progress(self, text: str) -> None:
        """On a terminal, put `text` in place of the last such text. "" wipes it away."""
        stream = sys.stdout if is_real_terminal(sys.stdout) else sys.stderr
        if is_real_terminal(stream):
            with suppress(OSError):
                print(f"\r{text.ljust(self._progress_width)}\r", end="", file=stream, flush=True)
            self._progress_width = len(text)

    def prompt(self, text: str) -> str:
        """Print all but the last line, and return that. Line editing goes astray with several."""
        lines = _fitted(text, sys.stdout, self.width)
        last_line = lines.pop()
        lines += _fitted(last_line, sys.stdout, self.width - _TYPING_ROOM)
        self._print_lines(lines[:-1])
        return f"{lines[-1]} "

    def _print_lines(self, lines: list[str]) -> None:
        """Each line is one plain print(line), which is what a test with a mocked print expects."""
        with self._exit_on_failure():
            for line in lines:
                print(line)
            sys.stdout.flush()

    @contextmanager
    def _exit_on_failure(self) -> Iterator[None]:
        try:
            if not is_open(sys.stdout):
                raise OSError(errno.EBADF, "it is closed")
            yield
        except OSError as error:
            if not self._has_failed and error.errno not in _CLOSED_PIPE:
                self.warn(f"cannot write the output: {error.strerror or error}")
            self._has_failed = True
            raise SystemExit(exit_status.NO_OUTPUT) from None

    def _colour_is_welcome(self) -> bool:
        if self.plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return False
        return is_real_terminal(sys.stdout) and console_takes_escape_codes()


def _fitted(text: str, stream: TextIO, width: int) -> list[str]:
    """The lines of `text`. Only on a terminal are they wrapped."""
    lines = _encodable(text, stream).split("\n")
    if not is_terminal(stream):
        return lines
    wrapped = []
    for line in lines:
        wrapped += wrap(line, width)
    return wrapped


def _encodable(text: str, stream: TextIO) -> str:
    """`text` with '?' for each character that the stream cannot carry."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def console_takes_escape_codes() -> bool:
    """Ask for them to be turned on. An old console refuses, and would print them as text."""
    if sys.platform != "win32":
        return True
    import ctypes

    windows = ctypes.windll.kernel32
    console = windows.GetStdHandle(_STANDARD_OUTPUT)
    mode = ctypes.c_ulong()
    if not windows.GetConsoleMode(console, ctypes.byref(mode)):
        return False
    return bool(windows.SetConsoleMode(console, mode.value | _UNDERSTAND_ESCAPE_CODES))
