"""Reads history files, and makes ones that are large, damaged or written by another program."""

import json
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
    """Run an SQL script on the database at `path`."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def foreign(script):
    """Return a function that replaces the history with the database that `script` creates."""

    def spoil(path):
        path.unlink()
        sql(path, script)

    return spoil


def foreign_with_a_pending_log(path):
    """Replace the history with another program's database that has a write-ahead log.

    Merely opening and closing this database with SQLite would rewrite it.
    """
    with closing(sqlite3.connect(path.parent / "source")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        shutil.copy(path.parent / "source", path)
        shutil.copy(path.parent / "source-wal", f"{path}-wal")


def overwrite(page):
    """Return a function that overwrites this page of a database file with garbage."""

    def spoil(path):
        with path.open("r+b") as file:
            file.seek(page * 4096)
            file.write(b"\xff" * 4096)

    return spoil


def fill(path, doublings):
    """Make the history larger by doubling its rounds this many times."""
    columns = ", ".join(COLUMNS)
    sql(path, f"INSERT INTO rounds ({columns}) SELECT {columns} FROM rounds;" * doublings)


def damage_a_middle_page(path):
    """Make the history several pages long, and then overwrite one of those pages."""
    fill(path, 9)
    overwrite(5)(path)


# Each function damages or replaces the history file at the path that it is given.
SPOILED = {
    "a page in the middle": damage_a_middle_page,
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
    """Install the version 1 history from tests/fixtures as the history, and return its path."""
    path = Path(locate())
    path.parent.mkdir(exist_ok=True)
    shutil.copy(VERSION_1, path)
    return path


def spoil_the_history(kind):
    """Install a history with the fault that `kind` names in SPOILED."""
    SPOILED[kind](copy_version_1())


def rows(path, columns):
    """Return these columns of every saved round, read straight from the database."""
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT {columns} FROM rounds ORDER BY id").fetchall()


def stats(play):
    """Run `guess stats --json` with the `play` fixture, and return the parsed output."""
    status, out, err = play("stats --json")
    assert (status, err) == (0, "")
    return json.loads(out)
