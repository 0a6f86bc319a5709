"""Typed text to a whole number, however people write one. Knows nothing of games."""

import operator
import re
from typing import SupportsIndex

LARGEST = 10**18

BLANK = "Please enter a number"
NOT_A_NUMBER = "Should be a number"
NOT_WHOLE = "Should be a whole number"
OUT_OF_RANGE = "Number not in range"

_LOOK_ALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{FULLWIDTH HYPHEN-MINUS}": "-",
    "\N{FULLWIDTH PLUS SIGN}": "+",
    "\N{FULLWIDTH COMMA}": ",",
    "\N{FULLWIDTH FULL STOP}": ".",
    "\N{ARABIC THOUSANDS SEPARATOR}": "_",
    "\N{LEFT SINGLE QUOTATION MARK}": "'",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{BYTE ORDER MARK}": "",
}

_NUMBER = r"""(?x)
    (?P<sign> [+-]? ) (?= [.,]? \d )
    (?P<whole> [1-9]\d{0,2} (?P<mark> [,._' ] ) \d{3} (?: (?P=mark) \d{3} )*   # 1,000,000
             | [1-9]\d? (?: ,\d\d )+ ,\d{3}                                    # 10,00,000
             | \d* )
    (?: (?P<point> \. | ,(?=\d) ) (?P<fraction> \d* ) )?
"""


class InvalidGuessError(ValueError):
    """A guess that was refused. The text says why, in words fit for the player."""


def number_between(typed: object, low: int, high: int) -> int:
    """Read an integer or typed text as a number from `low` to `high`."""
    number = to_number(typed)
    if not low <= number <= high:
        raise InvalidGuessError(OUT_OF_RANGE)
    return number


def to_number(typed: object) -> int:
    """Read an integer or typed text as a whole number."""
    if type(typed) is int:
        return typed
    if isinstance(typed, str):
        return _parse("".join(map(_to_ascii, typed)).strip())
    if isinstance(typed, SupportsIndex) and not isinstance(typed, bool):
        return operator.index(typed)
    raise InvalidGuessError(BLANK if typed is None else NOT_A_NUMBER)


def _to_ascii(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    return " " if char.isspace() else _LOOK_ALIKES.get(char, char)


def _parse(text: str) -> int:
    if not text:
        raise InvalidGuessError(BLANK)
    match = re.fullmatch(_NUMBER, text)
    if not match or (match["point"] and match["point"] in match["whole"]):
        raise InvalidGuessError(NOT_A_NUMBER)
    digits = "".join(filter(str.isdecimal, match["whole"])).lstrip("0") or "0"
    if match["mark"] == "." and text.count(".") == 1 and not match["point"]:
        decimal = text.rstrip("0").rstrip(".")
        raise InvalidGuessError(f"{text} could mean {decimal} or {match['sign']}{digits}")
    if (match["fraction"] or "").strip("0"):
        raise InvalidGuessError(NOT_WHOLE)
    if len(digits) > len(str(LARGEST)):  # in no range, and int() refuses very long text
        raise InvalidGuessError(OUT_OF_RANGE)
    return int(match["sign"] + digits)
