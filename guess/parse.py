"""Typed text to a whole number, however people write one. Knows nothing of games."""

import operator
import re
from enum import Enum
from typing import Any

LARGEST = 10**18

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


class Refusal(Enum):
    """Why a guess is refused, with the words that say so."""

    BLANK = "Please enter a number"
    NOT_A_NUMBER = "Should be a number"
    NOT_WHOLE = "Should be a whole number"
    AMBIGUOUS = "{} could mean {} or {}"
    OUT_OF_RANGE = "Number not in range"
    REPEATED = "Already guessed"

    def error(self, *facts: str) -> "InvalidGuessError":
        error = InvalidGuessError(self.value.format(*facts))
        error.refusal = self
        return error


class InvalidGuessError(ValueError):
    """A guess that was refused. The text says why, in words fit for the player."""

    refusal: Refusal | None = None


def number_between(typed: object, low: int, high: int) -> int:
    """Read an integer or typed text as a number from `low` to `high`."""
    number = to_number(typed)
    if not low <= number <= high:
        raise Refusal.OUT_OF_RANGE.error()
    return number


def to_number(typed: object) -> int:
    """Read an integer or typed text as a whole number."""
    if type(typed) is int:
        return typed
    if isinstance(typed, str):
        return _parse("".join(map(_to_ascii, typed)).strip())
    if (number := as_integer(typed)) is not None:
        return number
    raise (Refusal.BLANK if typed is None else Refusal.NOT_A_NUMBER).error()


def as_integer(value: Any) -> int | None:
    """A plain int from any kind of integer, such as NumPy's. True and False are none."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def _to_ascii(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    return " " if char.isspace() else _LOOK_ALIKES.get(char, char)


def _parse(text: str) -> int:
    if not text:
        raise Refusal.BLANK.error()
    match = re.fullmatch(_NUMBER, text)
    if not match or (match["point"] and match["point"] in match["whole"]):
        raise Refusal.NOT_A_NUMBER.error()
    digits = "".join(filter(str.isdecimal, match["whole"])).lstrip("0") or "0"
    if match["mark"] == "." and text.count(".") == 1 and not match["point"]:
        decimal = text.rstrip("0").rstrip(".")
        raise Refusal.AMBIGUOUS.error(text, decimal, match["sign"] + digits)
    if (match["fraction"] or "").strip("0"):
        raise Refusal.NOT_WHOLE.error()
    if len(digits) > len(str(LARGEST)):  # in no range, and int() refuses very long text
        raise Refusal.OUT_OF_RANGE.error()
    return int(match["sign"] + digits)
