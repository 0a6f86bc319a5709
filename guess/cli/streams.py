"""Makes the standard streams safe for a run, whatever they are connected to."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO, cast

from guess.cli.keyboard import set_up_line_editing
from guess.decoding import as_text, marked_encoding

LONGEST_LINE = 65_536
_KEEP_BAD_BYTES = "surrogateescape"  # With this, a line can be decoded again in another encoding.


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
    original_stdin = sys.stdin
    original_stderr = sys.stderr
    if not is_open(sys.stderr):
        sys.stderr = io.StringIO()
    try:
        with ExitStack() as afterwards:  # It undoes each change that is registered with it.
            _guard_input(afterwards)
            yield
    finally:
        _drop_unwritable(sys.stdout)
        _drop_unwritable(sys.stderr)
        sys.stdin = original_stdin
        sys.stderr = original_stderr


def _guard_input(afterwards: ExitStack) -> None:
    if not is_open(sys.stdin):
        sys.stdin = io.StringIO()
    if is_terminal(sys.stdin):
        _accept_any_bytes(sys.stdin)
        if not is_terminal(sys.stdout):  # Then input() uses no line editor.
            return
        if set_up_line_editing(afterwards):
            return
    sys.stdin = cast(TextIO, _LineReader(sys.stdin))


class _LineReader:
    """Stands in for sys.stdin. input() then calls its `readline`, and uses no line editor."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._has_read = False

    def isatty(self) -> bool:
        return self._stream.isatty()

    def readline(self) -> str:
        if not self._has_read and not self.isatty():
            _follow_byte_order_mark(self._stream)
        self._has_read = True
        line = self._stream.readline(LONGEST_LINE + 1)
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        if not isinstance(self._stream, io.TextIOWrapper):  # It never held bytes.
            return line
        encoding = self._stream.encoding
        return as_text(line.encode(encoding, _KEEP_BAD_BYTES), encoding)


def _follow_byte_order_mark(stream: TextIO) -> None:
    if _accept_any_bytes(stream) and isinstance(stream.buffer, io.BufferedReader):
        encoding = marked_encoding(stream.buffer.peek())
        if encoding is not None:
            cast(io.TextIOWrapper, stream).reconfigure(encoding=encoding, errors="replace")


def _accept_any_bytes(stream: TextIO) -> bool:
    """Let `stream` take any byte and any line end, and return whether that could be done."""
    if not isinstance(stream, io.TextIOWrapper):
        return False
    try:
        stream.reconfigure(errors=_KEEP_BAD_BYTES, newline=None)
    except io.UnsupportedOperation:  # Something has been read already.
        return False
    return True


def _drop_unwritable(stream: TextIO) -> None:
    """Left in the buffer of a closed pipe, text would make Python complain as it exits."""
    try:
        if is_open(stream):
            stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
