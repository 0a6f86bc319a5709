"""The statistics, as a screen and as JSON. docs/history.md describes the JSON."""

import math

from guess import history
from guess.cli.classic import CHANCES
from guess.cli.console import NO_HISTORY, Console
from guess.cli.modes import MODES
from guess.cli.pictures import bar
from guess.cli.text import is_harmless
from guess.history import HistoryError, Record
from guess.stats import Kind, Tally, tally
from guess.words import counted, percent


def show_stats(console: Console, as_json: bool = False) -> int:
    """Print the statistics, or why there are none, and return the exit status."""
    try:
        tallies = sorted(tally(history.read()).items(), key=lambda item: _menu_order(item[0]))
    except HistoryError as fault:
        console.warn(str(fault))
        return NO_HISTORY
    rounds = sum(figures.played for _, figures in tallies)
    if as_json:
        import json

        modes = [_as_object(kind, figures) for kind, figures in tallies]
        console.write(json.dumps({"rounds": rounds, "modes": modes}, indent=2))
    elif not rounds:
        console.say("No rounds yet. Play one, and your record starts here!")
    else:
        console.say(f"Your record: {counted(rounds, 'round')}")
        for kind, figures in tallies:
            console.say("\n" + "\n  ".join(_harmless(_section(console, kind, figures))))
    return 0


def _menu_order(kind: Kind) -> tuple[int, bool, int, int]:
    mode = [*MODES, kind.mode].index(kind.mode)
    return mode, kind.guesser != "player", -CHANCES.get(kind.difficulty or "", 0), kind.high


def _harmless(lines: list[str]) -> list[str]:
    """The file may have been edited, so what it holds is not trusted with the terminal."""
    return ["".join(filter(is_harmless, line)) for line in lines]


def _section(console: Console, kind: Kind, figures: Tally) -> list[str]:
    mode = MODES[kind.mode].title if kind.mode in MODES else kind.mode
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
    if kind.mode == "dodge":
        lines.append("All or nothing: luck never wins it")
    if kind.guesser == "player":
        lines.append(f"Streak: {figures.streak} (best: {figures.best_streak})")
    if figures.high_score:
        lines += _high_score(figures.high_score)
    if figures.won:
        lines += [f"Guesses per win (average {figures.average_guesses:.1f}):"]
        lines += _chart(console, figures.wins_by_guesses)
    return lines


def _high_score(record: Record) -> list[str]:
    return [
        f"High score: {counted(record.guess_count, 'guess')} in {record.seconds:.1f} s",
        f"  {f'by {record.name} ' if record.name else ''}on {record.date[:10]}",
    ]


def _chart(console: Console, wins_by_guesses: dict[int, int]) -> list[str]:
    rows = sorted(wins_by_guesses.items())
    if console.plain:
        return [f"  {counted(guesses, 'guess')}: {counted(wins, 'win')}" for guesses, wins in rows]
    most = max(wins_by_guesses.values())
    room = console.width - len(f"  1000  {most}")
    return [f"{guesses:4} {bar(console, wins, most, room)} {wins}" for guesses, wins in rows]


def _as_object(kind: Kind, figures: Tally) -> dict[str, object]:
    player, score = kind.guesser == "player", figures.high_score
    chance = figures.findable / figures.hidden
    if figures.findable < figures.hidden:  # a float must not round up to certainty
        chance = min(chance, math.nextafter(1, 0))
    return {
        "mode": kind.mode,
        "guesser": kind.guesser,
        "difficulty": kind.difficulty,
        "limit": kind.high,
        "played": figures.played,
        "won": figures.won,
        "cheats": None if player else figures.cheats,
        "best_chance": chance,
        "average_guesses": figures.average_guesses,
        "streak": figures.streak if player else None,
        "best_streak": figures.best_streak if player else None,
        "high_score": score and _score_object(score),
        "wins_by_guesses": dict(sorted(figures.wins_by_guesses.items())),
    }


def _score_object(score: Record) -> dict[str, object]:
    return {
        "guesses": score.guess_count,
        "seconds": score.seconds,
        "name": score.name,
        "date": score.date,
    }
