"""Parses typed numbers, names and choices, by the same rules at a question and in a flag.

For invalid text, each `read_` function raises a ValueError that tells the player what is wrong.
"""

from collections.abc import Sequence

from guess.checks import LARGEST
from guess.formatting import JOINERS, commas, listed, sanitize, span
from guess.parse import number_between, to_number
from guess.refusals import InvalidGuessError, Refusal
from guess.talk.reading.vocabulary import simplified
from guess.talk.values import Offer

ALLOWED_LIMITS = range(2, LARGEST + 1)
ALLOWED_GUESS_COUNTS = range(1, 1001)

_LONGEST_NAME = 40


class WrongKeyError(ValueError):
    """Raised when the player types none of the choices. Its message lists the keys to type.

    The web page replaces that message with one about its buttons.
    """


def read_number(typed: str, allowed: range) -> int:
    """Parse typed text as a number in the range `allowed`, or raise InvalidGuessError."""
    try:
        return number_between(typed, allowed[0], allowed[-1])
    except InvalidGuessError as error:
        explained = InvalidGuessError(explain_refusal(error, allowed))
        explained.refusal = error.refusal
        raise explained from None


def explain_refusal(error: InvalidGuessError, allowed: range) -> str:
    """Return a friendly sentence that says why a number was refused.

    The error's own text is the terse wording of the original exercise, which only Bite 42 uses.
    """
    if error.refusal is Refusal.OUT_OF_RANGE:
        return f"It has to be a number from {commas(span(allowed))}."
    if error.refusal is Refusal.NOT_WHOLE:
        return "It has to be a whole number."
    if error.refusal is Refusal.REPEATED:
        return "You've already tried that number."
    if error.refusal is Refusal.AMBIGUOUS:
        return f"{error}."
    return "Please enter a number, using digits."


def read_limit(typed: str) -> int:
    """Parse the highest number of a round's range, or raise ValueError if it is not allowed."""
    return read_number(typed, ALLOWED_LIMITS)


def read_max_guesses(typed: str) -> int:
    """Parse the number of guesses that a round allows, or raise ValueError if it is invalid."""
    return read_number(typed, ALLOWED_GUESS_COUNTS)


def read_name(typed: str) -> str:
    """Return the player's name, made safe to print. Raise ValueError if it is empty or too long."""
    name = sanitize(typed).strip()
    if all(char.isspace() or char in JOINERS for char in name):
        raise ValueError("Please enter a name.")
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"That name is too long. Please use {_LONGEST_NAME} characters or fewer.")
    return name


def read_choice(typed: str, offers: Sequence[Offer]) -> Offer:
    """Return the choice that the player typed, or raise WrongKeyError if it is not in `offers`."""
    offer = find_offer(typed, offers)
    if offer is None:
        raise wrong_key_error(offers)
    return offer


def wrong_key_error(offers: Sequence[Offer]) -> WrongKeyError:
    """Return the error for an unrecognised choice, which lists what the player can type."""
    keys = [offer.typed for offer in offers]
    return WrongKeyError(f"Please type {listed(keys, 'or')}.")


def find_offer(typed: str, offers: Sequence[Offer]) -> Offer | None:
    """Return the choice in `offers` that the player typed, or None if no single one matches.

    The player can type an offer's key, its label or the start of its label.
    """
    try:
        wanted = str(to_number(typed))  # Read this way, 02 is the key 2.
    except InvalidGuessError:
        wanted = simplified(typed)
    for offer in offers:
        if offer.typed == wanted:
            return offer
    matches = [offer for offer in offers if simplified(offer.label).startswith(wanted)]
    return matches[0] if len(matches) == 1 else None
