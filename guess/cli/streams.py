"""Makes stdin, stdout and stderr safe to use, whatever they are connected to.

A script may have replaced them with its own objects. As for print() and input(), an output stream
needs only a `write` method, and an input stream only a `readline` that takes no argument.
"""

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
    """Raised when a line of input has more than LONGEST_LINE characters."""


def is_open(stream: TextIO) -> bool:
    """Return whether stdin or stdout can be used, since a program can start with them closed."""
    return stream is not None and getattr(stream, "closed", False) is not True


def is_terminal(stream: TextIO) -> bool:
    """Return whether `stream` claims to be a terminal, in which case its text is wrapped."""
    return is_open(stream) and hasattr(stream, "isatty") and stream.isatty() is True


def flush(stream: TextIO) -> None:
    """Flush `stream`, unless it is a test library's stand-in that has no such method."""
    if hasattr(stream, "flush"):
        stream.flush()


def is_real_terminal(stream: TextIO) -> bool:
    """Return whether `stream` really is a terminal, and so can take colours and line editing.

    This asks the operating system, because IDLE's streams falsely claim to be terminals.
    """
    try:
        return is_terminal(stream) and os.isatty(stream.fileno())
    except (AttributeError, OSError):
        return False


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Keep the game from crashing on a closed stdin or bad input, as a context manager."""
    with ExitStack() as afterwards:  # This undoes the changes when the block ends.
        if not is_open(sys.stderr):
            afterwards.enter_context(redirect_stderr(io.StringIO()))
        afterwards.callback(_flush_or_discard, sys.stdout)
        afterwards.callback(_flush_or_discard, sys.stderr)
        afterwards.callback(setattr, sys, "stdin", sys.stdin)
        if not is_open(sys.stdin):
            sys.stdin = io.StringIO()
        is_all_terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout)
        if not (is_all_terminal and set_up_line_editing(afterwards)):
            sys.stdin = cast(TextIO, _LineReader(sys.stdin))
        yield


class _LineReader:
    """Reads piped answers safely, by limiting the length of a line and detecting the encoding.

    When sys.stdin is one of these, input() calls its `readline` and uses no line editor.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._has_read = False

    def readline(self) -> str:
        """Read the player's next line of input, refusing one that is absurdly long.

        Raises LineTooLongError if the line is over the limit.
        """
        if isinstance(self._stream, io.TextIOWrapper):
            line = self._read_from_file(self._stream)
        else:
            line = self._stream.readline()
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        return line

    def _read_from_file(self, stream: io.TextIOWrapper) -> str:
        if not self._has_read and not stream.isatty():
            with suppress(io.UnsupportedOperation):  # A script may have read from it already.
                stream.reconfigure(newline=None)
                start = stream.buffer.peek() if hasattr(stream.buffer, "peek") else b""
                is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                stream.reconfigure(encoding="utf-16" if is_utf16 else "utf-8", errors="replace")
        self._has_read = True
        return stream.readline(LONGEST_LINE + 1)


def _flush_or_discard(stream: TextIO) -> None:
    """Flush a stream, or discard its text so that a broken pipe causes no error on exit."""
    try:
        if is_open(stream):
            flush(stream)
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
