"""The `guess stats` command, which prints the saved rounds as tables, JSON or CSV.

docs/history.md describes the formats.
"""

import json
import math
from argparse import Namespace
from collections.abc import Iterable, Iterator

from guess.cli import exit_status
from guess.cli.commands.spreadsheet import write_csv
from guess.cli.loop import play
from guess.cli.screen import Screen
from guess.formatting import caseless
from guess.history.records import COLUMNS, Group, HistoryError, Record
from guess.history.saving import History
from guess.history.stats import Tally
from guess.talk.report import report, tallies_in_order


def show_stats(arguments: Namespace, screen: Screen) -> int:
    """Run `guess stats`: print the statistics or the saved rounds, and return the exit status."""
    rounds = _chosen_rounds(History(screen.warn), arguments.mode, arguments.name)
    records = (record for _, record in rounds)
    try:
        if arguments.csv:
            rows = ([row_id, *record] for row_id, record in rounds)
            write_csv(["id", *COLUMNS], rows, screen)
        elif arguments.json:
            screen.write(_as_json(records) + "\n")
        else:
            detail = arguments.mode is not None
            play(report(records, detail, whose=arguments.name), screen)
    except HistoryError as error:
        screen.warn(str(error))
        return exit_status.FAILED
    return exit_status.OK


def _chosen_rounds(
    history: History, mode: str | None, name: str | None
) -> Iterator[tuple[int, Record]]:
    """Yield the id and record of each saved round that matches --mode and --name."""
    for row_id, record in history.read_with_ids():
        if mode is not None and record.mode != mode:
            continue
        if name is not None and caseless(record.name or "") != caseless(name):
            continue
        yield row_id, record


def _as_json(records: Iterable[Record]) -> str:
    tallies = tallies_in_order(records)
    played = sum(figures.played for figures in tallies.values())
    modes = [_group_object(group, figures) for group, figures in tallies.items()]
    return json.dumps({"rounds": played, "modes": modes}, indent=2)


def _group_object(group: Group, figures: Tally) -> dict[str, object]:
    """Build the --json entry for one game at one setting, such as Classic on Hard."""
    player_guesses = group.guesser == "player"
    best_chance = figures.findable / figures.possible
    if best_chance == 1 and figures.findable < figures.possible:  # The float was rounded up.
        best_chance = math.nextafter(1, 0)
    return {
        "mode": group.mode,
        "guesser": group.guesser,
        "difficulty": group.difficulty,
        "limit": group.high,
        "played": figures.played,
        "won": figures.won,
        "cheats": None if player_guesses else figures.cheats,
        "best_chance": best_chance,
        "average_guesses": figures.average_guesses,
        "streak": figures.streak if player_guesses else None,
        "best_streak": figures.best_streak if player_guesses else None,
        "high_score": _high_score_object(figures.high_score),
        "wins_by_guesses": dict(sorted(figures.wins_by_guesses.items())),
    }


def _high_score_object(record: Record | None) -> dict[str, object] | None:
    if record is None:
        return None
    return {
        "guesses": record.guess_count,
        "seconds": record.seconds,
        "name": record.name,
        "date": record.date,
    }
