"""Reads a pupil's code out of a text file, a notebook or a web page."""

import codecs
import html
import json
import re
from importlib.util import decode_source
from typing import NamedTuple

MOST_MEGABYTES = 20
MOST_MEGABYTES_OF_A_NOTEBOOK = 200  # A notebook holds its images too.

CANNOT_READ = "This could not be read: {}"
TOO_LARGE = "This file is larger than the limit of {} MB."
_ADVICE_TO_PASTE = "Paste the code into a Python editor, and save it there as a .py file."


class NoProgramError(Exception):
    """Raised when a file cannot be read as a program. The message tells the user why."""


class Cell(NamedTuple):
    """A piece of a pupil's code: one cell of a notebook, or the whole of an ordinary file."""

    name: str  # Such as "code cell 2". A plain file is one cell, whose name is "".
    text: str


def read_cells(path: str) -> list[Cell]:
    """Extract the code from a pupil's file or notebook, as a list of cells.

    Raises NoProgramError if the file is not code, such as a PDF or a saved shell session.
    """
    text = read_text(path)
    if re.match(r'\s*\{.*"(cell|nbformat)', text, re.DOTALL):
        return _code_cells(text)
    if text.startswith("{\\rtf"):
        raise NoProgramError(f"This is a rich text document, not plain text. {_ADVICE_TO_PASTE}")
    if "\0" in text or text.startswith("%PDF"):
        raise NoProgramError(f"This is a document or a picture, not plain text. {_ADVICE_TO_PASTE}")
    if re.match(r"\s*(Python 3\.\d|>>> |=+ RESTART)", text):
        raise NoProgramError(
            "This is a saved Python shell session, not a program. "
            "In IDLE, choose File > New File, put the code there without any >>>, and save it."
        )
    return [Cell("", text)]


def most_megabytes(name: str) -> int:
    """Return the largest size allowed for a pupil's file. Notebooks may be larger than others."""
    return MOST_MEGABYTES_OF_A_NOTEBOOK if name.lower().endswith(".ipynb") else MOST_MEGABYTES


def read_text(path: str) -> str:
    """Return the text of a pupil's file, with the tags removed if it is HTML.

    Raises NoProgramError if the file cannot be read or is too large.
    """
    most = most_megabytes(path)
    try:
        with open(path, "rb") as file:
            data = file.read(most * 10**6 + 1)
    except OSError as error:
        raise NoProgramError(CANNOT_READ.format(error.strerror)) from None
    if len(data) > most * 10**6:
        raise NoProgramError(TOO_LARGE.format(most))
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):  # Notepad has encodings that Python rejects.
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_utf16 else "cp1252", "replace").replace("\r\n", "\n")
    starts_with_a_tag = re.match(r"\s*<[!a-zA-Z]", text)
    has_a_pasted_part = not path.lower().endswith(".py") and re.search(r"(?m)^<(p|pre|div)\b", text)
    if starts_with_a_tag or has_a_pasted_part or path.endswith("onlinetext.html"):
        return _code_from_html(text)
    return text


def _code_from_html(page: str) -> str:
    """Extract the code from the HTML that a school platform makes of pasted text."""
    text = re.sub(r"(?is)<(head|style|script)\b.*?(</\1>|\Z)", "", page)
    text = re.sub(r"(?i)(<br\b[^<>]*>)?</(p|div|pre)>\n?|<br\b[^<>]*>\n?", "\n", text)
    text = re.sub(r"<[/!a-zA-Z][^<>]*>", "", text)
    return html.unescape(text).replace("\N{NO-BREAK SPACE}", " ").lstrip()


def _code_cells(text: str) -> list[Cell]:
    """Return the code cells of a Jupyter notebook, given its JSON text."""
    try:
        notebook = json.loads(text)
        if "worksheets" in notebook:
            raise NoProgramError("This notebook is in an old format. Save it again in Jupyter.")
        about = notebook.get("metadata", {})
        language = about.get("kernelspec", {}).get("language")
        language = language or about.get("language_info", {}).get("name") or "python"
        if "python" not in language.lower():
            raise NoProgramError(f"This notebook is written in {language}, not Python.")
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise NoProgramError("This notebook is damaged. Download it again.") from None
    return [Cell(f"code cell {number}", code) for number, code in enumerate(sources, start=1)]
