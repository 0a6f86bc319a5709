"""Runs a pupil's file, as if Python had been started in its folder, and finds its strategy."""

import os
import re
import sys
from types import ModuleType

from guess.decoding import as_text
from guess.formatting import listed
from guess.strategy import Strategy

_NEEDED = "needs def strategy(low, high)"
_LIKELY_NAMES = ("strategy", "guess")


class UnusableFileError(Exception):
    """The file gives no strategy to score. The text tells the pupil why."""


def load_strategy(path: str) -> Strategy:
    """Raises UnusableFileError, or whatever the file itself raises. `path` is absolute."""
    source = _read(path)
    module = ModuleType("pupils_strategy")  # It is not "__main__", so that its own demo stays off.
    module.__file__ = path
    sys.modules[module.__name__] = module
    _move_to_the_folder_of(path)

    functions = re.findall(r"^def +(\w+)", source, re.MULTILINE)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except EOFError:
        # It has called input(). That is fine after the strategy: "Press Enter to close".
        if "strategy" in functions and "strategy" not in vars(module):
            raise
    strategy: Strategy | None = vars(module).get("strategy")
    if not callable(strategy):
        raise UnusableFileError(_no_strategy_among(functions))
    return strategy


def _read(path: str) -> str:
    """The file may be in any encoding that Notepad offers."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise UnusableFileError(f"cannot be read: {error.strerror}") from None
    return as_text(data, "cp1252")


def _move_to_the_folder_of(path: str) -> None:
    folder, file_name = os.path.split(path)
    os.chdir(folder)
    sys.path[0] = folder
    sys.argv = [file_name]
    sys.dont_write_bytecode = True  # Leave no __pycache__ among the pupils' files.

    # A helper beside the file wins over a module that we have loaded, even one called guess.py.
    # But a random.py or a math.py is surely a classmate's, and must not spoil `import random`.
    helpers = set(os.listdir(folder)) - {"random.py", "math.py", file_name}
    for name in list(sys.modules):
        package = name.split(".")[0]
        if f"{package}.py" in helpers:
            del sys.modules[name]


def _no_strategy_among(functions: list[str]) -> str:
    if "strategy" in functions:
        return f"{_NEEDED}, and must not use that name for anything else"
    likely = [name for name in functions if name.lower() in _LIKELY_NAMES]
    others = likely or functions
    if not others:
        return _NEEDED
    definitions = [f"def {name}" for name in others[:3]]
    return f"{_NEEDED}, but has {listed(definitions, 'and')}"
