"""A whole conversation: from the menu to a mode and back, until the player leaves."""

from collections import Counter
from contextlib import suppress
from functools import partial

from guess.stats import HistoryError
from guess.talk import Fault, Line, Talk, Title
from guess.talk.asking import Leave, ToMenu, ask, read_choice, until_left
from guess.talk.modes import MODES
from guess.talk.report import report
from guess.talk.run import Flags, Run
from guess.words import counted


def conversation(run: Run, command: str | None, flags: Flags) -> Talk[None]:
    """Start in the mode that `command` names, or else at the menu. `flags` stay with that mode."""
    if command is None:
        yield Title("Guess")
    yield from until_left(_play(run, command, flags))
    yield from goodbye(run)


def _play(run: Run, command: str | None, flags: Flags) -> Talk[None]:
    run.mode = command or (yield from _menu(run))
    while True:
        with suppress(ToMenu):
            yield from MODES[run.mode].play(run, flags if run.mode == command else Flags())
        yield from MODES[run.mode].farewell
        run.mode, run.name, run.difficulty = "", None, None
        run.mode = yield from _menu(run)


def _menu(run: Run) -> Talk[str]:
    """The command of the chosen mode."""
    commands = {str(key): command for key, command in enumerate(MODES, 1)}
    rows = {key: (MODES[command].title, MODES[command].about) for key, command in commands.items()}
    rows |= {"s": ("Stats", "your record"), "q": ("Quit", "q works at any prompt")}
    read = partial(read_choice, {key: word for key, (word, _) in rows.items()})
    while True:
        yield Line()
        for key, (word, about) in rows.items():
            yield Line(f"  {key} {word:11} {about}")
        key = yield from ask("Choose a game: ", read)
        if key == "q":
            raise Leave
        yield Line()
        if key in commands:
            return commands[key]
        yield from _stats(run)


def _stats(run: Run) -> Talk[None]:
    if run.keeper is None:
        yield Line("There are no statistics in a game started with --no-save.")
        return
    try:
        yield from report(run.keeper)
    except HistoryError as fault:
        yield Fault(str(fault))


def goodbye(run: Run) -> Talk[None]:
    """The last words. A front that has to break the conversation off says them too."""
    if len(run.finished) > 1:
        yours, mine = (
            Counter(record.outcome for record in run.finished if record.guesser == guesser)
            for guesser in ("player", "computer")
        )
        text = f"That was {len(run.finished)} rounds."
        if yours:
            text += f" You won {yours['won']} of {yours.total()}."
        if mine:
            text += f" I found your number in {mine['won']} of {mine.total()}."
        if mine["cheated"]:
            text += f" I caught you cheating {counted(mine['cheated'], 'time')}."
        yield Line(text)
    if run.mode:
        yield from MODES[run.mode].farewell
