"""The Python of strategy.html, where a pupil writes a strategy. It runs in a Web Worker.

For each Run, worker.js calls `score` and then `report`. Before each call it puts Python's memory
back as it was after `set_up`, because the pupil's code may have changed any module.
"""

import io
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from guess.compare import explaining, showing
from guess.compare.result import Result
from guess.compare.scoring import USUAL_SECONDS
from guess.compare.worker import score_file
from guess.web.items import Item, review_item

_MOST_LINES_PRINTED = 20
_MOST_CHARACTERS_PRINTED = 1_000
_PRINTED_MORE = "\n...and more, which is left out."


def set_up(send_printed: Callable[[str], None]) -> str:
    """Send on whatever is printed from now on. Return what the page needs when Python is stuck."""
    sys.stdout = io.TextIOWrapper(_Printed(send_printed), "utf-8", "replace", write_through=True)
    return json.dumps(
        {
            "seconds": USUAL_SECONDS,
            "timedOut": explaining.timed_out(USUAL_SECONDS),
            "outOfMemory": explaining.OUT_OF_MEMORY,
            "ended": explaining.ENDED_PYTHON,
            "crashed": explaining.CRASHED_PYTHON,
        }
    )


class _Printed(io.BytesIO):
    """Sends all the text so far at once, so that the page has it even if the code never ends."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._text = ""
        self._is_full = False

    def write(self, data: Any) -> int:
        if not self._is_full:
            whole = self._text + bytes(data).decode("utf-8", "replace")
            lines = whole[:_MOST_CHARACTERS_PRINTED].splitlines(keepends=True)
            self._text = "".join(lines[:_MOST_LINES_PRINTED])
            if self._text != whole:
                self._text = self._text.rstrip() + _PRINTED_MORE
                self._is_full = True
            self._send(self._text)
        return len(data)


def score(code: str, limit: int, folder: str) -> str:
    """Score `code` as the file that Download would save, in an emptied `folder`."""
    os.chdir(Path(folder).parent)
    shutil.rmtree(folder, ignore_errors=True)
    os.mkdir(folder)
    file = Path(folder, "strategy.py")
    file.write_bytes(code.encode("utf-8", "replace"))
    return json.dumps(score_file(str(file), limit, time.perf_counter() + USUAL_SECONDS))


def report(scored: str, limit: int) -> str:
    """Turn what `score` returned into all that the page shows of it."""
    result = Result(*json.loads(scored))
    reply: dict[str, Any] = {"round": _round(result, limit)}
    if result.error is not None:
        reply["error"] = showing.as_one_short_line(result.error)
        reply["line"] = result.line
        return json.dumps(reply)

    average = showing.average_in_words(result)
    reply["lines"] = [
        f"On 1 to {limit:,}, it takes {average} guesses on average, and {result.worst:,} at worst.",
        _beside_the_best(result, limit),
    ]
    if result.is_estimate:
        estimate = showing.estimate_in_words(result.estimated_from)
        reply["lines"].append(f"~: {estimate}. {showing.WORST_OF_AN_ESTIMATE}")
    reply["remark"] = showing.as_one_short_line(result.remark)
    reply["isBest"] = _is_the_best(result, limit)
    reply["bars"] = _bars(result, limit)
    reply["forTheList"] = f"1 to {limit:,}: average {average}, worst {result.worst:,}"
    return json.dumps(reply)


def _is_the_best(result: Result, limit: int) -> bool:
    return not result.is_estimate and result.average == showing.halving(limit).average


def _beside_the_best(result: Result, limit: int) -> str:
    if _is_the_best(result, limit):
        return "That is the best possible! No strategy can do better."
    behind = showing.behind_halving(result, limit)
    if behind > 0:
        return f"The best possible takes {behind:,.2f} fewer on average."
    if result.is_estimate:
        return "That is so close to the best that an estimate cannot tell them apart."
    return "That is nearly the best: it is less than 0.01 behind."


def _bars(result: Result, limit: int) -> list[Item]:
    """The best is not called halving here, because the pupil has yet to find that out."""
    rows = [
        ("Yours", result),
        ("Best possible", showing.halving(limit)),
        ("Random", showing.at_random(limit)),
        ("Counting", showing.counting(limit)),
    ]
    bars = []
    for name, row in showing.ranked(rows):
        bars.append(
            {
                "name": name,
                "average": showing.average_in_words(row),
                "worst": f"{row.worst:,}",
                "length": showing.bar_length(row, limit),
                "isYours": row is result,
            }
        )
    return bars


def _round(result: Result, limit: int) -> list[Item]:
    """Unlike the terminal's picture, this one neither names nor marks the middle."""
    if not result.guesses:
        return []
    shown = showing.round_to_show(result, limit)
    rows = [row._replace(note="") for row in shown.picture.rows]
    items = [{"kind": "line", "text": shown.heading}, review_item(rows, with_middle=False)]
    if shown.closing:
        items.append({"kind": "line", "text": shown.closing})
    return items
