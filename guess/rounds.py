"""The state that every round has, whoever is guessing: its range, guess limit and answers."""

import copy

from guess.answers import Answer, Verdict, narrow
from guess.checks import require_integer, require_range
from guess.formatting import counted


class GameOverError(RuntimeError):
    """Raised when a move is made after the round has ended.

    To avoid it, check the round's `over` property first. This is not a ValueError, so a loop that
    asks again after every ValueError does not go on for ever.
    """


class Round:
    """The base class for one round of guessing, which tracks the range, guesses and answers.

    Its subclasses are the games, where you guess, and the solvers, where the computer does.
    """

    dodges = False  # Whether the secret moves to escape each guess.

    def __init__(self, low: int, high: int, max_guesses: int | None) -> None:
        self._numbers = require_range(low, high)
        if max_guesses is not None:
            max_guesses = require_integer("max_guesses", max_guesses, 1)
        self._max_guesses = max_guesses
        self._answers: list[Answer] = []
        self._candidates = self._numbers

    def __repr__(self) -> str:
        guesses = counted(len(self._answers), "guess")
        return f"<{type(self).__name__} {self.low} to {self.high}, {guesses} so far>"

    def __copy__(self) -> "Round":
        """Return a deep copy, so that a move in the copy does not affect the original."""
        return copy.deepcopy(self)

    @property
    def low(self) -> int:
        """The lowest number that the secret can be."""
        return self._numbers[0]

    @property
    def high(self) -> int:
        """The highest number that the secret can be."""
        return self._numbers[-1]

    @property
    def max_guesses(self) -> int | None:
        """How many guesses the round allows, or None if there is no limit."""
        return self._max_guesses

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The guesses so far with their verdicts, as a tuple of Answers, oldest first."""
        return tuple(self._answers)

    @property
    def guesses(self) -> tuple[int, ...]:
        """The numbers that have been guessed and answered so far, oldest first."""
        return tuple(answer.guess for answer in self._answers)

    @property
    def guesses_left(self) -> int | None:
        """How many more guesses are allowed, or None if there is no limit."""
        if self._max_guesses is None:
            return None
        return max(0, self._max_guesses - len(self._answers))

    @property
    def won(self) -> bool:
        """Whether the guesser has found the secret number."""
        if not self._answers:
            return False
        return self._answers[-1].verdict is Verdict.CORRECT

    @property
    def over(self) -> bool:
        """Whether the round has ended: the number was found, or no guess is left."""
        return self.won or self.guesses_left == 0

    def _add(self, answer: Answer) -> None:
        self._answers.append(answer)
        self._candidates = narrow(self._candidates, answer.guess, answer.verdict)

    def _replace_answers(self, answers: list[Answer]) -> None:
        self._answers = []
        self._candidates = self._numbers
        for answer in answers:
            self._add(answer)

    def _require_turn(self) -> None:
        if self.over:
            raise GameOverError("The game is over")


def whole_range(round_: Round) -> range:
    """Return the full range of numbers that the round started with."""
    return range(round_.low, round_.high + 1)
