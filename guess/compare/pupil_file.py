"""Loads a pupil's file afresh for each round, as if Python had been started in its folder.

A top-level statement that fails or is stopped is *skipped*: the names that it would have set are
unset, and the file is run again without it. That is part of the definition of a score, and the
pupil is told about it. A statement is *dropped* only to save time (see shortcut.py), which
changes nothing that the pupil sees.
"""

import ast
import gc
import math
import os
import sys
import traceback
from collections.abc import Callable
from time import perf_counter
from types import ModuleType
from typing import Any, NamedTuple

from guess.compare.explaining import Mistake, explain
from guess.compare.guard import CHANGED_A_FILE, TOOK_TOO_LONG, Guard, StoppedError
from guess.compare.importer import HelperImporter
from guess.compare.program import Program
from guess.compare.randomness import Randomness
from guess.compare.statements import Statement
from guess.compare.streams import CapturedOutput, replace_standard_streams
from guess.strategy import Strategy

_MODULE_NAME = "pupils_strategy"  # Not "__main__", so that the file's main block does not run.


class NoStrategyError(Exception):
    """Raised when a pupil's file runs but does not define a function called `strategy`."""


class Skip(NamedTuple):
    """A record of a line in a pupil's file that could not run, for telling the pupil why."""

    statement: Statement
    reason: str  # It completes "Skipped line 1, which ...", as "asked for input" does.
    mistake: Mistake | None = None  # The exception that it raised, if any.
    is_an_error: bool = False  # Whether the mistake is reported even if the file gets a score.
    cause: "Skip | None" = None  # An earlier skip that made this statement fail.


