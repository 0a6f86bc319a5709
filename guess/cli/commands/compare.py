"""guess compare: shows how pupils' strategies score, beside three known ones."""

import math
from argparse import Namespace
from contextlib import closing

from guess.cli import exit_status
from guess.cli.commands.spreadsheet import write_csv
from guess.cli.drawing import in_columns, text_width
from guess.cli.screen import Screen
from guess.compare.finding import Entry, find_files
from guess.compare.processes import score_files
from guess.compare.scoring import Result
from guess.engine import Game
from guess.formatting import commas, counted, harmless, shortened
from guess.ranges import halving_total, par
from guess.talk.pictures import ReviewPicture
from guess.talk.review import rows_with_advice

_USUAL_LIMIT = 100
_USUAL_TIMEOUT = 10
_GUESSES_OF_A_LONG_ROUND = 10
_LONGEST_ERROR = 200
_NOT_REACHED = Result("was not scored, because of Ctrl-C")

Row = tuple[str, Result]  # A row is a name, and what became of that file.

_NAME_HEADING = "Strategy"
_LONGEST_BAR = 40


def compare(arguments: Namespace, screen: Screen) -> int:
    """Print the table or the CSV, and return the exit status."""
    limit = arguments.limit or _USUAL_LIMIT
    timeout = arguments.timeout or _USUAL_TIMEOUT
    entries = find_files(arguments.paths)
    paths = [entry.path for entry in entries if entry.error is None]
    results = _score_until_interrupted(paths, limit, timeout, screen)
    rows = [_row_for(entry, results) for entry in entries]
    if arguments.csv:
        header = ["file", "average", "worst", "exact", "error"]
        write_csv(header, [_csv_row(name, result) for name, result in rows], screen)
    else:
        _show_table(rows, limit, screen)

    if len(results) < len(paths):
        return exit_status.INTERRUPTED
    if any(result.error is not None for _, result in rows):
        return exit_status.FAILED
    return exit_status.OK


def _score_until_interrupted(
    paths: list[str], limit: int, timeout: float, screen: Screen
) -> dict[str, Result]:
    """The result of each path. After Ctrl-C, only those that were finished are there."""
    results: dict[str, Result] = {}
    try:
        screen.progress(f"Scored 0 of {len(paths)}...")
        with closing(score_files(paths, limit, timeout)) as finished:
            for path, result in finished:
                results[path] = result
                screen.progress(f"Scored {len(results)} of {len(paths)}...")
    except KeyboardInterrupt:
        pass
    screen.progress("")
    return results


def _row_for(entry: Entry, results: dict[str, Result]) -> Row:
    result = results.get(entry.path, _NOT_REACHED)
    error = entry.error or result.error
    if error is not None:
        result = Result(_as_one_short_line(error))
    return harmless(entry.name), result


def _as_one_short_line(error: str) -> str:
    """An error can hold any text that a pupil likes."""
    return shortened(harmless(" ".join(error.split())), _LONGEST_ERROR)


def _csv_row(name: str, result: Result) -> list[object]:
    if result.error is not None:
        return [name, None, None, None, result.error]
    return [name, round(result.average, 6), result.worst, int(result.exact), None]


def _show_table(rows: list[Row], limit: int, screen: Screen) -> None:
    scored = [(name, result) for name, result in rows if result.error is None]
    halving = Result(average=halving_total(limit) / limit, worst=par(limit))
    known = [
        ("halving", halving),
        ("random", Result(average=_random_average(limit), worst=limit)),
        ("counting", Result(average=(limit + 1) / 2, worst=limit)),
    ]
    shade = "" if screen.plain else screen.shades.full
    screen.say(f"Guesses to find a number from 1 to {limit:,}")
    screen.say(_ranking(scored + known, halving.average, screen.width, shade))
    screen.say("Behind: more guesses than halving")
    if any(not result.exact for _, result in scored):
        screen.say("~: it remembers or uses chance, so it was scored on real rounds")
    if len(scored) < len(rows):
        screen.say()
    for name, result in rows:
        if result.error is not None:
            screen.say_labelled(name, result.error)
    if len(rows) == 1 and len(scored) == 1:
        _, only_result = scored[0]
        _show_slowest_round(only_result, limit, screen)


def _random_average(count: int) -> float:
    """Return the average of guessing at random. docs/mathematics.md derives the formula."""
    return 2 * (1 + 1 / count) * math.fsum(1 / n for n in range(1, count + 1)) - 3


def _show_slowest_round(result: Result, limit: int, screen: Screen) -> None:
    guesses = result.slowest_guesses
    if len(guesses) < result.worst:
        guesses = guesses[:_GUESSES_OF_A_LONG_ROUND]
    game = Game(high=limit, max_guesses=None, secret=result.slowest_secret)
    for guess in guesses:
        game.submit(guess)
    screen.say()
    screen.say(
        commas(f"Its slowest round took {counted(result.worst, 'guess')} to find {game.secret}:")
    )
    screen.show(ReviewPicture(rows_with_advice(game)))
    if not game.won:
        screen.say(f"...and {result.worst - len(guesses):,} more guesses.")


def _ranking(rows: list[tuple[str, Result]], best: float, width: int, shade: str) -> str:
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
        if text_width(name) > name_width:  # A long name gets a line of its own.
            lines.append(name)
            name = ""
        padding = " " * (name_width - text_width(name))
        bar = shade * max(1, round(result.average / largest_average * bar_width))
        lines.append(f"{name}{padding} {cells} {bar}".rstrip())
    return "\n".join(lines)


def _figures_in_columns(results: list[Result], best: float) -> list[str]:
    """A heading, and then a line for each result."""
    rows = [["Average", "Worst", "Behind"]]
    for result in results:
        mark = "" if result.exact else "~"
        behind = round(result.average, 2) - round(best, 2)
        rows.append([f"{mark}{result.average:,.2f}", f"{result.worst:,}", f"{behind:+,.2f}"])
    return in_columns(rows, " ")
