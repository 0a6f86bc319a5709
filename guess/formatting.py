"""Formats counts, ranges, percentages and names for people to read."""

import re
import unicodedata
from collections.abc import Sequence

# Only these invisible characters belong in text. Persian, Indic scripts and emoji need them.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

# Unicode's categories for control characters, invisible formatting marks, undecodable bytes, line
# separators and paragraph separators.
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"
)  # fmt: skip
_LARGE_NUMBERS = {6: "million", 9: "billion", 12: "trillion", 15: "quadrillion", 18: "quintillion"}


def counted(count: int, noun: str) -> str:
    """Return a count with its noun in the singular or plural, such as '1 guess' or '3 rounds'."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("s"):
        return f"{count} {noun}es"
    return f"{count} {noun}s"


def how_often(count: int) -> str:
    """Say how often something was repeated: 'twice', '3 times' and so on."""
    return "twice" if count == 2 else f"{count} times"


def ordinal(number: int) -> str:
    """Name a place in a sequence, in words up to 'tenth' and then as '11th', '21st' and so on."""
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def percent(part: int, whole: int) -> str:
    """Format `part` out of `whole` as a rounded percentage, such as '31%'.

    '100%' and '0%' are used only when they are exact. A value that merely rounds to one of them
    becomes '>99%' or '<1%'.
    """
    rounded, remainder = divmod(100 * part, whole)
    if 2 * remainder >= whole:
        rounded += 1
    if rounded == 100 and part < whole:
        return ">99%"
    if rounded == 0 and part > 0:
        return "<1%"
    return f"{rounded}%"


def span(numbers: range) -> str:
    """Format a range as '1 to 100', or as '7' if it holds only one number."""
    if numbers[0] == numbers[-1]:
        return str(numbers[0])
    return f"{numbers[0]} to {numbers[-1]}"


def approximately(count: int) -> str:
    """Format a count, rounding it to a phrase like 'about 1.5 billion' from a million upwards."""
    if count < 10**6:
        return f"{count:,}"
    digits_to_drop = len(str(count)) - 2
    rounded = round(count, -digits_to_drop)
    zeros = max(zeros for zeros in _LARGE_NUMBERS if 10**zeros <= rounded)
    return f"about {rounded / 10**zeros:g} {_LARGE_NUMBERS[zeros]}"


def commas(text: object) -> str:
    """Add thousands separators to every number in `text`, so '1 to 5000' becomes '1 to 5,000'."""
    return re.sub(r"\d{4,}", lambda digits: f"{int(digits[0]):,}", str(text))


def listed(items: Sequence[str], last_joiner: str) -> str:
    """Join items into a phrase such as 'a, b or c', with `last_joiner` before the last item."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last_joiner} {items[-1]}"


def shortened(text: str, most: int) -> str:
    """Cut `text` down to `most` characters, and add '...' if anything was removed."""
    if len(text) > most:
        return text[:most] + "..."
    return text


def sanitize(text: str) -> str:
    """Make `text` safe to print, by removing control characters and invisible marks.

    Such characters could move a terminal's cursor, or reverse the direction of the text.
    """
    kept = []
    for char in text.replace("\N{REPLACEMENT CHARACTER}", ""):
        if char in JOINERS or unicodedata.category(char) not in _UNSAFE_CATEGORIES:
            kept.append(char)
    return "".join(kept)


def caseless(name: str) -> str:
    """Return a key for comparing names without regard to case, so that Zoë matches ZOË.

    This is Unicode's "canonical caseless matching".
    """
    folded = unicodedata.normalize("NFD", name).casefold()
    return unicodedata.normalize("NFD", folded)