class PupilFile:
    """Runs a pupil's file afresh for each round, and holds the strategy that it defines.

    Creating one patches this process permanently, so each file needs a process of its own.

    Attributes:
        strategy: The function that the latest load defined.
        skipped: The statements that cannot run here.
        dropped: The statements that are not run because they are slow and make no difference.
    """

    def __init__(self, program: Program, seconds_per_call: float) -> None:
        self.program = program
        self.strategy: Strategy | None = None
        self.skipped: dict[Statement, Skip] = {}
        self.dropped: set[Statement] = set()
        self._fastest_seconds: dict[Statement, float] = {}
        self._unset_by: dict[str, Skip] = {}
        self._refused_write: Skip | None = None
        self._variables: dict[str, dict[str, Any]] = {}  # Each file's globals, by its path.
        self._output = CapturedOutput()
        self.randomness = Randomness(uses_numpy="numpy" in program.imported)
        self._importer = HelperImporter(program, self._run_statements)
        self.guard = Guard(seconds_per_call)
        gc.freeze()

    def load(self, round_number: int) -> None:
        """Run the pupil's file from the start, to get a fresh `strategy` for the next round.

        Raises NoStrategyError if the file does not define one.
        """
        has_run = False
        while not has_run:
            self._clean_up()
            self.randomness.start_loading(round_number)
            module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
            module.__file__ = self.program.path
            has_run = self._run_statements(self.program.path, vars(module))
        self.randomness.start_playing()
        self.strategy = vars(module).get("strategy")
        if not callable(self.strategy):
            raise NoStrategyError

    def printed(self) -> str:
        """Return what the pupil's code printed in the latest round, to help them debug it."""
        return self._output.getvalue().decode("utf-8", "replace")

    def seconds_by_statement(self) -> dict[Statement, float]:
        """Return how long each part of the pupil's file takes to run, to find the slow ones."""
        times = {}
        for statement, seconds in self._fastest_seconds.items():
            # A library is slow to import only once, and a helper's statements are timed separately.
            is_an_import = isinstance(statement.tree, ast.Import | ast.ImportFrom)
            if not (is_an_import or statement in self.skipped or statement in self.dropped):
                times[statement] = seconds
        return times

    def seconds_per_load(self) -> float:
        """Estimate how long the pupil's file takes to run, to plan how many rounds will fit."""
        return sum(self.seconds_by_statement().values())

    def try_dropping(self, statement: Statement, check: Callable[[], bool]) -> None:
        """Speed up scoring by omitting a slow line, provided that the strategy plays the same.

        `check` runs with the statement left out, and returns whether the guesses were the same.
        """
        skipped_before = dict(self.skipped)
        dropped_before = set(self.dropped)
        seconds_per_call = self.guard.seconds
        self.dropped.add(statement)
        try:
            is_safe = check()
        except BaseException as error:
            self.free_memory_after(error)
            is_safe = False

        if is_safe:
            # A later line may fail without it, such as one that prints a test loop's average.
            # That is not the pupil's mistake, so the line is dropped instead of skipped.
            self.dropped.update(one for one in self.skipped if one not in skipped_before)
        else:
            self.dropped = dropped_before
        self.skipped = skipped_before
        self.guard.seconds = seconds_per_call

    def skip_that_caused(self, error: BaseException) -> Skip | None:
        """Trace an error back to a line that was skipped, so that the right line is blamed."""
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
        """Free the pupil's data after a MemoryError, so that there is room to report it."""
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            for variables in self._variables.values():
                variables.clear()

    def _clean_up(self) -> None:
        """Free the data left over from the previous round, so that each round starts afresh."""
        for variables in self._variables.values():
            variables.clear()
        self._variables = {}
        self._unset_by = {}
        self.strategy = None
        self._importer.forget_helpers()
        os.chdir(self.program.folder)
        sys.argv = [os.path.basename(self.program.path)]
        old_output = self._output
        self._output = replace_standard_streams(self.guard)

        # A class refers to itself, so only the garbage collector can free the data in it.
        # Freezing the survivors keeps this quick: the next collection ignores them.
        gc.collect()
        gc.freeze()
        old_output.release()

    def _run_statements(self, path: str, variables: dict[str, Any]) -> bool:
        """Run a pupil's file one statement at a time, so that one that fails can be skipped.

        Return False if one fails. It is marked as skipped, and the caller must run the file again.
        """
        self._variables[path] = variables
        variables["get_ipython"] = lambda: self.guard.stop("used a notebook command")
        if path == self.program.path and self.program.statements[0].start.part:
            variables["display"] = print  # A notebook has this without an import.
        for statement in self.program.files[path]:
            if statement in self.dropped:
                continue
            if statement in self.skipped:
                for name in statement.names:
                    variables.pop(name, None)
                    self._unset_by[name] = self.skipped[statement]
                continue
            started = perf_counter()
            try:
                if isinstance(statement.code, SyntaxError):
                    raise statement.code
                self.guard.call(exec, statement.code, variables)
            except BaseException as error:
                self.free_memory_after(error)
                self.skipped[statement] = self._skip_for(statement, error)
                return False
            least = self._fastest_seconds.get(statement, math.inf)
            self._fastest_seconds[statement] = min(least, perf_counter() - started)
        return True

    def _skip_for(self, statement: Statement, error: BaseException) -> Skip:
        """Record why a line of the pupil's file failed, so it can be skipped and reported."""
        if isinstance(error, SystemExit):
            return Skip(statement, "tried to end the program")
        if isinstance(error, StoppedError):
            if error.action == TOOK_TOO_LONG:
                # This leaves time for the strategy, however many statements are slow.
                self.guard.seconds /= 2
                # A faster computer might have finished it, so the score cannot be trusted.
                return Skip(statement, error.action, explain(error), is_an_error=True)
            if error.action == CHANGED_A_FILE:
                self._refused_write = Skip(statement, error.action)
            return Skip(statement, error.action)

        cause = self.skip_that_caused(error)
        if isinstance(error, ImportError) and isinstance(statement.tree, ast.ImportFrom):
            for alias in statement.tree.names:  # This error does not say which name it missed.
                cause = cause or self._unset_by.get(alias.name)
        if cause is not None:
            return Skip(statement, "needed one of the skipped lines", cause=cause.cause or cause)

        mistake = explain(error)  # With no memory left, Python may not have noted the line.
        mistake = mistake._replace(place=mistake.place or statement.start)
        if self._may_follow_from_a_skip(statement, error):
            return Skip(statement, "probably needed one of the skipped lines", mistake)
        if isinstance(error, SyntaxError):
            return Skip(statement, "could not be read as Python", mistake, self.program.is_a_script)
        return Skip(
            statement, f"had an error ({type(error).__name__})", mistake, self.program.is_a_script
        )

    def _may_follow_from_a_skip(self, statement: Statement, error: BaseException) -> bool:
        """Return whether a pupil's error may only be due to an earlier line that was skipped.

        A skipped `import *` may have set any name, and a skipped loop may have filled a list.
        """
        if isinstance(error, NameError):
            return "*" in self._unset_by
        if isinstance(error, LookupError | ValueError | ZeroDivisionError):
            used = {node.id for node in ast.walk(statement.tree) if isinstance(node, ast.Name)}
            return bool(self.skipped) and not used.isdisjoint(self._variables[statement.path])
        return False
