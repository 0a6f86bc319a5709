"""The command line: its commands come from the table of modes."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from guess import __version__
from guess.cli.classic import CHANCES
from guess.cli.console import BAD_USAGE, LEFT, Console
from guess.cli.modes import MODES
from guess.cli.questions import read_limit, read_lives, read_name
from guess.cli.session import Arguments, Flags

_EXAMPLES = """\
examples:
  guess
  guess classic --difficulty hard
  guess classic --seed monday
  guess numberex --name Ada --limit 50
  guess liar --limit 1,000,000
  guess stats --json

With no command, a menu opens.
'guess COMMAND --help' lists its flags.
At any prompt, q quits."""


class _Parser(argparse.ArgumentParser):
    """Speaks through the console, and leaves what was not given out of its result."""

    def __init__(self, **settings: Any) -> None:
        width = Console().width - 2  # left to itself, argparse imports shutil to find it
        super().__init__(
            **settings,
            allow_abbrev=False,  # a new flag would break a script that shortened an old one
            argument_default=argparse.SUPPRESS,
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=width),
        )
        self.add_argument("--seed", metavar="TEXT", help="the same TEXT draws the same numbers")
        self.add_argument("--plain", action="store_true", help="no colour, title art or pictures")
        self.add_argument("--no-save", action="store_true", help="play without the history")

    def print_help(self, file: object = None) -> None:
        Console().say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        Console().warn(f"{message} (see '{self.prog} --help')")
        raise SystemExit(BAD_USAGE)


def _read_by(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse shows the reason only if it comes as its own error."""

    def convert(typed: str) -> object:
        try:
            return read(typed)
        except ValueError as reason:
            raise argparse.ArgumentTypeError(reason) from None

    return convert


_FLAGS: dict[str, dict[str, Any]] = {
    "difficulty": {"type": str.lower, "choices": list(CHANCES), "help": "10, 5 or 3 chances"},
    "name": {"type": _read_by(read_name), "help": "your name, up to 40 characters"},
    "limit": {"type": _read_by(read_limit), "metavar": "N", "help": "highest number, 2 to 10^18"},
    "lives": {"type": _read_by(read_lives), "metavar": "N", "help": "guesses allowed, 1 to 1,000"},
    "solo": {"action": "store_true", "help": "leave out the computer's turn"},
    "json": {"action": "store_true", "help": "print one JSON object"},
}
_COMMANDS = {name: (mode.about, mode.flags) for name, mode in MODES.items()}
_COMMANDS["stats"] = "your record", ("json",)


def parse_arguments(argv: Sequence[str]) -> Arguments:
    """Raises SystemExit after --help, --version or bad usage.

    What follows the command goes to a second parser. Subparsers would build one for every
    command, which slows each start.
    """
    given = vars(_program_parser().parse_args(argv))
    rest = given.pop("rest")
    if given["command"]:
        given |= vars(_command_parser(given["command"]).parse_args(rest))
    if "version" in given:
        Console().say(f"guess {__version__}")
        raise SystemExit(LEFT)
    flags = Flags(**{flag: given.pop(flag) for flag in Flags._fields if flag in given})
    return Arguments(flags=flags, **given)


def _program_parser() -> _Parser:
    rows = "".join(f"\n  {name:10} {about}" for name, (about, _) in _COMMANDS.items())
    parser = _Parser(
        prog="guess",
        usage="guess [COMMAND] [options]",
        description=f"Guess the number, exactly.\n\ncommands:{rows}",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    unlisted = partial(parser.add_argument, help=argparse.SUPPRESS)
    unlisted("command", nargs="?", choices=_COMMANDS, default=None, metavar="COMMAND")
    unlisted("rest", nargs=argparse.REMAINDER, default=[])
    return parser


def _command_parser(command: str) -> _Parser:
    about, flags = _COMMANDS[command]
    parser = _Parser(prog=f"guess {command}", description=about)
    for flag in flags:
        parser.add_argument(f"--{flag}", **_FLAGS[flag])
    return parser
