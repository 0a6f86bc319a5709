"""Reads the command line."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from guess import __version__
from guess.cli import exit_status
from guess.cli.screen import Screen
from guess.compare import USUAL_SECONDS
from guess.formatting import commas, harmless, listed, span
from guess.history.records import HistoryError
from guess.history.saving import locate
from guess.parse import to_number
from guess.strategy import MOST_NUMBERS
from guess.talk.flags import Flags
from guess.talk.modes.classic import DIFFICULTIES
from guess.talk.modes.table import MODES, check_secret, read_difficulty, read_mode
from guess.talk.reading import readers

_COMPARE_LIMITS = range(2, MOST_NUMBERS + 1)
_MOST_SECONDS = 86_400
_HOSTS = ("_pytest.main", "unittest.case", "IPython.core.interactiveshell")
_HIDDEN = argparse.SUPPRESS  # In place of a flag's help, it keeps the flag out of --help.
_EXAMPLES = """\
examples:
  guess classic --difficulty hard
  guess classic --seed monday
  guess numberex --name Ada --limit 50
  guess stats --mode classic

With no command, a menu opens.
'guess COMMAND --help' lists its flags.
In a game, help says what to type."""
_ABOUT_FILES = """\
Each FILE defines strategy(low, high).
A folder, a zip or a pattern such as
*.py stands for the files in it.
Each is run as Python code, but cannot
write a file, start a program or use
the network."""


def _about_limits(allowed: range) -> str:
    return f"highest number, {commas(span(allowed))}"


def _read_compare_limit(typed: str) -> int:
    return readers.read_number(typed, _COMPARE_LIMITS)


def _read_timeout(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _MOST_SECONDS:
        raise ValueError(f"give seconds above 0 and up to {_MOST_SECONDS}, such as 30 or 0.5")
    return seconds


class _Flag(NamedTuple):
    """A flag's help, and the name and the reader of its value. A switch has no value."""

    about: str
    value: str | None = None
    read: Callable[[str], object] = str


_LEVELS = listed([f"{level} ({guesses} guesses)" for level, guesses in DIFFICULTIES.items()], "or")
_GUESS_COUNTS = commas(span(readers.ALLOWED_GUESS_COUNTS))
_FLAGS = {
    "difficulty": _Flag(_LEVELS, "D", read_difficulty),
    "limit": _Flag(_about_limits(readers.ALLOWED_LIMITS), "N", readers.read_limit),
    "lives": _Flag(f"guesses allowed, {_GUESS_COUNTS}", "N", readers.read_max_guesses),
    "solo": _Flag("leave out the computer's turn"),
    "secret": _Flag("my number in the first round", "N", to_number),
    "name": _Flag("your name, saved with your rounds", "NAME", readers.read_name),
    "seed": _Flag("the same TEXT draws the same numbers", "TEXT"),
    "plain": _Flag("no colour, title art or pictures"),
    "no-save": _Flag("play without the history"),
    "version": _Flag("show the version and exit"),
    "mode": _Flag("only this mode, in detail", "MODE", read_mode),
    "json": _Flag("print one JSON object"),
    "csv": _Flag("print rows for a spreadsheet"),
    "timeout": _Flag(f"time for each file, {USUAL_SECONDS} by default", "SECONDS", _read_timeout),
    "runtime": _Flag("copy Pyodide in, and use no CDN", "PYODIDE_FOLDER"),
}
_FOR_PLAY = ("name", "seed", "plain", "no-save", "version")


def own_arguments() -> list[str]:
    """The words that the program was started with, unless they were meant for its host."""
    if sys.argv[1:] and _arguments_are_a_hosts():
        return []
    return sys.argv[1:]


