"""Runs a pupil's file afresh, as if Python had been started in its folder, as often as asked.

A top-level statement that fails or is stopped is left out. The names that it would have set are
unset, and the file is run again without it.
"""

import ast
import io
import math
import os
import sys
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from time import perf_counter
from types import ModuleType
from typing import Any, NamedTuple

from guess.compare.chance import Chance
from guess.compare.explaining import Mistake, explain
from guess.compare.guard import ASKS, CHANGES_A_FILE, NEVER_ENDS, Guard, StoppedError
from guess.compare.helpers import OWN_MODULES, Program
from guess.compare.statements import Statement
from guess.strategy import Strategy

_MODULE_NAME = "pupils_strategy"  # It is not "__main__", so that the file's own demo stays off.
_MOST_BYTES_PRINTED = 10_000


class NoStrategyError(Exception):
    """The file has run, and has left no function called strategy."""


class LeftOut(NamedTuple):
    statement: Statement
    why: str  # Such as "it asks for input".
    mistake: Mistake | None = None  # What it raised, if anything.
    is_an_error: bool = False  # Python would have shown that mistake.
    cause: "LeftOut | None" = None  # It failed only because that one was left out.


class PupilFile:
    """Making one changes this process for good, so each file needs a process of its own.

    Attributes:
        strategy: What the latest run gave.
        seconds_taken: The least time that each statement has taken.
    """

    def __init__(self, program: Program, seconds: float) -> None:
        self.program = program
        self.left_out: dict[Statement, LeftOut] = {}
        self.strategy: Strategy | None = None
        self.seconds_taken: dict[Statement, float] = {}
        self._unset_by: dict[str, LeftOut] = {}
        self._refused_write: LeftOut | None = None
        self._names: dict[str, dict[str, Any]] = {}  # Each file's variables, by its path.
        self.chance = Chance(uses_numpy="numpy" in program.imported)
        self._importer = _Importer(self)
        self.guard = Guard(seconds)

    def run(self, round_number: int) -> None:
        """Set `strategy` from a fresh run. Raises NoStrategyError."""
        has_run = False
        while not has_run:
            self._start_afresh()
            self.chance.start_afresh(round_number)
            module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
            module.__file__ = self.program.path
            has_run = self.run_statements(self.program.path, vars(module))
        self.strategy = vars(module).get("strategy")
        if not callable(self.strategy):
            raise NoStrategyError

    def printed(self) -> str:
        """The start of what the latest run has printed."""
        return self._printed.getvalue().decode("utf-8", "replace")

    def cause_of(self, error: BaseException) -> LeftOut | None:
        """The statement whose being left out has led to `error`, if one has."""
        if isinstance(error, NoStrategyError):
            return self._unset_by.get("strategy")
        if isinstance(error, NameError):
            return self._unset_by.get(error.name or "")
        if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
            return self._unset_by.get(error.name or "")
        if isinstance(error, FileNotFoundError):
            return self._refused_write
        return None

    def free_memory_after(self, error: BaseException) -> None:
        """Without this, there would be no room even to tell of a MemoryError."""
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            for names in self._names.values():
                names.clear()

    def run_statements(self, path: str, names: dict[str, Any]) -> bool:
        """Returns False if another statement had to be left out, which has spoilt this run."""
        self._names[path] = names
        names["get_ipython"] = lambda: self.guard.stop("is a notebook's command")
        if path == self.program.path and self.program.statements[0].start.part:
            names["display"] = print  # A notebook has this without an import.
        for statement in self.program.files[path]:
            if statement in self.left_out:
                for name in statement.names:
                    names.pop(name, None)
                    self._unset_by[name] = self.left_out[statement]
                continue
            started = perf_counter()
            try:
                if isinstance(statement.code, SyntaxError):
                    raise statement.code
                self.guard.call(exec, statement.code, names)
            except BaseException as error:
                self.free_memory_after(error)
                self.left_out[statement] = self._why_left_out(statement, error)
                return False
            least = self.seconds_taken.get(statement, math.inf)
            self.seconds_taken[statement] = min(least, perf_counter() - started)
        return True

    def _why_left_out(self, statement: Statement, error: BaseException) -> LeftOut:
        if isinstance(error, SystemExit):
            return LeftOut(statement, "it ends the program")
        if isinstance(error, StoppedError):
            if error.deed == CHANGES_A_FILE:
                self._refused_write = LeftOut(statement, str(error))
            if error.deed == NEVER_ENDS:
                self.guard.seconds /= 2  # However many there are, time is left for the strategy.
                if error.place != statement.start:
                    return LeftOut(statement, f"{error.place} {NEVER_ENDS}")
            return LeftOut(statement, str(error))

        cause = self.cause_of(error)
        if isinstance(error, ImportError) and isinstance(statement.tree, ast.ImportFrom):
            for alias in statement.tree.names:  # This error does not say which name it missed.
                cause = cause or self._unset_by.get(alias.name)
        if cause is not None:
            return LeftOut(statement, "it needs what was left out", cause=cause.cause or cause)

        mistake = explain(error)  # With no memory left, Python may not have noted the line.
        mistake = mistake._replace(place=mistake.place or statement.start)
        if self._may_follow_from_what_is_left_out(statement, error):
            return LeftOut(statement, "it may need what was left out", mistake)
        if isinstance(error, SyntaxError) and not self.program.is_a_script:
            return LeftOut(statement, "it is not plain Python", mistake)
        return LeftOut(statement, type(error).__name__, mistake, self.program.is_a_script)

    def _may_follow_from_what_is_left_out(self, statement: Statement, error: BaseException) -> bool:
        """`import *` may have set any name, and a loop may have filled a list or kept a count."""
        if isinstance(error, NameError):
            return "*" in self._unset_by
        if isinstance(error, LookupError | ValueError | ZeroDivisionError):
            used = {node.id for node in ast.walk(statement.tree) if isinstance(node, ast.Name)}
            return bool(self.left_out) and not used.isdisjoint(self._names[statement.path])
        return False

    def _start_afresh(self) -> None:
        self._names = {}
        self._unset_by = {}
        self._importer.forget_helpers()
        os.chdir(self.program.folder)
        sys.argv = [os.path.basename(self.program.path)]
        self._printed = _Output()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(self.guard)), "utf-8")
        sys.stdout = io.TextIOWrapper(self._printed, "utf-8", "replace", "\n", write_through=True)
        sys.stderr = sys.stdout


