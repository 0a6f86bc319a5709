"""Runs a pupil's file afresh, as if Python had been started in its folder, as often as asked."""

import ast
import io
import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from random import Random, seed
from types import ModuleType

from guess.compare.dependence import statements_behind_strategy
from guess.compare.helpers import helpers_of, is_pupils
from guess.compare.source import Program, source_or_nothing
from guess.strategy import Strategy

_MODULE_NAME = "pupils_strategy"  # It is not "__main__", so that the file's own demo stays off.
_SOURCE_OF_CHANCE = re.compile("random|secrets|uuid")


class NoStrategyError(Exception):
    """The file has run, and has left no function called strategy."""


def places_of(error: BaseException) -> list[tuple[str, int]]:
    """The file and the line of each call that led to `error`, with the innermost last.

    The traceback module could do this, but importing it would slow each worker by a tenth.
    """
    places = []
    call = error.__traceback__
    while call is not None:
        places.append((call.tb_frame.f_code.co_filename, call.tb_lineno))
        call = call.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return places


class PupilFile:
    """Making one raises SyntaxError or ValueError if the program is not Python.

    Attributes:
        strategy: What the latest run gave, or None while the file is running.
        may_use_chance: Whether anything that the strategy depends on names a source of chance.
    """

    def __init__(self, program: Program) -> None:
        self._path = program.path
        self._folder = os.path.dirname(program.path)
        self._code = compile(program.source, program.path, "exec")
        self._needed = statements_behind_strategy(ast.parse(program.source))
        self._seeds = Random()
        self.strategy: Strategy | None = None

        helpers = helpers_of(program.path)
        texts = [ast.unparse(statement) for statement in self._needed]
        texts += [source_or_nothing(helper) for helper in helpers]
        self.may_use_chance = any(_SOURCE_OF_CHANCE.search(text) for text in texts)

        # The folder comes last, so that Python's own modules win. Only true helpers come first.
        self._search_path = [*sys.path, self._folder]
        self._helper_names = set(helpers.values())
        self._library_modules = {name for name in sys.modules if not self._is_helper(name)}
        sys.meta_path.insert(0, _HelperFinder(self._helper_names, self._folder))
        sys.dont_write_bytecode = True  # Leave no __pycache__ among the pupils' files.

    def run(self) -> Strategy:
        """Raises NoStrategyError, or whatever the file itself raises."""
        self._undo_the_last_run()
        module = ModuleType(_MODULE_NAME)
        module.__file__ = self._path
        sys.modules[_MODULE_NAME] = module
        try:
            exec(self._code, vars(module))
        except (EOFError, SystemExit) as error:  # These come from input() and exit().
            if self._has_cut_off_something_needed(error):
                raise
        strategy: Strategy | None = vars(module).get("strategy")
        if not callable(strategy):
            raise NoStrategyError
        self.strategy = strategy
        return strategy

    def _is_helper(self, module_name: str) -> bool:
        return module_name.split(".")[0] in self._helper_names

    def _undo_the_last_run(self) -> None:
        self.strategy = None
        for name in sys.modules.keys() - self._library_modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if self._is_helper(name) or is_pupils(file, self._path):
                del sys.modules[name]
            else:
                self._library_modules.add(name)
        os.chdir(self._folder)
        sys.path = list(self._search_path)
        sys.argv = [os.path.basename(self._path)]
        sys.stdin = io.StringIO()
        seed(self._seeds.getrandbits(64))  # The file may have set a seed of its own.

    def _has_cut_off_something_needed(self, error: BaseException) -> bool:
        """If it has not, the file may end like this, as with input("Press Enter to close")."""
        stopped_at = next(line for file, line in places_of(error) if file == self._path)
        return any((statement.end_lineno or 0) >= stopped_at for statement in self._needed)


class _HelperFinder:
    """Python asks this about each import, before it looks anywhere else."""

    def __init__(self, names: set[str], folder: str) -> None:
        self._names = names
        self._folder = folder

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        return PathFinder.find_spec(name, [self._folder])
