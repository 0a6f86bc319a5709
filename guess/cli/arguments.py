"""The command line: its commands come from the table of modes."""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn

from guess import __version__
from guess.cli.screen import BAD_USAGE, LEFT, Screen
from guess.strategy import MOST_NUMBERS
from guess.talk.asking import read_number
from guess.talk.flags import READERS, check_secret, read_one_of
from guess.talk.modes import MODES
from guess.talk.run import Flags

_HOSTS = ("pytest", "py.test", "unittest", "ipython", "ipykernel", "kernel_launcher")
_EXAMPLES = """\
examples:
  guess
  guess classic --difficulty hard
  guess classic --seed monday
  guess numberex --name Ada --limit 50
  guess liar --limit 1,000,000
  guess stats --mode classic
  guess compare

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


def _value(flag: str, metavar: str, about: str) -> dict[str, Any]:
    field, read = READERS[flag]
    return {"dest": field, "type": _read_by(read), "metavar": metavar, "help": about}


def _switch(about: str) -> dict[str, Any]:
    return {"action": "store_true", "help": about}


_FLAGS = {
    "name": _value("name", "NAME", "your name, saved with your rounds"),
    "seed": _value("seed", "TEXT", "the same TEXT draws the same numbers"),
    "difficulty": _value("difficulty", "D", "easy, medium or hard: 10, 5 or 3 guesses"),
    "limit": _value("limit", "N", "highest number, 2 to 10^18"),
    "lives": _value("lives", "N", "guesses allowed, 1 to 1,000"),
    "secret": _value("secret", "N", "my number in the first round"),
    "mode": {"type": _read_by(read_one_of(list(MODES))), "help": "only this mode, in detail"},
    "runtime": {"metavar": "PYODIDE_FOLDER", "help": "copy Pyodide in, and use no CDN"},
    "solo": _switch("leave out the computer's turn"),
    "json": _switch("print one JSON object"),
    "csv": _switch("print every round, for a spreadsheet"),
    "plain": _switch("no colour, title art or pictures"),
    "no-save": _switch("play without the history"),
    "version": _switch("show the version and exit"),
}
_FOR_PLAY = ("name", "seed", "plain", "no-save")


class _Command(NamedTuple):
    about: str
    flags: Sequence[str]
    more: str = ""  # in its own help
    changes: Mapping[str, dict[str, Any]] = {}  # to the settings of its flags
    paths: tuple[str, str | int] | None = None  # what it calls them, and how many it takes


_COMMANDS = {name: _Command(mode.about, (*mode.flags, *_FOR_PLAY)) for name, mode in MODES.items()}
_COMMANDS["stats"] = _Command(
    "your record",
    ("mode", "name", "json", "csv", "plain"),
    changes={"name": {"help": "only this player, in any letter case"}},
)
_COMMANDS["compare"] = _Command(
    "score guessing strategies",
    ("limit", "plain"),
    "Each FILE defines strategy(low, high).\nThe files are run as Python code:\n"
    "compare only files that you trust.",
    changes={
        "limit": {
            "type": _read_by(partial(read_number, 2, MOST_NUMBERS)),
            "help": "highest number, 2 to 1,000,000",
        }
    },
    paths=("[FILE ...]", "*"),
)
_COMMANDS["web"] = _Command("write the game as a page", ("runtime",), paths=("FOLDER", 1))


def program_arguments() -> list[str]:
    """The command line, unless it is that of a notebook or a test runner, and not meant for us."""
    program, *arguments = sys.argv or [""]
    name = os.path.basename(os.path.dirname(program) if "__main__" in program else program)
    if not arguments or not any(host in name for host in _HOSTS):
        return arguments
    ours = arguments[0].partition("=")[0].removeprefix("--") in (*_COMMANDS, *_FLAGS, "help")
    running = program == getattr(sys.modules["__main__"], "__file__", None)
    patched = running and sys.orig_argv[-len(arguments) :] != arguments
    return arguments if ours or patched else []


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Raises SystemExit after --help, --version or bad usage."""
    parser = _parser(_first_word(argv))
    given = parser.parse_intermixed_args(argv, argparse.Namespace(command=None))
    if given.version:
        Screen().say(f"guess {__version__}")
        raise SystemExit(LEFT)
    if getattr(given, "csv", False) and given.json:
        parser.error("choose either --json or --csv")
    given.flags = Flags(**{flag: getattr(given, flag) for flag in Flags._fields if flag in given})
    try:
        check_secret(given.flags)
    except ValueError as reason:
        parser.error(f"argument --{reason}")
    return given


def _first_word(argv: Sequence[str]) -> str | None:
    """The first argument that is neither a flag nor a flag's value. It decides which flags fit."""
    with_value = {f"--{flag}" for flag, settings in _FLAGS.items() if "action" not in settings}
    for before, word in pairwise(["", *argv]):
        if not word.startswith("-") and before not in with_value:
            return word
    return None


def _parser(word: str | None) -> _Parser:
    """For the command that `word` names, or else for the program."""
    rows = "".join(f"\n  {name:10} {command.about}" for name, command in _COMMANDS.items())
    about = f"Guess the number, exactly.\n\ncommands:{rows}"
    program = _Command(about, (*_FOR_PLAY, "version"), _EXAMPLES)
    about, flags, more, changes, paths = _COMMANDS.get(word or "", program)
    prog = f"guess {word}" if word in _COMMANDS else "guess"
    operand = "[COMMAND] " * (prog == "guess") + (f"{paths[0]} " if paths else "")
    newer: dict[str, Any] = {"color": False} if sys.version_info >= (3, 14) else {}
    parser = _Parser(
        prog,
        usage=f"{prog} {operand}[options]",
        description=about,
        epilog=more,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=Screen().width - 2),
        allow_abbrev=False,  # a new flag would break a script that shortened an old one
        **newer,
    )
    for flag in dict.fromkeys((*flags, "seed", "plain", "no-save", "version")):
        settings = _FLAGS[flag] | changes.get(flag, {})
        if flag not in flags:  # those four fit every command, but are listed only where they matter
            settings["help"] = argparse.SUPPRESS
        parser.add_argument(f"--{flag}", **settings)
    unlisted = partial(parser.add_argument, help=argparse.SUPPRESS)
    if word is not None:
        unlisted("command", choices=_COMMANDS, metavar="COMMAND")
    if paths:
        unlisted("paths", metavar=paths[0], nargs=paths[1], default=[])
    return parser
