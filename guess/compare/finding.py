"""Turns the command's files, folders and patterns into a list of files."""

import glob
import os
from typing import NamedTuple


class Entry(NamedTuple):
    """A file to score, or an argument that led to none."""

    name: str
    path: str
    error: str | None = None


def find_files(arguments: list[str]) -> list[Entry]:
    """List the files in the order of the arguments, each of them once."""
    entries: dict[str, Entry] = {}
    for argument in arguments:
        for entry in _entries_for(argument):
            entries.setdefault(os.path.abspath(entry.path), entry)

    if len(arguments) == 1 and os.path.isdir(arguments[0]):  # The folder's name tells nothing.
        return [_named_from(arguments[0], entry) for entry in entries.values()]
    return list(entries.values())


def _entries_for(argument: str) -> list[Entry]:
    # A shell on Windows leaves *.py as it is. But a real file may have [ or ? in its name.
    paths = [argument] if os.path.exists(argument) else sorted(glob.glob(argument, recursive=True))
    entries = []
    for path in paths:
        if os.path.isdir(path):
            entries += _entries_in_folder(path, levels_down=1)
        else:
            entries.append(Entry(path, path))
    if entries:
        return entries
    if paths:
        return [Entry(argument, argument, "has no .py files in it")]
    return [Entry(argument, argument, "matches no file or folder")]


def _entries_in_folder(folder: str, levels_down: int) -> list[Entry]:
    try:
        names = sorted(os.listdir(folder), key=str.casefold)
    except OSError as error:
        return [Entry(folder, folder, f"cannot be read: {error.strerror}")]
    entries = []
    for name in names:
        path = os.path.join(folder, name)
        # Examples are .venv, and the ._ada.py that a Mac puts in a zip file.
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            if levels_down > 0:
                entries += _entries_in_folder(path, levels_down - 1)
        elif name.lower().endswith(".py"):
            entries.append(Entry(path, path))
    return entries


def _named_from(folder: str, entry: Entry) -> Entry:
    if entry.path == folder:
        return entry
    return entry._replace(name=os.path.relpath(entry.path, folder))
