"""Finished rounds in one SQLite file. It adds rows, and never changes or deletes anything.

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

from guess.stats import HistoryError, Record

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1
PATIENCE = 3.0  # seconds to wait for a lock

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
_AS_GOOD = """SELECT 1 FROM rounds
    WHERE guesser = 'player' AND outcome = 'won' AND assisted = 0
    AND mode = :mode AND difficulty IS :difficulty AND low = :low AND high = :high
    AND (guess_count, seconds) <= (:guess_count, :seconds) LIMIT 1"""
_COLUMNS = ", ".join(Record._fields).replace("max_guesses", "lives")
_INSERT = f"INSERT INTO rounds ({_COLUMNS}) VALUES ({', '.join('?' * len(Record._fields))})"


class History:
    """The keeper of a run's rounds. What cannot be saved is kept for the next try."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._warned = False
        self._unsaved: deque[Record] = deque()

    def save(self, record: Record) -> bool:
        """Return whether it is a new high score. After a fault, no lock is waited for."""
        self._unsaved.append(record)
        return self.flush(PATIENCE if len(self._unsaved) == 1 else 0)

    def flush(self, patience: float = 0) -> bool:
        """Save what is unsaved, and return whether the last of it is a new high score."""
        high_score = False
        try:
            while self._unsaved:
                high_score = _save(self._unsaved[0], patience)
                self._unsaved.popleft()
        except HistoryError as fault:
            if not self._warned:
                self._warned = True
                self._warn(str(fault))
            return False
        return high_score

    def read(self) -> Iterator[Record]:
        """Every round, oldest first, one at a time. It creates no file."""
        path = locate()
        with _faults(path):
            if not _holds_history(path):
                return
            with _connect(path, PATIENCE) as database:
                database.execute("BEGIN")
                if _has_table(database, path):
                    rows = database.execute(f"SELECT {_COLUMNS} FROM rounds ORDER BY id")
                    yield from map(_checked, rows)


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


def _save(record: Record, patience: float) -> bool:
    """Add a round, and return whether it is a new high score.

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
                return _insert(path, record, patience)
            except OperationalError as error:
                if "locked" not in str(error) or not retries or _last_change(path) == before:
                    raise
                retries -= 1


def _insert(path: str, record: Record, patience: float) -> bool:
    with _connect(path, patience) as database:
        database.execute("BEGIN IMMEDIATE")
        if not _has_table(database, path):
            for statement in _SCHEMA:
                database.execute(statement)
        best = record.scores and not database.execute(_AS_GOOD, record._asdict()).fetchall()
        database.execute(_INSERT, record)
        database.execute("COMMIT")
    return best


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


def _has_table(database: "Connection", path: str) -> bool:
    """Look again under the lock, now that SQLite has undone any half-written round."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (page_size,) = database.execute("PRAGMA page_size").fetchone()
    _require_known(version)
    if os.path.getsize(path) % page_size:  # SQLite itself notices only whole missing pages
        raise ValueError("it is damaged: its end is missing")
    return bool(version)


def _require_known(version: int) -> None:
    if version > VERSION:
        raise ValueError(f"it is from a newer version of the game (format {version})")


def _checked(row: tuple[object, ...]) -> Record:
    """SQLite lets a column hold anything, and the file may have been edited."""
    record = Record._make(row)
    typed = all(map(isinstance, record, Record.__annotations__.values()))
    if (
        not typed
        or record.low > record.high
        or record.max_guesses < 1
        or math.isinf(record.seconds)
    ):
        raise ValueError("it is damaged: a round holds an impossible value")
    return record


def _last_change(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except FileNotFoundError:
        return None
