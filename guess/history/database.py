"""Reads and writes the history's SQLite file. docs/history.md describes the format.

It adds rounds, and deletes none but a round that the player has just opened again. A file that is
damaged, or is not ours, is left exactly as it is.

Some builds of Python have no sqlite3, and the game must still play there. So that module is
imported inside the functions that use it.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

from guess.history.records import COLUMNS, Group, HistoryError, Record, record_from

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1

_ROUNDS_PER_READ = 1000  # The file is locked only while one such batch is read.
_LARGEST_CHECKED_WHOLE = 1_000_000  # Checking more bytes would hold up a round's end.
_APPLICATION_ID = int.from_bytes(b"GUES", "big")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        date TEXT NOT NULL,
        mode TEXT NOT NULL,
        guesser TEXT NOT NULL CHECK (guesser IN ('player', 'computer')),
        difficulty TEXT,
        low INTEGER NOT NULL,
        high INTEGER NOT NULL,
        lives INTEGER NOT NULL,
        guess_count INTEGER NOT NULL,
        guesses TEXT NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'cheated')),
        seconds REAL NOT NULL,
        name TEXT,
        assisted INTEGER NOT NULL
    )""",
    """CREATE INDEX high_scores ON rounds (mode, difficulty, low, high, guess_count, seconds)
        WHERE guesser = 'player' AND outcome = 'won' AND assisted = 0""",
)
_COLUMNS = ", ".join(COLUMNS)
_PLACEHOLDERS = ", ".join("?" for _ in COLUMNS)
_INSERT = f"INSERT INTO rounds ({_COLUMNS}) VALUES ({_PLACEHOLDERS})"
# It is worded like the index, so that SQLite finds the round without reading the others.
_HIGH_SCORE = f"""SELECT {_COLUMNS} FROM rounds
    WHERE guesser = 'player' AND outcome = 'won' AND assisted = 0
    AND mode = :mode AND difficulty IS :difficulty AND low = :low AND high = :high
    ORDER BY guess_count, seconds LIMIT 1"""
_NEXT_BATCH = f"SELECT id, {_COLUMNS} FROM rounds WHERE id > ? ORDER BY id LIMIT {_ROUNDS_PER_READ}"


class Row:
    """A round on its way into the file or, once it is no longer `wanted`, out of it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.wanted = True
        # It is set before the commit, so that a second try can look for it.
        self.id: int | None = None


def read(path: str, patience: float) -> Iterator[tuple[int, Record]]:
    """Every round with its id, oldest first. It creates no file. Raises HistoryError."""
    with _as_history_errors(path):
        if not _holds_history(path):
            return
        with _connect(path, patience) as connection:
            connection.execute("BEGIN")
            has_table = _has_table(connection, path, check=True)
            connection.execute("COMMIT")
            if has_table:
                yield from _all_rounds(connection)


def save(path: str, row: Row, patience: float, check: bool) -> bool:
    """Add or delete a round, and return whether it has beaten a high score. Raises HistoryError.

    It waits `patience` seconds for a lock. With `check`, it first looks for damage.
    """
    with _as_history_errors(path):
        if not _holds_history(path):
            # Only this user may open it.
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            if sys.platform == "win32" and os.path.exists(path) and os.path.getsize(path) == 1:
                os.truncate(path, 0)  # Only there does SQLite not take one byte for no bytes.
        return _write(path, row, patience, check)


def _write(path: str, row: Row, patience: float, check: bool) -> bool:
    with _connect(path, patience) as connection:
        connection.execute("BEGIN EXCLUSIVE")  # All the waiting is here, and none at the commit.
        if not _has_table(connection, path, check):
            for statement in _SCHEMA:
                connection.execute(statement)
        is_saved = _is_saved(connection, row)
        high_score = False
        if row.wanted and not is_saved:
            best = _high_score(connection, row.record.group)
            high_score = best is not None and row.record.beats(best)
            row.id = connection.execute(_INSERT, row.record).lastrowid
            connection.execute("COMMIT")
        elif is_saved and not row.wanted:
            connection.execute("DELETE FROM rounds WHERE id = ?", [row.id])
            connection.execute("COMMIT")
    return high_score


def _is_saved(connection: "Connection", row: Row) -> bool:
    """The id alone does not tell. If our commit never came, another game may have taken that id."""
    found = connection.execute(f"SELECT {_COLUMNS} FROM rounds WHERE id = ?", [row.id]).fetchall()
    return found == [row.record]


def _high_score(connection: "Connection", group: Group) -> Record | None:
    found = connection.execute(_HIGH_SCORE, group._asdict()).fetchall()
    return record_from(found[0]) if found else None


def _connect(path: str, patience: float) -> "closing[Connection]":
    import sqlite3

    # The path is made absolute, because SQLite may read a name that starts with "file:" as a URI.
    return closing(sqlite3.connect(os.path.abspath(path), timeout=patience, isolation_level=None))


@contextmanager
def _as_history_errors(path: str) -> Iterator[None]:
    """Inside this `with`, whatever goes wrong with the file is raised as a HistoryError."""
    try:
        import sqlite3
    except ImportError as error:
        raise HistoryError(path, "this Python has no sqlite3") from error
    try:
        yield
    except OSError as error:
        raise HistoryError(path, error.strerror) from error
    except (sqlite3.Error, ValueError) as error:
        raise HistoryError(path, error) from error


def _holds_history(path: str) -> bool:
    """Return False for a missing or empty file. Raise ValueError for one that is not ours."""
    import sqlite3
    from urllib.parse import quote  # At the top, it would slow the game's start.

    if os.path.isfile(os.path.dirname(path)):
        raise ValueError("its folder is a file")
    try:
        size = os.path.getsize(path)
    except FileNotFoundError:
        return False
    if not os.path.isfile(path):
        raise ValueError("it is not a file")
    if size == 0:
        return False
    if size == 1:  # SQLite would take it for an empty file, and write over it.
        with open(path, "rb") as file:
            if file.read(1) == b"S":  # On macOS's FAT disks, SQLite begins a new file with that.
                return False
        raise ValueError("it is damaged, or not a database")
    # Merely opening another program's database can write to it, unless it is called immutable.
    address = f"file:{quote(os.fsencode(os.path.abspath(path)), safe='')}?immutable=1"
    # What looks like damage may be another game's save. The look under the lock will tell.
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        _require_ours(connection)
    return True


def _require_ours(connection: "Connection") -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise ValueError("it is another program's database")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise ValueError(f"it is from a newer version of the game (format {version})")


def _has_table(connection: "Connection", path: str, check: bool) -> bool:
    """Look again under the lock, once SQLite has undone any half-written round."""
    connection.execute("PRAGMA user_version")  # A first read is what makes it do so.
    page_size = connection.execute("PRAGMA page_size").fetchone()[0]
    if os.path.getsize(path) <= 1:
        return False
    if os.path.getsize(path) % page_size != 0:  # SQLite itself notices only whole missing pages.
        raise ValueError("it is damaged: its end is missing")
    _require_ours(connection)
    if check and os.path.getsize(path) <= _LARGEST_CHECKED_WHOLE:
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise ValueError("it is damaged inside")
        list(_all_rounds(connection))  # Reading a round checks its values.
    return True


def _all_rounds(connection: "Connection") -> Iterator[tuple[int, Record]]:
    last_id = -math.inf
    while True:
        batch = connection.execute(_NEXT_BATCH, [last_id]).fetchall()
        if not batch:
            return
        for row_id, *values in batch:
            yield row_id, record_from(values)
            last_id = row_id
