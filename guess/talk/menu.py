"""A whole conversation: from the menu to a mode and back, until the player leaves."""

from collections import Counter

from guess.formatting import counted
from guess.history.records import HistoryError
from guess.talk.modes.table import MODES
from guess.talk.reading.asking import Leave, ToMenu, ask_until_valid, until_player_leaves
from guess.talk.reading.readers import find_offer, read_choice
from guess.talk.report import report
from guess.talk.run_state import Run
from guess.talk.values import (
    Choices,
    ErrorMessage,
    Importance,
    Line,
    Offer,
    Question,
    Talk,
    Title,
    about_keys,
)

_STATS = Offer("s", "Stats", "see your record")
_QUIT = Offer("q", "Quit", "leave the game", Importance.TUCKED_AWAY)


def conversation(run: Run) -> Talk[None]:
    """Start in the mode that the run's flags name, or else at the menu."""
    if not run.mode:
        yield Title("Guess")
        yield about_keys("Stuck at any question? Type help.")
    yield from until_player_leaves(_play_modes(run))
    yield from goodbye(run)


def _play_modes(run: Run) -> Talk[None]:
    while True:
        try:
            if not run.mode:
                chosen = yield from _choose_mode(run)
                run.enter(chosen)
            yield from MODES[run.mode].play(run)
        except ToMenu:
            pass
        yield from _farewell(run)
        run.enter("")


def _choose_mode(run: Run) -> Talk[str]:
    """Show the menu until a mode is chosen, and return that mode's command."""
    run.how_to_play = [
        "In each game, one of us has a secret number and the other tries to find it."
    ]
    commands: dict[Offer, str] = {}
    for number, command in enumerate(MODES, start=1):
        mode = MODES[command]
        commands[Offer(str(number), mode.title, mode.about)] = command
    offers = list(commands)
    if run.store is not None:
        offers.append(_STATS)
    offers.append(_QUIT)

    def read(typed: str) -> Offer:
        if find_offer(typed, [*offers, _STATS]) == _STATS:  # Where it is not on offer, say why.
            return _STATS
        return read_choice(typed, offers)

    while True:
        yield Line()
        yield from run.say_once(f"New here? Start with {offers[0].label}.")
        yield Choices(offers)
        choice = yield from ask_until_valid(run, Question("Choose a game:", offers=offers), read)
        if choice == _QUIT:
            raise Leave
        yield Line()
        if choice != _STATS:
            return commands[choice]
        yield from _show_stats(run)


def _show_stats(run: Run) -> Talk[None]:
    if run.store is None:
        yield Line(
            "There are no statistics in a game started with --no-save.",
            with_buttons="There are no statistics, because this link saves no rounds.",
        )
        return
    try:
        yield from report(run.store.read())
    except HistoryError as error:
        yield ErrorMessage(str(error))


def goodbye(run: Run) -> Talk[None]:
    """The last words. The terminal says them after Ctrl-C too."""
    if len(run.finished) > 1:
        yours = Counter(record.outcome for record in run.finished if record.guesser == "player")
        mine = Counter(record.outcome for record in run.finished if record.guesser == "computer")
        yield Line(f"That was {len(run.finished):,} rounds.")
        if yours and mine:  # In a duel, finding the number need not be winning.
            yield Line(f"You found my number in {yours['won']:,} of {yours.total():,}.")
        elif yours:
            yield Line(f"You won {yours['won']:,} of {yours.total():,}.")
        if mine:
            yield Line(f"I found your number in {mine['won']:,} of {mine.total():,}.")
        if mine["cheated"] > 0:
            yield Line(f"I caught you cheating {counted(mine['cheated'], 'time')}.")
    yield from _farewell(run)


def _farewell(run: Run) -> Talk[None]:
    if run.mode:
        farewell = MODES[run.mode].farewell
        if farewell is not None:
            yield Line(farewell)
