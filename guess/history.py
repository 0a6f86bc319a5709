"""Finished rounds in one SQLite file. It adds rows, and deletes none but a round just reopened.

docs/history.md describes the format. sqlite3 is loaded on first use: it is slow to import, and
some builds of Python lack it.
"""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from guess.stats import COLUMNS, HistoryError, Record, checked

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1
PATIENCE = 3.0  # seconds to wait for a lock

_BATCH = 1000  # rounds read under one lock
_CHECKED_WHOLE = 1_000_000  # bytes; checking a larger file would hold up the end of a round
_OLDEST_SQLITE = (3, 8)  # for the partial index
_FOLDER = "exact-guess"
_FILE = "history.sqlite3"
_APPLICATION_ID = b"GUES"
_SCHEMA = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID, 'big')}",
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
_BEST_IS_AS_GOOD = """SELECT
    guess_count < :guess_count OR (guess_count = :guess_count AND seconds <= :seconds) FROM rounds
    WHERE guesser = 'player' AND outcome = 'won' AND assisted = 0
    AND mode = :mode AND difficulty IS :difficulty AND low = :low AND high = :high
    ORDER BY guess_count, seconds LIMIT 1"""
_COLUMNS = ", ".join(COLUMNS)
_INSERT = f"INSERT INTO rounds ({_COLUMNS}) VALUES ({', '.join('?' * len(Record._fields))})"
_NEXT_BATCH = f"SELECT id, {_COLUMNS} FROM rounds WHERE id > ? ORDER BY id LIMIT {_BATCH}"


class _Row:
    """A round on its way into the file, or out of it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.wanted = True
        self.id: int | None = None  # known before the commit, so that a second try can look


class History:
    """The keeper of a run's rounds. What cannot be saved is kept for the next try."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._unsaved: deque[_Row] = deque()
        self._checked = self._stuck = self._warned = False

    def save(self, record: Record) -> bool:
        """Return whether it is a new high score."""
        self._last = _Row(record)
        self._unsaved.append(self._last)
        return self.flush()

    def withdraw(self) -> None:
        """Forget the round that was saved last."""
        self._last.wanted = False
        self._unsaved.append(self._last)
        self.flush()

    def flush(self) -> bool:
        """Save what is unsaved, and return whether the last of it is a new high score.

        Wherever Ctrl-C breaks this off, it can be called again, and doubles nothing.
        """
        high_score, patience = False, 0 if self._stuck else PATIENCE
        try:
            while self._unsaved:
                high_score = _save(self._unsaved[0], patience, check=not self._checked)
                self._unsaved.popleft()
                self._checked, self._stuck = True, False
        except HistoryError as fault:
            if not self._warned:
                self._warn(str(fault))
            self._stuck = self._warned = True
            return False
        return high_score

    def read(self) -> Iterator[Record]:
        return (record for _, record in self.rows())

    def rows(self) -> Iterator[tuple[int, Record]]:
        """Every round with its id, oldest first. It creates no file and holds no lock meanwhile."""
        path = locate()
        with _faults(path):
            if not _holds_history(path):
                return
            with _connect(path, PATIENCE) as database:
                database.execute("BEGIN")
                has_table = _has_table(database, path, check=True)
                database.execute("COMMIT")
                if has_table:
                    yield from _rows(database)


def locate() -> str:
    """Where the history is, or would be."""
    if chosen := os.environ.get("GUESS_DATA_DIR"):
        return os.path.join(os.path.expanduser(chosen), _FILE)
    if sys.platform == "win32":
        named, usual = os.environ.get("LOCALAPPDATA", ""), "~/AppData/Local"
    elif sys.platform == "darwin":
        named, usual = "", "~/Library/Application Support"
    else:
        named, usual = os.environ.get("XDG_DATA_HOME", ""), "~/.local/share"
    path = os.path.join(named if os.path.isabs(named) else usual, _FOLDER, _FILE)
    expanded = os.path.expanduser(path)
    if not os.path.isabs(expanded) or (expanded != path and os.environ.get("HOME") == ""):
        raise HistoryError(path, "there is no home folder (GUESS_DATA_DIR can name another)")
    return expanded


