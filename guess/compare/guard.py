"""Stops a pupil's code before it does harm, waits for input or runs forever.

Python calls an "audit hook" before anything that reaches outside the process, and does not go
ahead if the hook raises an error. That prevents accidents, but not a deliberate attack.
"""

import builtins
import importlib
import inspect
import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import perf_counter
from types import FrameType
from typing import Any, NamedTuple, NoReturn, TypeVar

T = TypeVar("T")

CLOCK_CHECK = "__check_the_clock__"  # statements.py puts a call of this name into each loop.

# The actions that are stopped. Each completes a sentence such as "Skipped line 1, which ...".
ASKED_FOR_INPUT = "asked for input"
TOOK_TOO_LONG = "took too long"
CHANGED_A_FILE = "tried to write or change a file"
_STARTED_A_PROGRAM = "tried to start or stop a program"
_IMPORTED_UNSAFELY = "tried to import a module that is not allowed here"

_EVENTS = {
    CHANGED_A_FILE: """os.remove os.rename os.rmdir os.mkdir os.link os.symlink os.truncate
        os.chmod os.chown os.chflags os.utime os.setxattr os.removexattr shutil.rmtree
        sqlite3.connect syslog.syslog _winapi.CopyFile2 _winapi.CreateFile _winapi.CreateJunction
        winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SaveKey winreg.SetValue""",
    _STARTED_A_PROGRAM: """subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn
        os.spawn os.startfile os.kill os.killpg webbrowser.open _winapi.CreatePipe
        _winapi.CreateProcess _winapi.TerminateProcess""",
    "tried to use the network": """socket.bind socket.connect socket.sendto socket.sendmsg
        socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr socket.getnameinfo""",
}
_ACTION_OF_EVENT = {event: action for action, events in _EVENTS.items() for event in events.split()}
_UNAUDITED_FUNCTIONS = (
    ("os", "mkfifo", CHANGED_A_FILE),
    ("os", "mknod", CHANGED_A_FILE),
    ("_posixsubprocess", "fork_exec", _STARTED_A_PROGRAM),  # multiprocessing calls this.
    ("msvcrt", "getch", ASKED_FOR_INPUT),  # On Windows, these read keys without using sys.stdin.
    ("msvcrt", "getche", ASKED_FOR_INPUT),
    ("msvcrt", "getwch", ASKED_FOR_INPUT),
    ("msvcrt", "getwche", ASKED_FOR_INPUT),
    ("msvcrt", "kbhit", ASKED_FOR_INPUT),
)
# Compiled code bypasses the hook. In the standard library, only these can do harm in that way.
_UNSAFE_MODULES = {
    "readline",
    "ctypes",
    "_ctypes",
    "_dbm",
    "_gdbm",
    "turtle",
    "tkinter",
    "_tkinter",
}
_MAY_BE_COMPILED = {*sys.stdlib_module_names, "numpy"}
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# When time is up, the code runs on for this many checks or seconds, to show which loop is endless.
_CHECKS_TO_FIND_THE_LOOP = 2_000
_SECONDS_TO_FIND_THE_LOOP = 0.3


class Place(NamedTuple):
    """A location in a pupil's code: a line number, and the notebook cell or module it is in."""

    part: str  # A notebook's cell or a helper's name, or "" in the pupil's own file.
    line: int

    def __str__(self) -> str:
        return f"{self.part}, line {self.line}".removeprefix(", ")


def file_name_for(part: str) -> str:
    """Return a label for compiled code that marks it as the pupil's in tracebacks."""
    return f"<pupil {part}>"


def place_in(file_name: str, line: int) -> Place | None:
    """Convert a traceback's file name and line to a place in the pupil's code, or None."""
    match = re.fullmatch("<pupil (.*)>", file_name)
    return Place(match[1], line) if match else None


