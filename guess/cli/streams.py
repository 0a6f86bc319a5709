"""Makes the standard streams safe for a run, whatever they are connected to."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from typing import TextIO, cast

from guess.cli.keyboard import set_up_line_editing

LONGEST_LINE = 65_536


class LineTooLongError(Exception):
    """A piped line has more than LONGEST_LINE characters."""


def is_open(stream: TextIO) -> bool:
    """A standard stream that was closed before Python started is None."""
    return stream is not None and not stream.closed


def is_terminal(stream: TextIO) -> bool:
    return is_open(stream) and stream.isatty()


def is_real_terminal(stream: TextIO) -> bool:
    """IDLE's streams say that they are terminals, but have none behind them."""
    try:
        return is_terminal(stream) and os.isatty(stream.fileno())
    except (AttributeError, OSError):
        return False


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Inside this `with`, input() survives missing streams, bad bytes and endless lines."""
    with ExitStack() as afterwards:  # It undoes each change that is registered with it.
        if not is_open(sys.stderr):
            afterwards.enter_context(redirect_stderr(io.StringIO()))
        afterwards.callback(_drop_unwritable, sys.stdout)
        afterwards.callback(_drop_unwritable, sys.stderr)
        afterwards.callback(setattr, sys, "stdin", sys.stdin)
        if not is_open(sys.stdin):
            sys.stdin = io.StringIO()
        is_all_terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout)
        if not (is_all_terminal and set_up_line_editing(afterwards)):
            sys.stdin = cast(TextIO, _LineReader(sys.stdin))
        yield


class _LineReader:
    """Stands in for sys.stdin. input() then calls its `readline`, and uses no line editor."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._has_read = False
        self.isatty = stream.isatty

    def readline(self) -> str:
        stream = self._stream
        if not self._has_read and not stream.isatty() and isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # A script may have read from it already.
                stream.reconfigure(newline=None)
                start = stream.buffer.peek() if hasattr(stream.buffer, "peek") else b""
                is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                stream.reconfigure(encoding="utf-16" if is_utf16 else "utf-8", errors="replace")
        self._has_read = True
        line = stream.readline(LONGEST_LINE + 1)
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        return line


def _drop_unwritable(stream: TextIO) -> None:
    """Left in the buffer of a closed pipe, text would make Python complain as it exits."""
    try:
        if is_open(stream):
            stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
