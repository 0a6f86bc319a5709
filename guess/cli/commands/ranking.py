"""Lays out compare's table, in which pupils' strategies stand among three known ones."""

from pathlib import PurePath

from guess.cli.drawing import in_columns, text_width
from guess.compare import showing
from guess.compare.result import Result

Row = tuple[str, Result]  # A row is a name, and what became of that file.

_NAME_HEADING = "Strategy"
_LONGEST_BAR = 40
_CUT_SHORT = ">"


def ranking(scored: list[Row], limit: int, width: int, shade: str) -> str:
    """The table and its key. `shade` is what the bars are made of, or "" for no bars."""
    known = [
        ("halving", showing.halving(limit)),
        ("random", showing.at_random(limit)),
        ("counting", showing.counting(limit)),
    ]
    if any(text_width(name) > width // 3 for name, _ in scored):
        scored = _without_what_the_names_share(scored)
    rows = showing.ranked(scored + known)
    heading, *figures = _figures_in_columns([result for _, result in rows], limit)

    # The names may take two thirds of the room that the figures leave. The bars get the rest.
    room = width - len(f" {heading} ")
    longest_name = max(text_width(name) for name, _ in rows)
    name_width = max(len(_NAME_HEADING), min(longest_name, room * 2 // 3))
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


def _without_what_the_names_share(rows: list[Row]) -> list[Row]:
    """Of Submitted/Ada/Version 1/s.py and Submitted/Ben/Version 1/s.py, Ada and Ben are left."""
    paths = [PurePath(name).parts for name, _ in rows]
    shared = set(paths[0]).intersection(*paths)
    names = []
    for parts in paths:
        own_parts = [part for part in parts if part not in shared]
        if not own_parts:
            own_parts = [parts[-1]]
        names.append(str(PurePath(*own_parts)))
    if len(set(names)) < len(names):
        return rows
    return [(name, result) for name, (_, result) in zip(names, rows, strict=True)]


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
        lines.append(f"   {showing.WORST_OF_AN_ESTIMATE}")
    return lines
