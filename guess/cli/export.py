"""guess stats: the history as a screen, as JSON or as CSV. docs/history.md describes them."""

import json
import re
import unicodedata
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import islice

from guess.cli.loop import play
from guess.cli.screen import FAILED, LEFT, Screen
from guess.history import History
from guess.stats import COLUMNS, HistoryError, Record, as_object
from guess.talk.report import report, tallies
from guess.words import harmless

# Where a spreadsheet would start a formula. Some split a line at semicolons, whatever the quotes.
_FORMULA = r"(^|;)(?=[\s\"]*[-+=@\uff0d\uff0b\uff1d\uff20])"


def stats(arguments: Namespace, screen: Screen) -> int:
    """Print what the arguments ask for, and return the exit status."""
    rows = _chosen(History(screen.warn).rows(), arguments.mode, arguments.name)
    records = (record for _, record in rows)
    try:
        if arguments.csv:
            _write_csv(rows, screen)
        elif arguments.json:
            modes = [as_object(kind, figures) for kind, figures in tallies(records)]
            rounds = sum(mode["played"] for mode in modes)
            screen.write(json.dumps({"rounds": rounds, "modes": modes}, indent=2) + "\n")
        else:
            play(report(records, detail=bool(arguments.mode), whose=arguments.name), screen)
    except HistoryError as fault:
        screen.warn(str(fault))
        return FAILED
    return LEFT


def _chosen(
    rows: Iterable[tuple[int, Record]], mode: str | None, name: str | None
) -> Iterator[tuple[int, Record]]:
    wanted = name and _caseless(name)
    for row_id, record in rows:
        if mode in (None, record.mode) and (not wanted or wanted == _caseless(record.name or "")):
            yield row_id, record


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def _write_csv(rows: Iterator[tuple[int, Record]], screen: Screen) -> None:
    """A batch at a time. Without the byte-order mark, Excel takes UTF-8 for something else."""
    lines = (",".join(map(_cell, (row_id, *record))) + "\r\n" for row_id, record in rows)
    text = "\N{BYTE ORDER MARK}" + ",".join(["id", *COLUMNS]) + "\r\n"
    while text := text + "".join(islice(lines, 1000)):
        screen.write_utf8(text)
        text = ""


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = re.sub(_FORMULA, r"\1'", value if value.isprintable() else harmless(value))
    return '"' + text.replace('"', '""') + '"'