def _save(row: _Row, patience: float, check: bool) -> bool:
    """Add or delete a round, and return whether it is a new high score.

    A lock is given up on once the file has stood still for `patience` seconds. While the file
    keeps changing, other games are only taking their turns, so it waits up to ten times that.
    """
    path = locate()
    with _faults(path):
        from sqlite3 import OperationalError

        if not _holds_history(path):
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        retries = 9
        while True:
            before = _last_change(path)
            try:
                return _write(path, row, patience, check)
            except OperationalError as error:
                if "locked" not in str(error) or not retries or _last_change(path) == before:
                    raise
                retries -= 1


def _write(path: str, row: _Row, patience: float, check: bool) -> bool:
    record = row.record
    with _connect(path, patience) as database:
        database.execute("BEGIN EXCLUSIVE")  # all the waiting is here, and none at the commit
        if not _has_table(database, path, check):
            for statement in _SCHEMA:
                database.execute(statement)
        if _is_saved(database, row) == row.wanted:
            return False
        if not row.wanted:
            database.execute("DELETE FROM rounds WHERE id = ?", [row.id])
            database.execute("COMMIT")
            return False
        beaten = (1,) in database.execute(_BEST_IS_AS_GOOD, record._asdict()).fetchall()
        row.id = database.execute(_INSERT, record).lastrowid
        database.execute("COMMIT")
    return record.scores and not beaten


def _is_saved(database: "Connection", row: _Row) -> bool:
    """The id alone does not tell: if the commit never came, another game may have taken it."""
    found = database.execute(f"SELECT {_COLUMNS} FROM rounds WHERE id = ?", [row.id]).fetchall()
    return found == [row.record]


def _connect(path: str, patience: float) -> "closing[Connection]":
    import sqlite3

    # An absolute path, because SQLite may read a name that starts with "file:" as a URI.
    return closing(sqlite3.connect(os.path.abspath(path), timeout=patience, isolation_level=None))


@contextmanager
def _faults(path: str) -> Iterator[None]:
    """Turn whatever goes wrong with the file into a HistoryError."""
    try:
        import sqlite3
    except ImportError as error:
        raise HistoryError(path, "this Python has no sqlite3") from error
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HistoryError(path, "it needs SQLite {}.{} or later".format(*_OLDEST_SQLITE))
    try:
        yield
    except OSError as error:
        raise HistoryError(path, error.strerror) from error
    except (sqlite3.Error, ValueError) as error:
        raise HistoryError(path, error) from error


def _holds_history(path: str) -> bool:
    """False for a missing or empty file; an error for a file that is not ours to touch.

    The header is read directly, because merely opening a database can make SQLite write to it.
    """
    if os.path.isfile(os.path.dirname(path)):
        raise ValueError("its folder is a file")
    if _last_change(path) is None:
        return False
    if not os.path.isfile(path):
        raise ValueError("it is not a file")
    with open(path, "rb") as file:
        header = file.read(100)
    if not header:
        return False
    if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
        raise ValueError("it is damaged, or not a database")
    if header[68:72] != _APPLICATION_ID:
        raise ValueError("it is another program's database")
    _require_known(int.from_bytes(header[60:64], "big"))
    return True


def _has_table(database: "Connection", path: str, check: bool) -> bool:
    """Look again under the lock, now that SQLite has undone any half-written round."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (page_size,) = database.execute("PRAGMA page_size").fetchone()
    _require_known(version)
    if os.path.getsize(path) % page_size:  # SQLite itself notices only whole missing pages
        raise ValueError("it is damaged: its end is missing")
    if version and check and os.path.getsize(path) <= _CHECKED_WHOLE:
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise ValueError("it is damaged inside")
        list(_rows(database))
    return bool(version)


def _rows(database: "Connection") -> Iterator[tuple[int, Record]]:
    last = -math.inf
    while rows := database.execute(_NEXT_BATCH, [last]).fetchall():
        last = rows[-1][0]
        yield from ((row[0], checked(row[1:])) for row in rows)


def _require_known(version: int) -> None:
    if version > VERSION:
        raise ValueError(f"it is from a newer version of the game (format {version})")


def _last_change(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except FileNotFoundError:
        return None