class _Input(io.RawIOBase):
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._guard.stop(ASKS)


class _Output(io.BytesIO):
    """Keeps the start of what is printed, however the file wraps or closes sys.stdout."""

    def write(self, data: Any) -> int:
        super().write(data[: _MOST_BYTES_PRINTED - self.tell()])
        return len(data)

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return os.open(os.devnull, os.O_WRONLY)


class _Importer(SourceFileLoader):
    """Python asks it first about each import. It has a helper run as the file itself is."""

    def __init__(self, pupil_file: PupilFile) -> None:
        self._pupil_file = pupil_file
        self._program = pupil_file.program
        self._library_folders = list(sys.path)
        self._imported: set[str] = set()
        sys.meta_path.insert(0, self)

    def forget_helpers(self) -> None:
        for name in [*self._imported, *self._program.helpers]:
            sys.modules.pop(name, None)
        sys.path = [*self._library_folders, self._program.folder]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        place = self._program.helpers.get(name, "")
        if place.endswith(".py"):
            spec = spec_from_file_location(name, place)
        elif place:
            spec = PathFinder.find_spec(name, [self._program.folder])
        elif name.split(".")[0] in self._imported or not self._is_from_a_library(name):
            spec = PathFinder.find_spec(name, path)  # The file may have added to sys.path.
        else:
            return None
        if spec is None or "site-packages" in str(spec.origin):
            return None
        self._imported.add(name)
        if str(spec.origin).endswith(".py"):
            spec.loader = self
        return spec

    def _is_from_a_library(self, name: str) -> bool:
        if "." in name or name in OWN_MODULES:
            return True
        return PathFinder.find_spec(name, self._library_folders) is not None

    def exec_module(self, module: ModuleType) -> None:
        path = os.path.abspath(str(module.__file__))
        self._program.read_helper(path)
        names = vars(module)
        at_first = dict(names)
        while not self._pupil_file.run_statements(path, names):
            names.clear()
            names.update(at_first)
