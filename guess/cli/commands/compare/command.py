"""Runs `guess compare`: finds the pupils' files, scores them and reports on every one."""

import os
import signal
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from guess.cli import exit_status
from guess.cli.commands.compare.finding import Entry, find_files
from guess.cli.commands.compare.processes import score_files
from guess.cli.commands.compare.ranking import Row
from guess.cli.commands.compare.report import print_csv, print_report
from guess.cli.screen import Screen
from guess.compare import DEFAULT_TIMEOUT, showing
from guess.compare.result import Result
from guess.formatting import sanitize

_DEFAULT_LIMIT = 100
_NOT_REACHED = Result("This file was not scored, because Ctrl-C stopped the scoring.")


def compare(arguments: Namespace, screen: Screen) -> int:
    """Run `guess compare`: score pupils' files, print the results and return the exit status."""
    limit = arguments.limit or _DEFAULT_LIMIT
    timeout = arguments.timeout or DEFAULT_TIMEOUT
    with (
        _tidy_exit_on_a_signal(),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        found = find_files(arguments.paths, folder)
        paths = [entry.path for entry in found.rows if not entry.error]
        results = _score_until_interrupted(paths, limit, timeout, screen)
    rows = _rows_for(found.rows, results)
    ignored = [sanitize(name) for name in found.ignored]
    if arguments.csv:
        print_csv(rows, ignored, limit, screen)
    else:
        print_report(rows, ignored, limit, screen)

    if len(results) < len(paths):
        return exit_status.INTERRUPTED
    if any(result.error for _, result in rows):
        return exit_status.FAILED
    return exit_status.OK


@contextmanager
def _tidy_exit_on_a_signal() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into SystemExit, so that temporary files are still deleted."""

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
    """Score the files while showing progress, and return each path's result.

    After Ctrl-C, return only the results that were finished.
    """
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
    """Build the report's rows, by pairing each pupil's file with its result.

    A file that is only imported by another gets no row.
    """
    helpers = {helper for result in results.values() for helper in result.helpers}
    rows = []
    for entry in entries:
        if entry.error:
            rows.append((entry.name, Result(entry.error)))
        elif os.path.abspath(entry.path) not in helpers:
            rows.append((entry.name, results.get(entry.path, _NOT_REACHED)))
    return [(sanitize(name), showing.sanitize_result(result)) for name, result in rows]
