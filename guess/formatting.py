"""Writes counts, ranges, percentages and names the way that people read them."""

import re
import unicodedata
from collections.abc import Sequence

# Only these invisible characters belong in text. Persian, Indic scripts and emoji need them.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

# Unicode has these names for controls, invisible marks, bad bytes, and line and paragraph breaks.
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
_LARGE_NUMBERS = {6: "million", 9: "billion", 12: "trillion", 15: "quadrillion", 18: "quintillion"}


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, such as '1 guess', '2 guesses' or '3 rounds'."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("s"):
        return f"{count} {noun}es"
    return f"{count} {noun}s"


def percent(part: int, whole: int) -> str:
    """A whole percentage. It is 100% only if that is exact, and the same goes for 0%."""
    rounded, remainder = divmod(100 * part, whole)
    if 2 * remainder >= whole:
        rounded += 1
    if rounded == 100 and part < whole:
        return ">99%"
    if rounded == 0 and part > 0:
        return "<1%"
    return f"{rounded}%"


def span(numbers: range) -> str:
    """Write a range as '1 to 100', or as '7' when that is the only number."""
    if numbers[0] == numbers[-1]:
        return str(numbers[0])
    return f"{numbers[0]} to {numbers[-1]}"


def rough(count: int) -> str:
    """Write a count exactly below a million, and above that as 'about 1.5 billion'."""
    if count < 10**6:
        return f"{count:,}"
    digits_to_drop = len(str(count)) - 2
    rounded = round(count, -digits_to_drop)
    zeros = max(zeros for zeros in _LARGE_NUMBERS if 10**zeros <= rounded)
    return f"about {rounded / 10**zeros:g} {_LARGE_NUMBERS[zeros]}"


def commas(text: object) -> str:
    """`text` with commas in every long number: '1 to 5000' becomes '1 to 5,000'."""
    return re.sub(r"\d{4,}", lambda digits: f"{int(digits[0]):,}", str(text))


def listed(items: Sequence[str], last_joiner: str) -> str:
    """Write a list as 'a', 'a or b' or 'a, b or c', where `last_joiner` is 'or'."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last_joiner} {items[-1]}"


def shortened(text: str, most: int) -> str:
    """At most `most` characters of `text`, with '...' after them if there were more."""
    if len(text) > most:
        return text[:most] + "..."
    return text


def harmless(text: str) -> str:
    """`text` without the characters that could move a terminal's cursor or turn text round."""
    kept = []
    for char in text.replace("\N{REPLACEMENT CHARACTER}", ""):
        if char in JOINERS or unicodedata.category(char) not in _UNSAFE_CATEGORIES:
            kept.append(char)
    return "".join(kept)


def caseless(name: str) -> str:
    """`name` in a form for comparing, by Unicode's recipe: Zoë and ZOË give the same."""
    folded = unicodedata.normalize("NFD", name).casefold()
    return unicodedata.normalize("NFD", folded)
