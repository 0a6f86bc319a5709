"""Writes CSV that a spreadsheet opens correctly, without running any text as a formula."""

import re
from collections.abc import Iterable, Sequence

from guess.cli.screen import Screen
from guess.formatting import sanitize

# A spreadsheet treats a cell that starts with one of these signs as a formula. A sign after a
# semicolon counts too, because some spreadsheets split a line there even inside quotes.
_FORMULA_START = r"(^|;)(?=[\s\"]*[-+=@\uff0d\uff0b\uff1d\uff20])"


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]], screen: Screen) -> None:
    """Print a header and rows as CSV, in UTF-8."""
    # Without the byte-order mark, Excel assumes another encoding.
    batch = ["\N{BYTE ORDER MARK}" + ",".join(header) + "\r\n"]
    for row in rows:
        batch.append(",".join(_cell(value) for value in row) + "\r\n")
        if len(batch) >= 1000:  # All the rows together may not fit in memory.
            screen.write_utf8("".join(batch))
            batch = []
    screen.write_utf8("".join(batch))


def _cell(value: object) -> str:
    """Format a value as a CSV cell. Text is quoted, and escaped so that it cannot be a formula."""
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(value)
    text = value if value.isprintable() else sanitize(value)
    text = re.sub(_FORMULA_START, r"\1'", text)
    return '"' + text.replace('"', '""') + '"'
