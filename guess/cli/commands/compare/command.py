"""guess compare: scores pupils' files, and accounts for every one of them."""

import os
import signal
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from guess.cli import exit_status
from guess.cli.commands.compare.finding import Entry, find_files
from guess.cli.commands.compare.processes import score_files
from guess.cli.commands.compare.ranking import Row, ranking, with_short_names
from guess.cli.commands.spreadsheet import write_csv
from guess.cli.screen import Screen
from guess.compare import USUAL_SECONDS, showing
from guess.compare.result import Result
from guess.formatting import harmless

_USUAL_LIMIT = 100
_MOST_ROUNDS_DRAWN = 3
_NOT_REACHED = Result("it was not reached, because of Ctrl-C.")


def compare(arguments: Namespace, screen: Screen) -> int:
    """Print the table or the CSV, and return the exit status."""
    limit = arguments.limit or _USUAL_LIMIT
    timeout = arguments.timeout or USUAL_SECONDS
    with (
        _tidy_exit_on_a_signal(),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        found = find_files(arguments.paths, folder)
        paths = [entry.path for entry in found.rows if not entry.error]
        results = _score_until_interrupted(paths, limit, timeout, screen)
    rows = _rows_for(found.rows, results)
    passed_over = [harmless(name) for name in found.passed_over]
    if arguments.csv:
        _write_for_a_spreadsheet(rows, passed_over, limit, screen)
    else:
        _show(rows, passed_over, limit, screen)

    if len(results) < len(paths):
        return exit_status.INTERRUPTED
    if any(result.error for _, result in rows):
        return exit_status.FAILED
    return exit_status.OK


@contextmanager
def _tidy_exit_on_a_signal() -> Iterator[None]:
    """Otherwise `kill`, or a closed terminal, would leave the pupils' unpacked files behind."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    with ExitStack() as afterwards:
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                with suppress(ValueError):  # Only the main thread may listen for a signal.
                    signal.signal(number, leave)
                    afterwards.callback(signal.signal, number, signal.SIG_DFL)
        yield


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


def _rows_for(entries: list[Entry], results: dict[str, Result]) -> list[Row]:
    helpers = {helper for result in results.values() for helper in result.helpers}
    rows = []
    for entry in entries:
        if entry.error:
            rows.append((entry.name, Result(entry.error)))
        elif os.path.abspath(entry.path) not in helpers:
            rows.append((entry.name, results.get(entry.path, _NOT_REACHED)))
    return [(harmless(name), showing.made_harmless(result)) for name, result in rows]


def _error_for_the_teacher(result: Result) -> str:
    if result.needs_more_time:
        return f"{result.error} A larger --timeout gives it more time."
    return result.error


def _write_for_a_spreadsheet(
    rows: list[Row], passed_over: list[str], limit: int, screen: Screen
) -> None:
    cells = []
    for name, result in rows:
        figures: list[float | None] = [None, None, None]
        if result.has_score:
            figures = [round(result.average, 6), result.worst, int(not result.is_estimate)]
        error = _error_for_the_teacher(result) or None
        cells.append([name, *figures, error, showing.note_for_the_pupil(result, limit)])
    write_csv(["file", "average", "worst", "exact", "error", "note"], cells, screen)
    for name in passed_over:
        screen.warn(f"passed over: {name}")


def _show(rows: list[Row], passed_over: list[str], limit: int, screen: Screen) -> None:
    """One file gets what the page shows. The table would give halving away."""
    is_one_file = len(rows) == 1
    if not is_one_file:
        rows = with_short_names(rows)
    scored = [(name, result) for name, result in rows if result.has_score]
    if is_one_file and scored:
        screen.say_labelled(scored[0][0], showing.score_in_words(scored[0][1], limit))
    elif scored or not (rows or passed_over):  # With no files, the three known rows stand alone.
        shade = "" if screen.plain else screen.shades.full
        screen.say(f"Guesses to find a number from 1 to {limit:,}")
        screen.say(ranking(scored, limit, screen.width, shade))

    to_tell = [(name, result) for name, result in rows if result.error or result.remarks]
    if scored and to_tell and not is_one_file:
        screen.say()
    for name, result in to_tell:
        for text in (result.remarks, _error_for_the_teacher(result)):
            if text:
                screen.say_labelled(name, text)

    if len(rows) <= _MOST_ROUNDS_DRAWN:
        for name, result in rows:
            _show_round("" if is_one_file else name, result, limit, screen)
    if passed_over:
        screen.say("\nPassed over, as no strategy was found there:")
        for name in passed_over:
            screen.say(f"  {name}")
    if len(rows) > 1:
        screen.say(f"\n{len(rows):,} files: {_tally(rows)}")


def _tally(rows: list[Row]) -> str:
    """Each file is counted once."""
    counts = {"scored": 0, "scored but with an error": 0, "with no score": 0}
    for _, result in rows:
        if not result.has_score:
            counts["with no score"] += 1
        elif result.error:
            counts["scored but with an error"] += 1
        else:
            counts["scored"] += 1
    return ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count > 0)


def _show_round(name: str, result: Result, limit: int, screen: Screen) -> None:
    """`name` is "" if this is the only file, and then the picture keeps the middle a secret."""
    if not result.guesses:
        return
    shown = showing.round_to_show(result, limit, with_middle=name != "")
    screen.say()
    if name:
        screen.say_labelled(name, shown.heading)
    else:
        screen.say(shown.heading)
    screen.show(shown.picture)
    if shown.closing:
        screen.say(shown.closing)
