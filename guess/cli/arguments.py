"""Defines the commands and options of the `guess` program, and parses its command line."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from guess import __version__
from guess.cli import exit_status
from guess.cli.screen import Screen
from guess.compare import DEFAULT_TIMEOUT
from guess.engine import DIFFICULTIES
from guess.formatting import listed, sanitize
from guess.history.records import HistoryError
from guess.history.saving import locate
from guess.parse import to_number
from guess.strategy import MOST_NUMBERS
from guess.talk.flags import Flags
from guess.talk.modes.table import MODES, check_secret, read_difficulty, read_mode
from guess.talk.reading import readers

_COMPARE_LIMITS = range(2, MOST_NUMBERS + 1)
_MOST_SECONDS = 86_400
_HOST_MODULES = ("_pytest.main", "unittest.case", "IPython.core.interactiveshell")
_HIDDEN = argparse.SUPPRESS  # As a flag's help text, this hides the flag from --help.
_EXAMPLES = """\
examples:
  guess classic --difficulty hard
  guess classic --seed monday
  guess numberex --name Ada --limit 50
  guess stats --mode classic

Run guess by itself to open the menu.
To see the options of a command, run
'guess COMMAND --help'. During a game,
type "help" to see the rules."""
_COMPARE_EPILOG = """\
Each file must define a function
strategy(low, high) that returns its
next guess. The files are run as Python
code, but they are blocked from writing
files, starting programs and using the
network."""


def _read_compare_limit(typed: str) -> int:
    return readers.read_number(typed, _COMPARE_LIMITS)


def _read_timeout(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _MOST_SECONDS:
        raise ValueError(f"It has to be more than 0 seconds, and at most {_MOST_SECONDS:,}.")
    return seconds


class _Flag(NamedTuple):
    """The definition of one command-line option, such as --limit.

    `about` is its help text. `value` is what --help calls its value, or None if it takes no value.
    `read` converts the typed value, and raises ValueError if it is not valid.
    """

    about: str
    value: str | None = None
    read: Callable[[str], object] = str


_LEVELS = listed([f"{level} ({guesses} guesses)" for level, guesses in DIFFICULTIES.items()], "or")
_MOST_GUESSES = readers.ALLOWED_GUESS_COUNTS[-1]
_FLAGS = {
    "difficulty": _Flag(_LEVELS, "LEVEL", read_difficulty),
    "limit": _Flag("play with the numbers from 1 to N", "N", readers.read_limit),
    "lives": _Flag(
        f"how many guesses a round allows (at most {_MOST_GUESSES:,})",
        "N",
        readers.read_max_guesses,
    ),
    "solo": _Flag("skip the computer's turn, so that only you guess"),
    "secret": _Flag("set the secret number for the first round", "N", to_number),
    "name": _Flag("your name, which is saved with your rounds", "NAME", readers.read_name),
    "seed": _Flag("any word; everyone who uses it gets the same secret numbers", "TEXT"),
    "plain": _Flag("turn off colours, banners and charts (for screen readers)"),
    "no-save": _Flag("play without saving any rounds or keeping statistics"),
    "version": _Flag("show the version and exit"),
    "mode": _Flag("show the details for one mode, such as classic", "MODE", read_mode),
    "json": _Flag("print the statistics as JSON"),
    "csv": _Flag("print CSV, for a spreadsheet"),
    "timeout": _Flag(
        f"the time limit for each file (default: {DEFAULT_TIMEOUT})", "SECONDS", _read_timeout
    ),
    "runtime": _Flag(
        "include Pyodide (Python for the browser), so that the pages need no other website",
        "PYODIDE_FOLDER",
    ),
}
_FLAGS_FOR_EVERY_GAME = ("name", "seed", "plain", "no-save", "version")


def own_arguments() -> list[str]:
    """Return the game's command-line arguments, ignoring those of a host such as pytest.

    A host is a program that runs other people's code: pytest, unittest or IPython.
    """
    if sys.argv[1:] and _arguments_belong_to_host():
        return []
    return sys.argv[1:]


def _arguments_belong_to_host() -> bool:
    """Return whether the game is running under pytest or the like, and must ignore sys.argv.

    For example, under `pytest stats` the word "stats" is meant for pytest. But if a test has
    replaced sys.argv, the new arguments are meant for this program.
    """
    is_hosted = False
    started_with = sys.orig_argv
    frame: FrameType | None
    for frame in sys._current_frames().values():  # noqa: SLF001
        while frame is not None:
            is_hosted = is_hosted or frame.f_globals.get("__name__") in _HOST_MODULES
            # pytest-xdist copies the command line into its other processes.
            started_with = frame.f_globals.get("workerinput", {}).get("mainargv", started_with)
            frame = frame.f_back
    words = sys.argv[1:]
    for start in range(1, len(started_with)):
        program = os.path.splitext(os.path.basename(started_with[start - 1]))[0]
        if program in sys.argv[0] and started_with[start : start + len(words)] == words:
            return is_hosted
    return False


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Parse and check the command-line arguments.

    Raises SystemExit after printing the help, the version or a usage error.
    """
    parser, commands = _build_parsers()
    # argparse expects a command's flags after the command, but we allow them before it too.
    words = list(argv)
    command = _pop_command(words)
    if command in commands:
        parser = commands[command]
        arguments = parser.parse_intermixed_args(words, argparse.Namespace(command=command))
    elif command:
        arguments = parser.parse_args([command])  # This reports the unknown command.
    else:
        for name in _FLAGS:
            if f"--{name}" in words and name not in _FLAGS_FOR_EVERY_GAME:
                fitting = [one for one in commands.values() if f"--{name}" in one.format_usage()]
                example = fitting[0].prog
                parser.error(f"--{name} must be used with a command, such as '{example}'")
        arguments = parser.parse_args(words)

    for name in _FLAGS:
        if vars(arguments).get(name) == []:  # Older versions of argparse parse --limit=-- as [].
            parser.error(f"argument --{name}: expected one argument")
    if arguments.version:
        Screen().say(f"guess {__version__}")
        raise SystemExit(exit_status.OK)
    if command == "stats" and arguments.csv and arguments.json:
        parser.error("you can use --json or --csv, but not both")
    if command in MODES:
        try:
            check_secret(flags_from(arguments))
        except ValueError as error:
            parser.error(f"argument --secret: {error}".removesuffix("."))
    return arguments


