"""Puts what went wrong with a pupil's file into one line that the pupil can act on.

The terminal and the page both use these words. Only the tips on a guess's value, such as a float,
are in strategy.py, because the library's `score` gives them too.
"""

import keyword
import os
import re
import unicodedata
from types import FunctionType

from guess.compare.helpers import is_pupils
from guess.compare.pupil_file import NoStrategyError, places_of
from guess.compare.scoring import TooSlowError
from guess.compare.source import Program
from guess.formatting import listed, shortened
from guess.strategy import BadGuessError, Strategy

ENDED_PYTHON = "ended Python before it was scored. Does it call os._exit?"
CRASHED_PYTHON = "crashed Python. Does a function call itself without end?"
OUT_OF_MEMORY = "ran out of memory. Is there a list that keeps growing?"

_NEEDED = "needs def strategy(low, high)"
_ONE_GUESS = "strategy must return one guess, and the game does the asking and the looping."
_NAMES_FOR_A_STRATEGY = ("strategy", "guess")
_NAMES_FOR_THE_SECRET = re.compile("secret|target|answer|number", re.IGNORECASE)
_LONGEST_TEXT = 100


def timed_out(seconds: float) -> str:
    return f"timed out after {seconds:g} s. Is there a loop that never ends?"


def remark_on(strategy: Strategy | None) -> str:
    """What to tell the pupil even if the strategy works, or ""."""
    if not isinstance(strategy, FunctionType) or strategy.__code__.co_argcount < 2:
        return ""
    first, second = strategy.__code__.co_varnames[:2]
    if re.match("(hi|max|upper).*,(lo|min)", f"{first},{second}", re.IGNORECASE):
        return (
            f"Its {first} gets the lowest number, because that comes first: "
            f"write def strategy({second}, {first})."
        )
    return ""


def explain(error: BaseException, program: Program, strategy: Strategy | None) -> tuple[str, int]:
    """Return the text, and the number of the program's line that it is about, or 0 for none.

    `strategy` is None if the error came while the file was loading.
    """
    if isinstance(error, SyntaxError | ValueError) and strategy is None:
        text = _if_it_is_no_program(program.source)
        if text:
            return text, 0

    text = _in_words(error, program.source)
    places = [place for place in places_of(error) if is_pupils(place[0], program.path)]
    if not places and isinstance(error, TypeError) and isinstance(strategy, FunctionType):
        # The call failed before the function's first line, so the `def` itself is wrong.
        places = [(strategy.__code__.co_filename, strategy.__code__.co_firstlineno)]
        text += f". It {_NEEDED}"
        if _has_a_loop(program.source):
            text += f": {_ONE_GUESS}"
    if not places:
        return text, 0
    file, line = places[-1]
    if file != program.path:
        return f"{os.path.basename(file)}, line {line}: {text}", 0
    return f"{_line_in_words(line, program)}: {text}", line


def _line_in_words(line: int, program: Program) -> str:
    if not program.cell_starts:
        return f"line {line}"
    starts = [start for start in program.cell_starts if start <= line]
    return f"code cell {len(starts)}, line {line - starts[-1] + 1}"


def _if_it_is_no_program(source: str) -> str:
    """Say what the file is, or return "" if it may be a program with a mistake in it."""
    paste = "Paste the code into a Python editor, and save it there as a .py file."
    if source.startswith("{\\rtf"):
        return f"is rich text, as a word processor saves it. {paste}"
    if "\0" in source or source.startswith("%PDF"):
        return f"is a document or a picture, and not plain text. {paste}"
    if re.match(r'\s*\{.*"cell', source, re.DOTALL):
        return "is a notebook that is damaged or cut short. Download it again."
    if re.match(r"\s*(Python 3\.\d|>>> |=+ RESTART)", source):
        return (
            "is a saved Python shell, and not a program. "
            "In IDLE, choose File, New File, put the code there without any >>>, and save that."
        )
    return ""


