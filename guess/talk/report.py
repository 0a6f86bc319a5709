"""The statistics, as a table for each guesser, or in detail."""

from collections.abc import Iterable

from guess.formatting import commas, counted, harmless, percent
from guess.history.records import Group, Record
from guess.history.stats import Tally, tally
from guess.talk.modes.classic import DIFFICULTIES
from guess.talk.modes.table import MODES
from guess.talk.values import Bar, Column, Line, Table, Talk

_COLUMNS = {
    "player": [
        Column("You guess"),
        Column("Played"),
        Column("Won"),
        Column("Win rate", optional=True),
        Column("Best chance", optional=True),
        Column("High score"),
    ],
    "computer": [Column("Computer guesses"), Column("Played"), Column("It won"), Column("Cheats")],
}


def tallies_in_order(records: Iterable[Record]) -> dict[Group, Tally]:
    """The figures of each group, in the order of the menu."""
    tallies = tally(records)
    return {group: tallies[group] for group in sorted(tallies, key=_place_in_menu)}


def _place_in_menu(group: Group) -> tuple[int, bool, int, int]:
    modes = list(MODES)
    mode_place = modes.index(group.mode) if group.mode in modes else len(modes)
    computer_guesses = group.guesser != "player"
    levels = list(DIFFICULTIES)
    level_place = levels.index(group.difficulty) if group.difficulty in levels else len(levels)
    return mode_place, computer_guesses, level_place, group.high


def report(records: Iterable[Record], detail: bool = False, whose: str | None = None) -> Talk[None]:
    """A row for each group or, in `detail`, a section. It reads all before it says anything."""
    tallies = tallies_in_order(records)
    if not tallies:
        if whose is not None:
            missing = f"No rounds for {whose}"
        elif detail:
            missing = "No rounds in this mode"
        else:
            missing = "No rounds"
        yield Line(f"{missing} yet. Play one, and your record starts here!")
        return

    heading = "Your record" if whose is None else f"The record of {whose}"
    played = sum(figures.played for figures in tallies.values())
    yield Line(f"{heading}: {commas(counted(played, 'round'))}")
    if detail:
        for group, figures in tallies.items():
            yield from _section(group, figures)
    else:
        yield from _tables(tallies)
    yours = [figures for group, figures in tallies.items() if group.guesser == "player"]
    if any(figures.won > 0 and figures.high_score is None for figures in yours):
        yield Line()
        yield Line("A win with a hint, a seed or a chosen number sets no high score.")


def _tables(tallies: dict[Group, Tally]) -> Talk[None]:
    for guesser, columns in _COLUMNS.items():
        groups = [group for group in tallies if group.guesser == guesser]
        if groups:
            yield Line()
            yield _table(columns, [_cells(group, tallies[group]) for group in groups])


def _table(columns: list[Column], cells_of_rows: list[list[str]]) -> Table:
    """A column in which every cell is blank is left out."""
    rows = []
    for cells in cells_of_rows:
        rows.append(
            {column.name: cell for column, cell in zip(columns, cells, strict=True) if cell}
        )
    used = [column for column in columns if any(column.name in row for row in rows)]
    return Table(used, rows)


def group_name(group: Group) -> str:
    """Name a group, such as "Classic, Hard" or "Dodge, 1-100"."""
    mode = MODES[group.mode].title if group.mode in MODES else group.mode
    zeros = len(str(group.high)) - 1
    if group.difficulty:
        setting = group.difficulty.title()
    elif zeros >= 7 and group.high == 10**zeros:
        setting = f"{group.low}-10^{zeros}"
    else:
        setting = f"{group.low}-{group.high:,}"
    return harmless(f"{mode}, {setting}")  # The file may have been edited.


def _cells(group: Group, figures: Tally) -> list[str]:
    """A group's row, in the order of its guesser's columns."""
    cells = [group_name(group), f"{figures.played:,}", f"{figures.won:,}"]
    if group.guesser != "player":
        return [*cells, f"{figures.cheats:,}" if figures.cheats > 0 else ""]
    best = figures.high_score
    high_score = "" if best is None else counted(best.guess_count, "guess")
    return [*cells, percent(figures.won, figures.played), _best_chance(figures), high_score]


def _best_chance(figures: Tally) -> str:
    return percent(figures.findable, figures.possible)


def _section(group: Group, figures: Tally) -> Talk[None]:
    yield Line()
    if group.guesser == "player":
        yield Line(group_name(group))
    else:
        yield Line(f"{group_name(group)} (the computer guesses)")
    yield Line(f"  Played {figures.played:,}, won {figures.won:,}")
    honest = figures.played - figures.cheats
    if honest > 0:
        win_rate = percent(figures.won, honest)
        yield Line(f"  Win rate: {win_rate} (best chance: {_best_chance(figures)})")
    if group.guesser == "player":
        yield Line(f"  Streak: {figures.streak:,} (best: {figures.best_streak:,})")
    elif figures.cheats > 0:
        yield Line(f"  Cheats caught: {figures.cheats:,}, left out of the win rate")
    else:
        yield Line("  Cheats caught: 0")

    best = figures.high_score
    if best is not None:
        yield Line(f"  High score: {counted(best.guess_count, 'guess')} in {best.seconds:.1f} s")
        day = best.date[:10]
        if best.name:
            yield Line(harmless(f"    by {best.name} on {day}"))
        else:
            yield Line(harmless(f"    on {day}"))

    if figures.won > 0:
        yield Line(f"  Guesses per win (average {figures.average_guesses:.1f}):")
        most = max(figures.wins_by_guesses.values())
        for guesses, wins in sorted(figures.wins_by_guesses.items()):
            in_words = f"    {counted(guesses, 'guess')}: {counted(wins, 'win')}"
            yield Bar(str(guesses), wins, most, in_words)