def flags_from(arguments: argparse.Namespace) -> Flags:
    """Convert the parsed arguments into the Flags that configure a game."""
    # A flag that the mode does not take is missing from `arguments`.
    given = {name: value for name, value in vars(arguments).items() if name in Flags._fields}
    return Flags(**given, mode=arguments.command, max_guesses=vars(arguments).get("lives"))


def _pop_command(words: list[str]) -> str:
    """Take the command, such as "stats", out of the arguments, wherever it stands.

    Return the command, or "" if there is none.

    The command is the first word that is neither a flag nor a flag's value.
    """
    flags_with_a_value = [f"--{name}" for name, flag in _FLAGS.items() if flag.value]
    previous = ""
    for index, word in enumerate(words):
        if not word.startswith("-") and previous not in flags_with_a_value:
            return words.pop(index)
        previous = word
    return ""


class _Parser(argparse.ArgumentParser):
    """An argument parser that prints its help and its errors through a Screen."""

    def __init__(self, **settings: Any) -> None:
        # With abbreviations, a new flag could break a script that shortened an old one.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )
        self.color = False  # From Python 3.14 on, the help would be coloured even with --plain.

    def print_help(self, file: object = None) -> None:
        """Print the text of --help. `file` is ignored."""
        Screen().say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        """Print a usage error on stderr, and exit."""
        Screen().warn(f"{message} (see '{self.prog} --help')")
        raise SystemExit(exit_status.BAD_USAGE)

    def add_flags(self, *names: str, **changes: Any) -> None:
        """Add the options that this command accepts, such as --limit, from their names.

        Pass `about` or `read` to override their help text or the function that reads their value.
        """
        for name in names:
            flag = _FLAGS[name]._replace(**changes)
            if flag.value is None:
                self.add_argument(f"--{name}", action="store_true", help=flag.about)
            else:
                read = _for_argparse(flag.read)
                self.add_argument(f"--{name}", metavar=flag.value, type=read, help=flag.about)


def _for_argparse(read: Callable[[str], object]) -> Callable[[str], object]:
    """Adapt one of the game's parsing functions, so that argparse shows its error message.

    argparse shows the message of an ArgumentTypeError, but not that of a ValueError.
    """

    def read_or_explain(typed: str) -> object:
        try:
            return read(typed)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error).removesuffix(".")) from None

    return read_or_explain


def _build_parsers() -> tuple[_Parser, dict[str, _Parser]]:
    """Return the top-level argument parser, and each command's parser by its name."""
    menu = _Parser(prog="guess", description="Play a number-guessing game.", epilog=_EXAMPLES)
    commands = menu.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    menu.add_flags(*_FLAGS_FOR_EVERY_GAME)
    for name, mode in MODES.items():
        parser = commands.add_parser(
            name, help=mode.about, description=f"Play {mode.title}: {mode.about}."
        )
        parser.add_flags(*mode.flags, *_FLAGS_FOR_EVERY_GAME)

    stats = commands.add_parser(
        "stats",
        help="show your statistics",
        description="Show statistics about the rounds you have played.",
        epilog=_where_the_history_is(),
    )
    stats.add_flags("mode", "json", "csv")
    stats.add_flags("name", about="show only this player's rounds")

    compare = commands.add_parser(
        "compare",
        help="score guessing strategies",
        description="Score guessing strategies, and compare them with each other.",
        epilog=_COMPARE_EPILOG,
    )
    compare.add_argument(
        "paths",
        metavar="FILE",
        nargs="*",
        default=[],
        help="a Python file with a strategy (you can also give a folder or a zip)",
    )
    compare.add_flags("limit", about="test on the numbers from 1 to N", read=_read_compare_limit)
    compare.add_flags("timeout", "csv")

    web = commands.add_parser(
        "web",
        help="save the game as a website",
        description="Save the game as web pages that you can publish.",
    )
    web.add_argument("folder", metavar="FOLDER", help="the folder to write the pages to")
    web.add_flags("runtime")

    for parser in (stats, compare, web):
        parser.add_flags("plain")
        # A shell alias may add these flags to every command, so they are accepted here too.
        parser.add_flags("seed", "no-save", "version", about=_HIDDEN)
    return menu, commands.choices


def _where_the_history_is() -> str:
    try:
        return f"Your rounds are saved in\n{sanitize(locate())}"
    except HistoryError as error:
        return str(error)
