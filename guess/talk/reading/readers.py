"""Turns typed text into a value, by the same rules at a question and in a flag.

Each function raises a ValueError that tells the player what is wrong.
"""

from collections.abc import Sequence

from guess.checks import LARGEST
from guess.formatting import JOINERS, harmless, listed
from guess.parse import number_between, to_number
from guess.refusals import InvalidGuessError, Refusal
from guess.talk.reading.vocabulary import simplified
from guess.talk.values import Offer

ALLOWED_LIMITS = range(2, LARGEST + 1)
ALLOWED_GUESS_COUNTS = range(1, 1001)

_LONGEST_NAME = 40


class WrongKeyError(ValueError):
    """A refusal that lists the keys which can be typed. A page speaks of its buttons instead."""


def read_number(typed: str, allowed: range) -> int:
    low = allowed[0]
    high = allowed[-1]
    try:
        return number_between(typed, low, high)
    except InvalidGuessError as error:
        if error.refusal is Refusal.OUT_OF_RANGE:
            raise ValueError(f"{error}: choose from {low:,} to {high:,}") from None
        raise


def read_limit(typed: str) -> int:
    """The highest number of a round."""
    return read_number(typed, ALLOWED_LIMITS)


def read_max_guesses(typed: str) -> int:
    return read_number(typed, ALLOWED_GUESS_COUNTS)


def read_name(typed: str) -> str:
    name = harmless(typed).strip()
    if all(char.isspace() or char in JOINERS for char in name):
        raise ValueError("A name cannot be blank")
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"A name can have at most {_LONGEST_NAME} characters")
    return name


def read_choice(typed: str, offers: Sequence[Offer]) -> Offer:
    offer = find_offer(typed, offers)
    if offer is None:
        raise please_choose(offers)
    return offer


def please_choose(offers: Sequence[Offer]) -> WrongKeyError:
    """The error to raise when none of `offers` was typed."""
    keys = [offer.typed for offer in offers]
    return WrongKeyError(f"Please choose {listed(keys, 'or')}")


def find_offer(typed: str, offers: Sequence[Offer]) -> Offer | None:
    """The one offer that `typed` names: by its key, its label or the start of its label."""
    try:
        wanted = str(to_number(typed))  # Read this way, 02 is the key 2.
    except InvalidGuessError:
        wanted = simplified(typed)
    for offer in offers:
        if offer.typed == wanted:
            return offer
    matches = [offer for offer in offers if simplified(offer.label).startswith(wanted)]
    return matches[0] if len(matches) == 1 else None
