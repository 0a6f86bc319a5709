"""Reads and writes the history's SQLite file. docs/history.md describes the format.

A round is deleted only when the player undoes an answer just after finishing it. A file that is
damaged, or belongs to another program, is left exactly as it is.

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
_MOST_BYTES_TO_CHECK = 1_000_000  # Checking more bytes would hold up a round's end.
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
# The WHERE clause repeats the index's, so that SQLite can use the index to find the round.
_HIGH_SCORE = f"""SELECT {_COLUMNS} FROM rounds
    WHERE guesser = 'player' AND outcome = 'won' AND assisted = 0
    AND mode = :mode AND difficulty IS :difficulty AND low = :low AND high = :high
    ORDER BY guess_count, seconds LIMIT 1"""
_NEXT_BATCH = f"SELECT id, {_COLUMNS} FROM rounds WHERE id > ? ORDER BY id LIMIT {_ROUNDS_PER_READ}"


class PendingRow:
    """A change waiting to be made to the history file: a round to add or to delete.

    The round is to be inserted while `wanted` is True, and deleted once it is False.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.wanted = True
        # The id is set before the commit, so that a retry can check whether the round was saved.
        self.id: int | None = None


def read(path: str, timeout: float) -> Iterator[tuple[int, Record]]:
    """Yield every round in the history file together with its id, oldest first.

    A missing file has no rounds, and is not created. Raises HistoryError if the file cannot be
    used.
    """
    with _as_history_errors(path):
        if not _holds_history(path):
            return
        with _connect(path, timeout) as connection:
            connection.execute("BEGIN")
            has_table = _has_table(connection, path, check=True)
            connection.execute("COMMIT")
            if has_table:
                yield from _all_rounds(connection)


def save(path: str, row: PendingRow, timeout: float, check: bool) -> bool:
    """Write a round to the history file, and return whether it has beaten a high score.

    If `row.wanted` is False, the round is deleted instead. This waits up to `timeout` seconds for a
    lock. If `check` is True, it first checks the file for damage. Raises HistoryError if the file
    cannot be used.
    """
    with _as_history_errors(path):
        if not _holds_history(path):
            # Make the folder private to this user.
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            if sys.platform == "win32" and os.path.exists(path) and os.path.getsize(path) == 1:
                os.truncate(path, 0)  # SQLite treats a one-byte file as empty, except on Windows.
        return _write(path, row, timeout, check)


def _write(path: str, row: PendingRow, timeout: float, check: bool) -> bool:
    with _connect(path, timeout) as connection:
        connection.execute("BEGIN EXCLUSIVE")  # Lock now, so that the commit never has to wait.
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


def _is_saved(connection: "Connection", row: PendingRow) -> bool:
    """Return whether a round is already in the database, so that a retry cannot save it twice.

    The values are compared as well as the id. If our commit failed, another running game may have
    used the same id since.
    """
    found = connection.execute(f"SELECT {_COLUMNS} FROM rounds WHERE id = ?", [row.id]).fetchall()
    return found == [row.record]


def _high_score(connection: "Connection", group: Group) -> Record | None:
    found = connection.execute(_HIGH_SCORE, group._asdict()).fetchall()
    return record_from(found[0]) if found else None


def _connect(path: str, timeout: float) -> "closing[Connection]":
    import sqlite3

    # The path is made absolute, because SQLite may read a name that starts with "file:" as a URI.
    return closing(sqlite3.connect(os.path.abspath(path), timeout=timeout, isolation_level=None))


@contextmanager
def _as_history_errors(path: str) -> Iterator[None]:
    """Convert any file or SQLite error inside the `with` block to a HistoryError."""
    try:
        import sqlite3
    except ImportError as error:
        raise HistoryError(path, "this Python was built without sqlite3") from error
    try:
        yield
    except OSError as error:
        raise HistoryError(path, error.strerror) from error
    except (sqlite3.Error, ValueError) as error:
        raise HistoryError(path, error) from error


def _holds_history(path: str) -> bool:
    """Return whether any history has been saved yet, that is, whether the file has content.

    Raises ValueError if the path holds anything else, such as another program's database.
    """
    import sqlite3
    from urllib.parse import quote  # Importing this at the top would slow the game's start.

    folder = os.path.dirname(path)
    if os.path.isfile(folder):
        raise ValueError(f"'{folder}' needs to be a folder, but it is a file")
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
        raise ValueError("it is damaged, or is not a database")
    # Merely opening another program's database can write to it, unless it is opened as immutable.
    address = f"file:{quote(os.fsencode(os.path.abspath(path)), safe='')}?immutable=1"
    # Ignore SQLite's errors here, because another game may be halfway through saving. Real damage
    # is found by `_has_table`, which runs with the file locked.
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        _require_ours(connection)
    return True


def _require_ours(connection: "Connection") -> None:
    """Raise ValueError if the database belongs to another program, or to a newer release."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise ValueError("it belongs to another program")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise ValueError(f"it is from a newer version of the game (format {version})")


def _has_table(connection: "Connection", path: str, check: bool) -> bool:
    """Return whether the history file has been set up yet, or still needs its table created.

    Call this inside a transaction, so that the file is locked. Raises ValueError if the file is
    damaged or is not ours. If `check` is True, a small file is also checked thoroughly.
    """
    connection.execute("PRAGMA user_version")  # A first read rolls back any half-written round.
    page_size = connection.execute("PRAGMA page_size").fetchone()[0]
    if os.path.getsize(path) <= 1:
        return False
    if os.path.getsize(path) % page_size != 0:  # SQLite itself notices only whole missing pages.
        raise ValueError("it is damaged (the end of it is missing)")
    _require_ours(connection)
    if check and os.path.getsize(path) <= _MOST_BYTES_TO_CHECK:
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise ValueError("it is damaged")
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
