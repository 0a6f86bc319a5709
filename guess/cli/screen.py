"""Prints the terminal's output: it wraps lines, adds colour and handles write errors."""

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
from guess.cli.streams import flush, is_open, is_real_terminal, is_terminal
from guess.formatting import sanitize
from guess.talk.pictures import NumberLine, ReviewChart
from guess.talk.values import Banner, Choices, ErrorMessage, Line, Shown, Table

# These mid-tones from the 256-colour palette are readable on both white and black. The eight basic
# colours are not.
_COLOURS = {Verdict.TOO_LOW: 63, Verdict.TOO_HIGH: 130, Verdict.CORRECT: 28}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as EINVAL.
_TYPING_ROOM = 6  # The number of columns that are kept free after a prompt.

_STD_OUTPUT_HANDLE = -11  # This constant and the next are from the Windows API.
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


class Screen:
    """Prints the game's text, charts and warnings at the terminal.

    With `plain`, there are no colours, banners or charts. If stdout cannot be written to, the
    methods that print there raise SystemExit with the exit status.
    """

    def __init__(self, plain: bool = False) -> None:
        self.plain = plain
        self._has_failed = False
        self._progress_width = 0

    @property
    def width(self) -> int:
        """The width of the terminal, in columns."""
        return shutil.get_terminal_size().columns or 80

    @property
    def shades(self) -> drawing.Shades:
        """The characters to draw charts with: blocks if stdout can encode them, or else ASCII."""
        blocks = "".join(drawing.BLOCKS)
        if _encodable(blocks, sys.stdout) == blocks:
            return drawing.BLOCKS
        return drawing.ASCII

    def show(self, value: Shown) -> None:
        """Print a value that the conversation has yielded, such as a line, a table or a chart."""
        if isinstance(value, Line):
            self.say(value.text, value.tone)
        elif isinstance(value, ErrorMessage):
            self.warn(value.text)
        elif isinstance(value, Choices):
            self.say(drawing.choices(value))
        elif isinstance(value, Table):
            self.say(drawing.table(value, self.width))
        elif self.plain:  # The remaining values are banners and charts.
            self.say(value.text)
        elif isinstance(value, Banner):
            self.say(drawing.title(value.text, self.width))
        elif isinstance(value, NumberLine):
            self.say(drawing.number_line(value, self.width, self.shades))
        elif isinstance(value, ReviewChart):
            self.say(review_drawing.review(value, self.width))
        else:
            self.say(drawing.bar(value, self.width, self.shades))

    def say(self, text: str = "", tone: Verdict | None = None) -> None:
        """Print `text`, wrapped to fit the terminal. `tone` sets its colour, if colour is on."""
        lines = _lines_for_stream(text, sys.stdout, self.width)
        if tone is not None and self._should_use_colour():
            lines = [f"\x1b[38;5;{_COLOURS[tone]}m{line}\x1b[0m" for line in lines]
        self._print_lines(lines)

    def say_labelled(self, label: str, text: str) -> None:
        """Print a label and its text on one line, or on separate lines if they do not fit."""
        line = f"{label}  {text}"
        if len(_lines_for_stream(line, sys.stdout, self.width)) == 1:
            self.say(line)
        else:
            self.say(f"{label}\n  {text}")

    def write(self, text: str) -> None:
        """Print `text` exactly as it is, without wrapping it or adding a newline."""
        with self._exit_on_failure():
            sys.stdout.write(_encodable(text, sys.stdout))
            flush(sys.stdout)

    def write_utf8(self, text: str) -> None:
        """Write `text` to stdout as UTF-8, leaving its line endings unchanged.

        A terminal, or a stream that takes no bytes, gets ordinary text without a byte-order mark.
        """
        if is_terminal(sys.stdout) or not hasattr(sys.stdout, "buffer"):
            self.write(text.removeprefix("\N{BYTE ORDER MARK}"))
            return
        with self._exit_on_failure():
            flush(sys.stdout)
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    def warn(self, text: str) -> None:
        """Print a warning or an error on stderr.

        Control characters are escaped, so it is safe to quote a path or an argument.
        """
        escaped = ""
        for char in text:
            if sanitize(char) == char:
                escaped += char
            else:
                escaped += char.encode("unicode_escape").decode()
        lines = _lines_for_stream(f"guess: {escaped}", sys.stderr, self.width)
        with suppress(OSError):
            sys.stderr.write("\n".join(lines) + "\n")
            flush(sys.stderr)

    def progress(self, text: str) -> None:
        """Show a progress message that overwrites the previous one. Pass "" to erase it.

        Nothing is shown unless stdout or stderr is a terminal.
        """
        stream = sys.stdout if is_real_terminal(sys.stdout) else sys.stderr
        if is_real_terminal(stream):
            with suppress(OSError):
                print(f"\r{text.ljust(self._progress_width)}\r", end="", file=stream, flush=True)
            self._progress_width = len(text)

    def prompt(self, text: str) -> str:
        """Print a question up to its last line, and return that line for input() to show."""
        lines = _lines_for_stream(text, sys.stdout, self.width)
        last_line = lines.pop()
        lines += _lines_for_stream(last_line, sys.stdout, self.width - _TYPING_ROOM)
        self._print_lines(lines[:-1])
        return f"{lines[-1]} "

    def _print_lines(self, lines: list[str]) -> None:
        """Print the lines on stdout, and flush it."""
        with self._exit_on_failure():
            # Call print(line) once for each line, as a test that mocks print expects.
            for line in lines:
                print(line)
            flush(sys.stdout)

    @contextmanager
    def _exit_on_failure(self) -> Iterator[None]:
        """Turn a failure to write to stdout into SystemExit, and report it once.

        A closed pipe is not reported.
        """
        try:
            if not is_open(sys.stdout):
                raise OSError(errno.EBADF, "it is closed")
            yield
        except OSError as error:
            if not self._has_failed and error.errno not in _CLOSED_PIPE:
                self.warn(f"cannot write the output: {error.strerror or error}")
            self._has_failed = True
            raise SystemExit(exit_status.NO_OUTPUT) from None

    def _should_use_colour(self) -> bool:
        if self.plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return False
        return is_real_terminal(sys.stdout) and enable_escape_codes()


def _lines_for_stream(text: str, stream: TextIO, width: int) -> list[str]:
    """Split `text` into lines that `stream` can print, wrapping them if it is a terminal."""
    lines = _encodable(text, stream).split("\n")
    if not is_terminal(stream):
        return lines
    wrapped = []
    for line in lines:
        wrapped += wrap(line, width)
    return wrapped


def _encodable(text: str, stream: TextIO) -> str:
    """Make `text` printable on `stream`, by replacing unsupported characters with "?"."""
    encoding = getattr(stream, "encoding", None)
    if not isinstance(encoding, str):
        encoding = "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def enable_escape_codes() -> bool:
    """Turn on the console's colour codes if necessary, and return whether they work.

    An old Windows console refuses, and would print the codes as text.
    """
    if sys.platform != "win32":
        return True
    import ctypes

    windows = ctypes.windll.kernel32
    console = windows.GetStdHandle(_STD_OUTPUT_HANDLE)
    mode = ctypes.c_ulong()
    if not windows.GetConsoleMode(console, ctypes.byref(mode)):
        return False
    return bool(windows.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING))
