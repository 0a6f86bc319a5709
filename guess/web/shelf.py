"""Finished rounds in the browser's storage. docs/browser.md describes the format.

Each round has a key of its own, so no tab ever writes over what another has written.
"""

import json
from collections.abc import Callable
from typing import Protocol

from guess.stats import COLUMNS, Record, checked, tally

VERSION = 1
PREFIX = "exact-guess/round/"


class Storage(Protocol):
    """localStorage. Where it is blocked or full, any of these may raise anything."""

    def items(self) -> str:
        """All keys and values, as a JSON object."""

    def put(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...


class Shelf:
    """The page's keeper. What cannot be stored is kept for the next try."""

    def __init__(self, storage: Storage, warn: Callable[[str], None]) -> None:
        self._storage, self._warn = storage, warn
        self._warned = False
        self._unsaved: dict[str, str | None] = {}  # None is for a round to remove
        self.expect("", False, False)

    def expect(self, key: str, high_score: bool, replayed: bool) -> None:
        """Get ready for a typed line. One that is replayed has had its effect on the storage."""
        self._key, self.high_score, self._replayed = PREFIX + key, high_score, replayed

    def save(self, record: Record) -> bool:
        self._last = self._key
        if not self._replayed:
            tallies = tally([*self.read(), record]).values()
            self.high_score = any(figures.high_score is record for figures in tallies)
            self._store(json.dumps({"version": VERSION, **dict(zip(COLUMNS, record, strict=True))}))
        return self.high_score

    def withdraw(self) -> None:
        if not self._replayed:
            self._store(None)

    def read(self) -> list[Record]:
        try:
            stored = json.loads(self._storage.items())
        except Exception:
            stored = {}
            self._notice("This browser does not let me keep your rounds. You can still play.")
        records = []
        for key, text in sorted((stored | self._unsaved).items()):
            try:
                if key.startswith(PREFIX) and text is not None:
                    records.append(_record(text))
            except (KeyError, TypeError, ValueError, RecursionError):
                self._notice("I cannot read some of your saved rounds, so I have left them alone.")
        return records

    def _store(self, text: str | None) -> None:
        self._unsaved[self._last] = text
        for key, value in list(self._unsaved.items()):
            try:
                self._storage.remove(key) if value is None else self._storage.put(key, value)
                del self._unsaved[key]
            except Exception:
                self._notice("This browser has no room to keep your rounds. You can still play.")

    def _notice(self, text: str) -> None:
        if not self._warned:
            self._warned = True
            self._warn(text)


def _record(text: str) -> Record:
    fields = json.loads(text)
    if fields["version"] != VERSION:
        raise ValueError("it is from a newer version of the game")
    return checked([fields[column] for column in COLUMNS])
