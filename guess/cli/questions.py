"""Reads names, limits, lives and menu choices, by one rule for prompts and for flags.

Each `read_` function raises ValueError with the reason, in words fit for the player.
"""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from guess.cli.console import Console
from guess.cli.text import is_blank, is_harmless
from guess.parse import LARGEST, OUT_OF_RANGE, InvalidGuessError, number_between, to_number

T = TypeVar("T")

MOST_LIVES = 1000
LONGEST_NAME = 40


def ask_until_valid(
    console: Console,
    prompt: str,
    read: Callable[[str], T],
    default: T | None = None,
    refusal: str = "",
) -> T:
    """Ask until `read` accepts the answer, saying why not after `refusal`. Enter is `default`."""
    while True:
        typed = console.ask(prompt)
        if not typed and default is not None:
            return default
        try:
            return read(typed)
        except ValueError as reason:
            console.say(f"{refusal}{reason}")


def read_number(typed: str, low: int, high: int) -> int:
    try:
        return number_between(typed, low, high)
    except InvalidGuessError as reason:
        if str(reason) == OUT_OF_RANGE:
            raise ValueError(f"{reason}: choose from {low} to {high:,}") from None
        raise


def read_limit(typed: str) -> int:
    return read_number(typed, 2, LARGEST)


def read_lives(typed: str) -> int:
    return read_number(typed, 1, MOST_LIVES)


def read_name(typed: str) -> str:
    name = "".join(filter(is_harmless, typed)).strip()
    if is_blank(name):
        raise ValueError("A name cannot be blank")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name can have at most {LONGEST_NAME} characters")
    return name


def read_choice(typed: str, options: Mapping[str, str]) -> str:
    """The key of the option that `typed` names: by key, by word, or by the start of the word."""
    start = fold(typed)
    with suppress(InvalidGuessError):
        start = str(to_number(typed))
    if start in options:
        return start
    keys = [key for key, word in options.items() if fold(word).startswith(start)]
    if len(keys) == 1:
        return keys[0]
    *others, last = options
    raise ValueError(f"Please choose {', '.join(others)} or {last}")


def fold(typed: str) -> str:
    """A word without what does not matter in an answer: case, spaces and full-width forms."""
    return "".join(unicodedata.normalize("NFKC", typed).lower().split())
