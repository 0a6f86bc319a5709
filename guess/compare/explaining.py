"""Puts what went wrong in a pupil's code into one line that the pupil can act on.

It gives Python's own message, and adds a tip only where what was seen proves it. The tips on a
guess's value, such as a float, are in strategy.py, because the library's `score` gives them too.
"""

import difflib
import dis
import io
import keyword
import re
import sys
import traceback
import unicodedata
from contextlib import redirect_stderr
from types import FunctionType
from typing import NamedTuple

from guess.compare.guard import ASKS, NEVER_ENDS, Place, StoppedError, place_in, places_among
from guess.formatting import listed, shortened
from guess.strategy import BadGuessError, Strategy

NEEDS_A_STRATEGY = "it needs def strategy(low, high)"
CRASHED_PYTHON = "it crashed Python."
OUT_OF_MEMORY = "it used too much memory."

_ONE_GUESS = "strategy must return one guess, and the game does the asking and the looping."
_NAMES_FOR_THE_SECRET = ("secret", "secret_number", "target")
_SIGNS = {"\N{DIVISION SIGN}": "//", "\N{MULTIPLICATION SIGN}": "*"}
_LONGEST_TEXT = 100


class Mistake(NamedTuple):
    words: str
    place: Place | None = None
    needs_more_time: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.words}" if self.place else self.words


def timed_out(seconds: float) -> str:
    return f"it timed out after {seconds:g} s."


def place_of(error: BaseException) -> Place | None:
    """The pupil's line that is nearest to the error."""
    if isinstance(error, StoppedError):
        return error.place
    if isinstance(error, SyntaxError) and place_in(str(error.filename), 1):
        return place_in(str(error.filename), error.lineno or 1)
    places = places_among(traceback.walk_tb(error.__traceback__))
    return places[-1] if places else None


def place_of_def(function: FunctionType) -> Place | None:
    return place_in(function.__code__.co_filename, function.__code__.co_firstlineno)


def parameters_of(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def explain(error: BaseException, strategy: Strategy | None = None) -> Mistake:
    """`strategy` is given if the error came from a call of it."""
    place = place_of(error)
    words = _in_words(error)
    if place is None and isinstance(error, TypeError) and isinstance(strategy, FunctionType):
        # The call failed before the function's first line, so the `def` itself is wrong.
        return Mistake(
            f"{words}. Write def strategy(low, high): {_ONE_GUESS}", place_of_def(strategy)
        )
    return Mistake(words, place, isinstance(error, StoppedError) and error.deed == NEVER_ENDS)


def _in_words(error: BaseException) -> str:
    if isinstance(error, BadGuessError):
        return str(error)
    if isinstance(error, StoppedError):
        if error.deed == ASKS:
            return f"{error}, but gets none here: {_ONE_GUESS}"
        if error.deed == NEVER_ENDS:
            return "it timed out here. Does this ever end?"
        return f"{error}, which is not allowed here. Take that out."
    if isinstance(error, SystemExit):
        return "it ends the program in place of returning a guess. Take that out."
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY

    words = type(error).__name__
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    if message:
        words += f": {shortened(message, _LONGEST_TEXT)}"
    if isinstance(error, SyntaxError):
        line = shortened((error.text or "").strip(), _LONGEST_TEXT)
        words = _joined(words, f"The line reads `{line}`." if line else "")
        tip = _tip_on_a_line(error) or _pythons_suggestion(error)
    elif isinstance(error, NameError):
        tip = _tip_on_a_scope(error) or _tip_on_a_name(error.name or "", _pythons_suggestion(error))
    else:
        tip = _pythons_suggestion(error)
    return _joined(words, tip)


def _joined(words: str, more: str) -> str:
    if not more:
        return words
    return f"{words} {more}" if words.endswith((".", "?")) else f"{words}. {more}"


def _pythons_suggestion(error: BaseException) -> str:
    """Python works out its "Did you mean" only as it prints an error."""
    with redirect_stderr(io.StringIO()) as printed:
        sys.__excepthook__(type(error), error, error.__traceback__)
    last_line = printed.getvalue().rstrip().split("\n")[-1]
    found = re.search(r"Did you (mean|forget)[^?]*\?", last_line)
    return found[0] if found and found[0] not in str(error) else ""


def _tip_on_a_scope(error: NameError) -> str:
    """The name may be there, but on the other side of a `def`."""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    if isinstance(error, UnboundLocalError):
        # This error has no `name`, but the step at which the function stopped has.
        steps = {step.offset: step for step in dis.get_instructions(frame.f_code)}
        name = steps[frame.f_lasti].argval
        if name in frame.f_globals:
            return f"To change the {name} from outside, write global {name} under the def."
        return f"Give {name} a value before this line."
    strategy = frame.f_globals.get("strategy")
    if isinstance(strategy, FunctionType) and error.name in parameters_of(strategy):
        names = listed(parameters_of(strategy), "and")
        return f"{names} exist only inside the function. Outside it, try strategy(1, 100)."
    return ""


def _tip_on_a_name(name: str, suggestion: str) -> str:
    if name in ("math", "random", "statistics"):
        return f"Put import {name} on the first line."
    if name in _NAMES_FOR_THE_SECRET and not suggestion:
        return f"Only the game knows the secret: {_ONE_GUESS}"
    return _tip_on_a_spelling(name, [*keyword.kwlist, "low", "high", "print"]) or suggestion


def _tip_on_a_spelling(word: str, in_small_letters: list[str]) -> str:
    if word != word.lower() and word.lower() in in_small_letters:
        return f"Write {word.lower()} in small letters."
    if word != "return" and difflib.SequenceMatcher(None, word, "return").ratio() > 0.8:
        return "Did you mean: 'return'?"
    return ""


def _tip_on_a_line(error: SyntaxError) -> str:
    line = error.text or ""
    if isinstance(error, TabError):
        return "Some lines start with tabs and some with spaces. Use four spaces for each step."
    if re.match(r"return\b", line):
        return "Put four spaces before this return, so that it is inside the function."
    if re.match(r"\s*else +if\b", line):
        return "Write elif in place of else if."
    if line.strip() == "else:" and not isinstance(error, IndentationError):
        return "An else must stand exactly under its if."
    for word in re.findall(r"^\s*([A-Za-z]+)\b *[^ =.]", line):
        tip = _tip_on_a_spelling(word, list(keyword.kwlist))
        if tip:
            return tip

    # Tablets and word processors change what was typed.
    suspects = line[(error.offset or 1) - 1 :][:1]
    if line.count('"') % 2 == 1 or line.count("'") % 2 == 1:  # A curly quote may close the text.
        suspects = line
    for char in suspects:
        kind = "" if char.isascii() else unicodedata.category(char)
        if char in _SIGNS:
            return f"Type {_SIGNS[char]} in place of {char}."
        if kind in ("Pi", "Pf") or char == "\N{DOUBLE LOW-9 QUOTATION MARK}":
            return f"{char} is a curly quote. Type a straight one, \" or ', in its place."
        if kind == "Pd" or char == "\N{MINUS SIGN}":
            return f"{char} is a long dash. Type a short one, -, in its place."
        if kind in ("Zs", "Cf"):
            return "That is a non-breaking space, or the like. Delete the line, and type it again."
    return ""
