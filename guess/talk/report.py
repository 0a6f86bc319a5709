"""The statistics, in words."""

from guess.stats import Kind, Tally, tally
from guess.talk import Bar, Line, Talk
from guess.talk.modes import DIFFICULTIES, MODES
from guess.talk.run import Keeper
from guess.words import counted, harmless, percent


def tallies(keeper: Keeper) -> list[tuple[Kind, Tally]]:
    """In the order of the menu."""
    return sorted(tally(keeper.read()).items(), key=lambda item: _menu_order(item[0]))


def _menu_order(kind: Kind) -> tuple[int, bool, int, int]:
    mode = [*MODES, kind.mode].index(kind.mode)
    return mode, kind.guesser != "player", -DIFFICULTIES.get(kind.difficulty or "", 0), kind.high


def report(keeper: Keeper) -> Talk[None]:
    """It raises HistoryError, if it does, before it says anything."""
    groups = tallies(keeper)
    if not groups:
        yield Line("No rounds yet. Play one, and your record starts here!")
        return
    yield Line(f"Your record: {counted(sum(figures.played for _, figures in groups), 'round')}")
    for kind, figures in groups:
        heading, *lines = map(harmless, _section(kind, figures))  # the file may have been edited
        yield from [Line(), Line(heading), *(Line(f"  {line}") for line in lines)]
        most = max(figures.wins_by_guesses.values(), default=0)
        for guesses, wins in sorted(figures.wins_by_guesses.items()):
            text = f"    {counted(guesses, 'guess')}: {counted(wins, 'win')}"
            yield Bar(str(guesses), wins, most, text)


def _section(kind: Kind, figures: Tally) -> list[str]:
    row = MODES.get(kind.mode)
    mode = row.title if row else kind.mode
    setting = kind.difficulty.title() if kind.difficulty else f"{kind.low} to {kind.high}"
    honest = figures.played - figures.cheats
    if kind.guesser == "player":
        lines = [f"{mode}, {setting}", f"Played {figures.played}, won {figures.won}"]
    else:
        lines = [
            f"{mode}, {setting} (my turns)",
            f"Played {figures.played}, found {figures.won}, missed {honest - figures.won}",
            f"Cheats caught: {figures.cheats}",
        ]
    if honest:
        rate, best = percent(figures.won, honest), percent(figures.findable, figures.hidden)
        lines.append(f"Win rate: {rate} (perfect play: {best})")
    if row and row.note:
        lines.append(row.note)
    if kind.guesser == "player":
        lines.append(f"Streak: {figures.streak} (best: {figures.best_streak})")
    if best_round := figures.high_score:
        took, name = counted(best_round.guess_count, "guess"), best_round.name
        lines.append(f"High score: {took} in {best_round.seconds:.1f} s")
        lines.append(f"  {f'by {name} ' if name else ''}on {best_round.date[:10]}")
    if figures.won:
        lines += [f"Guesses per win (average {figures.average_guesses:.1f}):"]
    return lines
