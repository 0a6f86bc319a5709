"""A whole conversation: from the menu to a mode and back, until the player leaves."""

from collections import Counter
from contextlib import suppress
from functools import partial

from guess.stats import HistoryError
from guess.talk import Choices, Fault, Line, Offer, Question, Talk, Title
from guess.talk.asking import Leave, ToMenu, ask, read_choice, until_left
from guess.talk.modes import MODES
from guess.talk.report import report
from guess.talk.run import Run
from guess.words import counted

_STATS = Offer("s", "Stats", "your record")


def conversation(run: Run) -> Talk[None]:
    """Start in the mode that the run's flags name, or else at the menu."""
    if not run.mode:
        yield Title("Guess")
        yield Line("Stuck at any question? Type help.", about_keys=True)
    yield from until_left(_play(run))
    yield from goodbye(run)


def _play(run: Run) -> Talk[None]:
    while True:
        with suppress(ToMenu):
            run.enter(run.mode or (yield from _menu(run)))
            yield from MODES[run.mode].play(run)
        yield from _farewell(run)
        run.enter(None)


def _menu(run: Run) -> Talk[str]:
    """The command of the chosen mode."""
    commands = {str(key): command for key, command in enumerate(MODES, 1)}
    offers = [Offer(key, MODES[name].title, MODES[name].about) for key, name in commands.items()]
    offers += [_STATS] * (run.keeper is not None) + [Offer("q", "Quit", "leave the game")]
    while True:
        yield Line()
        yield Choices(offers)
        key = yield from ask(Question("Choose a game:", "", offers), partial(_read, offers))
        if key == "q":
            raise Leave
        yield Line()
        if key in commands:
            return commands[key]
        yield from _stats(run)


def _read(offers: list[Offer], typed: str) -> str:
    """Stats is an answer even where it is not on offer."""
    with suppress(ValueError):
        return read_choice([*offers, _STATS], typed)
    return read_choice(offers, typed)


def _stats(run: Run) -> Talk[None]:
    if run.keeper is None:
        yield Line("There are no statistics in a game started with --no-save.")
        return
    try:
        yield from report(run.keeper.read())
    except HistoryError as fault:
        yield Fault(str(fault))


def goodbye(run: Run) -> Talk[None]:
    """The last words. A front that has to break the conversation off says them too."""
    if len(run.finished) > 1:
        yours, mine = (
            Counter(record.outcome for record in run.finished if record.guesser == guesser)
            for guesser in ("player", "computer")
        )
        yield Line(f"That was {len(run.finished):,} rounds.")
        if yours:
            yield Line(f"You won {yours['won']:,} of {yours.total():,}.")
        if mine:
            yield Line(f"I found your number in {mine['won']:,} of {mine.total():,}.")
        if mine["cheated"]:
            yield Line(f"I caught you cheating {counted(mine['cheated'], 'time')}.")
    yield from _farewell(run)


def _farewell(run: Run) -> tuple[Line, ...]:
    return MODES[run.mode].farewell if run.mode else ()
