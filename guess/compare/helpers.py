"""Tells a pupil's helpers from Python's own modules, and from classmates' files.

In a flat folder, a classmate may well have called a file bisect.py or random.py. That must not
take the place of Python's own module for anyone else.
"""

import ast
import glob
import os
import re
import sys
from contextlib import suppress

from guess.compare.names import declared_global_in
from guess.compare.source import NoProgramError
from guess.compare.statements import Statement, read_statements

OWN_MODULES = {*sys.stdlib_module_names, "guess"}

# Canvas calls Ada's main.py lada_11_901_main.py. The second number differs from file to file.
_NAME_FROM_CANVAS = re.compile(r"([^_]+_)(?:LATE_|late_)?(\d+)_\d+_(.+?)(?:-\d+)?\.(?:py|ipynb)")


class Program:
    """A pupil's file and its helpers, read but not run. Making one raises NoProgramError.

    Attributes:
        files: The statements of each file, by its path.
        helpers: The file or folder of each helper, by the name under which it is imported.
        imported: The names of all the modules that the files import.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.statements = read_statements(path)
        self.files = {path: self.statements}
        self.helpers: dict[str, str] = {}
        self.imported: set[str] = set()
        self._find_helpers_of(self.statements)

    @property
    def is_a_script(self) -> bool:
        """Python itself is never given a notebook, or the page around some pasted code."""
        is_a_notebook = any(statement.start.part for statement in self.statements)
        return ".py" in os.path.basename(self.path).lower() and not is_a_notebook

    def read_helper(self, path: str) -> list[Statement]:
        if path not in self.files:
            self.files[path] = read_statements(path, is_helper=True)
            self._find_helpers_of(self.files[path])
        return self.files[path]

    def binds_strategy(self, path: str) -> bool:
        for statement in self.files.get(path, []):
            tree = statement.tree
            if "strategy" in statement.names | declared_global_in(tree):
                return True
            if path == self.path and isinstance(tree, ast.ImportFrom) and tree.names[0].name == "*":
                helper = self.helpers.get(tree.module or "", "")
                if self.binds_strategy(helper):
                    return True
        return False

    def _find_helpers_of(self, statements: list[Statement]) -> None:
        for module, taken in _imports_of(statements).items():
            self.imported.add(module)
            place = self._place_of(module)
            if place is None or place == self.path:
                continue
            if module in OWN_MODULES and not _is_meant(place, taken):
                continue
            self.helpers[module] = place
            inside = glob.glob(os.path.join(glob.escape(place), "**", "*.py"), recursive=True)
            for file in [place, *inside]:
                with suppress(NoProgramError):
                    self.read_helper(file)

    def _place_of(self, module: str) -> str | None:
        names = os.listdir(self.folder)
        for name in (f"{module}.py", module):
            if name in names:
                return os.path.join(self.folder, name)
        own = _NAME_FROM_CANVAS.fullmatch(os.path.basename(self.path))
        for name in names:
            other = _NAME_FROM_CANVAS.fullmatch(name)
            if own and other and other.groups() == (own[1], own[2], module):
                return os.path.join(self.folder, name)
        return None


def _imports_of(statements: list[Statement]) -> dict[str, set[str]]:
    """Each module that they import, with the names that they take from it."""
    nodes = [node for statement in statements for node in ast.walk(statement.tree)]
    imports: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                imports.setdefault(alias.name.split(".")[0], set())
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            taken = imports.setdefault(node.module.split(".")[0], set())
            taken.update(alias.name for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            imports.get(node.value.id, set()).add(node.attr)
    return imports


def _is_meant(path: str, taken: set[str]) -> bool:
    """A file with the name of one of Python's modules is meant only if its functions are taken."""
    try:
        trees = [statement.tree for statement in read_statements(path)]
    except NoProgramError:
        return False
    functions = {tree.name for tree in trees if isinstance(tree, ast.FunctionDef)}
    if "strategy" in functions:  # Then it is a hand-in of its own.
        return "strategy" in taken
    return not functions.isdisjoint(taken)
