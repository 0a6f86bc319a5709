"""The whole program: from the arguments to a mode, by way of the menu, with replay."""

import sys
from collections.abc import Sequence
from functools import partial

from guess.cli.coaching import Played, review_text
from guess.cli.console import INTERRUPTED, LEFT, Console
from guess.cli.modes import MODES, Mode
from guess.cli.pictures import title
from guess.cli.questions import ask_until_valid, read_choice
from guess.cli.report import show_stats
from guess.cli.session import Arguments, Flags, Session
from guess.cli.streams import guarded_streams

_REPLAY = {"y": "yes", "n": "no", "m": "menu", "r": "review"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the game with these arguments (by default the program's) and return the exit status."""
    with guarded_streams():
        try:
            return _run(_read_arguments(sys.argv[1:] if argv is None else argv))
        except SystemExit as ending:
            return int(ending.code or LEFT)
        except KeyboardInterrupt:
            return INTERRUPTED


def _read_arguments(argv: Sequence[str]) -> Arguments:
    """argparse is slow to start, so it is loaded only when there is something to parse."""
    if not argv:
        return Arguments()
    if len(argv) == 1 and argv[0] in MODES:
        return Arguments(argv[0])
    from guess.cli.arguments import parse_arguments

    return parse_arguments(argv)


def _run(arguments: Arguments) -> int:
    console = Console(arguments.plain)
    if arguments.command == "stats":
        return show_stats(console, arguments.json)
    session = Session(console, arguments.seed, saving=not arguments.no_save)
    command = arguments.command
    if command is None:
        console.say(title(console, "Guess"))
    try:
        while True:
            command = command or _menu(session)
            flags = arguments.flags if command == arguments.command else Flags()
            if _play(session, MODES[command], flags) == "n":
                return LEFT
            _say_farewell(console, command)
            command = None
    finally:
        session.save_rounds()
        if summary := session.summary():
            console.say(summary)
        _say_farewell(console, command)


def _say_farewell(console: Console, command: str | None) -> None:
    if command and MODES[command].farewell:
        console.say(MODES[command].farewell)


def _menu(session: Session) -> str:
    """The command of the chosen mode."""
    console = session.console
    commands = {str(key): command for key, command in enumerate(MODES, 1)}
    rows = {key: (MODES[command].title, MODES[command].about) for key, command in commands.items()}
    rows |= {"s": ("Stats", "your record"), "q": ("Quit", "q works at any prompt")}
    read = partial(read_choice, options={key: word for key, (word, _) in rows.items()})
    while True:
        console.say()
        for key, (word, about) in rows.items():
            console.say(f"  {key} {word:11} {about}")
        key = ask_until_valid(console, "Choose a game: ", read)
        if key == "q":
            raise SystemExit(LEFT)
        console.say()
        if key in commands:
            return commands[key]
        if session.saving:
            show_stats(console)
        else:
            console.say("There are no statistics in a game started with --no-save.")


def _play(session: Session, mode: Mode, flags: Flags) -> str:
    """Play `mode` until the answer to replay is "n" or "m", and return that."""
    rounds = mode.play(session, flags)
    while (answer := _ask_replay(session.console, mode, next(rounds))) == "y":
        session.console.say()
    return answer


def _ask_replay(console: Console, mode: Mode, rounds: list[Played]) -> str:
    read = partial(read_choice, options=_REPLAY)
    while (answer := ask_until_valid(console, mode.again, read)) == "r":
        for played in rounds:
            console.say(review_text(console, played))
    return answer
