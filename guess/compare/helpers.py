"""Tells a pupil's helpers from Python's own modules, and from classmates' files.

In a flat folder, a classmate may well have called a file bisect.py or random.py. That must not
take the place of Python's own module for anyone else.
"""

import glob
import os
import re
import sys

from guess.compare.source import defines_strategy, source_or_nothing

_OWN_MODULES = {*sys.stdlib_module_names, "guess"}
_OUR_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def helpers_of(path: str) -> dict[str, str]:
    """The files beside `path` that it imports, or that they do, each with its module's name."""
    folder = os.path.dirname(path)
    helpers = {}
    waiting = [path]
    while waiting:
        source = source_or_nothing(waiting.pop())
        for module in _modules_imported_by(source):
            for file in _files_of(module, folder):
                if file != path and file not in helpers and _is_meant(file, module, source):
                    helpers[file] = module
                    waiting.append(file)
    return helpers


def _modules_imported_by(source: str) -> list[str]:
    modules = re.findall(r"\bfrom +(\w+)[\w.]* +import\b", source)
    for names in re.findall(r"(?:^|[:;])[ \t]*import +(.*)", source, re.MULTILINE):
        modules += re.findall(r"(?:^|,) *(\w+)", names)
    return modules


def _files_of(module: str, folder: str) -> list[str]:
    """A module is one file, or a folder of them."""
    start = glob.escape(os.path.join(folder, module))
    return glob.glob(f"{start}.py") + glob.glob(os.path.join(start, "**", "*.py"), recursive=True)


def _is_meant(file: str, module: str, source: str) -> bool:
    """A file with the name of one of our modules is meant only if `source` takes its functions."""
    if module not in _OWN_MODULES:
        return True
    taken = re.findall(rf"(?:\bfrom {module} import |\b{module}\.)(\w+)", source)
    text = source_or_nothing(file)
    if defines_strategy(text):
        return "strategy" in taken
    return any(name in taken for name in re.findall(r"^def +(\w+)", text, re.MULTILINE))


def is_pupils(file: str, path: str) -> bool:
    """Whether `file` is the pupil's file at `path`, or is in its folder and not part of Python."""
    folder = os.path.dirname(path)
    if os.path.dirname(file) == folder:
        return True
    for library in (sys.prefix, sys.base_prefix, _OUR_PACKAGE):
        if _is_inside(library, folder) and _is_inside(file, library):
            return False
    return _is_inside(file, folder) and "site-packages" not in file


def _is_inside(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
