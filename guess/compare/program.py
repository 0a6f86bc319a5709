"""Reads a pupil's file, and finds the helper modules that it imports.

When a whole class shares one folder, a classmate may have called a file bisect.py or random.py.
That file must not replace Python's own module for anyone else.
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

STANDARD_MODULES = {*sys.stdlib_module_names, "guess"}

# The school platform Canvas renames Ada's main.py to lada_11_901_main.py. The second number differs
# from file to file.
_NAME_FROM_CANVAS = re.compile(r"([^_]+_)(?:LATE_|late_)?(\d+)_\d+_(.+?)(?:-\d+)?\.(?:py|ipynb)")


class Program:
    """A pupil's file and its helper modules, parsed but not run.

    Creating one raises NoProgramError if the file cannot be read as a program.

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
        """Whether the pupil handed in a .py file, rather than a notebook or pasted text.

        Notebooks and pasted text often have lines that are not Python, so those are not errors.
        """
        is_a_notebook = any(statement.start.part for statement in self.statements)
        return ".py" in os.path.basename(self.path).lower() and not is_a_notebook

    def read_helper(self, path: str) -> list[Statement]:
        """Read another of the pupil's modules that their main file imports.

        Add it to `files`, along with the modules that it imports, and return its statements.
        """
        if path not in self.files:
            self.files[path] = read_statements(path, is_helper=True)
            self._find_helpers_of(self.files[path])
        return self.files[path]

    def defines_strategy(self, path: str) -> bool:
        """Return whether the file at `path` defines, assigns or imports the name `strategy`."""
        for statement in self.files.get(path, []):
            tree = statement.tree
            if "strategy" in statement.names | declared_global_in(tree):
                return True
            if path == self.path and isinstance(tree, ast.ImportFrom) and tree.names[0].name == "*":
                helper = self.helpers.get(tree.module or "", "")
                if self.defines_strategy(helper):
                    return True
        return False

    def _find_helpers_of(self, statements: list[Statement]) -> None:
        for module, used_names in _imports_of(statements).items():
            self.imported.add(module)
            path = self._path_of(module)
            if path is None or path == self.path:
                continue
            if module in STANDARD_MODULES and not _is_the_intended_module(path, used_names):
                continue
            self.helpers[module] = path
            inside = glob.glob(os.path.join(glob.escape(path), "**", "*.py"), recursive=True)
            for file in [path, *inside]:
                with suppress(NoProgramError):
                    self.read_helper(file)

    def _path_of(self, module: str) -> str | None:
        """Find the file of a module that the pupil imports, or return None if it is not theirs.

        This works even if Canvas has renamed the file.
        """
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
    """List what a pupil's code imports, in order to find the pupil's own helper modules.

    Each module is mapped to the names that the code uses from it.
    """
    nodes = [node for statement in statements for node in ast.walk(statement.tree)]
    imports: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                imports.setdefault(alias.name.split(".")[0], set())
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            used_names = imports.setdefault(node.module.split(".")[0], set())
            used_names.update(alias.name for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            imports.get(node.value.id, set()).add(node.attr)
    return imports


def _is_the_intended_module(path: str, used_names: set[str]) -> bool:
    """Decide whether an import means the pupil's own file or Python's module of the same name.

    Return True for the pupil's file, which is meant if it defines a function that the code uses.
    `used_names` holds the names that the code uses from the module.
    """
    try:
        trees = [statement.tree for statement in read_statements(path)]
    except NoProgramError:
        return False
    functions = {tree.name for tree in trees if isinstance(tree, ast.FunctionDef)}
    if "strategy" in functions:  # Then it is a hand-in of its own.
        return "strategy" in used_names
    return not functions.isdisjoint(used_names)
