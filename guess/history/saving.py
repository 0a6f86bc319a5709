"""Saves the terminal's rounds: finds the history file, and retries when saving fails.

database.py does the reading and writing. docs/history.md describes both.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator

from guess.history import database
from guess.history.records import HistoryError, Record

LOCK_TIMEOUT = 3.0  # How many seconds to wait for another program's lock.

_FOLDER = "exact-guess"
_FILE = "history.sqlite3"


class History:
    """The terminal's store of finished rounds, which keeps them in the history file.

    A round that cannot be saved stays in memory until the next attempt. `warn` is called at most
    once, with a message about the first error.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._warned = False
        self._unsaved: deque[database.PendingRow] = deque()
        self._file_is_checked = False
        self._last_try_failed = False

    def save(self, record: Record) -> bool:
        """Save a finished round, and return whether it has beaten a high score."""
        self._last_row = database.PendingRow(record)
        self._unsaved.append(self._last_row)
        return self._flush_during_play()

    def withdraw(self) -> None:
        """Delete the most recently saved round, because the player has undone an answer in it."""
        self._last_row.wanted = False
        self._unsaved.append(self._last_row)
        self._flush_during_play()

    def close(self) -> None:
        """Make a last attempt to save any unsaved rounds, waiting for a lock if necessary."""
        self._flush(LOCK_TIMEOUT)

    def _flush_during_play(self) -> bool:
        """Save any unsaved rounds, without making the player wait twice for a locked file."""
        return self._flush(0 if self._last_try_failed else LOCK_TIMEOUT)

    def _flush(self, timeout: float) -> bool:
        """Save any unsaved rounds, and return whether the last one has beaten a high score.

        If Ctrl-C interrupts this at any line, it can be called again without saving a round twice.
        """
        high_score = False
        try:
            while self._unsaved:
                row = self._unsaved[0]
                high_score = database.save(locate(), row, timeout, check=not self._file_is_checked)
                self._unsaved.popleft()
                self._file_is_checked = True
                self._last_try_failed = False
        except HistoryError as error:
            if not self._warned:
                self._warn(f"{error}. You can still play, but your rounds may not be saved.")
            self._warned = True
            self._last_try_failed = True
            return False
        return high_score

    def read(self) -> Iterator[Record]:
        """Yield all the saved rounds, oldest first."""
        for _, record in self.read_with_ids():
            yield record

    def read_with_ids(self) -> Iterator[tuple[int, Record]]:
        """Yield each saved round together with its id in the database, oldest first."""
        yield from database.read(locate(), LOCK_TIMEOUT)


def locate() -> str:
    """Return the path of the history file, whether or not the file exists yet.

    Raises HistoryError if the path depends on a home folder and there is none.
    """
    chosen = os.environ.get("GUESS_DATA_DIR")
    if chosen:
        return os.path.join(os.path.expanduser(chosen), _FILE)
    path = os.path.join(_data_folder(), _FOLDER, _FILE)
    expanded = os.path.expanduser(path)
    home_is_blank = path.startswith("~") and os.environ.get("HOME") == ""
    if home_is_blank or not os.path.isabs(expanded):
        raise HistoryError(path, "there is no home folder (set GUESS_DATA_DIR to choose a folder)")
    return expanded


def _data_folder() -> str:
    """Return the folder where programs keep a user's data on this operating system."""
    if sys.platform == "win32":
        named = os.environ.get("LOCALAPPDATA", "")
        usual = "~/AppData/Local"
    elif sys.platform == "darwin":
        named = ""
        usual = "~/Library/Application Support"
    else:
        named = os.environ.get("XDG_DATA_HOME", "")
        usual = "~/.local/share"
    return named if os.path.isabs(named) else usual
