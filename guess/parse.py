"""Parses typed text as a whole number, accepting forms such as 1000, 1,000 and 1 000."""

import re

from guess.checks import LARGEST, as_integer
from guess.refusals import Refusal, invalid_guess_error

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

_NUMBER = re.compile(
    r"""
    (?P<sign> [+-]? )
    (?= [.,]? \d )                          # there must be a digit, perhaps after a point
    (?P<whole>
        [1-9]\d{0,2} (?P<mark> [,._' ] ) \d{3} (?: (?P=mark) \d{3} )*   # 1,000,000 or 1 000 000
      | [1-9]\d? (?: ,\d\d )+ ,\d{3}                                    # 10,00,000, as in India
      | \d*                                                             # 1000000
    )
    (?: (?P<point> \. | ,(?=\d) ) (?P<fraction> \d* ) )?                # perhaps .5 or ,5
    """,
    re.VERBOSE,
)


def number_between(typed: object, low: int, high: int) -> int:
    """Convert an integer or typed text to a whole number from `low` to `high`.

    Raises InvalidGuessError if it is not a whole number, or is out of range.
    """
    number = to_number(typed)
    if not low <= number <= high:
        raise invalid_guess_error(Refusal.OUT_OF_RANGE)
    return number


def to_number(typed: object) -> int:
    """Convert an integer or typed text to a whole number, or raise InvalidGuessError."""
    if typed is None:
        raise invalid_guess_error(Refusal.BLANK)
    if isinstance(typed, str):
        text = "".join(_to_ascii(char) for char in typed)
        return _parse(text.strip())
    if isinstance(typed, float):
        raise invalid_guess_error(
            Refusal.NOT_A_NUMBER,
            f"A guess must be an int, but {typed} is a float. "
            "If you divided with /, use // instead",
        )
    number = as_integer(typed)
    if number is None:
        raise invalid_guess_error(Refusal.NOT_A_NUMBER)
    return number


def _to_ascii(char: str) -> str:
    if char.isdecimal():  # It may be a digit of any script.
        return str(int(char))
    if char.isspace():
        return " "
    return _LOOK_ALIKES.get(char, char)


def _parse(text: str) -> int:
    if not text:
        raise invalid_guess_error(Refusal.BLANK)
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise invalid_guess_error(Refusal.NOT_A_NUMBER)
    point = match["point"]
    if point and point in match["whole"]:  # In 1,000,00 the comma would mean two things.
        raise invalid_guess_error(Refusal.NOT_A_NUMBER)

    digits = re.sub(r"\D", "", match["whole"]).lstrip("0") or "0"
    whole = match["sign"] + digits
    if match["mark"] == "." and text.count(".") == 1 and not point:  # An example is 1.000.
        as_decimal = text.rstrip("0").rstrip(".")
        raise invalid_guess_error(
            Refusal.AMBIGUOUS, Refusal.AMBIGUOUS.value.format(text, as_decimal, whole)
        )
    if point and match["fraction"].strip("0"):
        raise invalid_guess_error(Refusal.NOT_WHOLE)
    if len(digits) > len(str(LARGEST)):  # Too large for any game, and maybe for int() too.
        raise invalid_guess_error(Refusal.OUT_OF_RANGE)
    return int(whole)
