"""The game engine, which keeps a secret number and judges guesses. It does no input or output."""

import random
from types import MappingProxyType
from typing import NoReturn

from guess.answers import Answer, Verdict, judge
from guess.checks import reject_unnamed_settings, require_range, require_rng, require_secret
from guess.parse import number_between
from guess.ranges import middle, par, pick_at_random, size
from guess.refusals import Refusal, invalid_guess_error
from guess.rounds import Round

# A Game's defaults are the rules of the exercise "Bite 42".
START = 1
END = 20
MAX_GUESSES = 5

# How many guesses each of Classic's difficulties allows. It is like a dict, but is read-only.
DIFFICULTIES = MappingProxyType({"easy": 10, "medium": 5, "hard": 3})


def get_number(low: int = 1, high: int = 100, rng: random.Random | None = None) -> int:
    """Pick a secret number at random.

    Args:
        low: The lowest number that it may be.
        high: The highest number that it may be.
        rng: A random.Random to pick it with. By default the random module does.

    Raises:
        ValueError: `high` is below `low`, either is not an integer, or `rng` is not a Random.
    """
    require_rng(rng)
    return pick_at_random(require_range(low, high), rng)


class Game(Round):
    """One round in which you guess a secret number. Give each guess to `submit`.

    This is what guess.Game and guess.DodgeGame have in common.
    """

    def __init__(
        self,
        *unnamed: NoReturn,
        low: int = START,
        high: int = END,
        max_guesses: int | None = MAX_GUESSES,
        secret: int | None = None,
        rng: random.Random | None = None,
    ) -> None:
        """Start a round, with a range of numbers, a limit on guesses and a secret.

        Give the arguments by name, as in Game(high=100).

        Args:
            low: The lowest number that the secret can be.
            high: The highest number that the secret can be, up to 10^18.
            max_guesses: How many guesses are allowed, or None for no limit.
            secret: The number to find. By default it is picked at random.
            rng: A random.Random to pick it with. By default the random module does.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        reject_unnamed_settings(self, unnamed, "low", "high", "max_guesses", "secret")
        super().__init__(low, high, max_guesses)
        require_rng(rng)
        if secret is None:
            secret = get_number(self.low, self.high, rng)
        self._secret = require_secret(secret, self.low, self.high)
        self._guesses: set[int] = set()

    @property
    def secret(self) -> int:
        """The secret number that the player is trying to find."""
        return self._secret

    @property
    def candidates(self) -> range:
        """The numbers that the secret can still be, going by the answers so far."""
        return self._candidates

    @property
    def won(self) -> bool:
        """Whether the secret has been guessed."""
        return self._secret in self._guesses

    @property
    def par(self) -> int:
        """The fewest guesses that guarantee a win on this game's range, such as 7 for 1 to 100."""
        return par(size(self._numbers))

    def hint(self) -> int:
        """Return the best next guess, which is the middle of the candidates. It costs no turn."""
        return middle(self._candidates)

    def submit(self, guess: object) -> Verdict:
        """Make a guess, and return whether it was too low, too high or correct.

        Args:
            guess: An int, or text as a player would type it, such as "7" or "1,000".

        Raises:
            InvalidGuessError: The guess is not a whole number, is out of range or was made before.
                That costs no turn.
            GameOverError: The round has already ended.
        """
        self._require_turn()
        number = self._require_new_guess(guess)
        return self._record(number)

    def _require_new_guess(self, guess: object) -> int:
        number = number_between(guess, self.low, self.high)
        if number in self._guesses:
            raise invalid_guess_error(Refusal.REPEATED)
        return number

    def _record(self, guess: int) -> Verdict:
        verdict = judge(guess, self._secret)
        self._add(Answer(guess, verdict))
        self._guesses.add(guess)
        return verdict
