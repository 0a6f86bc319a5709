"""Turns an error in a pupil's code into one short line, which says where to look."""

import os
import sys
import traceback
from types import FunctionType

from guess.formatting import shortened
from guess.strategy import BadGuessError, Strategy

_LONGEST_TEXT = 100
_OUR_PACKAGE = os.path.dirname(os.path.dirname(__file__))

Place = tuple[str, int]  # A place is a file's path, and a line in it.


def explain(error: BaseException, path: str, strategy: Strategy | None) -> str:
    """`path` is the pupil's file. `strategy` is None if the error came while that was loading."""
    places = _places_in_traceback(error)
    if isinstance(error, BadGuessError):
        text = str(error)
    elif isinstance(error, EOFError):
        text = "input() gets no answer here. Take it out, or move it to the end of the file."
    elif isinstance(error, SyntaxError) and error.filename and error.lineno:
        text = _named(error, error.msg)
        places.append((error.filename, error.lineno))
    else:
        text = _named(error, str(error))

    own_places = [place for place in places if _is_pupils(place[0], path)]
    if own_places:
        return f"{_where(own_places[-1], path)}: {text}"
    if isinstance(error, TypeError) and isinstance(strategy, FunctionType):
        # The call failed before the function's first line, so the `def` itself is wrong.
        place = (strategy.__code__.co_filename, strategy.__code__.co_firstlineno)
        return f"{_where(place, path)}: {text}. It needs def strategy(low, high)"
    return text


def _named(error: BaseException, text: str) -> str:
    if not text:
        return type(error).__name__
    return f"{type(error).__name__}: {shortened(text, _LONGEST_TEXT)}"


def _places_in_traceback(error: BaseException) -> list[Place]:
    """The calls that led to `error`, with the innermost last."""
    calls = traceback.walk_tb(error.__traceback__)
    return [(frame.f_code.co_filename, line) for frame, line in calls]


def _is_pupils(file: str, path: str) -> bool:
    """Whether `file` is the pupil's own, or a helper from its folder."""
    if file == path:
        return True
    in_folder = file.startswith(os.path.dirname(path) + os.sep)
    return in_folder and not file.startswith((_OUR_PACKAGE + os.sep, sys.prefix + os.sep))


def _where(place: Place, path: str) -> str:
    file, line = place
    if file == path:
        return f"line {line}"
    return f"{os.path.basename(file)}, line {line}"
