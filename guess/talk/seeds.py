"""Gives each round a seed, so that its random numbers can be repeated."""

from collections import Counter
from random import Random
from typing import NamedTuple

from guess.formatting import sanitize
from guess.talk.flags import Flags

_SEED_LETTERS = "bcdfghjkmnpqrstvwxz"  # Without vowels, a made-up seed spells no word.


class RoundSeed(NamedTuple):
    """A seed and a round number, which together make a round's random choices repeatable.

    The choices also depend on the mode.
    """

    text: str
    number: int  # The first round is number 1.


class Seeds:
    """Makes each round's secret repeatable, by giving the round a seeded random generator.

    It also numbers the rounds of each mode.

    The seed comes from `flags`. If there is none, `rng` makes one up for each round. If `rng` is
    None too, the rounds are not seeded.

    Attributes:
        latest: The seed of the latest round, or None if the random module is used.
    """

    def __init__(self, flags: Flags, rng: Random | None) -> None:
        self._flags = flags
        self._rng = rng
        self._rounds_started: Counter[str] = Counter()
        self._is_in_round = False
        self.latest: RoundSeed | None = None

    def start_round(self, mode: str) -> None:
        """Choose the random seed for a new round, so that its secret can be reproduced."""
        if self._flags.seed is not None:
            self.latest = RoundSeed(self._flags.seed, self._next_number(mode))
        elif self._rng is not None:  # A made-up seed lets the player share this round.
            self.latest = RoundSeed("".join(self._rng.choices(_SEED_LETTERS, k=10)), 1)
        self._rounds_started[mode] += 1
        self._is_in_round = True

    def end_round(self) -> None:
        """Mark the round as over, so that the page's heading shows the next round's number."""
        self._is_in_round = False

    def label(self, mode: str) -> str:
        """Return a label that names the round's number and seed, or "" if the player gave none.

        The label lets a class check that everyone is on the same round.
        """
        if self._flags.seed is None:
            return ""
        number = self._next_number(mode)
        if self._is_in_round:
            number -= 1
        return f'Round {number} with the seed "{sanitize(self._flags.seed)}"'

    def rng_for(self, purpose: str) -> Random | None:
        """Return a random number generator seeded for this round, or None if there is no seed.

        Each `purpose`, such as a mode's name, gets different numbers. They do not depend on how the
        other rounds were played.
        """
        if self.latest is None:
            return None
        # People print worksheets with a seed's secrets, so this text must never change.
        text = f"{purpose}/{self.latest.number}/{self.latest.text}"
        return Random(text.encode(errors="replace"))

    def _next_number(self, mode: str) -> int:
        if self._flags.mode in (None, mode):  # With no mode, `first_round` applies to every mode.
            return self._flags.first_round + self._rounds_started[mode]
        return 1 + self._rounds_started[mode]
