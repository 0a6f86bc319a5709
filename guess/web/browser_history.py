"""The page's store of rounds, in the browser's localStorage. docs/browser.md has the format.

Each round has a key of its own, so no tab ever writes over what another has written.
"""

import json
from collections.abc import Callable
from typing import Protocol

from guess.history.records import COLUMNS, Record, record_from
from guess.history.stats import Tally, tally
from guess.web.journal import TypedLine

VERSION = 1
PREFIX = "exact-guess/round/"

_BLOCKED = "This browser does not let me keep your rounds. You can still play."
_FULL = "This browser has no room to keep your rounds. You can still play."
_DAMAGED = "I cannot read some of your saved rounds, so I have left them alone."


class Storage(Protocol):
    """localStorage. Where it is blocked or full, any of these methods may raise anything."""

    def items(self) -> str:
        """All keys and values, as a JSON object."""

    def put(self, key: str, value: str) -> None:
        """Set a key's value."""

    def remove(self, key: str) -> None:
        """Delete a key."""


class BrowserHistory:
    """What cannot be stored is kept for the next try. `warn` hears of each trouble once."""

    def __init__(self, storage: Storage, warn: Callable[[str], None]) -> None:
        self._storage = storage
        self._warn = warn
        self._troubles: set[str] = set()
        self._unsaved: dict[str, str | None] = {}  # None is for a round to remove.
        self._next_key = ""
        self._last_key = ""
        self._is_resuming = False
        self.high_score = False  # Whether the current line has set one.

    def get_ready_for(self, line: TypedLine, is_resuming: bool) -> None:
        """When a line is played again after a reload, its round is in the storage already."""
        self._next_key = PREFIX + line.key
        self._is_resuming = is_resuming
        self.high_score = line.high_score

    def save(self, record: Record) -> bool:
        """Keep a round, and return whether it has beaten a high score."""
        self._last_key = self._next_key
        if not self._is_resuming:
            best = tally(self.read()).get(record.group, Tally()).high_score
            self.high_score = best is not None and record.beats(best)
            fields = dict(zip(COLUMNS, record, strict=True))
            self._unsaved[self._last_key] = json.dumps({"version": VERSION, **fields})
            self._flush()
        return self.high_score

    def withdraw(self) -> None:
        """Forget the round that was saved last."""
        if not self._is_resuming:
            self._unsaved[self._last_key] = None
            self._flush()

    def read(self) -> list[Record]:
        """Every round, oldest first."""
        try:
            stored = json.loads(self._storage.items())
        except Exception:
            stored = {}
            self._warn_once("keeping", _BLOCKED)
        stored.update(self._unsaved)
        records = []
        for key in sorted(stored):
            if not key.startswith(PREFIX) or stored[key] is None:
                continue
            try:
                records.append(_record_from_json(stored[key]))
            except (KeyError, TypeError, ValueError, RecursionError):
                self._warn_once("reading", _DAMAGED)
        return records

    def _flush(self) -> None:
        for key, value in list(self._unsaved.items()):
            try:
                if value is None:
                    self._storage.remove(key)
                else:
                    self._storage.put(key, value)
                del self._unsaved[key]
            except Exception:
                self._warn_once("keeping", _FULL)

    def _warn_once(self, trouble: str, text: str) -> None:
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self._warn(text)


def _record_from_json(text: str) -> Record:
    fields = json.loads(text)
    if fields["version"] != VERSION:
        raise ValueError("it is from a newer version of the game")
    return record_from([fields[column] for column in COLUMNS])
