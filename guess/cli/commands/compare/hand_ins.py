"""Represents the files that pupils hand in, and decides which of them to ignore."""

from collections.abc import Collection
from typing import NamedTuple

Parts = tuple[str, ...]

_IGNORED_FOLDERS = ("__MACOSX", "__pycache__", "site-packages", "node_modules")
_PARTS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "bin", "scripts", "include", "lib", "lib64", "share")


class Item(NamedTuple):
    """A file that was found while searching a folder or a zip for pupils' work.

    An empty folder is an Item too, and the last of its `parts` is "".
    """

    parts: Parts  # The folders that lead to it, and its own name.
    path: str = ""  # Its path on disk, or "" if it does not need to be read.
    error: str = ""


def is_environment(names_inside: Collection[str]) -> bool:
    """Return whether a folder is a Python environment, whose files are not a pupil's work."""
    return "pyvenv.cfg" in names_inside or "conda-meta" in names_inside


def is_ignored(name: str, names_beside_it: Collection[str]) -> bool:
    """Return whether to ignore a file that is not a pupil's work, such as a cache.

    A program that a pupil has saved directly in a virtual environment's folder is not ignored.
    """
    if "conda-meta" in names_beside_it:
        return True
    if is_environment(names_beside_it) and name.lower() in _PARTS_OF_AN_ENVIRONMENT:
        return True
    return name.startswith(".") or name in _IGNORED_FOLDERS
