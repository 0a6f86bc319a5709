"""What the page keeps in order to go on after a reload.

The same seed and the same typed lines always give the same conversation. So the journal holds
only those, and the page plays them again.
"""

import json
import secrets
import time
from typing import NamedTuple

from guess import __version__


class TypedLine(NamedTuple):
    text: str
    time: float
    key: str  # If this line ends a round, the round is saved under this key.
    high_score: bool = False  # Whether that round was a new high score.


class Journal(NamedTuple):
    seed: str
    started: float
    lines: list[TypedLine]

    def as_text(self) -> str:
        return json.dumps([__version__, self.seed, self.started, self.lines])

    def next_line(self, text: str) -> TypedLine:
        """`text`, typed just now. Its key sorts after the earlier ones, and no other tab has it."""
        before = self.lines[-1].time if self.lines else self.started
        now = max(before, time.time())  # The clock may have been set back.
        key = f"{now * 1000:015.0f}-{len(self.lines):06}-{secrets.token_hex(8)}"
        return TypedLine(text, now, key)


def new_journal() -> Journal:
    return Journal(secrets.token_hex(8), time.time(), [])


def read_journal(saved: str) -> Journal:
    """A new one, if `saved` is empty or damaged, or if another release of the game wrote it."""
    try:
        version, seed, started, saved_lines = json.loads(saved)
        lines = []
        for text, typed_at, key, high_score in saved_lines:
            lines.append(TypedLine(str(text), float(typed_at), str(key), high_score))
        if version == __version__:
            return Journal(str(seed), float(started), lines)
    except (TypeError, ValueError):
        pass
    return new_journal()
