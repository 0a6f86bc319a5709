"""Reads a pupil's code out of a text file, a notebook or a web page."""

import codecs
import html
import json
import re
from importlib.util import decode_source
from typing import NamedTuple

MOST_MEGABYTES = 20
MOST_MEGABYTES_OF_A_NOTEBOOK = 200  # It holds its pictures too.

CANNOT_READ = "it cannot be read: {}"
TOO_LARGE = "it is larger than {} MB."
_PASTE = "Paste the code into a Python editor, and save it there as a .py file."


class NoProgramError(Exception):
    """The text says what the file is, or why it cannot be read."""


class Cell(NamedTuple):
    name: str  # Such as "code cell 2". A plain file is one cell, whose name is "".
    text: str


def read_cells(path: str) -> list[Cell]:
    """The code in a file, which need not be good Python. Raises NoProgramError."""
    text = read_text(path)
    if re.match(r'\s*\{.*"(cell|nbformat)', text, re.DOTALL):
        return _code_cells(text)
    if text.startswith("{\\rtf"):
        raise NoProgramError(f"it is rich text, as a word processor saves it. {_PASTE}")
    if "\0" in text or text.startswith("%PDF"):
        raise NoProgramError(f"it is a document or a picture, and not plain text. {_PASTE}")
    if re.match(r"\s*(Python 3\.\d|>>> |=+ RESTART)", text):
        raise NoProgramError(
            "it is a saved Python shell, and not a program. "
            "In IDLE, choose File, New File, put the code there without any >>>, and save that."
        )
    return [Cell("", text)]


def most_megabytes(name: str) -> int:
    return MOST_MEGABYTES_OF_A_NOTEBOOK if name.lower().endswith(".ipynb") else MOST_MEGABYTES


def read_text(path: str) -> str:
    """Raises NoProgramError."""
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
    except (SyntaxError, UnicodeError, LookupError):  # Notepad offers more than Python reads.
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_utf16 else "cp1252", "replace").replace("\r\n", "\n")
    starts_with_a_tag = re.match(r"\s*<[!a-zA-Z]", text)
    has_a_pasted_part = not path.lower().endswith(".py") and re.search(r"(?m)^<(p|pre|div)\b", text)
    if starts_with_a_tag or has_a_pasted_part or path.endswith("onlinetext.html"):
        return _text_of_a_page(text)
    return text


def _text_of_a_page(page: str) -> str:
    """A school platform's text box gives pasted code back as HTML."""
    text = re.sub(r"(?is)<(head|style|script)\b.*?(</\1>|\Z)", "", page)
    text = re.sub(r"(?i)(<br\b[^<>]*>)?</(p|div|pre)>\n?|<br\b[^<>]*>\n?", "\n", text)
    text = re.sub(r"<[/!a-zA-Z][^<>]*>", "", text)
    return html.unescape(text).replace("\N{NO-BREAK SPACE}", " ").lstrip()


def _code_cells(text: str) -> list[Cell]:
    try:
        notebook = json.loads(text)
        if "worksheets" in notebook:
            raise NoProgramError("it is a notebook in an old format. Save it again in Jupyter.")
        about = notebook.get("metadata", {})
        language = about.get("kernelspec", {}).get("language")
        language = language or about.get("language_info", {}).get("name") or "python"
        if "python" not in language.lower():
            raise NoProgramError(f"it is a notebook in {language}, and not in Python.")
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise NoProgramError("it is a notebook that is damaged. Download it again.") from None
    return [Cell(f"code cell {number}", code) for number, code in enumerate(sources, start=1)]
