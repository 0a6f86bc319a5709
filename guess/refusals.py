"""The reasons for which a guess is refused, and the error that carries one."""

from enum import Enum


class Refusal(Enum):
    """The reason why a guess was rejected as invalid.

    In a program, test `error.refusal is Refusal.REPEATED` rather than the error's text.

    Attributes:
        BLANK: Nothing was typed.
        NOT_A_NUMBER: Such as "seven". A float is refused for this reason too, even 7.0.
        NOT_WHOLE: Such as "7.5".
        AMBIGUOUS: Such as "1.000", which is one in some countries and a thousand in others.
        OUT_OF_RANGE: Below the game's `low`, or above its `high`.
        REPEATED: It has been guessed before.
    """

    BLANK = "Please enter a number"
    NOT_A_NUMBER = "Should be a number"
    NOT_WHOLE = "Should be a whole number"
    AMBIGUOUS = (
        "{} means {} in some countries, and {} in others. Please write a whole number without a dot"
    )
    OUT_OF_RANGE = "Number not in range"
    REPEATED = "Already guessed"


class InvalidGuessError(ValueError):
    """Raised when a guess is invalid. The guess costs no turn, and the game is left unchanged.

    The error's text says why, in words that you can show to the player.

    Attributes:
        refusal: The same reason as a Refusal, for a program to test.
    """

    refusal: Refusal | None = None


def invalid_guess_error(refusal: Refusal, text: str | None = None) -> InvalidGuessError:
    """Return an InvalidGuessError for this reason, with `text` or else the standard message."""
    error = InvalidGuessError(text or refusal.value)
    error.refusal = refusal
    return error
