"""Asks a question until it has an answer, and reads answers by one rule for prompts and flags.

Each `read_` function raises ValueError with the reason, in words fit for the player.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from guess.parse import LARGEST, InvalidGuessError, Refusal, number_between, to_number
from guess.talk import Line, Offer, Question, T, Talk
from guess.talk.vocabulary import Word, fold, meaning
from guess.words import JOINERS, commas, harmless, one_of, span

LIMITS = range(2, LARGEST + 1)
MAX_GUESSES = range(1, 1001)
_LONGEST_NAME = 40
_QUIT = Offer("q", "Quit")
_EVERYWHERE = (Offer("help", "Help"), Offer("menu", "Menu"), _QUIT)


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
    question: Question,
    read: Callable[[str], T],
    default: T | None = None,
    refusal: Callable[[ValueError], str] = str,
) -> Talk[T]:
    """Ask until `read` accepts the answer, with `refusal` to say why not. Enter is `default`."""
    offered = {offer.label for offer in question.offers}
    always = [_QUIT] if question.free else [one for one in _EVERYWHERE if one.label not in offered]
    while True:
        line = yield question._replace(extras=[*question.extras, *always])
        typed = "q" if line is None else line.replace("\ufeff", "").strip()
        word = None if question.free else meaning(typed)  # someone may be called Exit
        if word is Word.LEAVE or typed.lower() in ("q", "quit"):
            raise Leave
        if word is Word.MENU:
            raise ToMenu
        if word is Word.HELP:
            yield from _help(question)
        elif not typed and default is not None:
            return default
        else:
            try:
                return read(typed)
            except ValueError as reason:
                yield from map(Line, refusal(reason).splitlines())


def _help(question: Question) -> list[Line]:
    answers = [f"a number from {commas(span(question.numbers))}"] if question.numbers else []
    for typed, label, _ in (*question.offers, *question.extras):
        answers.append(typed if typed == label.lower() else f"{typed or 'Enter'} ({label})")
    return [
        Line(f"You can type {one_of(answers)}."),
        Line("Type menu for the menu, or q to quit."),
        Line("In a terminal, start with --plain if you use a screen reader."),
    ]


def read_number(low: int, high: int, typed: str) -> int:
    try:
        return number_between(typed, low, high)
    except InvalidGuessError as reason:
        if reason.refusal is Refusal.OUT_OF_RANGE:
            raise ValueError(f"{reason}: choose from {low:,} to {high:,}") from None
        raise


read_limit = partial(read_number, LIMITS[0], LIMITS[-1])
read_max_guesses = partial(read_number, MAX_GUESSES[0], MAX_GUESSES[-1])


def read_name(typed: str) -> str:
    name = harmless(typed).strip()
    if all(char.isspace() or char in JOINERS for char in name):
        raise ValueError("A name cannot be blank")
    if len(name) > _LONGEST_NAME:
        raise ValueError(f"A name can have at most {_LONGEST_NAME} characters")
    return name


def read_choice(offers: Sequence[Offer], typed: str) -> str:
    """The key of the offer that `typed` names: by key, by label, or by the start of the label."""
    start, keys = fold(typed), [offer.typed for offer in offers]
    with suppress(InvalidGuessError):
        start = str(to_number(typed))
    if start in keys:
        return start
    named = [offer.typed for offer in offers if fold(offer.label).startswith(start)]
    if len(named) == 1:
        return named[0]
    raise ValueError(f"Please choose {one_of(keys)}")
