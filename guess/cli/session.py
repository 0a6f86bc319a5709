"""What lasts for a whole run: its arguments, the console, and the rounds that were finished."""

import random
from collections import Counter, deque
from typing import NamedTuple

from guess import history
from guess.cli.console import Console
from guess.engine import Game
from guess.history import HistoryError, Record
from guess.rules import Round
from guess.words import counted


class Flags(NamedTuple):
    """What a command's flags gave, and so is never asked."""

    difficulty: str | None = None
    name: str | None = None
    limit: int | None = None
    lives: int | None = None
    solo: bool = False


class Arguments(NamedTuple):
    """The command line, as read."""

    command: str | None = None
    flags: Flags = Flags()
    seed: str | None = None
    plain: bool = False
    no_save: bool = False
    json: bool = False


class Label(NamedTuple):
    """What the history keeps of a round, beyond what the round itself knows."""

    mode: str
    difficulty: str | None = None
    name: str | None = None


class Session:
    def __init__(self, console: Console, seed: str | None = None, saving: bool = False) -> None:
        self.console = console
        self.saving = saving
        self._seed = seed
        self._draws: Counter[str] = Counter()
        self._outcomes: dict[str, Counter[str]] = {"player": Counter(), "computer": Counter()}
        self._unsaved: deque[Record] = deque()
        self._warned = False

    def rng(self, use: str) -> random.Random | None:
        """Chance for one round. Under a seed it does not depend on how other rounds went."""
        if self._seed is None:
            return None
        self._draws[use] += 1
        return random.Random(f"{use}/{self._draws[use]}/{self._seed}".encode(errors="replace"))

    def finish(
        self, round_: Round, label: Label, outcome: str, seconds: float, hinted: bool = False
    ) -> bool:
        """Count and save a finished round, and return whether it is a new high score."""
        from datetime import datetime  # slow to import, and a first prompt needs none

        assert round_.max_guesses is not None
        record = Record(
            date=datetime.now().astimezone().isoformat(timespec="seconds"),
            guesser="player" if isinstance(round_, Game) else "computer",
            low=round_.low,
            high=round_.high,
            lives=round_.max_guesses,
            guess_count=len(round_.guesses),
            guesses=str(list(round_.guesses)),
            outcome=outcome,
            seconds=seconds,
            assisted=hinted or self._seed is not None,
            **label._asdict(),
        )
        self._outcomes[record.guesser][outcome] += 1
        if not self.saving:
            return False
        self._unsaved.append(record)
        return self.save_rounds(history.PATIENCE if len(self._unsaved) == 1 else 0)

    def save_rounds(self, patience: float = 0) -> bool:
        """Save what is unsaved, and return whether the last of it is a new high score.

        After a fault the rounds are kept for the next try, which does not wait for a lock.
        """
        high_score = False
        try:
            while self._unsaved:
                high_score = history.save(self._unsaved[0], patience)
                self._unsaved.popleft()
        except HistoryError as fault:
            if not self._warned:
                self._warned = True
                self.console.warn(str(fault))
            return False
        return high_score

    def summary(self) -> str:
        """The run in a line, if it had several rounds."""
        yours, mine = self._outcomes["player"], self._outcomes["computer"]
        rounds = yours.total() + mine.total()
        if rounds < 2:
            return ""
        text = f"That was {rounds} rounds."
        if yours:
            text += f" You won {yours['won']} of {yours.total()}."
        if mine:
            text += f" I found your number in {mine['won']} of {mine.total()}."
        if mine["cheated"]:
            text += f" I caught you cheating {counted(mine['cheated'], 'time')}."
        return text
