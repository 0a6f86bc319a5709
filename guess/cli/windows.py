"""The one thing that the Windows console has to be asked for: colour."""

import sys

_STANDARD_OUTPUT = -11  # Windows' own numbers for these two
_UNDERSTAND_ESCAPE_CODES = 4


def console_takes_escape_codes() -> bool:
    """Ask for them to be turned on. An old console refuses, and would print them as text."""
    if sys.platform != "win32":
        return True
    import ctypes

    windows = ctypes.windll.kernel32
    console = windows.GetStdHandle(_STANDARD_OUTPUT)
    mode = ctypes.c_ulong()
    if not windows.GetConsoleMode(console, ctypes.byref(mode)):
        return False
    return bool(windows.SetConsoleMode(console, mode.value | _UNDERSTAND_ESCAPE_CODES))