def places_among(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    """Pick out the pupil's own lines from a traceback, so that errors can point to them."""
    places = [place_in(frame.f_code.co_filename, line) for frame, line in frames]
    return [place for place in places if place is not None]


class StoppedError(Exception):
    """Raised to stop a pupil's code that runs too long or tries something forbidden.

    `action` says what the code was doing.
    """

    def __init__(self, action: str, place: Place | None) -> None:
        super().__init__(f"the code {action}")
        self.action = action
        self.place = place


class _StoppedActionError(StoppedError, OSError):
    """Raised to stop a pupil's code from doing something harmful, such as writing a file.

    It is also an OSError, so a library that only wanted to write a cache can catch it and go on.
    """


class _StoppedImportError(StoppedError, ImportError):
    """Raised to stop a pupil's code from importing a module that could do harm.

    It is also an ImportError, so a library can catch it and do without the module.
    """


class Guard:
    """Runs a pupil's code with a time limit, and blocks whatever could do harm.

    Each call may take up to `seconds`. Creating one guards the process permanently, because an
    audit hook cannot be removed.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._deadline = 0.0
        self._stop_error: StoppedError | None = None
        self._still_running: list[tuple[int, Place]] = []

        for module, function, action in _UNAUDITED_FUNCTIONS:
            with suppress(ImportError):
                setattr(importlib.import_module(module), function, partial(self.stop, action))
        for module in _UNSAFE_MODULES:  # The hook does not see a module that is already loaded.
            sys.modules.pop(module, None)
        vars(time).update(sleep=lambda seconds: None)
        vars(os).update(_exit=sys.exit, system=lambda command: 0)  # As in os.system("cls").
        vars(builtins).update({"exit": sys.exit, "quit": sys.exit, CLOCK_CHECK: self._check_clock})
        sys.dont_write_bytecode = True
        sys.addaudithook(self._audit)

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a pupil's function under the time limit, and return its result.

        If the guard stops the code, this raises StoppedError even if the code catches the error.
        """
        self._deadline = perf_counter() + self.seconds
        try:
            returned = function(*arguments)
            if self._stop_error is not None:
                self._reraise_swallowed_stop()
            return returned
        except BaseException as error:
            raise self._stop_error or error from None  # A library may have raised another instead.
        finally:
            self._stop_error = None
            self._still_running.clear()

    def stop(self, action: str, *ignored: object, **also_ignored: object) -> NoReturn:
        """Stop the pupil's code because it did something forbidden, which `action` describes.

        It raises StoppedError. Other arguments are ignored, so that this method can stand in for
        any blocked function.
        """
        places = places_among(traceback.walk_stack(inspect.currentframe()))
        kind = _StoppedImportError if action == _IMPORTED_UNSAFELY else _StoppedActionError
        self._stop_error = kind(action, places[0] if places else None)
        raise self._stop_error

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Stop the pupil's code if it is about to do something forbidden, such as write a file."""
        if event == "open":
            file, _, flags = arguments
            if file == 0:
                self.stop(ASKED_FOR_INPUT)
            is_open_already = isinstance(file, int)
            if flags & _WRITE_FLAGS and not is_open_already and file != os.devnull:
                self.stop(CHANGED_A_FILE)
        elif event == "import":
            module, compiled_file = arguments[:2]
            is_third_party_extension = (
                compiled_file is not None and module.split(".")[0] not in _MAY_BE_COMPILED
            )
            if is_third_party_extension or module in _UNSAFE_MODULES:
                self.stop(_IMPORTED_UNSAFELY)
        elif event in _ACTION_OF_EVENT:
            self.stop(_ACTION_OF_EVENT[event])

    def _check_clock(self) -> bool:
        """Stop the pupil's code if it has run for too long, as an endless loop does.

        This returns True otherwise, so that it can be inserted as the `if` of a comprehension.
        """
        if self._stop_error is not None:
            self._reraise_swallowed_stop()
        late = perf_counter() - self._deadline
        if late > 0:
            # Watch a moment longer. The outermost loop that still repeats is the endless one.
            places = places_among(traceback.walk_stack(inspect.currentframe()))
            self._still_running.append((len(places), places[0]))
            checks = len(self._still_running)
            if checks >= _CHECKS_TO_FIND_THE_LOOP or late > _SECONDS_TO_FIND_THE_LOOP:
                _, outermost = min(self._still_running)
                self._stop_error = StoppedError(TOOK_TOO_LONG, outermost)
                raise self._stop_error
        return True

    def _reraise_swallowed_stop(self) -> None:
        """Stop the pupil's code again, if it caught and ignored the exception that stopped it."""
        # If a library caught it before it reached the pupil's code, it has changed nothing.
        if self._stop_error and places_among(traceback.walk_tb(self._stop_error.__traceback__)):
            raise self._stop_error
