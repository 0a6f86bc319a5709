"""The Python of strategy.html, where a pupil writes a strategy. It runs in a Web Worker.

For each Run, worker.js calls `score` and then `report`. Before each call it puts Python's memory
back as it was at first, because the pupil's code may have changed any module.
"""

import json
from pathlib import Path
from typing import Any

from guess.compare import USUAL_SECONDS, explaining, showing
from guess.compare.result import Result
from guess.compare.worker import score_file
from guess.talk.values import Line
from guess.web.items import Item, item_for

_MOST_LINES_PRINTED = 20
_MOST_CHARACTERS_PRINTED = 1_000


def for_when_python_is_stuck() -> str:
    """What the page needs to know and say when it has to stop Python."""
    return json.dumps(
        {
            "seconds": USUAL_SECONDS,
            "timedOut": explaining.timed_out(USUAL_SECONDS),
            "outOfMemory": explaining.OUT_OF_MEMORY,
            "crashed": explaining.CRASHED_PYTHON,
        }
    )


def score(code: str, limit: int, folder: str) -> str:
    """Score `code` as the file that Download would save."""
    file = Path(folder, "strategy.py")
    file.write_bytes(code.encode("utf-8", "replace"))
    return json.dumps(score_file(str(file), limit, USUAL_SECONDS))


def report(scored: str, limit: int) -> str:
    """Turn what `score` returned into all that the page shows of it."""
    result = showing.made_harmless(Result(*json.loads(scored)))
    reply: dict[str, Any] = {
        "error": result.error,
        "line": result.line,
        "remarks": result.remarks,
        "printed": _cut_short(result.printed),
        "round": _round(result, limit),
    }
    if result.has_score:
        average = showing.average_in_words(result)
        reply["score"] = showing.score_in_words(result, limit)
        reply["isBest"] = showing.is_the_best(result, limit)
        reply["bars"] = _bars(result, limit)
        reply["forTheList"] = f"1 to {limit:,}: average {average}, worst {result.worst:,}"
    return json.dumps(reply)


def _cut_short(printed: str) -> str:
    lines = printed[:_MOST_CHARACTERS_PRINTED].splitlines(keepends=True)
    start = "".join(lines[:_MOST_LINES_PRINTED])
    if start == printed:
        return printed
    return start.rstrip() + "\n...and more, which is not shown."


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
    if not result.guesses:
        return []
    shown = showing.round_to_show(result, limit, with_middle=False)
    items = [item_for(Line(shown.heading)), item_for(shown.picture), item_for(Line(shown.closing))]
    return [item for item in items if item is not None]
