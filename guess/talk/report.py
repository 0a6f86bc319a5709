"""The statistics, as a table or in detail."""

from collections.abc import Iterable

from guess.formatting import commas, counted, harmless, percent
from guess.history.records import Group, Record
from guess.history.stats import Tally, tally
from guess.talk.modes.classic import DIFFICULTIES
from guess.talk.modes.table import MODES, has_odds
from guess.talk.values import Bar, Column, Line, Table, Talk

_CHEATED = Column("Cheated", "rounds that the win rate leaves out", optional=True)
_COLUMNS = (
    Column("Game", align_left=True),
    Column("Played"),
    Column("Won"),
    _CHEATED,
    Column("Win rate", optional=True),
    Column("Perfect", "the win rate of perfect play", optional=True),
    Column("Average", "guesses for a win", optional=True),
    Column("Best", "your high score, in guesses"),
)


def tallies_in_order(records: Iterable[Record]) -> dict[Group, Tally]:
    """The figures of each group, in the order of the menu."""
    tallies = tally(records)
    return {group: tallies[group] for group in sorted(tallies, key=_place_in_menu)}


def _place_in_menu(group: Group) -> tuple[int, bool, int, int]:
    modes = list(MODES)
    mode_place = modes.index(group.mode) if group.mode in modes else len(modes)
    computer_guesses = group.guesser != "player"
    max_guesses = DIFFICULTIES.get(group.difficulty or "", 0)
    # Easy has the most guesses, and comes first.
    return mode_place, computer_guesses, -max_guesses, group.high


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
        return
    columns = list(_COLUMNS)
    if all(figures.cheats == 0 for figures in tallies.values()):
        columns.remove(_CHEATED)
    yield Table(columns, [_row(group, figures) for group, figures in tallies.items()])
    if any(group.guesser != "player" for group in tallies):
        yield Line("*: I was the one guessing")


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


def _row(group: Group, figures: Tally) -> dict[str, str]:
    row = {
        "Game": group_name(group),
        "Played": f"{figures.played:,}",
        "Won": f"{figures.won:,}",
    }
    if has_odds(group.mode):
        row["Perfect"] = percent(figures.findable, figures.possible)
    if group.guesser != "player":
        row["Game"] += "*"
    if figures.cheats > 0:
        row["Cheated"] = f"{figures.cheats:,}"
    honest = figures.played - figures.cheats
    if honest > 0:
        row["Win rate"] = percent(figures.won, honest)
    if figures.won > 0:
        row["Average"] = f"{figures.average_guesses:.1f}"
    if figures.high_score is not None:
        row["Best"] = str(figures.high_score.guess_count)
    return row


def _section(group: Group, figures: Tally) -> Talk[None]:
    row = _row(group, figures)
    yield Line()
    if group.guesser == "player":
        yield Line(group_name(group))
    else:
        yield Line(f"{group_name(group)} (my turns)")
    yield Line(f"  Played {row['Played']}, won {row['Won']}")
    if "Win rate" in row:
        perfect = f" (perfect play: {row['Perfect']})" if "Perfect" in row else ""
        yield Line(f"  Win rate: {row['Win rate']}{perfect}")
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
        yield Line(f"  Guesses per win (average {row['Average']}):")
        most = max(figures.wins_by_guesses.values())
        for guesses, wins in sorted(figures.wins_by_guesses.items()):
            in_words = f"    {counted(guesses, 'guess')}: {counted(wins, 'win')}"
            yield Bar(str(guesses), wins, most, in_words)
