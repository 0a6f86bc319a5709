"""Makes the standard streams safe for a run, whatever they are connected to."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO, cast

from guess.cli.keyboard import set_up_line_editing

LONGEST_LINE = 65_536
_KEEP_BAD_BYTES = "surrogateescape"  # so that a line can be decoded again, in another encoding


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
        with ExitStack() as afterwards:  # it undoes each change that is registered with it
            _guard_input(afterwards)
            _guard_output(afterwards)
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
        if not is_terminal(sys.stdout):  # then input() uses no line editor
            return
        if set_up_line_editing(afterwards):
            return
    sys.stdin = cast(TextIO, _LineReader(sys.stdin))


def _guard_output(afterwards: ExitStack) -> None:
    """A locale of bare ASCII has merely not been set up, so a file or a pipe gets UTF-8."""
    stream = sys.stdout
    if os.environ.get("PYTHONIOENCODING") or is_terminal(stream) or not is_open(stream):
        return
    if isinstance(stream, io.TextIOWrapper) and _is_ascii(stream):
        afterwards.callback(stream.reconfigure, encoding=stream.encoding, errors=stream.errors)
        afterwards.callback(_drop_unwritable, stream)
        stream.reconfigure(encoding="utf-8")


class _LineReader:
    """Stands in for sys.stdin. input() then calls its `readline`, and uses no line editor."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._has_read = False

    def isatty(self) -> bool:
        return self._stream.isatty()

    def readline(self) -> str:
        if not self._has_read and not self.isatty():
            self._choose_encoding()
        self._has_read = True
        line = self._stream.readline(LONGEST_LINE + 1)
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise LineTooLongError(
                f"a line of input is longer than the limit of {LONGEST_LINE:,} characters"
            )
        return self._as_utf8_if_valid(line)

    def _choose_encoding(self) -> None:
        if _accept_any_bytes(self._stream):
            _accept_any_bytes(self._stream, _marked_encoding(self._stream))

    def _as_utf8_if_valid(self, line: str) -> str:
        """Bytes that are valid UTF-8 are hardly ever meant in an encoding of one byte a letter."""
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        try:
            data = line.encode(encoding, _KEEP_BAD_BYTES)
            if len(data) == len(line):
                return data.decode("utf-8")
        except UnicodeError:
            pass
        return line


def _marked_encoding(stream: TextIO) -> str | None:
    """The encoding that a byte-order mark announces, whatever the locale says."""
    start = stream.buffer.peek() if isinstance(stream.buffer, io.BufferedReader) else b""
    if start.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if b"\n" in start and b"\0" not in start:  # in UTF-16, a line end comes with a zero byte
        return None
    if start.startswith(codecs.BOM_UTF16_LE):
        return "utf-16-le"
    if start.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"
    return None


def _accept_any_bytes(stream: TextIO, encoding: str | None = None) -> bool:
    """Let `stream` take any byte and any line end. Returns False if it is too late for that."""
    if not isinstance(stream, io.TextIOWrapper):
        return False
    if stream.isatty() and _is_ascii(stream):
        encoding = "utf-8"  # it reads ASCII alike, and keeps a name whole
    errors = _KEEP_BAD_BYTES if encoding is None else "replace"
    try:
        stream.reconfigure(encoding=encoding, errors=errors, newline=None)
    except io.UnsupportedOperation:  # something has been read already
        return False
    return True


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
