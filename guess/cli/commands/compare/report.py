"""Prints the results of `guess compare`, as a report to read or as CSV."""

from guess.cli.commands.compare.ranking import Row, ranking, with_short_names
from guess.cli.commands.spreadsheet import write_csv
from guess.cli.screen import Screen
from guess.compare import showing
from guess.compare.result import Result
from guess.formatting import sanitize

_MOST_ROUNDS_DRAWN = 3


def print_csv(rows: list[Row], ignored: list[str], limit: int, screen: Screen) -> None:
    """Print a CSV row for each file, and list the ignored files on stderr."""
    cells = []
    for name, result in rows:
        figures: list[float | None] = [None, None, None]
        if result.has_score:
            figures = [round(result.average, 6), result.worst, int(not result.is_estimate)]
        error = _error_for_the_teacher(result) or None
        cells.append([name, *figures, error, showing.note_for_the_pupil(result, limit)])
    write_csv(["file", "average", "worst", "exact", "error", "note"], cells, screen)
    for name in ignored:
        screen.warn(f"ignored {name}, because it has no strategy in it")


def print_report(rows: list[Row], ignored: list[str], limit: int, screen: Screen) -> None:
    """Print the results of `guess compare`: feedback on one file, or a ranking of several."""
    if ignored:
        screen.say("These files were ignored, because they have no strategy in them:")
        for name in ignored:
            screen.say(f"  {name}")
        if not rows:
            return
        screen.say()
    if len(rows) == 1:
        _print_one_file(*rows[0], limit, screen)
    elif rows:
        _print_class(with_short_names(rows), limit, screen)
    else:  # With no files, the table has only the baseline strategies.
        _print_ranking([], limit, screen)


def _print_one_file(name: str, result: Result, limit: int, screen: Screen) -> None:
    """Print one file's output, score, errors and longest round.

    Like the strategy page, this does not mention binary search, so it gives nothing away.
    """
    if result.printed.strip():
        screen.say("The code printed:")
        for line in showing.start_of_output(result).splitlines():
            screen.say(f"  {sanitize(line.expandtabs())}".rstrip())
        screen.say()
    if result.has_score:
        screen.say_labelled(name, showing.score_in_words(result, limit))
    _print_problems(name, result, screen)
    if result.guesses:
        shown = showing.round_to_show(result, limit, with_middle=False)
        screen.say(f"\n{shown.heading}")
        _print_chart(shown, screen)


def _print_class(rows: list[Row], limit: int, screen: Screen) -> None:
    """Print the report on several files: their problems, and then a table that ranks them.

    The table comes last so that it stays on the screen.
    """
    if len(rows) <= _MOST_ROUNDS_DRAWN:
        for name, result in rows:
            if result.guesses:
                shown = showing.round_to_show(result, limit, with_middle=True)
                screen.say_labelled(name, shown.heading)
                _print_chart(shown, screen)
                screen.say()

    for name, result in rows:
        _print_problems(name, result, screen)
    if any(result.error or result.remarks for _, result in rows):
        screen.say()

    scored = [(name, result) for name, result in rows if result.has_score]
    screen.say(_summary(scored, len(rows)))
    if scored:
        screen.say()
        _print_ranking(scored, limit, screen)


def _print_ranking(scored: list[Row], limit: int, screen: Screen) -> None:
    shade = "" if screen.plain else screen.shades.full
    screen.say(f"How many guesses each strategy takes to find a number from 1 to {limit:,}:")
    screen.say(ranking(scored, limit, screen.width, shade))


def _print_problems(name: str, result: Result, screen: Screen) -> None:
    for text in (*result.remarks.splitlines(), _error_for_the_teacher(result)):
        if text:
            screen.say_labelled(name, text)


def _print_chart(shown: showing.RoundToShow, screen: Screen) -> None:
    screen.show(shown.picture)
    if shown.closing:
        screen.say(shown.closing)


def _error_for_the_teacher(result: Result) -> str:
    if result.needs_more_time:
        return f"{result.error} To allow more time, use a larger --timeout."
    return result.error


def _summary(scored: list[Row], file_count: int) -> str:
    summary = f"Scored {len(scored):,} of {file_count:,} files."
    if any(result.error for _, result in scored):
        summary += " (A file with an error can still get a score.)"
    return summary
