"""The referee: it keeps a secret and judges guesses. Knows nothing of screens or players."""

import random

from guess.parse import Refusal, number_between
from guess.rules import (
    Answer,
    Round,
    Verdict,
    bounds,
    draw,
    judge,
    middle,
    par,
    require_integer,
    require_rng,
    size,
)


def get_number(low: int = 1, high: int = 100, rng: random.Random | None = None) -> int:
    """Draw a secret from `low` to `high`, both included."""
    require_rng(rng)
    return draw(bounds(low, high), rng)


class Game(Round):
    """One round against a secret number. `max_guesses=None` is unlimited."""

    def __init__(
        self,
        *,
        low: int = 1,
        high: int = 20,
        max_guesses: int | None = 5,
        secret: int | None = None,
        rng: random.Random | None = None,
    ) -> None:
        super().__init__(low, high, max_guesses)
        require_rng(rng)
        secret = get_number(self.low, self.high, rng) if secret is None else secret
        self._secret = require_integer("secret", secret, self.low, self.high)
        self._guesses: set[int] = set()

    @property
    def secret(self) -> int:
        return self._secret

    @property
    def candidates(self) -> range:
        """The numbers that fit every answer so far."""
        return self._left

    @property
    def won(self) -> bool:
        return self._secret in self._guesses

    @property
    def par(self) -> int:
        """The guesses that make a win sure on the whole range."""
        return par(size(self._numbers))

    def hint(self) -> int:
        """The middle of the candidates, which is always a best guess."""
        return middle(self._left)

    def submit(self, guess: object) -> Verdict:
        """Judge an integer or typed text. An InvalidGuessError leaves the game as it was."""
        self._require_turn()
        return self._record(self._accept(guess))

    def _accept(self, typed: object) -> int:
        guess = number_between(typed, self.low, self.high)
        if guess in self._guesses:
            raise Refusal.REPEATED.error()
        return guess

    def _record(self, guess: int) -> Verdict:
        verdict = judge(guess, self._secret)
        self._add(Answer(guess, verdict))
        self._guesses.add(guess)
        return verdict
