"""The command line: its commands come from the table of modes."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NoReturn

from guess import __version__
from guess.cli.screen import BAD_USAGE, LEFT, Screen
from guess.talk.asking import read_limit, read_max_guesses, read_name
from guess.talk.modes import DIFFICULTIES, MODES
from guess.talk.run import Flags

_HOSTS = r"pytest|py\.test|unittest|ipython|ipykernel|kernel_launcher"
_EXAMPLES = """\
examples:
  guess
  guess classic --difficulty hard
  guess classic --seed monday
  guess numberex --name Ada --limit 50
  guess liar --limit 1,000,000
  guess stats --mode classic

With no command, a menu opens.
'guess COMMAND --help' lists its flags.
In a game, help says what to type."""


class _Parser(argparse.ArgumentParser):
    """Speaks through the screen."""

    def print_help(self, file: object = None) -> None:
        Screen().say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        Screen().warn(f"{message} (see '{self.prog} --help')")
        raise SystemExit(BAD_USAGE)


def _read_by(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse shows the reason only if it comes as its own error."""

    def convert(typed: str) -> object:
        try:
            return read(typed)
        except ValueError as reason:
            raise argparse.ArgumentTypeError(reason) from None

    return convert


def _number(read: Callable[[str], int], about: str, **settings: str) -> dict[str, Any]:
    return {"type": _read_by(read), "metavar": "N", "help": about, **settings}


_FLAGS: dict[str, dict[str, Any]] = {
    "seed": {"metavar": "TEXT", "help": "the same TEXT draws the same numbers"},
    "plain": {"action": "store_true", "help": "no colour, title art or pictures"},
    "no-save": {"action": "store_true", "help": "play without the history"},
    "version": {"action": "store_true", "help": "show the version and exit"},
    "difficulty": {"type": str.lower, "choices": list(DIFFICULTIES), "help": "10, 5 or 3 guesses"},
    "name": {"type": _read_by(read_name), "help": "your name, up to 40 characters"},
    "limit": _number(read_limit, "highest number, 2 to 10^18"),
    "lives": _number(read_max_guesses, "guesses allowed, 1 to 1,000", dest="max_guesses"),
    "solo": {"action": "store_true", "help": "leave out the computer's turn"},
    "mode": {
        "type": str.lower,
        "choices": list(MODES),
        "metavar": "M",
        "help": "only this mode, in detail",
    },
    "json": {"action": "store_true", "help": "print one JSON object"},
}
_COMMANDS = {name: (mode.about, mode.flags) for name, mode in MODES.items()}
_COMMANDS["stats"] = "your record", ("mode", "json")


def program_arguments() -> list[str]:
    """The command line, unless it is that of a notebook or a test runner, and not meant for us."""
    program, *arguments = sys.argv or [""]
    name = os.path.basename(os.path.dirname(program) if "__main__" in program else program)
    if not arguments or not re.search(_HOSTS, name):
        return arguments
    ours = arguments[0].partition("=")[0].removeprefix("--") in (*_COMMANDS, *_FLAGS, "help")
    running = program == getattr(sys.modules["__main__"], "__file__", None)
    patched = running and sys.orig_argv[-len(arguments) :] != arguments
    return arguments if ours or patched else []


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Raises SystemExit after --help, --version or bad usage."""
    command = _first_word(argv)
    if command in _COMMANDS:
        about, flags = _COMMANDS[command]
        parser = _parser(flags, prog=f"guess {command}", description=about)
    else:
        rows = "".join(f"\n  {name:10} {about}" for name, (about, _) in _COMMANDS.items())
        about, usage = f"Guess the number, exactly.\n\ncommands:{rows}", "guess [COMMAND] [options]"
        parser = _parser((), prog="guess", usage=usage, description=about, epilog=_EXAMPLES)
    if command is not None:
        parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    given = parser.parse_args(argv, argparse.Namespace(command=None))
    if given.version:
        Screen().say(f"guess {__version__}")
        raise SystemExit(LEFT)
    given.flags = Flags(**{flag: getattr(given, flag) for flag in Flags._fields if flag in given})
    return given


def _first_word(argv: Sequence[str]) -> str | None:
    """The first argument that is neither a flag nor a flag's value. It decides which flags fit."""
    with_value = {f"--{flag}" for flag, settings in _FLAGS.items() if "action" not in settings}
    for before, word in pairwise(["", *argv]):
        if not word.startswith("-") and before not in with_value:
            return word
    return None


def _parser(flags: Sequence[str], **settings: Any) -> _Parser:
    formatter = partial(argparse.RawDescriptionHelpFormatter, width=Screen().width - 2)
    settings |= {"color": False} if sys.version_info >= (3, 14) else {}
    # No abbreviations: a new flag would break a script that shortened an old one.
    parser = _Parser(**settings, allow_abbrev=False, formatter_class=formatter)
    for flag in (*flags, "seed", "plain", "no-save", "version"):
        parser.add_argument(f"--{flag}", **_FLAGS[flag])
    return parser
