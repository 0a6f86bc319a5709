"""What is found in a folder or a zip of hand-ins, and what is left out of both."""

from collections.abc import Collection
from typing import NamedTuple

Parts = tuple[str, ...]

_FOLDERS_LEFT_OUT = ("__MACOSX", "__pycache__", "site-packages", "node_modules")
_PARTS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "bin", "scripts", "include", "lib", "lib64", "share")


class Item(NamedTuple):
    """A file that was found. An empty folder has "" as the last of its `parts`."""

    parts: Parts  # The folders that lead to it, and its own name.
    path: str = ""  # Where it is on the disk, or "" if no row could need it.
    error: str = ""


def is_environment(names_inside: Collection[str]) -> bool:
    return "pyvenv.cfg" in names_inside or "conda-meta" in names_inside


def is_left_out(name: str, names_beside_it: Collection[str]) -> bool:
    """A pupil may have saved a program in a virtual environment's own folder, so that stays."""
    if "conda-meta" in names_beside_it:
        return True
    if is_environment(names_beside_it) and name.lower() in _PARTS_OF_AN_ENVIRONMENT:
        return True
    return name.startswith(".") or name in _FOLDERS_LEFT_OUT
