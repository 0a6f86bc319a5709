"""Presents the statistics of the saved rounds, as summary tables or in detail."""

from collections.abc import Iterable

from guess.engine import DIFFICULTIES
from guess.formatting import commas, counted, percent, sanitize
from guess.history.records import Group, HistoryError, Record, Side
from guess.history.stats import Tally, tally
from guess.talk.modes.table import MODES
from guess.talk.run_state import Run
from guess.talk.values import Bar, Column, ErrorMessage, Line, Table, Talk

_COLUMNS: dict[Side, list[Column]] = {
    "player": [
        Column("Game"),
        Column("Played"),
        Column("Found"),
        Column("Your rate", optional=True),
        Column("Expert's rate", optional=True),
        Column("High score"),
    ],
    "computer": [Column("Game"), Column("Played"), Column("Found"), Column("Cheats")],
}
_TITLES: dict[Side, str] = {
    "player": "How often you found my number:",
    "computer": "How often I found your number:",
}


def show_stats(run: Run) -> Talk[None]:
    """Show the statistics during a game, or say why there are none."""
    if run.store is None:
        yield Line(
            "I'm not keeping any stats, because you started the game with --no-save.",
            with_buttons="I'm not keeping any stats, because this link turns saving off.",
        )
        return
    try:
        yield from report(run.store.read())
    except HistoryError as error:
        yield ErrorMessage(str(error))


def tallies_in_order(records: Iterable[Record]) -> dict[Group, Tally]:
    """Return the statistics for each group of rounds, sorted in the order of the menu's games."""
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
    """Show the statistics of the saved rounds in `records`.

    Each group of rounds gets a row in a table, or a section of its own if `detail` is True. `whose`
    is a player's name for the heading.
    """
    tallies = tallies_in_order(records)
    if not tallies:
        if whose is not None:
            yield Line(f"{whose} hasn't played any rounds yet.")
        elif detail:
            yield Line("You haven't played this game yet. Give it a try!")
        else:
            yield Line("You haven't played any rounds yet. Give it a try!")
        return

    yield Line("Your stats" if whose is None else f"{whose}'s stats")
    if detail:
        for group, figures in tallies.items():
            yield from _section(group, figures)
    else:
        yield from _tables(tallies)
        if any(figures.cheats > 0 for figures in tallies.values()):
            yield Line('"Cheats" is how often you cheated.')
    if any(_lacks_a_high_score(group, figures) for group, figures in tallies.items()):
        yield Line()
        yield Line("To set a high score, find a randomly chosen number without using any hints.")


def _lacks_a_high_score(group: Group, figures: Tally) -> bool:
    """Return whether a blank high score needs a footnote, because every win was assisted."""
    return group.guesser == "player" and figures.won > 0 and figures.high_score is None


def _tables(tallies: dict[Group, Tally]) -> Talk[None]:
    for guesser, columns in _COLUMNS.items():
        groups = [group for group in tallies if group.guesser == guesser]
        if groups:
            yield Line()
            yield Line(_TITLES[guesser])
            yield _table(columns, [_cells(group, tallies[group]) for group in groups])


def _table(columns: list[Column], cells_of_rows: list[list[str]]) -> Table:
    """Build a Table from rows of cells, omitting any column in which every cell is blank."""
    rows = []
    for cells in cells_of_rows:
        rows.append(
            {column.name: cell for column, cell in zip(columns, cells, strict=True) if cell}
        )
    used = [column for column in columns if any(column.name in row for row in rows)]
    return Table(used, rows)


def group_name(group: Group) -> str:
    """Return the label for a group of rounds, such as "Classic, Hard" or "Dodge, 1-100"."""
    mode = MODES[group.mode].title if group.mode in MODES else group.mode
    if group.difficulty:
        setting = group.difficulty.title()
    elif group.high >= 1000:  # "1-1,000" would be hard to read.
        setting = f"{group.low} to {group.high:,}"
    else:
        setting = f"{group.low}-{group.high}"
    return sanitize(f"{mode}, {setting}")  # The history may have been edited by hand.


def _cells(group: Group, figures: Tally) -> list[str]:
    """Format the statistics of one game and setting as a row of the table."""
    cells = [group_name(group), f"{figures.played:,}", f"{figures.won:,}"]
    if group.guesser != "player":
        return [*cells, f"{figures.cheats:,}" if figures.cheats > 0 else ""]
    best = figures.high_score
    high_score = "" if best is None else counted(best.guess_count, "guess")
    return [*cells, percent(figures.won, figures.played), _best_chance(figures), high_score]


def _best_chance(figures: Tally) -> str:
    return percent(figures.findable, figures.possible)


def _section(group: Group, figures: Tally) -> Talk[None]:
    """Show the detailed statistics for one game and setting, such as Classic on Hard."""
    yield Line()
    how_often = commas(f"in {figures.won} of {counted(figures.played, 'round')}")
    if group.guesser == "player":
        yield Line(f"{group_name(group)} (your guesses)")
        found = f"You found my number {how_often}"
    else:
        yield Line(f"{group_name(group)} (the computer's guesses)")
        found = f"I found your number {how_often}"

    honest = figures.played - figures.cheats
    if figures.cheats == 0:
        yield Line(f"  {found} ({percent(figures.won, honest)})")
    else:
        yield Line(f"  {found}")
        yield Line(commas(f"  I caught you cheating in {counted(figures.cheats, 'round')}"))
        if honest > 0:
            yield Line(
                f"  When you played fair, I found it {percent(figures.won, honest)} of the time"
            )
    if honest > 0:
        yield Line(f"  An expert would find the number {_best_chance(figures)} of the time")
    if group.guesser == "player":
        yield Line(f"  Wins in a row: {figures.streak:,} (your best is {figures.best_streak:,})")

    best = figures.high_score
    if best is not None:
        took = counted(best.guess_count, "guess")
        yield Line(f"  High score: {took} in {best.seconds:.1f} seconds")
        day = best.date[:10]
        if best.name:
            yield Line(sanitize(f"    by {best.name} on {day}"))
        else:
            yield Line(sanitize(f"    on {day}"))

    if figures.won > 0:
        yield Line(f"  Average guesses per win: {figures.average_guesses:.1f}")
        most = max(figures.wins_by_guesses.values())
        for guesses, wins in sorted(figures.wins_by_guesses.items()):
            label = f"Found in {counted(guesses, 'guess')}"
            yield Bar(label, wins, most, commas(f"  {label}: {counted(wins, 'round')}"))
