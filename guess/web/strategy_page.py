"""The Python side of strategy.html, the page where a pupil writes a strategy.

It runs in a Web Worker. For each Run, worker.js calls `score` and then `report`. Before each call
it restores Python's memory, because the pupil's code may have changed any module.
"""

import json
from pathlib import Path
from typing import Any

from guess.compare import DEFAULT_TIMEOUT, explaining, showing
from guess.compare.result import Result
from guess.compare.worker import score_file
from guess.talk.values import Line
from guess.web.items import Item, item_for


def timeout_and_error_messages() -> str:
    """Return, as JSON, the time limit and the messages for when the page has to stop Python."""
    return json.dumps(
        {
            "seconds": DEFAULT_TIMEOUT,
            "timedOut": explaining.timed_out(DEFAULT_TIMEOUT),
            "outOfMemory": explaining.OUT_OF_MEMORY,
            "crashed": explaining.CRASHED_PYTHON,
        }
    )


def score(code: str, limit: int, folder: str) -> str:
    """Score `code` as if it were a pupil's file, and return the Result as JSON."""
    file = Path(folder, "strategy.py")
    file.write_bytes(code.encode("utf-8", "replace"))
    return json.dumps(score_file(str(file), limit, DEFAULT_TIMEOUT))


def report(scored: str, limit: int) -> str:
    """Convert the JSON from `score` into the feedback that the strategy page shows, as JSON."""
    result = showing.sanitize_result(Result(*json.loads(scored)))
    reply: dict[str, Any] = {
        "error": result.error,
        "line": result.line,
        "remarks": result.remarks,
        "printed": showing.start_of_output(result),
        "round": _round(result, limit),
    }
    if result.has_score:
        average = showing.average_in_words(result)
        reply["score"] = showing.score_in_words(result, limit)
        reply["isBest"] = showing.is_the_best(result, limit)
        reply["bars"] = _bars(result, limit)
        reply["forTheList"] = (
            f"1 to {limit:,}: {average} guesses on average, {result.worst:,} at worst"
        )
    return json.dumps(reply)


def _bars(result: Result, limit: int) -> list[Item]:
    """Return the rows of the bar chart that compares the pupil with the baseline strategies."""
    # Binary search is not named, because the pupil has yet to discover it.
    rows = [
        ("Yours", result),
        ("Best possible", showing.binary_search(limit)),
        ("Random", showing.at_random(limit)),
        ("Counting up", showing.counting(limit)),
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
    """Build the page's chart of the strategy's longest round, or of the round where it failed."""
    if not result.guesses:
        return []
    shown = showing.round_to_show(result, limit, with_middle=False)
    items = [item_for(Line(shown.heading)), item_for(shown.picture), item_for(Line(shown.closing))]
    return [item for item in items if item is not None]
