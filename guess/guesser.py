"""What the computer's two guessers share: taking turns, taking back, and catching a cheat."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from guess.answers import Answer, Verdict
from guess.formatting import span
from guess.parse import to_number
from guess.rounds import Round

VERDICT_KEYS = "too high (H), too low (L) or correct (C)"
PLEASE_SAY = f"Please say what my guess was: {VERDICT_KEYS}."

_LETTERS = {"h": Verdict.TOO_HIGH, "l": Verdict.TOO_LOW, "c": Verdict.CORRECT}


class CheatingError(ValueError):
    """The answers given to a solver cannot all be true. The solver is as it was.

    The error's text says what clashes, in words that you can show to the player.

    Attributes:
        answers: The Answers that clash, oldest first.
    """

    def __init__(self, *args: object, answers: Iterable[Answer] = ()) -> None:
        """Takes the text, as any exception does, and the `answers` that clash."""
        super().__init__(*args)
        self.answers = tuple(answers)


def cannot_be(secret: int, said: Answer) -> CheatingError:
    """The error for a secret that one of the answers rules out."""
    return CheatingError(f"You said {said}, so it cannot be {secret}.", answers=[said])


def _to_verdict(typed: object) -> Verdict:
    if not isinstance(typed, str):
        raise TypeError(f"verdict must be a Verdict or text, not {type(typed).__name__}")
    words = " ".join(typed.lower().split())
    for letter, verdict in _LETTERS.items():
        if words in (letter, verdict.value):
            return verdict
    raise ValueError(PLEASE_SAY)


class Guesser(Round, ABC):
    """A round in which the computer guesses. It never learns the secret, only the answers.

    A subclass fills in the last three methods, which say how to guess and what is cheating.
    """

    def next_guess(self) -> int:
        """Return the computer's guess. It stays the same until you call `answer`.

        Raises:
            GameOverError: The round has already ended.
        """
        self._require_turn()
        return self._choose()

    def answer(self, verdict: Verdict | str) -> None:
        """Tell the computer what its guess was.

        Args:
            verdict: A Verdict, or text as a player would type it: "too high", "too low" or
                "correct", or just "h", "l" or "c". Capitals and spaces around do not matter.

        Raises:
            CheatingError: No number would fit the answers. This one is then not counted.
            GameOverError: The round has already ended.
            ValueError: The text is none of those. That costs no turn, and the error's text can
                be shown to the player.
            TypeError: `verdict` is neither a Verdict nor text.
        """
        answer = Answer(self.next_guess(), _to_verdict(verdict))
        self._check_answer(answer)
        self._add(answer)

    def undo(self) -> None:
        """Take the last answer back. This works after the end of the round too.

        Raises:
            IndexError: There is no answer to take back.
        """
        if not self._answers:
            raise IndexError("There is no answer to take back")
        self._replace_answers(self._answers[:-1])

    def check(self, secret: int) -> None:
        """Check that a player's number fits the answers that they gave.

        Args:
            secret: The number that the player says it was.

        Raises:
            CheatingError: It does not fit.
            InvalidGuessError: It is no whole number.
        """
        secret = to_number(secret)
        if secret not in self._numbers:
            raise CheatingError(f"Your number had to be in the range {span(self._numbers)}.")
        if self.won and secret != self._answers[-1].guess:
            raise cannot_be(secret, self._answers[-1])
        self._check_secret(secret)

    @abstractmethod
    def _choose(self) -> int:
        """The next guess. The same answers must always lead to the same one."""

    @abstractmethod
    def _check_answer(self, answer: Answer) -> None:
        """Raise CheatingError if this answer would leave no number."""

    @abstractmethod
    def _check_secret(self, secret: int) -> None:
        """Raise CheatingError if the answers rule this number out."""
