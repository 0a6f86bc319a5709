"""Replaces stdin and stdout for a pupil's code, to block input and capture what it prints."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

from guess.compare.guard import ASKED_FOR_INPUT, Guard

_MOST_BYTES_PRINTED = 10_000


class _Keyboard(io.RawIOBase):
    """A replacement for stdin that stops the pupil's code if it tries to read input."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    def readable(self) -> bool:
        """Tell Python that this stand-in for stdin can be read, so that input() will use it."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Stop the pupil's code, because it has asked for input."""
        self._guard.stop(ASKED_FOR_INPUT)


class CapturedOutput(io.BytesIO):
    """An output stream that records the start of what a pupil's code prints.

    It keeps working even if the code wraps or closes sys.stdout.
    """

    def __init__(self) -> None:
        self._descriptor: int | None = None

    def write(self, data: Any) -> int:
        """Capture what the pupil's code prints, up to a limit, so that it can be shown later."""
        super().write(data[: _MOST_BYTES_PRINTED - self.tell()])
        return len(data)

    def close(self) -> None:
        """Ignore a request to close the stream, so that the output can still be read."""

    def fileno(self) -> int:
        """Return a dummy file descriptor, so that pupils' calls to sys.stdout.fileno() work.

        Anything written to the descriptor is discarded.
        """
        if self._descriptor is None:
            self._descriptor = os.open(os.devnull, os.O_WRONLY)
        return self._descriptor

    def release(self) -> None:
        """Close the dummy file descriptor after a round, so that descriptors do not run out."""
        if self._descriptor is not None:
            with suppress(OSError):  # The pupil's code may have closed it already.
                os.close(self._descriptor)


def replace_standard_streams(guard: Guard) -> CapturedOutput:
    """Cut a pupil's code off from the terminal, and return a buffer that collects its output."""
    output = CapturedOutput()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard(guard)), "utf-8")
    sys.stdout = io.TextIOWrapper(output, "utf-8", "replace", "\n", write_through=True)
    sys.stderr = sys.stdout
    return output
