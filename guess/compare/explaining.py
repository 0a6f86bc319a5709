"""Turns an exception in a pupil's code into a message that the pupil can act on.

The message is Python's own, with a hint added only where the hint is sure to be true. Hints about
a guess's value, such as a float, are in strategy.py, because the library's `score` gives them too.
"""

import io
import keyword
import re
import sys
import traceback
from contextlib import redirect_stderr
from types import FunctionType
from typing import NamedTuple

from guess.compare.guard import (
    ASKED_FOR_INPUT,
    TOOK_TOO_LONG,
    Place,
    StoppedError,
    place_in,
    places_among,
)
from guess.compare.statements import StrayReturnError
from guess.compare.syntax_hints import hint_for_spelling, hint_for_syntax_error
from guess.formatting import listed, shortened
from guess.strategy import BadGuessError, Strategy

CRASHED_PYTHON = "The code crashed Python."
OUT_OF_MEMORY = "The code used too much memory."

_NAMES_FOR_THE_SECRET = ("secret", "secret_number", "target")
_LONGEST_TEXT = 100


class Mistake(NamedTuple):
    """An error message for the pupil, and the place in their code that it is about."""

    message: str
    place: Place | None = None
    needs_more_time: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def timed_out(seconds: float) -> str:
    """Return the error message for a pupil's code that was stopped at the time limit."""
    return f"The code took too long, so it was stopped after {seconds:g} seconds."


def place_of(error: BaseException) -> Place | None:
    """Return the line of the pupil's code to blame for an error, for the error message."""
    if isinstance(error, StoppedError):
        return error.place
    if isinstance(error, SyntaxError) and place_in(str(error.filename), 1):
        return place_in(str(error.filename), error.lineno or 1)
    places = places_among(traceback.walk_tb(error.__traceback__))
    return places[-1] if places else None


def place_of_def(function: FunctionType) -> Place | None:
    """Return the line where the pupil defined a function, so that a message can point to it."""
    return place_in(function.__code__.co_filename, function.__code__.co_firstlineno)


def parameters_of(function: FunctionType) -> tuple[str, ...]:
    """Return the names of a pupil's function's parameters, for use in hints about them."""
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def explain(error: BaseException, strategy: Strategy | None = None) -> Mistake:
    """Turn an exception into a Mistake, with a message that the pupil can act on.

    Pass `strategy` if calling it raised the exception.
    """
    place = place_of(error)
    message = _message_for(error)
    if place is None and isinstance(error, TypeError) and isinstance(strategy, FunctionType):
        # The call failed before the function's first line, so the `def` itself is wrong.
        hint = "The function must have exactly two parameters: `def strategy(low, high):`."
        return Mistake(_join_sentences(message, hint), place_of_def(strategy))
    took_too_long = isinstance(error, StoppedError) and error.action == TOOK_TOO_LONG
    return Mistake(message, place, needs_more_time=took_too_long)


def _message_for(error: BaseException) -> str:
    if isinstance(error, BadGuessError):
        return str(error)
    if isinstance(error, StoppedError):
        if error.action == ASKED_FOR_INPUT:
            return (
                "A strategy cannot ask for input. Just return one guess. "
                "The game will call your function again when it needs another."
            )
        if error.action == TOOK_TOO_LONG:
            return "The code took too long. Check for a loop that never ends."
        return f"This line {error.action}, which is not allowed here. Remove it."
    if isinstance(error, SystemExit):
        return "This line ends the program. Return a guess instead."
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY

    message = "SyntaxError" if isinstance(error, StrayReturnError) else type(error).__name__
    details = error.msg if isinstance(error, SyntaxError) else str(error)
    if details:
        message += f": {shortened(details, _LONGEST_TEXT)}"
    if isinstance(error, SyntaxError):
        line = shortened((error.text or "").strip(), _LONGEST_TEXT)
        message = _join_sentences(message, f"The line reads `{line}`." if line else "")
        hint = hint_for_syntax_error(error) or _pythons_suggestion(error)
    elif isinstance(error, NameError):
        hint = _hint_for_scope(error) or _hint_for_unknown_name(error)
    elif isinstance(error, AssertionError) and not details:
        hint = "The test on this line failed."
    else:
        hint = _pythons_suggestion(error)
    return _join_sentences(message, hint)


def _join_sentences(message: str, more: str) -> str:
    if not more:
        return message
    return f"{message} {more}" if message.endswith((".", "?")) else f"{message}. {more}"


def _pythons_suggestion(error: BaseException) -> str:
    """Return Python's own "Did you mean...?" suggestion for an error, or "" if it has none.

    Python works out the suggestion only when it prints the error, so this captures that output.
    """
    with redirect_stderr(io.StringIO()) as printed:
        sys.__excepthook__(type(error), error, error.__traceback__)
    last_line = printed.getvalue().rstrip().split("\n")[-1]
    found = re.search(r"Did you (mean|forget)[^?]*\?", last_line)
    return found[0] if found and found[0] not in str(error) else ""


def _hint_for_scope(error: NameError) -> str:
    """Return a hint for a variable that is used before it is set or outside its function.

    For any other NameError, return "".
    """
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    # An UnboundLocalError has no `name`, but every version of Python quotes it in the message.
    quoted = re.search(r"variable '(\w+)'", str(error))
    if quoted is not None:
        name = quoted[1]
        hint = f"Give `{name}` a value before this line."
        if name in frame.f_globals:
            hint += (
                f" Or, to use the `{name}` from outside the function, "
                f"write `global {name}` as the function's first line."
            )
        return hint
    strategy = frame.f_globals.get("strategy")
    if isinstance(strategy, FunctionType) and error.name in parameters_of(strategy):
        names = listed([f"`{name}`" for name in parameters_of(strategy)], "and")
        return (
            f"The variables {names} exist only inside the function. "
            "To test the function, call `strategy(1, 100)`."
        )
    return ""


def _hint_for_unknown_name(error: NameError) -> str:
    name = error.name or ""
    suggestion = _pythons_suggestion(error)
    if name in ("math", "random", "statistics"):
        return f"Put `import {name}` on the first line."
    if name in _NAMES_FOR_THE_SECRET and not suggestion:
        return "Your function is not told the secret number. It has to work from `low` and `high`."
    return hint_for_spelling(name, [*keyword.kwlist, "low", "high", "print"]) or suggestion
