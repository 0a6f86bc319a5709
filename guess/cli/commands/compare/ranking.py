"""Lays out compare's table, in which pupils' strategies stand among three known ones."""

import re
from pathlib import PurePath

from guess.cli.drawing import in_columns, text_width
from guess.compare import showing
from guess.compare.result import Result
from guess.formatting import shortened

Row = tuple[str, Result]  # A row is a name, and what became of that file.

_NAME_HEADING = "Strategy"
_LONGEST_BAR = 40
_SHORTEST_BAR = 6
_CUT_SHORT = ">"

# Moodle calls a folder "Ada Lovelace_1234567_assignsubmission_file_". Two Adas need their numbers.
_ADDED_BY_MOODLE = (r"_\d+_assignsubmission_\w*", r"_assignsubmission_\w*")


def ranking(scored: list[Row], limit: int, width: int, shade: str) -> str:
    """The table and its key. `shade` is what the bars are made of, or "" for no bars."""
    known = [
        ("halving", showing.halving(limit)),
        ("random", showing.at_random(limit)),
        ("counting", showing.counting(limit)),
    ]
    rows = showing.ranked(scored + known)
    heading, *figures = _figures_in_columns([result for _, result in rows], limit)

    # The names come before the bars, in the room that the figures leave.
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

    lines.append("Behind: more guesses than halving")
    if any(line.endswith(_CUT_SHORT) for line in lines):
        lines.append(f"{_CUT_SHORT}: the bar is too long to draw")
    return "\n".join(lines + _about_estimates(scored))


def with_short_names(rows: list[Row], width: int) -> list[Row]:
    """Long names are shortened step by step, as far as that leaves them all different."""
    names = [name for name, _ in rows]
    if all(text_width(name) <= width // 3 for name in names):
        return rows
    for added in _ADDED_BY_MOODLE:
        names = _if_all_differ([re.sub(added, "", name) for name in names], names)
    names = _if_all_differ(_without_what_they_share(names), names)
    if width >= 80:  # On a narrower screen too little would be left, so a name gets its own line.
        names = _if_all_differ([shortened(name, width // 2) for name in names], names)
    return [(name, result) for name, (_, result) in zip(names, rows, strict=True)]


def _if_all_differ(shorter: list[str], names: list[str]) -> list[str]:
    return shorter if len(set(shorter)) == len(names) else names


def _without_what_they_share(names: list[str]) -> list[str]:
    """Of Submitted/Ada/Version 1/s.py and Submitted/Ben/Version 1/s.py, Ada and Ben are left."""
    paths = [PurePath(name).parts or (name,) for name in names]
    files = [parts for parts in paths if "." in parts[-1]] or paths  # A row may be a folder's.
    shared = set(files[0]).intersection(*files)
    shorter = []
    for parts in paths:
        own_parts = [part for part in parts if part not in shared]
        shorter.append(str(PurePath(*(own_parts or parts[-1:]))))
    return shorter


def _figures_in_columns(results: list[Result], limit: int) -> list[str]:
    """A heading, and then a line for each result."""
    rows = [["Average", "Worst", "Behind"]]
    for result in results:
        behind = showing.behind_halving(result, limit)
        rows.append([showing.average_in_words(result), f"{result.worst:,}", f"{behind:+,.2f}"])
    return in_columns(rows, " ")


def _bar(length: float, width: int, shade: str) -> str:
    if shade and length > 1:
        return shade * (width - 1) + _CUT_SHORT
    return shade * max(1, round(length * width))


def _about_estimates(rows: list[Row]) -> list[str]:
    """One line will do, unless some estimates had fewer rounds than others."""
    counts = {result.estimated_from for _, result in rows if result.is_estimate}
    lines = []
    for rounds in sorted(counts, reverse=True):
        line = f"~: {showing.estimate_in_words(rounds)}"
        if len(counts) > 1:
            names = [name for name, result in rows if result.estimated_from == rounds]
            line += f" ({', '.join(names)})"
        lines.append(line)
    if lines:
        lines.append("   Its worst is only the worst seen.")
    return lines
