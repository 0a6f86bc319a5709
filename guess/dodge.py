"""DodgeGame: a game whose secret moves away from each guess, although every answer stays true."""

import random
from types import ModuleType
from typing import Literal, NoReturn

from guess.answers import Verdict, narrow
from guess.checks import reject_unnamed_settings, require_range
from guess.engine import Game
from guess.ranges import choose_at_random, par, size

_DEFAULT_GUESSES = 7


class DodgeGame(Game):
    """A round in which the secret moves away from each guess, so that luck cannot win.

    Play it like a Game, with `submit`. Each answer leaves as many numbers as it can, and
    `secret` is just one of the numbers that fit all the answers so far.

    Attributes:
        dodges: True, because the secret moves.
    """

    dodges = True

    def __init__(
        self,
        *unnamed: NoReturn,
        low: int = 1,
        high: int = 100,
        max_guesses: int | Literal["auto"] | None = "auto",
        rng: random.Random | None = None,
    ) -> None:
        """Start a round of Dodge, with a range of numbers and a limit on guesses.

        Give the arguments by name, as in DodgeGame(high=50).

        Args:
            low: The lowest number that the secret can be.
            high: The highest number that the secret can be, up to 10^18.
            max_guesses: How many guesses are allowed, or None for no limit. By default there
                are 7, or as many as it takes to win if that is more.
            rng: A random.Random to move the secret with. By default the random module does.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        reject_unnamed_settings(self, unnamed, "low", "high", "max_guesses")
        if max_guesses == "auto":
            max_guesses = max(_DEFAULT_GUESSES, par(size(require_range(low, high))))
        super().__init__(low=low, high=high, max_guesses=max_guesses, rng=rng)
        self._rng = rng

    def __getstate__(self) -> dict[str, object]:
        """Let the game be copied or pickled, even if its random number generator cannot be.

        The random module and a SystemRandom cannot be pickled, so either one is replaced by None.
        """
        state = dict(vars(self))
        if isinstance(self._rng, ModuleType | random.SystemRandom):
            state["_rng"] = None
        return state

    def _record(self, guess: int) -> Verdict:
        self._move_secret_away(guess)
        return super()._record(guess)

    def _move_secret_away(self, guess: int) -> None:
        above = narrow(self._candidates, guess, Verdict.TOO_LOW)
        below = narrow(self._candidates, guess, Verdict.TOO_HIGH)
        most = max(size(above), size(below))
        if most == 0:  # The guess is the last number left, so there is nowhere to go.
            return
        largest = [side for side in (above, below) if size(side) == most]  # A tie keeps both.
        chosen = choose_at_random(range(len(largest)), self._rng)
        self._secret = choose_at_random(largest[chosen], self._rng)
