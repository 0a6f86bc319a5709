"""Records the player's answers, so that the page can restore a game after a reload.

The same seed and the same typed lines always give the same conversation. So the journal holds only
those, and the page replays them.
"""

import json
import secrets
import time
from typing import NamedTuple

from guess import __version__


class TypedLine(NamedTuple):
    """One answer that the player gave, and its time, kept so that a reload can replay it."""

    text: str
    time: float
    key: str  # If this line ends a round, the round is saved under this key.
    high_score: bool = False  # Whether that round was a new high score.


class Journal(NamedTuple):
    """The record needed to replay a game: its random seed, its start time and the answers."""

    seed: str
    started: float
    lines: list[TypedLine]

    def as_text(self) -> str:
        """Return the record of the game as JSON, for the browser to keep across a reload."""
        return json.dumps([__version__, self.seed, self.started, self.lines])

    def next_line(self, text: str) -> TypedLine:
        """Pair the player's answer with the current time, so that it can be stored for replay.

        Its key sorts after the keys of the earlier lines, and is unique across browser tabs.
        """
        before = self.lines[-1].time if self.lines else self.started
        now = max(before, time.time())  # The clock may have been set back.
        key = f"{now * 1000:015.0f}-{len(self.lines):06}-{secrets.token_hex(8)}"
        return TypedLine(text, now, key)


def new_journal() -> Journal:
    """Start an empty record of a game, from which the page can restore it after a reload."""
    return Journal(secrets.token_hex(8), time.time(), [])


def read_journal(saved: str) -> Journal:
    """Read back the saved record of a game, so that the page can restore it after a reload.

    Return a new journal if `saved` is empty or damaged, or is from another release of the game.
    """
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
