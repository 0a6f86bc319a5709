"""The referee: it keeps a secret and judges guesses. Knows nothing of screens or players."""

import random

from guess.parse import Refusal, number_between
from guess.rules import Answer, Round, Verdict, bounds, draw, judge, require_integer


def get_number(low: int = 1, high: int = 100, rng: random.Random | None = None) -> int:
    """Draw a secret from `low` to `high`, both included."""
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
        self._secret = get_number(low, high, rng) if secret is None else secret
        require_integer("secret", self._secret, low, high)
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
