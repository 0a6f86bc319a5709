"""Turns the command's files, folders, zips and patterns into a list that loses no pupil.

Each file gets a row, is a helper of one that does, or is passed over by name.
"""

import glob
import os
import re
from typing import NamedTuple

from guess.compare.helpers import helpers_of
from guess.compare.source import defines_strategy, source_or_nothing
from guess.compare.zips import RefusedZipError, Unpacker

_FOLDERS_LEFT_OUT = ("__MACOSX", "__pycache__")
_PARTS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "bin", "scripts", "include", "lib", "lib64", "share")
_ENDINGS_OF_PROGRAMS = (".py", ".ipynb")


class Entry(NamedTuple):
    """A file or a folder. It has an `error` if it cannot even be handed to a worker."""

    name: str
    path: str
    error: str | None = None
    is_program: bool = True


class Found(NamedTuple):
    rows: list[Entry]
    passed_over: list[str]


def find_files(arguments: list[str], temporary_folder: str) -> Found:
    """List the files in the order of the arguments, each of them once."""
    finder = _Finder(Unpacker(temporary_folder))
    by_full_name: dict[str, Entry] = {}
    for argument in arguments:
        for entry in finder.entries_for(argument):
            by_full_name.setdefault(os.path.abspath(entry.name), entry)
    entries = list(by_full_name.values())

    if len(arguments) == 1 and len(entries) == 1 and os.path.isfile(entries[0].path):
        entries = [entries[0]._replace(is_program=True)]  # It was asked for, so it gets an answer.
    if len(arguments) == 1 and os.path.exists(arguments[0]):  # The folder's name tells nothing.
        entries = [_named_from(arguments[0], entry) for entry in entries]

    helpers = _helpers_among([entry for entry in entries if entry.is_program and not entry.error])
    entries = [entry for entry in entries if os.path.abspath(entry.path) not in helpers]
    return Found(
        rows=[entry for entry in entries if entry.is_program],
        passed_over=[entry.name for entry in entries if not entry.is_program],
    )


def _named_from(folder: str, entry: Entry) -> Entry:
    if entry.name == folder:
        return entry
    return entry._replace(name=os.path.relpath(entry.name, folder))


def _helpers_among(programs: list[Entry]) -> set[str]:
    """A file with a strategy is never only a helper: a classmate may have imported it."""
    paths = [os.path.abspath(entry.path) for entry in programs]
    with_strategy = [path for path in paths if defines_strategy(source_or_nothing(path))]
    others = [path for path in paths if path not in with_strategy]
    helpers: set[str] = set()
    for path in with_strategy + others:
        if path not in helpers:
            helpers.update(file for file in helpers_of(path) if file not in with_strategy)
    return helpers


class _Finder:
    """Goes through folders and zips."""

    def __init__(self, unpacker: Unpacker) -> None:
        self._unpacker = unpacker
        self._open_folders: list[str] = []

    def entries_for(self, argument: str) -> list[Entry]:
        # A shell on Windows leaves *.py as it is. But a real file may have [ or ? in its name.
        paths = [argument]
        if not os.path.exists(argument):
            paths = sorted(glob.glob(argument, recursive=True))
        if not paths:
            return [Entry(argument, argument, "matches no file or folder")]
        entries = []
        for path in paths:
            entries += self._entries_at(path, path, zips_around_it=0)
        is_a_folder = os.path.isdir(argument) or _is_zip(argument)
        if is_a_folder and not any(entry.is_program for entry in entries):
            inside = [entry for entry in entries if entry.name != argument]
            return [Entry(argument, argument, "has no .py files in it"), *inside]
        return entries

    def _entries_at(self, name: str, path: str, zips_around_it: int) -> list[Entry]:
        """`name` is what the teacher is shown. It differs from `path` inside a zip."""
        if os.path.isdir(path):
            return self._entries_in(name, path, zips_around_it)
        if not _is_zip(path):
            return [Entry(name, path, is_program=_is_program(path))]
        try:
            folder = self._unpacker.unpack(path, zips_around_it)
        except RefusedZipError as error:
            return [Entry(name, path, str(error))]
        return self._entries_in(name, folder, zips_around_it + 1)

    def _entries_in(self, name: str, folder: str, zips_around_it: int) -> list[Entry]:
        if os.path.realpath(folder) in self._open_folders:  # A link has led round in a circle.
            return []
        try:
            children = sorted(os.listdir(folder), key=str.casefold)
        except OSError as error:
            return [Entry(name, folder, f"cannot be read: {error.strerror}")]
        if "conda-meta" in children:  # This is one of conda's environments.
            return []

        is_environment = "pyvenv.cfg" in children
        entries = []
        self._open_folders.append(os.path.realpath(folder))
        for child in children:
            if not _is_left_out(child, is_environment):
                child_name = os.path.join(name, child)
                entries += self._entries_at(child_name, os.path.join(folder, child), zips_around_it)
        self._open_folders.pop()
        if not entries and not is_environment:
            return [Entry(name, folder, is_program=False)]
        return entries


def _is_left_out(name: str, is_in_an_environment: bool) -> bool:
    """A pupil may have saved a program in a virtual environment's own folder, so that stays."""
    if is_in_an_environment and name.lower() in _PARTS_OF_AN_ENVIRONMENT:
        return True
    return name.startswith(".") or name in _FOLDERS_LEFT_OUT


def _is_zip(path: str) -> bool:
    """This goes by the name, because a word processor's document is a zip too."""
    return path.lower().endswith(".zip") and os.path.isfile(path)


def _is_program(path: str) -> bool:
    """Under any other name it must define a strategy, and not merely show one, as a README may."""
    if path.lower().endswith(_ENDINGS_OF_PROGRAMS):
        return True
    if not os.path.isfile(path):
        return False
    source = source_or_nothing(path)
    if "\0" in source or not defines_strategy(source):
        return False
    if ".py" in os.path.basename(path).lower() or source.startswith(("{", "Python 3")):
        return True  # It may be a notebook, rich text or a saved shell, and should be told so.
    without_comments = re.sub("#.*", "", source).strip()
    first_line_of_code = r"""(def|class|import|from|if|pass)\b|[\w, ]+=|[\w.]+\(|["'@]|>>>"""
    return re.match(first_line_of_code, without_comments, re.IGNORECASE) is not None
