"""Makes the standard streams safe for a run, whatever they are connected to."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, cast

LONGEST_LINE = 65_536


class LineTooLongError(Exception):
    """A piped line is over LONGEST_LINE characters."""


def is_open(stream: TextIO) -> bool:
    """A standard stream that was closed before Python started is None."""
    return stream is not None and not stream.closed


def is_terminal(stream: TextIO) -> bool:
    return is_open(stream) and stream.isatty()


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Inside, input() survives missing streams and bad bytes, and reads no endless line."""
    stdin, stderr = sys.stdin, sys.stderr
    sys.stderr = stderr if is_open(stderr) else io.StringIO()
    if is_terminal(stdin):
        _decode_leniently(stdin)
        if is_terminal(sys.stdout):
            _enable_line_editing()
    else:
        sys.stdin = cast(TextIO, _PipedInput(stdin if is_open(stdin) else io.StringIO()))
    try:
        yield
    finally:
        _drop_unwritable(sys.stdout)
        _drop_unwritable(sys.stderr)
        sys.stdin, sys.stderr = stdin, stderr


class _PipedInput:
    """As much of a stream as input() needs. It reads nothing until asked."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._started = False

    def readline(self) -> str:
        if not self._started:
            self._started = True
            _decode_leniently(self._stream, _marked_encoding(self._stream))
        line = self._stream.readline(LONGEST_LINE + 1)
        if line.endswith("\r"):  # perhaps the longest line allowed, and half of its CRLF
            line += self._stream.readline(1)
        if len(line.removesuffix("\n").removesuffix("\r")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        return line


def _marked_encoding(stream: TextIO) -> str | None:
    """The encoding that a byte-order mark announces, whatever the locale says."""
    buffer = getattr(stream, "buffer", None)
    start = buffer.peek() if isinstance(buffer, io.BufferedReader) else b""
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8"
    for encoding in ("utf-16-le", "utf-16-be"):  # a line end tells these from two stray bytes
        if start.startswith("\ufeff".encode(encoding)) and "\n".encode(encoding) in start:
            return encoding
    return None


def _decode_leniently(stream: TextIO, encoding: str | None = None) -> None:
    if isinstance(stream, io.TextIOWrapper):
        if not encoding and codecs.lookup(stream.encoding).name == "ascii":
            encoding = "utf-8"  # reads ASCII alike, and keeps a name whole
        with suppress(io.UnsupportedOperation):  # too late if the caller has read from it
            stream.reconfigure(encoding=encoding, errors="replace")


def _enable_line_editing() -> None:
    with suppress(ImportError):  # Windows has no readline
        import readline

        readline.set_completer(lambda text, state: None)  # the default completes file names


def _drop_unwritable(stream: TextIO) -> None:
    """Left in the buffer of a closed pipe, text would make Python complain as it exits."""
    try:
        if is_open(stream):
            stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
