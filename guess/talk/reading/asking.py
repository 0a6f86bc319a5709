"""Asks the player a question, and handles the commands that always work: help, menu and quit."""

from collections.abc import Callable

from guess.formatting import commas, listed, span
from guess.talk.reading.readers import WrongKeyError
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, T, Talk, keyboard_tip

PRESS_ENTER_FOR = "(press Enter for {}):"

_HELP = Offer("help", "Help", importance=Importance.TUCKED_AWAY)
_MENU = Offer("menu", "Menu", importance=Importance.TUCKED_AWAY)
_QUIT = Offer("q", "Quit", importance=Importance.TUCKED_AWAY)
_USE_A_BUTTON = "Please choose one of the buttons."


class Leave(Exception):
    """Raised to end the conversation when the player quits.

    `until_player_leaves` catches it, so a front end never sees it.
    """


class ToMenu(Leave):
    """Raised to leave the current mode when the player asks for the menu.

    If there is no menu to go to, as in a round started by a script, it ends the game.
    """


def until_player_leaves(talk: Talk[T]) -> Talk[T | None]:
    """Run the dialogue `talk` and return its result, or return None if the player quits."""
    try:
        result = yield from talk
    except Leave:
        return None
    return result


def ask(run: Run, question: Question) -> Talk[str]:
    """Ask the player a question, and return what they typed.

    If they type help, this shows the help and asks again. Quitting raises Leave, and asking for the
    menu raises ToMenu.
    """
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
    """Repeat a question until the player's answer is valid, and return the parsed answer.

    `read` parses the typed text, or raises a ValueError whose message is shown to the player. If
    there is a `default`, just pressing Enter returns it.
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
    """Return a copy of `question` that also offers Help, Menu and Quit, where they apply."""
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
    """Strip question marks and exclamation marks after a number, so "60?" and "60!" mean 60."""
    bare = typed.rstrip(" ?!\N{FULLWIDTH QUESTION MARK}\N{FULLWIDTH EXCLAMATION MARK}")
    if bare != "" and bare[-1].isdecimal():
        return bare
    return typed


def _help(run: Run, question: Question) -> Talk[None]:
    """Show how to play the current mode, and what can be typed at this question."""
    for text in run.how_to_play:
        yield Line(text)
    if question.numbers is None:
        answers = [_how_to_choose(offer) for offer in (*question.offers, *question.extras)]
        with_buttons = _USE_A_BUTTON
    else:  # The question's own offers are just some of those numbers, so they are not listed.
        a_number = f"a number from {commas(span(question.numbers))}"
        answers = [_how_to_choose(offer) for offer in question.extras] + [a_number]
        with_buttons = f"Put {a_number} in the box."
    yield Line(f"You can type {listed(answers, 'or')}.", with_buttons=with_buttons)
    if run.mode:
        yield keyboard_tip('Type "menu" to see all the games, or q to quit.')
    yield keyboard_tip("The --plain option makes the game easier to use with a screen reader.")


def _how_to_choose(offer: Offer) -> str:
    """Say what to type to choose an offer, such as `y (Yes)` or `"give up"`."""
    word = offer.label.lower()
    if offer.typed in (word, "?"):  # A question mark would look like punctuation in a sentence.
        return f'"{word}"'
    return f"{offer.typed} ({offer.label})"
