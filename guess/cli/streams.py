"""Makes the standard streams safe for a run, whatever they are connected to."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO, cast

from guess.cli.keyboard import edit_lines

LONGEST_LINE = 65_536
_BAD_BYTES = "surrogateescape"  # kept as they are, so that a line can be decoded again


class LineTooLongError(Exception):
    """A piped line is over LONGEST_LINE characters."""


def is_open(stream: TextIO) -> bool:
    """A standard stream that was closed before Python started is None."""
    return stream is not None and not stream.closed


def is_terminal(stream: TextIO) -> bool:
    return is_open(stream) and stream.isatty()


def is_real_terminal(stream: TextIO) -> bool:
    """IDLE's streams say that they are terminals, but have none behind them."""
    with suppress(AttributeError, OSError):
        return is_terminal(stream) and os.isatty(stream.fileno())
    return False


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Inside, input() survives missing streams and bad bytes, and reads no endless line."""
    stdin, stderr = sys.stdin, sys.stderr
    sys.stderr = stderr if is_open(stderr) else io.StringIO()
    try:
        with ExitStack() as afterwards:
            if is_terminal(stdin):
                _reconfigure(stdin)
            if not is_terminal(stdin) or (is_terminal(sys.stdout) and not edit_lines(afterwards)):
                sys.stdin = cast(TextIO, _Lines(stdin if is_open(stdin) else io.StringIO()))
            _widen_output(afterwards)
            yield
    finally:
        _drop_unwritable(sys.stdout)
        _drop_unwritable(sys.stderr)
        sys.stdin, sys.stderr = stdin, stderr


class _Lines:
    """As much of a stream as input() needs, which then uses no line editor. It reads when asked."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._started = False

    def isatty(self) -> bool:
        return self._stream.isatty()

    def readline(self) -> str:
        if not self._started and not self.isatty() and _reconfigure(self._stream):
            _reconfigure(self._stream, _marked_encoding(self._stream))
        self._started = True
        line = self._stream.readline(LONGEST_LINE + 1)
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        with suppress(UnicodeError):
            # Bytes that are valid UTF-8 are hardly ever meant as a one-byte encoding.
            data = line.encode(getattr(self._stream, "encoding", None) or "utf-8", _BAD_BYTES)
            return data.decode() if len(data) == len(line) else line
        return line


def _marked_encoding(stream: TextIO) -> str | None:
    """The encoding that a byte-order mark announces, whatever the locale says."""
    start = stream.buffer.peek() if isinstance(stream.buffer, io.BufferedReader) else b""
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if b"\n" in start and b"\0" not in start:  # one-byte line ends: what follows is no UTF-16
        return None
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(start[:2])


def _reconfigure(stream: TextIO, encoding: str | None = None) -> bool:
    """Take any byte and any line end. It is too late for that once the stream has been read."""
    if not isinstance(stream, io.TextIOWrapper):
        return False
    if stream.isatty() and _is_ascii(stream):
        encoding = "utf-8"  # reads ASCII alike, and keeps a name whole
    errors = "replace" if encoding else _BAD_BYTES
    with suppress(io.UnsupportedOperation):
        stream.reconfigure(encoding=encoding, errors=errors, newline=None)
        return True
    return False


def _widen_output(afterwards: ExitStack) -> None:
    """A locale of bare ASCII has merely not been set up: a file or a pipe gets UTF-8."""
    stream = sys.stdout
    chosen = os.environ.get("PYTHONIOENCODING") or is_terminal(stream) or not is_open(stream)
    if not chosen and isinstance(stream, io.TextIOWrapper) and _is_ascii(stream):
        afterwards.callback(stream.reconfigure, encoding=stream.encoding, errors=stream.errors)
        afterwards.callback(_drop_unwritable, stream)
        stream.reconfigure(encoding="utf-8")


def _is_ascii(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding).name == "ascii"


def _drop_unwritable(stream: TextIO) -> None:
    """Left in the buffer of a closed pipe, text would make Python complain as it exits."""
    try:
        if is_open(stream):
            stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
