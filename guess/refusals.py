"""The reasons for which a guess is refused, and the error that carries one."""

from enum import Enum


class Refusal(Enum):
    """Why a guess was refused. Test `error.refusal is Refusal.REPEATED`, and not the error's text.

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
    AMBIGUOUS = "{} could mean {} or {}"
    OUT_OF_RANGE = "Number not in range"
    REPEATED = "Already guessed"


class InvalidGuessError(ValueError):
    """A guess was refused. It cost no turn, and the game is as it was.

    The error's text says why, in words that you can show to the player.

    Attributes:
        refusal: The same reason as a Refusal, for a program to test.
    """

    refusal: Refusal | None = None


def refused(refusal: Refusal, text: str | None = None) -> InvalidGuessError:
    """The error to raise for `refusal`. It has that refusal's usual words, unless given `text`."""
    error = InvalidGuessError(text or refusal.value)
    error.refusal = refusal
    return error
