"""Keys at a terminal: line editing, a stray Esc, and coming back after Ctrl-Z."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


class Resumed(Exception):
    """The game is back after Ctrl-Z, and the shell has written over its prompt."""


def edit_lines(afterwards: ExitStack) -> bool:
    """Set line editing up, and return whether input() may be left to itself at a terminal."""
    ours = "readline" not in sys.modules  # or else its keys belong to the program that hosts us
    try:
        import readline
    except ImportError:  # as on Windows, whose console edits lines by itself
        return True
    if "libedit" in str(readline.__doc__):  # its keys can start an editor
        # It cannot be unloaded, and a later input() will use it: so no vi keys, and no commands.
        for command in ("bind -e", "bind -r ^[x", "bind -r ^[X") if ours else ():
            readline.parse_and_bind(command)
        return False
    afterwards.callback(readline.set_completer, readline.get_completer())
    readline.set_completer(lambda text, state: None)  # the default completes file names
    if ours:  # Esc waits for ever for a second key, and swallows it; [ and O start the arrows
        for code in set(range(32, 127)) - set(b"[O"):
            readline.parse_and_bind(rf'"\e\{code:03o}": self-insert')
        readline.parse_and_bind(r'"\e\r": accept-line')
        readline.parse_and_bind(r'"\e\e": "\e"')
    return True


def without_stray_escapes(line: str) -> str:
    """With no line editor, Esc is typed into the line. An arrow stays, to have it refused."""
    return re.sub(r"\x1b(?![\[O])", "", line)


@contextmanager
def noticing_resume() -> Iterator[None]:
    """Inside, `fg` raises Resumed, where the system and the thread allow it."""

    def resume(*_: object) -> None:
        raise Resumed

    with ExitStack() as afterwards:
        with suppress(AttributeError, ValueError):
            before = signal.signal(signal.SIGCONT, resume)
            afterwards.callback(signal.signal, signal.SIGCONT, before or signal.SIG_DFL)
        yield