def _in_words(error: BaseException, source: str) -> str:
    if isinstance(error, BadGuessError):
        return f"{error.fact} {_tip_on_a_guess(error, source)}".strip()
    if isinstance(error, NoStrategyError):
        return _no_strategy_in(source)
    if isinstance(error, TooSlowError):
        return f"was too slow: it played {error.played:,} of the {error.needed:,} rounds needed."
    if isinstance(error, EOFError):
        return f"input() gets no answer here. Take out what asks or uses an answer: {_ONE_GUESS}"
    if isinstance(error, SystemExit):
        return "exit() ends the program before it has made its guesses. Take it out."
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, SyntaxError):
        return _slip_of_the_keyboard(error) or _named(error, error.msg)
    if isinstance(error, NameError):
        return _named(error, str(error)) + _tip_on_a_name(error.name or "", source)
    return _named(error, str(error))


def _tip_on_a_guess(error: BadGuessError, source: str) -> str:
    tip = error.tip
    if isinstance(error.returned, int) and not re.search(r"/ *2\b|>> *1\b", source):
        tip = ""  # It only happened to look like bad halving, and the tip would give halving away.
    if _has_a_loop(source) and (error.returned is None or not tip):
        return f"Do not search in a loop: {_ONE_GUESS}"
    return tip


def _named(error: BaseException, text: str) -> str:
    if not text:
        return type(error).__name__
    return f"{type(error).__name__}: {shortened(text, _LONGEST_TEXT)}"


def _has_a_loop(source: str) -> bool:
    """Whether there is one among the indented lines under `def strategy`."""
    body = re.search(r"^def strategy\b.*((\n([ \t#].*)?)*)", source, re.MULTILINE)
    return body is not None and re.search(r"\n[ \t]+(while|for)\b", body[1]) is not None


def _no_strategy_in(source: str) -> str:
    functions = re.findall(r"^def +(\w+)", source, re.MULTILINE)
    if "strategy" in functions:
        return f"{_NEEDED}, and must not use that name for anything else"
    text = _NEEDED
    likely = [name for name in functions if name.lower() in _NAMES_FOR_A_STRATEGY]
    definitions = [f"def {shortened(name, 30)}" for name in likely or functions]
    if definitions:
        text += f", but has {listed(definitions[:3], 'and')}"
    if "input(" in source:
        text += f". It needs no input(): {_ONE_GUESS}"
    return text


def _tip_on_a_name(name: str, source: str) -> str:
    if name != name.lower() and name.lower() in [*keyword.kwlist, "low", "high", "print"]:
        return f". Write {name.lower()} in small letters."
    if name in ("math", "random", "statistics"):
        return f". Put import {name} on the first line."
    if _NAMES_FOR_THE_SECRET.search(name) and _has_a_loop(source):
        return f". Only the game knows the secret: {_ONE_GUESS}"
    return ""


def _slip_of_the_keyboard(error: SyntaxError) -> str:
    """Tablets and word processors change what was typed. This gives "" if nothing was changed."""
    line = error.text or ""
    for word in re.findall(r"^\s*([A-Za-z]+)\b *[^ =.]", line):
        if word != word.lower() and keyword.iskeyword(word.lower()):
            return f"{word} must be in small letters: write {word.lower()}."

    suspects = line[(error.offset or 1) - 1 :][:1]
    if line.count('"') % 2 == 1 or line.count("'") % 2 == 1:  # A curly quote may close the text.
        suspects = line
    for char in suspects:
        kind = "" if char.isascii() else unicodedata.category(char)
        if kind in ("Pi", "Pf") or char == "\N{DOUBLE LOW-9 QUOTATION MARK}":
            return f"{char} is a curly quote. Type a straight one, \" or ', in its place."
        if kind == "Pd" or char == "\N{MINUS SIGN}":
            return f"{char} is a long dash. Type a short one, -, in its place."
        if kind in ("Zs", "Cf"):
            return (
                "this line has a non-breaking space, or another invisible character. "
                "Delete the line, and type it again."
            )
    return ""
