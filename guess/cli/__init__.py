"""The terminal front end. Its public API is `main`, `get_difficulty` and `start_game`."""

import time
from argparse import Namespace
from collections.abc import Sequence
from datetime import datetime

from guess import bite42
from guess.cli import exit_status
from guess.cli.arguments import flags_from, own_arguments, parse_arguments
from guess.cli.loop import play
from guess.cli.screen import Screen
from guess.cli.streams import guarded_streams
from guess.history.saving import History
from guess.talk.flags import Flags
from guess.talk.menu import conversation, goodbye
from guess.talk.modes import classic
from guess.talk.reading.asking import until_player_leaves
from guess.talk.run_state import Run
from guess.talk.values import T, Talk

__all__ = ["get_difficulty", "main", "start_game"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `guess` program, and return its exit status. The rounds played are saved.

    Args:
        argv: The words of the command line, such as ["classic", "--no-save"]. By default they
            are the ones that the program was started with.
    """
    with guarded_streams():
        try:
            if argv is None:
                argv = own_arguments()
            return _run_command(parse_arguments(argv))
        except SystemExit as ending:
            return int(ending.code or exit_status.OK)
        except KeyboardInterrupt:
            return exit_status.INTERRUPTED


def get_difficulty() -> str:
    """Ask the player for a difficulty, and return "easy", "medium" or "hard".

    `guess.DIFFICULTIES` gives the number of guesses that each of them allows.

    Raises:
        SystemExit: The player quit or asked for the menu, or the input ended.
    """
    run = Run(time.monotonic, _now, classic.flags_from_script())
    return _play_or_exit(classic.ask_difficulty(run))


def start_game(difficulty: str | None = None, *, secret: int | None = None) -> bite42.Game:
    """Play one round of Classic at the console, and return its finished Game. Nothing is saved.

    Args:
        difficulty: "easy", "medium" or "hard". By default the player is asked.
        secret: The number to find, from 1 to 100. By default it is picked at random.

    Raises:
        ValueError: There is no such difficulty, or the secret is not from 1 to 100.
        SystemExit: The player quit or asked for the menu, or the input ended.
    """
    run = Run(time.monotonic, _now, classic.flags_from_script(difficulty, secret))
    return _play_or_exit(classic.play_round(run, bite42.Game))


def _run_command(arguments: Namespace) -> int:
    """Run the command that the arguments name, and return its exit status."""
    screen = Screen(arguments.plain)
    # Each command's module is imported only when that command runs.
    if arguments.command == "stats":
        from guess.cli.commands.stats import show_stats

        return show_stats(arguments, screen)
    if arguments.command == "compare":
        from guess.cli.commands.compare.command import compare

        return compare(arguments, screen)
    if arguments.command == "web":
        from guess.cli.commands.web import write_page

        return write_page(arguments, screen)
    return _play_game(flags_from(arguments), screen)


def _play_game(flags: Flags, screen: Screen) -> int:
    history = History(screen.warn)
    run = Run(time.monotonic, _now, flags, history)
    try:
        play(conversation(run), screen)
    except (KeyboardInterrupt, SystemExit):
        play(goodbye(run), screen)
        raise
    finally:
        history.close()
    return exit_status.OK


def _play_or_exit(talk: Talk[T]) -> T:
    """Play part of the game at the console and return its result, or exit if the player quits."""
    with guarded_streams():
        result = play(until_player_leaves(talk), Screen())
    if result is None:
        raise SystemExit(exit_status.OK)
    return result


def _now() -> datetime:
    return datetime.now().astimezone()
