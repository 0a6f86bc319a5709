"""Asks a question until it has an answer, and reads answers by one rule for prompts and flags.

Each `read_` function raises ValueError with the reason, in words fit for the player.
"""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from guess.parse import LARGEST, InvalidGuessError, Refusal, number_between, to_number
from guess.talk import Line, Question, Shown, T, Talk
from guess.words import JOINERS, harmless

AGAIN = "Play again? y=yes, n=no, m=menu, r=review, q=quit: "
_REPLAY = {"y": "yes", "n": "no", "m": "menu", "r": "review"}
_MOST_GUESSES = 1000
_LONGEST_NAME = 40
_LONGEST_WORD = 100


class Leave(Exception):
    """The player is leaving. It unwinds to `until_left`, and never reaches a front."""


class ToMenu(Leave):
    """The player is leaving this mode."""


def until_left(talk: Talk[T]) -> Talk[T | None]:
    """What `talk` returns, or None if the player leaves first."""
    with suppress(Leave):
        return (yield from talk)
    return None


def ask(
    prompt: str,
    read: Callable[[str], T],
    default: T | None = None,
    refusal: Callable[[ValueError], str] = str,
) -> Talk[T]:
    """Ask until `read` accepts the answer, with `refusal` to say why not. Enter is `default`."""
    while True:
        line = yield Question(prompt)
        typed = "q" if line is None else line.replace("\ufeff", "").strip()
        if typed.lower() in ("q", "quit"):
            raise Leave
        if not typed and default is not None:
            return default
        try:
            return read(typed)
        except ValueError as reason:
            yield Line(refusal(reason))


def replay(review: Sequence[Shown], prompt: str = AGAIN) -> Talk[None]:
    """Ask what comes after a round. It returns only to play again."""
    while (answer := (yield from ask(prompt, partial(read_choice, _REPLAY)))) == "r":
        yield from review
    if answer != "y":
        raise ToMenu if answer == "m" else Leave
    yield Line()


def read_number(low: int, high: int, typed: str) -> int:
    try:
        return number_between(typed, low, high)
    except InvalidGuessError as reason:
        if reason.refusal is Refusal.OUT_OF_RANGE:
            raise ValueError(f"{reason}: choose from {low} to {high:,}") from None
        raise


read_limit = partial(read_number, 2, LARGEST)
read_max_guesses = partial(read_number, 1, _MOST_GUESSES)


def read_name(typed: str) -> str:
    name = harmless(typed).strip()
    if all(char.isspace() or char in JOINERS for char in name):
        raise ValueError("A name cannot be blank")
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"A name can have at most {_LONGEST_NAME} characters")
    return name


def read_choice(options: Mapping[str, str], typed: str) -> str:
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
    word = "".join(typed.split())
    if len(word) > _LONGEST_WORD:  # no answer, and normalising a pile of accents takes seconds
        return word
    return "".join(unicodedata.normalize("NFKC", word).lower().split())
