"""The top level of the conversation: shows the menu, runs the chosen modes, and says goodbye."""

from collections import Counter

from guess.formatting import commas, counted
from guess.history.records import Outcome, Side
from guess.talk.modes.table import MODES
from guess.talk.reading.asking import Leave, ToMenu, ask_until_valid, until_player_leaves
from guess.talk.reading.readers import find_offer, read_choice
from guess.talk.report import show_stats
from guess.talk.run_state import Run
from guess.talk.values import (
    Banner,
    Choices,
    Importance,
    Line,
    Offer,
    Question,
    Talk,
    keyboard_tip,
)

_STATS = Offer("s", "Stats", "see how you're doing")
_QUIT = Offer("q", "Quit", "leave the game", Importance.TUCKED_AWAY)


def conversation(run: Run) -> Talk[None]:
    """Run the whole game, from the opening banner to the goodbye.

    It starts in the mode that the run's flags name, or else at the menu.
    """
    run.show_stats = show_stats
    if not run.mode:
        yield Banner("Guess")
        yield keyboard_tip('If you ever get stuck, type "help".')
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
    """Show the menu, ask the player to choose a game, and return its name, such as "classic"."""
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
        # Accept Stats even when saving is off, so that `show_stats` can say why there are none.
        if find_offer(typed, [*offers, _STATS]) == _STATS:
            return _STATS
        return read_choice(typed, offers)

    yield Line()
    yield from run.say_once("Classic is a good place to start.")
    yield Choices(offers)
    while True:
        choice = yield from ask_until_valid(run, Question("Choose a game:", offers=offers), read)
        if choice == _QUIT:
            raise Leave
        yield Line()
        if choice != _STATS:
            return commands[choice]
        yield from show_stats(run)
        # Printing the menu again would push the statistics off the screen.
        yield Line()
        yield keyboard_tip('Type "menu" to see the games again.')


def goodbye(run: Run) -> Talk[None]:
    """Show the closing messages: how many rounds each side won, and the mode's farewell.

    A side's total is shown only if it guessed in more than one round.
    """
    yours = _count_outcomes(run, "player")
    mine = _count_outcomes(run, "computer")
    if yours.total() > 1:
        modes = {record.mode for record in run.finished}
        overall = "Across all the games" if len(modes) > 1 else "In all"
        rounds = f"{yours['won']:,} of {yours.total():,} rounds"
        yield Line(f"{overall}, you found my number in {rounds}.")
    if mine.total() > 1:
        yield Line(f"I found your number in {mine['won']:,} of {mine.total():,} rounds.")
        if mine["cheated"] > 0:
            yield Line(f"I caught you cheating in {commas(counted(mine['cheated'], 'round'))}.")
    yield from _farewell(run)


def _count_outcomes(run: Run, guesser: Side) -> Counter[Outcome]:
    return Counter(record.outcome for record in run.finished if record.guesser == guesser)


def _farewell(run: Run) -> Talk[None]:
    if run.mode:
        farewell = MODES[run.mode].farewell
        if farewell is not None:
            yield Line(farewell)
