"""Every question goes through `ask`, which knows the words that work everywhere."""

from collections.abc import Callable

from guess.formatting import commas, listed, span
from guess.talk.reading.readers import WrongKeyError
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, T, Talk, about_keys

ENTER_KEEPS = "(Enter keeps {}):"

_HELP = Offer("help", "Help", importance=Importance.TUCKED_AWAY)
_MENU = Offer("menu", "Menu", importance=Importance.TUCKED_AWAY)
_QUIT = Offer("q", "Quit", importance=Importance.TUCKED_AWAY)
_USE_A_BUTTON = "Choose one of the buttons."


class Leave(Exception):
    """The player is leaving the game. `until_player_leaves` catches it, so no front sees it."""


class ToMenu(Leave):
    """The player is leaving this mode. Where there is no menu to go to, that ends the game."""


def until_player_leaves(talk: Talk[T]) -> Talk[T | None]:
    """Go through `talk`. Return what it returns, or None if the player leaves first."""
    try:
        result = yield from talk
    except Leave:
        return None
    return result


def ask(run: Run, question: Question) -> Talk[str]:
    """Ask, and return what was typed. It deals with quit, menu and help by itself."""
    while True:
        line = yield _with_usual_extras(run, question)
        if line is None:  # The input has ended.
            raise Leave
        typed = line.replace("\N{BYTE ORDER MARK}", "").strip()
        if typed.lower() in ("q", "quit"):
            raise Leave
        if question.any_text:  # Someone may be called Exit.
            return typed
        word = meaning(typed)
        if word is Word.LEAVE:
            raise Leave
        if word is Word.MENU:
            raise ToMenu
        if word is not Word.HELP:
            return _without_marks_after_a_number(typed)
        yield from _help(run, question)


def ask_until_valid(
    run: Run, question: Question, read: Callable[[str], T], default: T | None = None
) -> Talk[T]:
    """Ask until `read` accepts what was typed, and return what it made of that.

    To refuse, `read` raises a ValueError that says why. A bare Enter gives `default`, if any.
    """
    while True:
        typed = yield from ask(run, question)
        if typed == "" and default is not None:
            return default
        try:
            return read(typed)
        except WrongKeyError as error:
            yield Line(str(error), with_buttons=_USE_A_BUTTON)
        except ValueError as error:
            for reason in str(error).splitlines():
                yield Line(reason)


def _with_usual_extras(run: Run, question: Question) -> Question:
    if question.any_text:
        usual = [_QUIT]
    elif run.mode:
        usual = [_HELP, _MENU, _QUIT]
    else:  # At the menu itself.
        usual = [_HELP, _QUIT]
    labels = [offer.label for offer in question.offers]
    missing = [offer for offer in usual if offer.label not in labels]
    return question._replace(extras=[*question.extras, *missing])


def _without_marks_after_a_number(typed: str) -> str:
    """A player who is unsure types "60?", and one who is sure types "60!". Both mean 60."""
    bare = typed.rstrip(" ?!\N{FULLWIDTH QUESTION MARK}\N{FULLWIDTH EXCLAMATION MARK}")
    if bare != "" and bare[-1].isdecimal():
        return bare
    return typed


def _help(run: Run, question: Question) -> Talk[None]:
    for text in run.how_to_play:
        yield Line(text)
    answers = []
    with_buttons = _USE_A_BUTTON
    if question.numbers is not None:
        answers.append(f"a number from {commas(span(question.numbers))}")
        with_buttons = f"Put {answers[0]} in the box."
    for offer in (*question.offers, *question.extras):
        if offer.typed == offer.label.lower():
            answers.append(offer.typed)
        else:
            answers.append(f"{offer.typed or 'Enter'} ({offer.label})")
    yield Line(f"You can type {listed(answers, 'or')}.", with_buttons=with_buttons)
    yield about_keys("Type menu for the menu, or q to quit.")
    yield about_keys("In a terminal, start with --plain if you use a screen reader.")
