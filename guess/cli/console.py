"""The one owner of input() and print(). It knows the screen, and nothing of the games.

A run ends by SystemExit, from any prompt or any line of output, carrying the exit status.
"""

import os
import sys
from contextlib import suppress
from typing import TextIO

from guess.cli.streams import LONGEST_LINE, LineTooLongError, is_open, is_terminal
from guess.cli.text import is_harmless, wrap
from guess.rules import Verdict

LEFT, NO_HISTORY, BAD_USAGE, INTERRUPTED, OUTPUT_CLOSED = 0, 1, 2, 130, 141

_COLOURS = {Verdict.TOO_LOW: 36, Verdict.TOO_HIGH: 35, Verdict.CORRECT: 32}
_TYPING_ROOM = 6


class Console:
    def __init__(self, plain: bool = False) -> None:
        self.plain = plain

    @property
    def width(self) -> int:
        """As shutil.get_terminal_size finds it, which is slow to import."""
        with suppress(KeyError, ValueError):
            if (width := int(os.environ["COLUMNS"])) > 0:
                return width
        with suppress(OSError):
            return os.get_terminal_size().columns or 80
        return 80

    def can_show(self, text: str) -> bool:
        return _encodable(text, sys.stdout) == text

    def say(self, text: str = "", verdict: Verdict | None = None) -> None:
        """Print `text`, in the colour of `verdict` where colour is welcome."""
        lines = self._fit(text, sys.stdout, self.width)
        if verdict and self._colourful():
            lines = [f"\x1b[{_COLOURS[verdict]}m{line}\x1b[0m" for line in lines]
        self.write("\n".join(lines))

    def write(self, text: str) -> None:
        """Print `text` exactly, with no wrapping."""
        _require_output()
        try:
            print(text, flush=True)
        except OSError:
            raise SystemExit(OUTPUT_CLOSED) from None

    def warn(self, text: str) -> None:
        """Print one message on stderr. It may quote anything: a path, or an argument."""
        escaped = "".join(char if is_harmless(char) else ascii(char)[1:-1] for char in text)
        lines = self._fit(f"guess: {escaped}", sys.stderr, self.width)
        with suppress(OSError):
            print(*lines, sep="\n", file=sys.stderr, flush=True)

    def ask(self, prompt: str) -> str:
        """The trimmed answer. `q` and the end of input leave the game."""
        # Line editing goes astray in a prompt of several lines, so input() gets only the last.
        *lines, last = self._fit(prompt.rstrip(), sys.stdout, self.width - _TYPING_ROOM)
        for line in lines:
            self.write(line)
        answer = self._read(last + " ").replace("\ufeff", "").strip()
        if answer.lower() in ("q", "quit"):
            raise SystemExit(LEFT)
        return answer

    def _read(self, prompt: str) -> str:
        _require_output()
        try:
            typed: object = input(prompt)  # a mock may hand back an int or None
        except LineTooLongError:
            self.say()
            self.warn(f"a line of input is longer than the limit of {LONGEST_LINE:,} characters")
            raise SystemExit(BAD_USAGE) from None
        except UnicodeDecodeError:
            return "\ufffd"
        except (EOFError, OSError):  # ended or hung up
            self.say()
            raise SystemExit(LEFT) from None
        except KeyboardInterrupt:
            self.say()
            raise
        return "" if typed is None else str(typed)

    def _fit(self, text: str, stream: TextIO, width: int) -> list[str]:
        lines = _encodable(text, stream).split("\n")
        if not is_terminal(stream):
            return lines
        return [part for line in lines for part in wrap(line, width)]

    def _colourful(self) -> bool:
        if self.plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return False
        # The old Windows console prints the codes; Windows Terminal sets WT_SESSION.
        return is_terminal(sys.stdout) and (sys.platform != "win32" or "WT_SESSION" in os.environ)


def _require_output() -> None:
    if not is_open(sys.stdout):
        raise SystemExit(OUTPUT_CLOSED)


def _encodable(text: str, stream: TextIO) -> str:
    """`text` with '?' for each character that the stream cannot carry."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
