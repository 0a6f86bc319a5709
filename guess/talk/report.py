"""Finished rounds in words: the statistics, and a result to pass on."""

from collections.abc import Iterable

from guess.stats import Kind, Record, Tally, tally
from guess.talk import Bar, Column, Line, Shown, Table, Talk
from guess.talk.modes import DIFFICULTIES, MODES
from guess.talk.run import Run
from guess.words import commas, counted, harmless, percent

_COLUMNS = (
    Column("Game", words=True),
    Column("Played"),
    Column("Won"),
    Column("Win rate", spare=2),
    Column("Perfect", "the win rate of perfect play", spare=2),
    Column("Average", "guesses for a win", spare=2),
    Column("Best", "your high score, in guesses"),
)


def tallies(records: Iterable[Record]) -> list[tuple[Kind, Tally]]:
    """In the order of the menu."""
    return sorted(tally(records).items(), key=lambda item: _menu_order(item[0]))


def _menu_order(kind: Kind) -> tuple[int, bool, int, int]:
    mode = [*MODES, kind.mode].index(kind.mode)
    return mode, kind.guesser != "player", -DIFFICULTIES.get(kind.difficulty or "", 0), kind.high


def report(records: Iterable[Record], detail: bool = False, whose: str | None = None) -> Talk[None]:
    """A row for each kind of round, or a section. It reads all before it says anything."""
    groups = tallies(records)
    if not groups:
        some = f" for {whose}" if whose else " in this mode" * detail
        yield Line(f"No rounds{some} yet. Play one, and your record starts here!")
        return
    rounds = counted(sum(figures.played for _, figures in groups), "round")
    yield Line(f"{f'The record of {whose}' if whose else 'Your record'}: {commas(rounds)}")
    if detail:
        for kind, figures in groups:
            yield from _section(kind, figures)
        return
    yield Table(_COLUMNS, [_row(kind, figures) for kind, figures in groups])
    if any(kind.guesser != "player" for kind, _ in groups):
        yield Line("*: I was the one guessing")


def _name(kind: Kind) -> str:
    """The file may have been edited, so what it holds is not trusted with the screen."""
    mode = MODES[kind.mode].title if kind.mode in MODES else kind.mode
    round_limit = kind.high >= 10**7 and str(kind.high).rstrip("0") == "1"
    limit = f"10^{len(str(kind.high)) - 1}" if round_limit else f"{kind.high:,}"
    return harmless(
        f"{mode}, {kind.difficulty.title() if kind.difficulty else f'{kind.low}-{limit}'}"
    )


def _row(kind: Kind, figures: Tally) -> dict[str, str]:
    honest = figures.played - figures.cheats
    return {
        "Game": _name(kind) + "*" * (kind.guesser != "player"),
        "Played": f"{figures.played:,}",
        "Won": f"{figures.won:,}",
        "Win rate": percent(figures.won, honest) if honest else "",
        "Perfect": percent(figures.findable, figures.hidden),
        "Average": f"{figures.average_guesses:.1f}" if figures.won else "",
        "Best": str(figures.high_score.guess_count) if figures.high_score else "",
    }


def _section(kind: Kind, figures: Tally) -> list[Shown]:
    row, mine = _row(kind, figures), kind.guesser != "player"
    lines = [f"Played {row['Played']}, won {row['Won']}"]
    if row["Win rate"]:
        lines.append(f"Win rate: {row['Win rate']} (perfect play: {row['Perfect']})")
    if mine:
        lines.append(f"Cheats caught: {figures.cheats:,}")
    else:
        lines.append(f"Streak: {figures.streak:,} (best: {figures.best_streak:,})")
    if best := figures.high_score:
        lines.append(f"High score: {counted(best.guess_count, 'guess')} in {best.seconds:.1f} s")
        lines.append(harmless(f"  {f'by {best.name} ' if best.name else ''}on {best.date[:10]}"))
    if figures.won:
        lines.append(f"Guesses per win (average {row['Average']}):")
    most = max(figures.wins_by_guesses.values(), default=0)
    chart = [
        Bar(str(guesses), wins, most, f"    {counted(guesses, 'guess')}: {counted(wins, 'win')}")
        for guesses, wins in sorted(figures.wins_by_guesses.items())
    ]
    heading = _name(kind) + " (my turns)" * mine
    return [Line(), Line(heading), *(Line(f"  {line}") for line in lines), *chart]


def shareable(run: Run) -> tuple[str, dict[str, str]]:
    """The round that has just ended, without its number, and the flags that set it again."""
    records = run.finished[run.round_start :]
    first = records[0]
    known = {"difficulty": first.difficulty, "limit": first.high, "lives": first.max_guesses}
    flags: dict[str, object] = {"mode": run.mode}
    flags |= {flag: known[flag] for flag in MODES[run.mode].flags if flag in known}
    flags |= {"solo": 1} if run.flags.solo else {}
    if run.lot and run.secret is None:  # no link can hide a chosen secret
        seed, round_ = run.lot
        flags |= {"seed": seed, "round": round_} if round_ > 1 else {"seed": seed}
    lines = [f"Guess: {_name(first.kind)}", *map(_outcome, records)]
    return "\n".join(lines), {flag: str(value) for flag, value in flags.items()}


def _outcome(record: Record) -> str:
    who, what = ("I", "the number") if record.guesser == "player" else ("The computer", "my number")
    if record.outcome == "won":
        return f"{who} found {what} in {counted(record.guess_count, 'guess')}."
    return f"{who} did not find {what}."
