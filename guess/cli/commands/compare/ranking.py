"""Lays out the table that ranks pupils' strategies among the three baseline strategies."""

import re
from collections import defaultdict

from guess.cli.drawing import in_columns, text_width
from guess.compare import showing
from guess.compare.result import Result

Row = tuple[str, Result]  # A file's name, and its result.

_NAME_HEADING = "Strategy"
_LONGEST_BAR = 40
_SHORTEST_BAR = 4
_CUT_SHORT = ">"
_LONGEST_NAME = 40

# This splits a name before each slash or underscore, into parts of at most _LONGEST_NAME.
_PART = re.compile(rf".[^/\\_]{{0,{_LONGEST_NAME - 1}}}")


def ranking(scored: list[Row], limit: int, width: int, shade: str) -> str:
    """Return a table that ranks the scored strategies and the baselines, with a key below it.

    `shade` is the character to draw the bars with, or "" for no bars.
    """
    baselines = [
        ("binary search", showing.binary_search(limit)),
        ("random", showing.at_random(limit)),
        ("counting", showing.counting(limit)),
    ]
    rows = showing.ranked(scored + baselines)
    heading, *figures = _figures_in_columns([result for _, result in rows], limit)

    # The names and the bars share the room that the figures leave, and the names have priority.
    room = width - len(f" {heading} ")
    longest_name = max(text_width(name) for name, _ in rows)
    name_width = max(len(_NAME_HEADING), min(longest_name, room - _SHORTEST_BAR))
    bar_width = min(_LONGEST_BAR, room - name_width)

    lines = [f"{_NAME_HEADING:{name_width}} {heading}"]
    for (name, result), cells in zip(rows, figures, strict=True):
        if text_width(name) > name_width:  # A long name gets a line of its own.
            lines.append(name)
            name = ""
        padding = " " * (name_width - text_width(name))
        bar = _bar(showing.bar_length(result, limit), bar_width, shade)
        lines.append(f"{name}{padding} {cells} {bar}".rstrip())

    lines.append('"Behind" is the strategy\'s average minus the average of binary search.')
    if any(line.endswith(_CUT_SHORT) for line in lines):
        lines.append(f"A bar that ends in {_CUT_SHORT} is too long to show in full.")
    return "\n".join(lines + _about_estimates(scored))


def with_short_names(rows: list[Row]) -> list[Row]:
    """Shorten each long file name to the parts that tell it apart from the others.

    Moodle's "Ada King_1234567_assignsubmission_file_/s.py" becomes "Ada King". Beside another
    Ada King it is "Ada King_1234567", and beside a second file of her own "Ada King/s.py".
    """
    all_parts = [tuple(_PART.findall(name)) for name, _ in rows]
    what_follows = defaultdict(set)
    for parts in all_parts:
        for count in range(len(parts) + 1):
            what_follows[parts[:count]].add(parts[count : count + 1])

    shorter = []
    for (name, result), parts in zip(rows, all_parts, strict=True):
        kept = [part for count, part in enumerate(parts) if len(what_follows[parts[:count]]) > 1]
        if len(name) > _LONGEST_NAME and kept:
            name = "".join(kept).lstrip("/\\_")
        shorter.append((name, result))
    all_differ = len({name for name, _ in shorter}) == len(rows)
    return shorter if all_differ else rows


def _figures_in_columns(results: list[Result], limit: int) -> list[str]:
    """Format the ranking's Average, Worst and Behind columns: a heading, then a line per result."""
    rows = [["Average", "Worst", "Behind"]]
    for result in results:
        behind = showing.behind_binary_search(result, limit)
        rows.append([showing.average_in_words(result), f"{result.worst:,}", f"{behind:+,.2f}"])
    return in_columns(rows, " ")


def _bar(length: float, width: int, shade: str) -> str:
    if shade and length > 1:
        return shade * (width - 1) + _CUT_SHORT
    return shade * max(1, round(length * width))


def _about_estimates(rows: list[Row]) -> list[str]:
    """Return the lines under the table that explain the ~ mark on estimated scores."""
    counts = {result.estimated_from for _, result in rows if result.is_estimate}
    lines = []
    for rounds in sorted(counts, reverse=True):
        line = f"~ marks {showing.estimate_in_words(rounds)}"
        if len(counts) > 1:
            names = [name for name, result in rows if result.estimated_from == rounds]
            line += f" ({', '.join(names)})"
        lines.append(f"{line}.")
    return lines
