"""Turns the scores of `guess compare` into a table with bars. It prints nothing."""

from guess.cli.drawing import text_width
from guess.compare.result import Result

_NAME_HEADING = "Strategy"
_LONGEST_BAR = 40


def ranking(rows: list[tuple[str, Result]], best: float, width: int, shade: str) -> str:
    """The best comes first. `shade` is what the bars are made of, or "" for no bars."""
    rows = sorted(rows, key=lambda row: row[1].average)
    heading, *figures = _figures_in_columns([result for _, result in rows], best)

    # The names may take two thirds of the room that the figures leave. The bars get the rest.
    room = width - len(f" {heading} ")
    longest_name = max(text_width(name) for name, _ in rows)
    name_width = max(len(_NAME_HEADING), min(longest_name, room * 2 // 3))
    bar_width = min(_LONGEST_BAR, room - name_width)
    largest_average = max(result.average for _, result in rows)

    lines = [f"{_NAME_HEADING:{name_width}} {heading}"]
    for (name, result), cells in zip(rows, figures, strict=True):
        if text_width(name) > name_width:  # a long name gets a line of its own
            lines.append(name)
            name = ""
        padding = " " * (name_width - text_width(name))
        bar = shade * max(1, round(result.average / largest_average * bar_width))
        lines.append(f"{name}{padding} {cells} {bar}".rstrip())
    return "\n".join(lines)


def _figures_in_columns(results: list[Result], best: float) -> list[str]:
    """A heading, and then a line for each result."""
    averages = ["Average"]
    worsts = ["Worst"]
    behinds = ["Behind"]
    for result in results:
        mark = "" if result.exact else "~"
        averages.append(f"{mark}{result.average:,.2f}")
        worsts.append(f"{result.worst:,}")
        behinds.append(f"{round(result.average, 2) - round(best, 2):+,.2f}")
    columns = [_aligned(averages), _aligned(worsts), _aligned(behinds)]
    return [" ".join(cells) for cells in zip(*columns, strict=True)]


def _aligned(cells: list[str]) -> list[str]:
    width = max(len(cell) for cell in cells)
    return [cell.rjust(width) for cell in cells]
