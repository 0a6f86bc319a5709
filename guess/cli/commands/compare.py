"""guess compare: scores pupils' files, and accounts for every one of them."""

import tempfile
from argparse import Namespace
from contextlib import closing

from guess.cli import exit_status
from guess.cli.commands.ranking import Row, ranking
from guess.cli.commands.spreadsheet import write_csv
from guess.cli.screen import Screen
from guess.compare.finding import Entry, find_files
from guess.compare.processes import score_files
from guess.compare.result import Result
from guess.compare.scoring import USUAL_SECONDS
from guess.compare.showing import as_one_short_line, estimate_in_words, round_to_show
from guess.formatting import counted, harmless

_USUAL_LIMIT = 100
_NOT_REACHED = Result("was not scored, because of Ctrl-C")


def compare(arguments: Namespace, screen: Screen) -> int:
    """Print the table or the CSV, and return the exit status."""
    limit = arguments.limit or _USUAL_LIMIT
    timeout = arguments.timeout or USUAL_SECONDS
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder_for_zips:
        found = find_files(arguments.paths, folder_for_zips)
        paths = [entry.path for entry in found.rows if entry.error is None]
        results = _score_until_interrupted(paths, limit, timeout, screen)
    rows = [_row_for(entry, results) for entry in found.rows]
    passed_over = [harmless(name) for name in found.passed_over]
    if arguments.csv:
        _write_for_a_spreadsheet(rows, passed_over, screen)
    else:
        _show(rows, passed_over, limit, screen)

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
        if result.needs_more_time:
            error += " A larger --timeout gives it more time."
        result = result._replace(error=as_one_short_line(error))
    return harmless(entry.name), result._replace(remark=as_one_short_line(result.remark))


def _write_for_a_spreadsheet(rows: list[Row], passed_over: list[str], screen: Screen) -> None:
    """What the five columns have no room for goes to stderr."""
    header = ["file", "average", "worst", "exact", "error"]
    write_csv(header, [_csv_row(name, result) for name, result in rows], screen)
    notes = []
    for name, result in rows:
        if result.is_estimate:
            notes.append(f"{name} is {estimate_in_words(result.estimated_from)}")
        if result.remark:
            notes.append(f"{name}: {result.remark}")
    notes += [f"passed over: {name}" for name in passed_over]
    if notes:
        for note in [*notes, _count(rows)]:
            screen.warn(note)


def _csv_row(name: str, result: Result) -> list[object]:
    if result.error is not None:
        return [name, None, None, None, result.error]
    is_exact = not result.is_estimate
    return [name, round(result.average, 6), result.worst, int(is_exact), None]


def _show(rows: list[Row], passed_over: list[str], limit: int, screen: Screen) -> None:
    """Each part ends with a blank line, and the count comes last."""
    scored = [(name, result) for name, result in rows if result.error is None]
    if scored or not (rows or passed_over):  # With no files, the three known rows stand alone.
        shade = "" if screen.plain else screen.shades.full
        screen.say(f"Guesses to find a number from 1 to {limit:,}")
        screen.say(ranking(scored, limit, screen.width, shade))
        if not rows:
            return
        screen.say()

    to_tell = [(name, result) for name, result in rows if result.error or result.remark]
    for name, result in to_tell:
        screen.say_labelled(name, result.error or result.remark)
    if to_tell:
        screen.say()

    if len(rows) == 1:
        _show_round(rows[0][1], limit, screen)
    if passed_over:
        screen.say("Passed over, as no strategy was found there:")
        for name in passed_over:
            screen.say(f"  {name}")
        screen.say()
    screen.say(_count(rows))


def _show_round(result: Result, limit: int, screen: Screen) -> None:
    if not result.guesses:
        return
    shown = round_to_show(result, limit)
    screen.say(shown.heading)
    screen.show(shown.picture)
    if shown.closing:
        screen.say(shown.closing)
    screen.say()


def _count(rows: list[Row]) -> str:
    errors = len([result for _, result in rows if result.error is not None])
    return f"{counted(len(rows), 'file')}: {len(rows) - errors} scored, {errors} with errors"
