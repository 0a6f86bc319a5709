"""Finds the files to score in the folders, zips and patterns given to `guess compare`.

A pupil whose folder has nothing to score still gets a row, so that nobody is missed.
"""

import glob
import os
import re
from typing import NamedTuple

from guess.cli.commands.compare.hand_ins import Item, Parts, is_environment, is_ignored
from guess.cli.commands.compare.zips import Unpacker
from guess.compare.source import CANNOT_READ, NoProgramError, read_text

_NOTHING_TO_SCORE = "This folder or zip has no Python file in it."
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


class Entry(NamedTuple):
    """A pupil's file or folder that is to be listed in the report, and any error in finding it."""

    name: str
    path: str
    error: str


class Found(NamedTuple):
    """The outcome of searching for pupils' files: those to report on, and those ignored."""

    rows: list[Entry]
    ignored: list[str]


def find_files(arguments: list[str], temporary_folder: str) -> Found:
    """Find the pupils' files in the given files, folders, zips and patterns.

    Each file is listed once, in the order of the arguments. Zips are unpacked into
    `temporary_folder`.
    """
    unpacker = Unpacker(temporary_folder)
    rows: dict[str, Entry] = {}
    ignored: dict[str, str] = {}
    for argument in arguments:
        # Windows shells do not expand *.py, so we do. But a real file may have [ or ? in its name,
        # so an existing path is never treated as a pattern.
        paths = [argument]
        if not os.path.exists(argument):
            paths = sorted(glob.glob(argument, recursive=True))
        if not paths:
            rows[argument] = Entry(argument, "", "There is no file or folder with this name.")
        is_alone = paths == arguments
        for path in paths:
            for item, gets_a_row in _items_for(path, unpacker, is_alone):
                full_name = os.path.join(path, *item.parts)
                name = full_name
                if is_alone and item.parts:  # Every row would start with the same folder.
                    name = os.sep.join(item.parts)
                if gets_a_row:
                    rows.setdefault(os.path.abspath(full_name), Entry(name, item.path, item.error))
                else:
                    ignored[os.path.abspath(full_name)] = name
    return Found(list(rows.values()), list(ignored.values()))


def _items_for(path: str, unpacker: Unpacker, is_alone: bool) -> list[tuple[Item, bool]]:
    """List the files at `path`, and decide which of them are pupils' work to report on."""
    items = _expand(Item((), path), unpacker, zips_around_it=0, folders_around_it=[])
    if items == [Item((), path)]:  # A file that is the only argument always gets a row.
        return [(items[0], is_alone or _is_program(path, path))]

    rows = {item for item in items if item.error or _is_program(item.parts[-1], item.path)}
    depth = len(_class_folder(items, rows)) + 1
    pupils_with_a_row = {item.parts[:depth] for item in rows}
    found = []
    for item in items:
        pupil = item.parts[:depth]
        if len(item.parts) > depth and pupil not in pupils_with_a_row:
            pupils_with_a_row.add(pupil)
            found.append((Item(pupil, error=_NOTHING_TO_SCORE), True))
        if item.parts[-1:] != ("",):
            found.append((item, item in rows))
    if not pupils_with_a_row:
        found.insert(0, (Item((), error=_NOTHING_TO_SCORE), True))
    return found


def _class_folder(items: list[Item], rows: set[Item]) -> Parts:
    """Find the folder that holds each pupil's work, so that no pupil is missed in the report."""
    folder: Parts = ()
    while True:
        depth = len(folder) + 1
        inside = {item.parts[:depth] for item in items if len(item.parts) > depth}
        if len(inside) != 1 or any(len(item.parts) <= depth for item in rows):
            return folder
        folder = inside.pop()


def _expand(
    item: Item, unpacker: Unpacker, zips_around_it: int, folders_around_it: list[str]
) -> list[Item]:
    """Return all the files inside a folder or a zip, or `item` itself if it is a plain file."""
    if os.path.isdir(item.path):
        if os.path.realpath(item.path) in folders_around_it:  # A symbolic link has formed a loop.
            return []
        folders_around_it = [*folders_around_it, os.path.realpath(item.path)]
        inside = _items_in_folder(item.path)
    # Go by the name, because a Word document is a zip inside too.
    elif item.path.lower().endswith(".zip"):
        inside = unpacker.unpack(item.path, zips_around_it)
        zips_around_it += 1
    elif os.path.join(item.path, *item.parts).lower().endswith(_OTHER_ARCHIVES):
        return [Item(item.parts, error="This archive is not a zip. Hand in a zip instead.")]
    else:
        return [item]
    items = []
    for child in inside:
        child = child._replace(parts=item.parts + child.parts)
        items += _expand(child, unpacker, zips_around_it, folders_around_it)
    return items


def _items_in_folder(folder: str) -> list[Item]:
    try:
        names = set(os.listdir(folder))
    except OSError as error:
        return [Item((), error=CANNOT_READ.format(error.strerror))]
    wanted = sorted(name for name in names if not is_ignored(name, names))
    if not wanted and not is_environment(names):
        return [Item(("",))]
    return [Item((name,), os.path.join(folder, name)) for name in sorted(wanted, key=str.casefold)]


def _is_program(name: str, path: str) -> bool:
    """Return whether a file is Python code, or other text that defines a strategy."""
    if name.lower().endswith((".py", ".ipynb")):
        return True
    # A README may show a strategy, but is not a hand-in.
    if name.lower().endswith((".md", ".markdown")) or not os.path.isfile(path):
        return False
    try:
        text = read_text(path)
    except NoProgramError:
        return False
    defines_one = r"(?im)\bdef\s+strategy\b|^strategy\s*=|^from .* import .*\bstrategy\b"
    return "\0" not in text and re.search(defines_one, text) is not None
