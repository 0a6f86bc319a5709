"""Imports a pupil's helper modules, so that they run under the same rules as the file itself."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from types import ModuleType
from typing import Any

from guess.compare.program import STANDARD_MODULES, Program


class HelperImporter(SourceFileLoader):
    """An import hook that runs a pupil's own modules under the same rules as their main file.

    Creating one installs it for the rest of the process. `run_statements` takes a helper's path
    and its variables, and returns False if the helper has to be run again from the start.
    """

    def __init__(
        self, program: Program, run_statements: Callable[[str, dict[str, Any]], bool]
    ) -> None:
        self._program = program
        self._run_statements = run_statements
        self._library_folders = list(sys.path)
        self._imported: set[str] = set()
        sys.meta_path.insert(0, self)

    def forget_helpers(self) -> None:
        """Unload the pupil's own modules, so that they start afresh in the next round."""
        for name in [*self._imported, *self._program.helpers]:
            sys.modules.pop(name, None)
        sys.path = [*self._library_folders, self._program.folder]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        """Tell Python where to find a module that the pupil wrote, or return None for any other."""
        location = self._program.helpers.get(name, "")
        if location.endswith(".py"):
            spec = spec_from_file_location(name, location)
        elif location:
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
        if "." in name or name in STANDARD_MODULES:
            return True
        return PathFinder.find_spec(name, self._library_folders) is not None

    def exec_module(self, module: ModuleType) -> None:
        """Run a module that the pupil wrote and imported, skipping any line that cannot run."""
        path = os.path.abspath(str(module.__file__))
        self._program.read_helper(path)
        variables = vars(module)
        initial_variables = dict(variables)
        while not self._run_statements(path, variables):
            variables.clear()
            variables.update(initial_variables)
