"""Numbers the rounds of each mode, and gives each round the chance that its seed fixes."""

from collections import Counter
from random import Random
from typing import NamedTuple

from guess.formatting import harmless
from guess.talk.flags import Flags

_SEED_LETTERS = "bcdfghjkmnpqrstvwxz"  # Without vowels, a made-up seed spells no word.


class RoundSeed(NamedTuple):
    """With the mode, these two fix all that is left to chance in a round."""

    text: str
    number: int  # The first round is number 1.


class Seeds:
    """Where `flags` has no seed, `rng` makes one up for each round. It too may be None.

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
        if self._flags.seed is not None:
            self.latest = RoundSeed(self._flags.seed, self._next_number(mode))
        elif self._rng is not None:  # With a seed of its own, any round can be passed on.
            self.latest = RoundSeed("".join(self._rng.choices(_SEED_LETTERS, k=10)), 1)
        self._rounds_started[mode] += 1
        self._is_in_round = True

    def end_round(self) -> None:
        """What is asked from now on belongs to the next round."""
        self._is_in_round = False

    def label(self, mode: str) -> str:
        """Under a seed, this lets a class see that they are all on the same round."""
        if self._flags.seed is None:
            return ""
        number = self._next_number(mode)
        if self._is_in_round:
            number -= 1
        return f"Seed {harmless(self._flags.seed)}, round {number}"

    def rng_for(self, purpose: str) -> Random | None:
        """A Random for this round. It does not depend on how the other rounds were played."""
        if self.latest is None:
            return None
        # People print worksheets with a seed's secrets, so this text must never change.
        text = f"{purpose}/{self.latest.number}/{self.latest.text}"
        return Random(text.encode(errors="replace"))

    def _next_number(self, mode: str) -> int:
        if self._flags.mode in (None, mode):  # With no mode, `first_round` goes for every mode.
            return self._flags.first_round + self._rounds_started[mode]
        return 1 + self._rounds_started[mode]
