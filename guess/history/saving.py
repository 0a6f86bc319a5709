"""The terminal's store of rounds: where its file is, and how to go on when saving fails.

database.py does the reading and writing. docs/history.md describes both.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator

from guess.history import database
from guess.history.records import HistoryError, Record

PATIENCE = 3.0  # We wait so many seconds for another program's lock.

_FOLDER = "exact-guess"
_FILE = "history.sqlite3"


class History:
    """Saves each round of a run. What cannot be saved is kept for the next try.

    `warn` is called at most once, with the text of the first error.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._warned = False
        self._unsaved: deque[database.Row] = deque()
        self._file_is_checked = False
        self._last_try_failed = False

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it has beaten a high score."""
        self._last_row = database.Row(record)
        self._unsaved.append(self._last_row)
        return self.flush()

    def withdraw(self) -> None:
        """Forget the round that was saved last."""
        self._last_row.wanted = False
        self._unsaved.append(self._last_row)
        self.flush()

    def flush(self) -> bool:
        """Save what is unsaved, and return whether the last of it has beaten a high score.

        If Ctrl-C breaks this off at any line, it can be called again, and saves nothing twice.
        """
        high_score = False
        patience = 0 if self._last_try_failed else PATIENCE
        try:
            while self._unsaved:
                row = self._unsaved[0]
                high_score = database.save(locate(), row, patience, check=not self._file_is_checked)
                self._unsaved.popleft()
                self._file_is_checked = True
                self._last_try_failed = False
        except HistoryError as error:
            if not self._warned:
                self._warn(str(error))
            self._warned = True
            self._last_try_failed = True
            return False
        return high_score

    def read(self) -> Iterator[Record]:
        """Every round, oldest first."""
        for _, record in self.read_with_ids():
            yield record

    def read_with_ids(self) -> Iterator[tuple[int, Record]]:
        """Yield every round with its id in the file, oldest first."""
        yield from database.read(locate(), PATIENCE)


def locate() -> str:
    """The path that the history has, or would have."""
    chosen = os.environ.get("GUESS_DATA_DIR")
    if chosen:
        return os.path.join(os.path.expanduser(chosen), _FILE)
    path = os.path.join(_data_folder(), _FOLDER, _FILE)
    expanded = os.path.expanduser(path)
    home_is_blank = path.startswith("~") and os.environ.get("HOME") == ""
    if home_is_blank or not os.path.isabs(expanded):
        raise HistoryError(path, "there is no home folder (GUESS_DATA_DIR can name another)")
    return expanded


def _data_folder() -> str:
    """Where programs keep their data on this system."""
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
