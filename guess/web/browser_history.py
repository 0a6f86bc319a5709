"""Saves finished rounds in the browser's localStorage. docs/browser.md has the format.

Each round has a key of its own, so one tab never overwrites another tab's rounds.
"""

import json
from collections.abc import Callable
from typing import Protocol

from guess.history.records import COLUMNS, Record, record_from
from guess.history.stats import Tally, tally
from guess.web.journal import TypedLine

VERSION = 1
PREFIX = "exact-guess/round/"

_BLOCKED = "This browser won't let me save your rounds, but you can still play."
_FULL = "This browser has no room to save your rounds, but you can still play."
_DAMAGED = "I can't read some of your saved rounds, so they are missing from your stats."


class Storage(Protocol):
    """The interface to the browser's localStorage, which page.js provides.

    If the storage is blocked or full, any of these methods may raise any exception.
    """

    def items(self) -> str:
        """Return everything in the browser's localStorage, as the text of a JSON object."""

    def put(self, key: str, value: str) -> None:
        """Save `value` under `key` in the browser's localStorage."""

    def remove(self, key: str) -> None:
        """Delete `key` and its value from the storage."""


class BrowserHistory:
    """Saves the player's finished rounds in the browser, and reads them back.

    A round that cannot be saved is kept in memory, and is tried again with the next one. `warn` is
    called once for each kind of problem.
    """

    def __init__(self, storage: Storage, warn: Callable[[str], None]) -> None:
        self._storage = storage
        self._warn = warn
        self._problems_reported: set[str] = set()
        self._unsaved: dict[str, str | None] = {}  # None marks a round to remove.
        self._next_key = ""
        self._last_key = ""
        self._is_resuming = False
        self.high_score = False  # Whether the current typed line set a new high score.

    def start_line(self, line: TypedLine, is_resuming: bool) -> None:
        """Choose the storage key for a round, in case the typed line that comes next ends one.

        `is_resuming` is True when the line is being replayed after a reload. Its round is then in
        the storage already, and is not saved again.
        """
        self._next_key = PREFIX + line.key
        self._is_resuming = is_resuming
        self.high_score = line.high_score

    def save(self, record: Record) -> bool:
        """Save a finished round, and return whether it beat the high score."""
        self._last_key = self._next_key
        if not self._is_resuming:
            best = tally(self.read()).get(record.group, Tally()).high_score
            self.high_score = best is not None and record.beats(best)
            fields = dict(zip(COLUMNS, record, strict=True))
            self._unsaved[self._last_key] = json.dumps({"version": VERSION, **fields})
            self._flush()
        return self.high_score

    def withdraw(self) -> None:
        """Delete the most recently saved round, because the player has undone an answer in it."""
        if not self._is_resuming:
            self._unsaved[self._last_key] = None
            self._flush()

    def read(self) -> list[Record]:
        """Return all the saved rounds, oldest first."""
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
        """Write the unsaved changes to the storage, and keep any that fail for the next try."""
        for key, value in list(self._unsaved.items()):
            try:
                if value is None:
                    self._storage.remove(key)
                else:
                    self._storage.put(key, value)
                del self._unsaved[key]
            except Exception:
                self._warn_once("keeping", _FULL)

    def _warn_once(self, problem: str, text: str) -> None:
        if problem not in self._problems_reported:
            self._problems_reported.add(problem)
            self._warn(text)


def _record_from_json(text: str) -> Record:
    fields = json.loads(text)
    if fields["version"] != VERSION:
        raise ValueError("it is from a newer version of the game")
    return record_from([fields[column] for column in COLUMNS])
