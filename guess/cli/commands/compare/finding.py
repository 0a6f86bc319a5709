"""Turns the command's files, folders, zips and patterns into a list that loses no pupil."""

import glob
import os
import re
from typing import NamedTuple

from guess.cli.commands.compare.hand_ins import Item, Parts, is_environment, is_left_out
from guess.cli.commands.compare.zips import Unpacker
from guess.compare.source import CANNOT_READ, NoProgramError, read_text

_NOTHING_TO_SCORE = "it has no Python file in it."
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


class Entry(NamedTuple):
    """What gets a row. It has an `error` if it cannot even be handed to a worker."""

    name: str
    path: str
    error: str


class Found(NamedTuple):
    rows: list[Entry]
    passed_over: list[str]


def find_files(arguments: list[str], temporary_folder: str) -> Found:
    """List the files in the order of the arguments, each of them once."""
    unpacker = Unpacker(temporary_folder)
    rows: dict[str, Entry] = {}
    passed_over: dict[str, str] = {}
    for argument in arguments:
        # A shell on Windows leaves *.py as it is. But a real file may have [ or ? in its name.
        paths = [argument]
        if not os.path.exists(argument):
            paths = sorted(glob.glob(argument, recursive=True))
        if not paths:
            rows[argument] = Entry(argument, "", "it matches no file or folder.")
        is_alone = paths == arguments
        for path in paths:
            for item, gets_a_row in _items_for(path, unpacker, is_alone):
                full_name = os.path.join(path, *item.parts)
                name = full_name
                if is_alone and item.parts:  # The folder's own name tells nothing.
                    name = os.sep.join(item.parts)
                if gets_a_row:
                    rows.setdefault(os.path.abspath(full_name), Entry(name, item.path, item.error))
                else:
                    passed_over[os.path.abspath(full_name)] = name
    return Found(list(rows.values()), list(passed_over.values()))


def _items_for(path: str, unpacker: Unpacker, is_alone: bool) -> list[tuple[Item, bool]]:
    """All that is at `path`, each with whether it gets a row."""
    items = _opened(Item((), path), unpacker, zips_around_it=0, folders_around_it=[])
    if items == [Item((), path)]:  # A file that is asked for by itself always gets an answer.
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
    """The folder in which each pupil has a file or a folder. A platform may wrap it in others."""
    folder: Parts = ()
    while True:
        depth = len(folder) + 1
        inside = {item.parts[:depth] for item in items if len(item.parts) > depth}
        if len(inside) != 1 or any(len(item.parts) <= depth for item in rows):
            return folder
        folder = inside.pop()


def _opened(
    item: Item, unpacker: Unpacker, zips_around_it: int, folders_around_it: list[str]
) -> list[Item]:
    """The files in a folder or a zip, at any depth, or else `item` itself."""
    if os.path.isdir(item.path):
        if os.path.realpath(item.path) in folders_around_it:  # A link has led round in a circle.
            return []
        folders_around_it = [*folders_around_it, os.path.realpath(item.path)]
        inside = _items_in_folder(item.path)
    elif item.path.lower().endswith(".zip"):  # By its content, a Word document is a zip too.
        inside = unpacker.unpack(item.path, zips_around_it)
        zips_around_it += 1
    elif os.path.join(item.path, *item.parts).lower().endswith(_OTHER_ARCHIVES):
        return [Item(item.parts, error="it is packed, but not as a zip. Hand in a zip.")]
    else:
        return [item]
    items = []
    for child in inside:
        child = child._replace(parts=item.parts + child.parts)
        items += _opened(child, unpacker, zips_around_it, folders_around_it)
    return items


def _items_in_folder(folder: str) -> list[Item]:
    try:
        names = set(os.listdir(folder))
    except OSError as error:
        return [Item((), error=CANNOT_READ.format(error.strerror))]
    wanted = sorted(name for name in names if not is_left_out(name, names))
    if not wanted and not is_environment(names):
        return [Item(("",))]
    return [Item((name,), os.path.join(folder, name)) for name in sorted(wanted, key=str.casefold)]


def _is_program(name: str, path: str) -> bool:
    """Under any other name it must define a strategy. A README in Markdown only shows one."""
    if name.lower().endswith((".py", ".ipynb")):
        return True
    if name.lower().endswith((".md", ".markdown")) or not os.path.isfile(path):
        return False
    try:
        text = read_text(path)
    except NoProgramError:
        return False
    defines_one = r"(?im)\bdef\s+strategy\b|^strategy\s*=|^from .* import .*\bstrategy\b"
    return "\0" not in text and re.search(defines_one, text) is not None
