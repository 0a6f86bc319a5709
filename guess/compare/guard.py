"""Watches a pupil's code as it runs, and stops it before it harms anything, waits or runs for ever.

Python tells an "audit hook" of each thing that it is about to do outside the process, and does not
do it if the hook raises an error. That stops accidents, but not someone who sets out to get round.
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

ASKS = "asks for input"
NEVER_ENDS = "did not end in time"
CHANGES_A_FILE = "would write or change a file"
_STARTS_A_PROGRAM = "would start or stop a program"
_IMPORTS_UNSEEN = "would load a module that can write files or open a window"

_EVENTS = {
    CHANGES_A_FILE: """os.remove os.rename os.rmdir os.mkdir os.link os.symlink os.truncate
        os.chmod os.chown os.chflags os.utime os.setxattr os.removexattr shutil.rmtree
        sqlite3.connect syslog.syslog _winapi.CopyFile2 _winapi.CreateFile _winapi.CreateJunction
        winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SaveKey winreg.SetValue""",
    _STARTS_A_PROGRAM: """subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn
        os.spawn os.startfile os.kill os.killpg webbrowser.open _winapi.CreatePipe
        _winapi.CreateProcess _winapi.TerminateProcess""",
    "would use the network": """socket.bind socket.connect socket.sendto socket.sendmsg
        socket.getaddrinfo socket.gethostbyname socket.gethostbyaddr socket.getnameinfo""",
}
_DEEDS = {event: deed for deed, events in _EVENTS.items() for event in events.split()}
_WITHOUT_AN_EVENT = (
    ("os", "mkfifo", CHANGES_A_FILE),
    ("os", "mknod", CHANGES_A_FILE),
    ("_posixsubprocess", "fork_exec", _STARTS_A_PROGRAM),  # multiprocessing calls this.
)
# Compiled code acts without telling the hook. Of Python's own, only these can do harm in that way.
_WRITE_UNSEEN = {"readline", "ctypes", "_ctypes", "_dbm", "_gdbm", "turtle", "tkinter", "_tkinter"}
_MAY_BE_COMPILED = {*sys.stdlib_module_names, "numpy"}
_TO_WRITE = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_SECONDS_TO_FIND_THE_LOOP = 0.05


class Place(NamedTuple):
    part: str  # A notebook's cell or a helper's name, or "" in the pupil's own file.
    line: int

    def __str__(self) -> str:
        return f"{self.part}, line {self.line}".removeprefix(", ")


def file_name_for(part: str) -> str:
    """The pupil's code is compiled under such a name, which tells it from Python's own."""
    return f"<pupil {part}>"


def place_in(file_name: str, line: int) -> Place | None:
    """None if that is not the pupil's code."""
    match = re.fullmatch("<pupil (.*)>", file_name)
    return Place(match[1], line) if match else None


def places_among(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    """Where the pupil's own code is, in the calls of a traceback or of a stack."""
    places = [place_in(frame.f_code.co_filename, line) for frame, line in frames]
    return [place for place in places if place is not None]


class StoppedError(Exception):
    """The guard has stopped the pupil's code, which was about to do `deed`."""

    def __init__(self, deed: str, place: Place | None) -> None:
        super().__init__(f"it {deed}")
        self.deed = deed
        self.place = place


class _StoppedDeedError(StoppedError, OSError):
    """A library that merely tries to write a cache expects an OSError."""


class _StoppedImportError(StoppedError, ImportError):
    """A library that can do without a compiled module expects an ImportError."""


class Guard:
    """Making one guards this process for good. Each call may take up to `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._time_is_up = 0.0
        self._stop: StoppedError | None = None
        self._still_running: list[tuple[int, Place]] = []

        for module, function, deed in _WITHOUT_AN_EVENT:
            with suppress(ImportError):
                setattr(importlib.import_module(module), function, partial(self.stop, deed))
        for module in _WRITE_UNSEEN:  # The hook is not told of a module that is loaded already.
            sys.modules.pop(module, None)
        vars(time).update(sleep=lambda seconds: None)
        vars(os).update(_exit=sys.exit)
        vars(builtins).update({"exit": sys.exit, "quit": sys.exit, CLOCK_CHECK: self._check})
        sys.dont_write_bytecode = True
        sys.addaudithook(self._audit)

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call the pupil's code. Raises StoppedError even if that code has caught it."""
        self._time_is_up = perf_counter() + self.seconds
        try:
            returned = function(*arguments)
            if self._stop is not None:
                self._raise_a_caught_stop()
            return returned
        except BaseException as error:
            raise self._stop or error from None  # A library may have put its own in its place.
        finally:
            self._stop = None
            self._still_running.clear()

    def stop(self, deed: str, *ignored: object, **also_ignored: object) -> NoReturn:
        places = places_among(traceback.walk_stack(inspect.currentframe()))
        kind = _StoppedImportError if deed == _IMPORTS_UNSEEN else _StoppedDeedError
        self._stop = kind(deed, places[0] if places else None)
        raise self._stop

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            file, _, flags = arguments
            if file == 0:
                self.stop(ASKS)
            is_open_already = isinstance(file, int)
            if flags & _TO_WRITE and not is_open_already and file != os.devnull:
                self.stop(CHANGES_A_FILE)
        elif event == "import":
            module, compiled_file = arguments[:2]
            is_foreign = compiled_file is not None and module.split(".")[0] not in _MAY_BE_COMPILED
            if is_foreign or module in _WRITE_UNSEEN:
                self.stop(_IMPORTS_UNSEEN)
        elif event in _DEEDS:
            self.stop(_DEEDS[event])

    def _check(self) -> bool:
        """It returns True, so that it can stand as an `if` in a comprehension."""
        if self._stop is not None:
            self._raise_a_caught_stop()
        late = perf_counter() - self._time_is_up
        if late > 0:
            # Watch a moment longer. The outermost loop that still goes round is the endless one.
            places = places_among(traceback.walk_stack(inspect.currentframe()))
            self._still_running.append((len(places), places[0]))
            if late > _SECONDS_TO_FIND_THE_LOOP:
                _, outermost = min(self._still_running)
                self._stop = StoppedError(NEVER_ENDS, outermost)
                raise self._stop
        return True

    def _raise_a_caught_stop(self) -> None:
        """One that a library caught before it got to the pupil's code has changed nothing."""
        if self._stop and places_among(traceback.walk_tb(self._stop.__traceback__)):
            raise self._stop
