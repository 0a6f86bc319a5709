"""A referee whose secret moves, but who never lies. Knows nothing of screens or players."""

import random
from types import ModuleType

from guess.engine import Game
from guess.rules import Verdict, draw, narrow, size


class DodgeGame(Game):
    """Played like Game, but each answer keeps the larger side, so luck cannot win.

    `secret` is some number that fits every answer so far.
    """

    dodges = True

    def __init__(
        self,
        *,
        low: int = 1,
        high: int = 100,
        max_guesses: int | None = 7,
        rng: random.Random | None = None,
    ) -> None:
        super().__init__(low=low, high=high, max_guesses=max_guesses, rng=rng)
        self._rng = rng

    def __getstate__(self) -> dict[str, object]:
        """For a copy or a pickle. Chance that has no state of its own to copy is left out."""
        stateless = isinstance(self._rng, ModuleType | random.SystemRandom)
        return {**vars(self), "_rng": None if stateless else self._rng}

    def _record(self, guess: int) -> Verdict:
        sides = [narrow(self._left, guess, way) for way in (Verdict.TOO_LOW, Verdict.TOO_HIGH)]
        if most := max(map(size, sides)):
            larger = [side for side in sides if size(side) == most]
            side = larger[draw(range(len(larger)), self._rng)]
            self._secret = draw(side, self._rng)
        return super()._record(guess)
