"""The base class of Solver and LiarSolver, which handles turns, undoing and cheating."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from guess.answers import Answer, Verdict, higher_or_lower
from guess.parse import to_number
from guess.rounds import Round

VERDICT_KEYS = "too high (H), too low (L) or correct (C)"
PLEASE_SAY = f"Please tell me if my guess was {VERDICT_KEYS}."

_LETTERS = {"h": Verdict.TOO_HIGH, "l": Verdict.TOO_LOW, "c": Verdict.CORRECT}


class CheatingError(ValueError):
    """Raised when the answers given to a solver contradict each other.

    The solver is left unchanged. The error's text explains the contradiction, in words that you can
    show to the player.

    Attributes:
        answers: The Answers that contradict each other, oldest first.
    """

    def __init__(self, *args: object, answers: Iterable[Answer] = ()) -> None:
        """Create a CheatingError that records which of the player's answers contradict."""
        super().__init__(*args)
        self.answers = tuple(answers)


def ruled_out_error(secret: int, said: Answer) -> CheatingError:
    """Return a CheatingError which says that the answer `said` rules out the player's `secret`."""
    return CheatingError(f"You said {said}, so it can't be {secret}.", answers=[said])


def explain_contradiction(answers: Sequence[Answer]) -> str:
    """Return a sentence that tells the player why no number fits `answers`.

    They are either one answer that points past the end of the range, or two that disagree.
    """
    if len(answers) == 1:
        (answer,) = answers
        side = higher_or_lower(answer.verdict)
        return f"You said {answer}, but your number can't be {side} than {answer.guess}."
    first, second = answers
    if first.guess == second.guess:
        return f"You said {first.guess} was both too high and too low."
    return f"You said {first} and {second}, but no number fits both answers."


def _to_verdict(typed: object) -> Verdict:
    """Convert a Verdict, or text such as "too low" or "l", to a Verdict."""
    if not isinstance(typed, str):
        raise TypeError(f"verdict must be a Verdict or text, not {type(typed).__name__}")
    words = " ".join(typed.lower().split())
    for letter, verdict in _LETTERS.items():
        if words in (letter, verdict.value):
            return verdict
    raise ValueError(PLEASE_SAY)


class Guesser(Round, ABC):
    """The base class for a round in which the computer guesses the player's number.

    The computer never sees the secret, only the answers. A subclass implements the three abstract
    methods, which choose each guess and detect cheating.
    """

    def next_guess(self) -> int:
        """Return the computer's guess. It stays the same until you call `answer`.

        Raises:
            GameOverError: The round has already ended.
        """
        self._require_turn()
        return self._choose()

    def answer(self, verdict: Verdict | str) -> None:
        """Tell the computer whether its guess was too low, too high or correct.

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
        """Undo the most recent answer. This works even after the round has ended.

        Raises:
            IndexError: There is no answer to take back.
        """
        if not self._answers:
            raise IndexError("There is no answer to undo")
        self._replace_answers(self._answers[:-1])

    def check(self, secret: int) -> None:
        """Check that the number which the player reveals agrees with the answers that they gave.

        Args:
            secret: The number that the player says it was.

        Raises:
            CheatingError: The number contradicts the answers, or is out of range.
            InvalidGuessError: `secret` is not a whole number.
        """
        secret = to_number(secret)
        if secret not in self._numbers:
            raise CheatingError(f"Your number had to be from {self.low} to {self.high}.")
        if self.won and secret != self._answers[-1].guess:
            raise ruled_out_error(secret, self._answers[-1])
        self._check_secret(secret)

    @abstractmethod
    def _choose(self) -> int:
        """Return the computer's next guess. The same answers must always give the same guess."""

    @abstractmethod
    def _check_answer(self, answer: Answer) -> None:
        """Raise CheatingError if no number would be possible after this answer."""

    @abstractmethod
    def _check_secret(self, secret: int) -> None:
        """Raise CheatingError if the answers so far rule out `secret`."""
