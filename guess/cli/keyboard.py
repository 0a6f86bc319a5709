"""Keys at a terminal: line editing, a stray Esc, and coming back after Ctrl-Z."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


class Resumed(Exception):
    """The game is back after Ctrl-Z, and the shell has written over its prompt."""


def set_up_line_editing(afterwards: ExitStack) -> bool:
    """Returns False if input() must be kept away from this Python's line editor."""
    # If readline is loaded already, its keys belong to the program that hosts us.
    keys_are_ours = "readline" not in sys.modules
    try:
        import readline
    except ImportError:  # Windows has none, and its console edits lines by itself.
        return True

    # Some Pythons have libedit in place of readline, and its keys can start an editor.
    if "libedit" in str(readline.__doc__):
        if keys_are_ours:  # It cannot be unloaded, and a later input() will use it.
            readline.parse_and_bind("bind -e")  # No keys of vi.
            readline.parse_and_bind("bind -r ^[x")  # No command line, by either key.
            readline.parse_and_bind("bind -r ^[X")
        return False

    afterwards.callback(readline.set_completer, readline.get_completer())
    readline.set_completer(lambda text, state: None)  # Without this, Tab would complete file names.
    if keys_are_ours:
        # After Esc, readline waits for ever for a second key, and swallows it. Let that key count.
        for code in range(ord(" "), ord("~") + 1):
            if chr(code) not in "[O":  # An arrow key starts with Esc and one of these.
                readline.parse_and_bind(rf'"\e\{code:03o}": self-insert')
        readline.parse_and_bind(r'"\e\r": accept-line')
        readline.parse_and_bind(r'"\e\e": "\e"')
    return True


def without_stray_escapes(line: str) -> str:
    """With no line editor, Esc is typed into the line. An arrow key stays, to have it refused."""
    return re.sub(r"\x1b(?![\[O])", "", line)


@contextmanager
def noticing_resume() -> Iterator[None]:
    """Inside this `with`, the shell's `fg` raises Resumed, if the keys come from a terminal."""

    def on_resume(signal_number: int, frame: object) -> None:
        if sys.stdin.isatty():
            raise Resumed

    with ExitStack() as afterwards:
        # Windows has no such signal, and only the main thread may listen for one.
        with suppress(AttributeError, ValueError):
            before = signal.signal(signal.SIGCONT, on_resume)
            afterwards.callback(signal.signal, signal.SIGCONT, before or signal.SIG_DFL)
        yield
