"""The whole loop: it shows what the conversation hands out, and sends back what is typed."""

import sys
from contextlib import nullcontext
from typing import cast

from guess.cli.keyboard import Resumed, noticing_resume, without_stray_escapes
from guess.cli.screen import BAD_USAGE, Screen
from guess.cli.streams import LineTooLongError
from guess.talk import Question, T, Talk


def play(talk: Talk[T], screen: Screen) -> T:
    typed = None
    while True:
        try:
            item = talk.send(typed)
        except StopIteration as end:
            return cast(T, end.value)
        typed = None
        if isinstance(item, Question):
            typed = _ask(item, screen)
        else:
            screen.show(item)


def _ask(question: Question, screen: Screen) -> str | None:
    """The typed line, or None at the end of the input."""
    at_keyboard = sys.stdin.isatty()
    try:
        prompt = screen.prompt(question.prompt)
        with noticing_resume() if at_keyboard else nullcontext():
            typed: object = input(prompt)  # a mock may give an int or None
    except Resumed:
        return _ask(question, screen)
    except UnicodeDecodeError:
        return "\ufffd"
    except (EOFError, OSError):  # ended or hung up
        screen.say()
        return None
    except LineTooLongError as error:
        screen.say()
        screen.warn(str(error))
        raise SystemExit(BAD_USAGE) from None
    except KeyboardInterrupt:
        screen.say()
        raise
    line = "" if typed is None else str(typed)
    return without_stray_escapes(line) if at_keyboard else line
