"""History files that are large, damaged or not ours."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from programs import ROOT

from guess.history.records import COLUMNS
from guess.history.saving import locate

VERSION_1 = ROOT / "tests" / "fixtures" / "history-1.sqlite3"
FORGET_THE_INDEX = "PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE type = 'index'"


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def foreign(script):
    def spoil(path):
        path.unlink()
        sql(path, script)

    return spoil


def foreign_with_a_pending_log(path):
    """Opening and closing this one with SQLite would rewrite it."""
    with closing(sqlite3.connect(path.parent / "source")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        shutil.copy(path.parent / "source", path)
        shutil.copy(path.parent / "source-wal", f"{path}-wal")


def overwrite(page):
    def spoil(path):
        with path.open("r+b") as file:
            file.seek(page * 4096)
            file.write(b"\xff" * 4096)

    return spoil


def fill(path, doublings):
    columns = ", ".join(COLUMNS)
    sql(path, f"INSERT INTO rounds ({columns}) SELECT {columns} FROM rounds;" * doublings)


SPOILED = {
    "a page in the middle": lambda path: (fill(path, 9), overwrite(5)(path)),
    "the index": overwrite(2),
    "a lost page": lambda path: sql(path, FORGET_THE_INDEX),
    "an impossible value": lambda path: sql(path, "UPDATE rounds SET lives = 0"),
    "one byte": lambda path: path.write_bytes(b"x"),
    "garbage": lambda path: path.write_bytes(b"garbage" * 999),
    "cut in the header": lambda path: os.truncate(path, 80),
    "cut after a page": lambda path: os.truncate(path, 4096),
    "cut by a byte": lambda path: os.truncate(path, path.stat().st_size - 1),
    "newer": lambda path: sql(path, "PRAGMA user_version = 2"),
    "foreign": foreign("CREATE TABLE notes (text)"),
    "look-alike": foreign("CREATE TABLE rounds (x); PRAGMA user_version = 1"),
    "foreign log": foreign_with_a_pending_log,
}


def copy_version_1():
    """Make the fixture the history, and return its path."""
    path = Path(locate())
    path.parent.mkdir(exist_ok=True)
    shutil.copy(VERSION_1, path)
    return path


def spoil_the_history(kind):
    SPOILED[kind](copy_version_1())
