"""Counts, chances and names as people read them. Knows nothing of games."""

import re
import unicodedata
from collections.abc import Sequence

# The only invisible characters that belong in text: Persian, Indic scripts and emoji need them.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")


def counted(count: int, noun: str) -> str:
    """'1 guess', '2 guesses', '3 rounds'."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count} {noun if count == 1 else plural}"


def percent(part: int, whole: int) -> str:
    """A whole percentage that is 100% only if certain and 0% only if impossible."""
    rounded = (200 * part + whole) // (2 * whole)
    if rounded == 100 and part < whole:
        return ">99%"
    if rounded == 0 and part > 0:
        return "<1%"
    return f"{rounded}%"


def span(numbers: range) -> str:
    """'1 to 100', or '7' when that is all."""
    first, last = numbers[0], numbers[-1]
    return str(first) if first == last else f"{first} to {last}"


def rough(count: int) -> str:
    """Exact below a million; above, 'about 12 million' or 'about 1.5 billion'."""
    if count < 10**6:
        return f"{count:,}"
    rounded = round(count, 2 - len(str(count)))
    thousands = (len(str(rounded)) - 1) // 3
    name = ("million", "billion", "trillion", "quadrillion", "quintillion")[thousands - 2]
    return f"about {rounded / 1000**thousands:g} {name}"


def harmless(text: str) -> str:
    """Without control and text-direction characters, or what undecodable bytes become."""
    kept = (c for c in text if c in JOINERS or unicodedata.category(c) not in _CONTROLS)
    return "".join(kept).replace("\ufffd", "")


def commas(text: object) -> str:
    """With separators in every long number."""
    return re.sub(r"\d{4,}", lambda digits: f"{int(digits[0]):,}", str(text))


def one_of(options: Sequence[str]) -> str:
    """'a', 'a or b', 'a, b or c'."""
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
