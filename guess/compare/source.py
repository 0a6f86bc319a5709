"""Reads a pupil's program out of a text file or a notebook."""

import errno
import json
import re
from importlib.util import decode_source
from typing import NamedTuple

from guess.decoding import as_text

_MOST_MEGABYTES = 20  # A notebook holds its pictures too.

# These lines are for Jupyter, and Python cannot run them.
_NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(%+[a-z]|![^=]).*", re.MULTILINE)
_EXPORTED_COMMAND = re.compile(r"^([ \t]*)get_ipython\(\).*", re.MULTILINE)


class Program(NamedTuple):
    path: str
    source: str
    cell_starts: list[int] | None = None  # In a notebook, these are each code cell's first line.


def read_program(path: str) -> Program:
    """Raises OSError. The source need not be good Python."""
    with open(path, "rb") as file:
        data = file.read(_MOST_MEGABYTES * 10**6 + 1)
    if len(data) > _MOST_MEGABYTES * 10**6:
        raise OSError(errno.EFBIG, f"it is larger than {_MOST_MEGABYTES} MB")
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):  # Notepad offers more than Python reads.
        text = as_text(data, "cp1252").replace("\r\n", "\n")

    cells = _code_cells(text)
    if cells is None:
        return Program(path, _EXPORTED_COMMAND.sub(r"\1pass", text))
    source = ""
    cell_starts = []
    for cell in cells:
        cell_starts.append(source.count("\n") + 1)
        source += _NOTEBOOK_COMMAND.sub(r"\1pass", cell) + "\n"
    return Program(path, source, cell_starts)


def _code_cells(text: str) -> list[str] | None:
    """The text of each code cell, or None if `text` is no notebook."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def source_or_nothing(path: str) -> str:
    try:
        return read_program(path).source
    except OSError:
        return ""


def defines_strategy(source: str) -> bool:
    """Whether it has a line that is meant to. The letter case may be wrong."""
    ways = r"\bdef\s+strategy\b|^strategy\s*=|^from .* import .*\bstrategy\b"
    return re.search(ways, source, re.MULTILINE | re.IGNORECASE) is not None
