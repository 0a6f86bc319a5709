"""The game at the terminal. The three names below are public."""

import time
from argparse import Namespace
from collections.abc import Sequence

from guess import bite42
from guess.cli import compare, export, publish
from guess.cli.arguments import parse_arguments, program_arguments
from guess.cli.loop import play
from guess.cli.screen import INTERRUPTED, LEFT, Screen
from guess.cli.streams import guarded_streams
from guess.history import History
from guess.rules import require_integer
from guess.talk import T, Talk
from guess.talk.asking import until_left
from guess.talk.menu import conversation, goodbye
from guess.talk.modes import DIFFICULTIES, MODES, ask_difficulty, classic_once
from guess.talk.run import Flags, Run

__all__ = ["get_difficulty", "main", "start_game"]

_TOOLS = {"stats": export.stats, "compare": compare.compare, "web": publish.publish}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the game with these arguments (by default the program's) and return the exit status."""
    with guarded_streams():
        try:
            arguments = parse_arguments(program_arguments() if argv is None else argv)
            command = _TOOLS.get(arguments.command, _converse)
            return command(arguments, Screen(arguments.plain))
        except SystemExit as ending:
            return int(ending.code or LEFT)
        except KeyboardInterrupt:
            return INTERRUPTED


def get_difficulty() -> str:
    """Ask for "easy", "medium" or "hard". Leaving, by `q` or end of input, raises SystemExit."""
    return _play_or_exit(ask_difficulty())


def start_game(difficulty: str | None = None, *, secret: int | None = None) -> bite42.Game:
    """Play one round at the console and return its finished game. It saves nothing.

    Leaving, by `q` or end of input, raises SystemExit.
    """
    if difficulty is not None and (difficulty := str(difficulty).lower()) not in DIFFICULTIES:
        raise ValueError("difficulty must be 'easy', 'medium' or 'hard'")
    if secret is not None:
        secret = require_integer("secret", secret, 1, MODES["classic"].high)
    run = Run(
        time.monotonic, time.localtime, Flags("classic", difficulty=difficulty, secret=secret)
    )
    return _play_or_exit(classic_once(run, bite42.Game))


def _play_or_exit(talk: Talk[T]) -> T:
    with guarded_streams():
        result = play(until_left(talk), Screen())
    if result is None:
        raise SystemExit(LEFT)
    return result


def _converse(arguments: Namespace, screen: Screen) -> int:
    history = History(screen.warn)
    run = Run(time.monotonic, time.localtime, arguments.flags, history)
    try:
        play(conversation(run), screen)
    except (KeyboardInterrupt, SystemExit):
        play(goodbye(run), screen)
        raise
    finally:
        history.flush()
    return LEFT
