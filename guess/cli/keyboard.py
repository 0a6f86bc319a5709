"""Sets up line editing at a terminal, and makes an accidental Esc key harmless."""

import re
import sys
from contextlib import ExitStack


def set_up_line_editing(afterwards: ExitStack) -> bool:
    """Let the player edit answers with the arrow keys, and return whether that is safe to use.

    The result is False if this Python has libedit instead of readline. Tab completion is turned off
    until `afterwards` closes.
    """
    # If readline is already loaded, its key bindings belong to the program that called us.
    may_bind_keys = "readline" not in sys.modules
    try:
        import readline
    except ImportError:  # Windows has none, and its console edits lines by itself.
        return True

    # Some Pythons have libedit instead of readline, and its keys can start an external editor.
    if "libedit" in str(readline.__doc__):
        if may_bind_keys:  # libedit cannot be unloaded, and a later input() will use it.
            readline.parse_and_bind("bind -e")  # Turn off the vi keys.
            readline.parse_and_bind("bind -r ^[x")  # Unbind both keys that open its command line.
            readline.parse_and_bind("bind -r ^[X")
        return False

    afterwards.callback(readline.set_completer, readline.get_completer())
    readline.set_completer(lambda text, state: None)  # Without this, Tab would complete file names.
    if may_bind_keys:
        # After Esc, readline waits for a second key and swallows it. Make that key work as usual.
        for code in range(ord(" "), ord("~") + 1):
            if chr(code) not in "[O":  # An arrow key starts with Esc and one of these.
                readline.parse_and_bind(rf'"\e\{code:03o}": self-insert')
        readline.parse_and_bind(r'"\e\r": accept-line')
        readline.parse_and_bind(r'"\e\e": "\e"')
    return True


def without_stray_escapes(line: str) -> str:
    """Remove any Esc characters that the player typed into a line by accident.

    They appear when there is no line editor. An arrow key's escape sequence is kept, so that the
    answer is refused.
    """
    return re.sub(r"\x1b(?![\[O])", "", line)
