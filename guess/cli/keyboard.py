"""Keys at a terminal: line editing, and a stray Esc."""

import re
import sys
from contextlib import ExitStack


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