def _arguments_are_a_hosts() -> bool:
    """Under `pytest stats`, the word in sys.argv is pytest's, unless a test has put it there."""
    is_hosted = False
    started_with = sys.orig_argv
    frame: FrameType | None
    for frame in sys._current_frames().values():  # noqa: SLF001
        while frame is not None:
            is_hosted = is_hosted or frame.f_globals.get("__name__") in _HOSTS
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
    """Raises SystemExit after --help, --version or bad usage."""
    parser, commands = _parsers()
    # argparse wants a command's flags after it, but the manual lets them stand before it too.
    words = list(argv)
    command = _take_out_command(words)
    if command in commands:
        parser = commands[command]
        arguments = parser.parse_intermixed_args(words, argparse.Namespace(command=command))
    elif command:
        arguments = parser.parse_args([command])  # This says that there is no such command.
    else:
        for name in _FLAGS:
            if f"--{name}" in words and name not in _FOR_PLAY:
                parser.error(f"--{name} needs a command")
        arguments = parser.parse_args(words)

    for name in _FLAGS:
        if vars(arguments).get(name) == []:  # An older argparse makes this of --limit=--.
            parser.error(f"argument --{name}: expected one argument")
    if arguments.version:
        Screen().say(f"guess {__version__}")
        raise SystemExit(exit_status.OK)
    if command == "stats" and arguments.csv and arguments.json:
        parser.error("choose either --json or --csv")
    if command in MODES:
        try:
            check_secret(flags_from(arguments))
        except ValueError as error:
            parser.error(f"argument --secret: {error}")
    return arguments


def flags_from(arguments: argparse.Namespace) -> Flags:
    """The settings for play. A flag that the mode does not take is missing from `arguments`."""
    given = {name: value for name, value in vars(arguments).items() if name in Flags._fields}
    return Flags(**given, mode=arguments.command, max_guesses=vars(arguments).get("lives"))


def _take_out_command(words: list[str]) -> str:
    """It is the first word that is neither a flag nor a flag's value."""
    before_a_value = [f"--{name}" for name, flag in _FLAGS.items() if flag.value]
    previous = ""
    for index, word in enumerate(words):
        if not word.startswith("-") and previous not in before_a_value:
            return words.pop(index)
        previous = word
    return ""


class _Parser(argparse.ArgumentParser):
    """argparse's parser, but it prints through the Screen."""

    def __init__(self, **settings: Any) -> None:
        # With abbreviations, a new flag could break a script that shortened an old one.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )
        self.color = False  # From Python 3.14 on, the help would be coloured even with --plain.

    def print_help(self, file: object = None) -> None:
        Screen().say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        Screen().warn(f"{message} (see '{self.prog} --help')")
        raise SystemExit(exit_status.BAD_USAGE)

    def add_flags(self, *names: str, **changes: Any) -> None:
        """`changes` gives these flags another `about`, or another `read`."""
        for name in names:
            flag = _FLAGS[name]._replace(**changes)
            if flag.value is None:
                self.add_argument(f"--{name}", action="store_true", help=flag.about)
            else:
                read = _for_argparse(flag.read)
                self.add_argument(f"--{name}", metavar=flag.value, type=read, help=flag.about)


def _for_argparse(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse shows why a value was refused only for its own kind of error."""

    def read_or_say_why(typed: str) -> object:
        try:
            return read(typed)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return read_or_say_why


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    """The menu's parser, and that of each command."""
    menu = _Parser(prog="guess", description="Guess the number, exactly.", epilog=_EXAMPLES)
    commands = menu.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    menu.add_flags(*_FOR_PLAY)
    for name, mode in MODES.items():
        parser = commands.add_parser(name, help=mode.about, description=mode.about)
        parser.add_flags(*mode.flags, *_FOR_PLAY)

    stats = commands.add_parser("stats", help="your record", epilog=_where_the_history_is())
    stats.add_flags("mode", "json", "csv")
    stats.add_flags("name", about="only this player, in any letter case")

    compare = commands.add_parser("compare", help="score guessing strategies", epilog=_ABOUT_FILES)
    compare.add_argument("paths", metavar="FILE", nargs="*", default=[])
    compare.add_flags("limit", about=_about_limits(_COMPARE_LIMITS), read=_read_compare_limit)
    compare.add_flags("timeout", "csv")

    web = commands.add_parser("web", help="write the game as a page")
    web.add_argument("folder", metavar="FOLDER")
    web.add_flags("runtime")

    for parser in (stats, compare, web):
        parser.add_flags("plain")
        parser.add_flags("seed", "no-save", "version", about=_HIDDEN)  # An alias may give these.
    return menu, commands.choices


def _where_the_history_is() -> str:
    try:
        return f"The history is the file\n{harmless(locate())}"
    except HistoryError as error:
        return str(error)
