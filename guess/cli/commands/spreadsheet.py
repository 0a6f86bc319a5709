"""Writes CSV that a spreadsheet opens correctly, and in which text stays text."""

import re
from collections.abc import Iterable, Sequence

from guess.cli.screen import Screen
from guess.formatting import harmless

# A spreadsheet starts a formula at a sign that opens a cell. A sign after a semicolon counts
# too, because some split a line there whatever the quotes say.
_FORMULA_START = r"(^|;)(?=[\s\"]*[-+=@\uff0d\uff0b\uff1d\uff20])"


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]], screen: Screen) -> None:
    # Without the byte-order mark, Excel takes UTF-8 for something else.
    waiting = ["\N{BYTE ORDER MARK}" + ",".join(header) + "\r\n"]
    for row in rows:
        waiting.append(",".join(_cell(value) for value in row) + "\r\n")
        if len(waiting) >= 1000:  # There may be too many rows to hold them all.
            screen.write_utf8("".join(waiting))
            waiting = []
    screen.write_utf8("".join(waiting))


def _cell(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(value)
    text = value if value.isprintable() else harmless(value)
    text = re.sub(_FORMULA_START, r"\1'", text)
    return '"' + text.replace('"', '""') + '"'
