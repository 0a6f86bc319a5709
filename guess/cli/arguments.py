"""Reads the command line. Each command has a parser of its own, with the flags that fit it."""

import argparse
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from guess import __version__
from guess.cli import exit_status
from guess.cli.screen import Screen
from guess.formatting import harmless
from guess.history.records import HistoryError
from guess.history.saving import locate
from guess.parse import to_number
from guess.strategy import MOST_NUMBERS
from guess.talk.flags import Flags
from guess.talk.modes.table import MODES, check_secret, read_difficulty, read_mode
from guess.talk.reading.readers import read_limit, read_max_guesses, read_name, read_number

_TOOLS = {
    "stats": "your record",
    "compare": "score guessing strategies",
    "web": "write the game as a page",
}

_HIDDEN = argparse.SUPPRESS  # In place of a flag's help, this keeps the flag out of --help.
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
_COMPARE_NOTE = """\
Each FILE defines strategy(low, high).
A folder, a zip or a pattern such as
*.py stands for the files in it.
Each is run as Python code, but cannot
write a file, start a program or use
the network."""


def _read_compare_limit(typed: str) -> int:
    return read_number(typed, range(2, MOST_NUMBERS + 1))


def _read_timeout(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= 86_400:
        raise ValueError("give seconds above 0 and up to 86400, such as 30 or 0.5")
    return seconds


class _Flag(NamedTuple):
    """A flag's help, and the name and the reader of its value. A switch has no value."""

    about: str
    value: str | None = None
    read: Callable[[str], object] = str


_FLAGS = {
    "--difficulty": _Flag("easy, medium or hard: 10, 5 or 3 guesses", "D", read_difficulty),
    "--limit": _Flag("highest number, 2 to 10^18", "N", read_limit),
    "--lives": _Flag("guesses allowed, 1 to 1,000", "N", read_max_guesses),
    "--solo": _Flag("leave out the computer's turn"),
    "--secret": _Flag("my number in the first round", "N", to_number),
    "--name": _Flag("your name, saved with your rounds", "NAME", read_name),
    "--seed": _Flag("the same TEXT draws the same numbers", "TEXT"),
    "--plain": _Flag("no colour, title art or pictures"),
    "--no-save": _Flag("play without the history"),
    "--version": _Flag("show the version and exit"),
    "--mode": _Flag("only this mode, in detail", "MODE", read_mode),
    "--json": _Flag("print one JSON object"),
    "--csv": _Flag("print every round, for a spreadsheet"),
    "--timeout": _Flag("time for each file, 10 by default", "SECONDS", _read_timeout),
    "--runtime": _Flag("copy Pyodide in, and use no CDN", "PYODIDE_FOLDER"),
}
_FLAGS_FOR_PLAY = ("--name", "--seed", "--plain", "--no-save")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Raises SystemExit after --help, --version or bad usage."""
    parser = _parser_for(_first_word(argv))
    arguments = parser.parse_intermixed_args(argv, argparse.Namespace(command=None))
    if arguments.version:
        Screen().say(f"guess {__version__}")
        raise SystemExit(exit_status.OK)
    if arguments.command == "stats" and arguments.csv and arguments.json:
        parser.error("choose either --json or --csv")
    if arguments.command in MODES:
        try:
            check_secret(flags_from(arguments))
        except ValueError as error:
            parser.error(f"argument --secret: {error}")
    return arguments


def flags_from(arguments: argparse.Namespace) -> Flags:
    """The settings for play. A flag that the mode does not take is missing from `arguments`."""
    given = vars(arguments)
    return Flags(
        mode=arguments.command,
        seed=arguments.seed,
        name=arguments.name,
        no_save=arguments.no_save,
        difficulty=given.get("difficulty"),
        limit=given.get("limit"),
        max_guesses=given.get("lives"),
        secret=given.get("secret"),
        solo=given.get("solo", False),
    )


def is_command_or_flag(word: str) -> bool:
    name = word.split("=")[0]
    return name in (*MODES, *_TOOLS, *_FLAGS, "--help")


def _first_word(argv: Sequence[str]) -> str | None:
    """The first argument that is neither a flag nor a flag's value. It should be the command."""
    previous = ""
    for word in argv:
        is_a_value = previous in _FLAGS and _FLAGS[previous].value is not None
        if not word.startswith("-") and not is_a_value:
            return word
        previous = word
    return None


class _Parser(argparse.ArgumentParser):
    """argparse's parser, but it prints through the Screen."""

    def __init__(self, program: str, operands: str, about: str, note: str = "") -> None:
        super().__init__(
            prog=program,
            usage=f"{program} {operands}",
            description=about,
            epilog=note,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # A new flag could break a script that shortened an old one.
        )
        self.color = False  # From Python 3.14 on, the help would be coloured even with --plain.

    def print_help(self, file: object = None) -> None:
        Screen().say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        Screen().warn(f"{message} (see '{self.prog} --help')")
        raise SystemExit(exit_status.BAD_USAGE)

    def add_command(self) -> None:
        self.add_argument("command", choices=[*MODES, *_TOOLS], metavar="COMMAND", help=_HIDDEN)

    def add_flag(
        self, name: str, about: str | None = None, read: Callable[[str], object] | None = None
    ) -> None:
        """Add one of _FLAGS. A command may have its own help for it, or its own reader."""
        flag = _FLAGS[name]
        about = about or flag.about
        read_value = read or flag.read

        def convert(typed: str) -> object:
            try:
                return read_value(typed)
            except ValueError as error:  # argparse shows the reason only for its own kind of error.
                raise argparse.ArgumentTypeError(error) from None

        if flag.value is None:
            self.add_argument(name, action="store_true", help=about)
        else:
            self.add_argument(name, metavar=flag.value, type=convert, help=about)


def _parser_for(word: str | None) -> _Parser:
    if word in MODES:
        return _mode_parser(word)
    if word == "stats":
        return _stats_parser()
    if word == "compare":
        return _compare_parser()
    if word == "web":
        return _web_parser()
    parser = _menu_parser()
    if word is not None:  # It is no command, and argparse will say which there are.
        parser.add_command()
    return parser


def _menu_parser() -> _Parser:
    about = "Guess the number, exactly.\n\ncommands:"
    for command, mode in MODES.items():
        about += f"\n  {command:10} {mode.about}"
    for command, what in _TOOLS.items():
        about += f"\n  {command:10} {what}"
    parser = _Parser("guess", "[COMMAND] [options]", about, _EXAMPLES)
    for name in (*_FLAGS_FOR_PLAY, "--version"):
        parser.add_flag(name)
    return parser


def _mode_parser(command: str) -> _Parser:
    mode = MODES[command]
    parser = _Parser(f"guess {command}", "[options]", mode.about)
    parser.add_command()
    for name in mode.flags:
        parser.add_flag(f"--{name}")
    for name in _FLAGS_FOR_PLAY:
        parser.add_flag(name)
    parser.add_flag("--version", _HIDDEN)
    return parser


def _stats_parser() -> _Parser:
    try:
        note = f"The history is the file\n{harmless(locate())}"
    except HistoryError as error:
        note = str(error)
    parser = _tool_parser("stats", "[options]", note)
    parser.add_flag("--mode")
    parser.add_flag("--name", "only this player, in any letter case")
    parser.add_flag("--json")
    parser.add_flag("--csv")
    parser.add_flag("--plain")
    return parser


def _compare_parser() -> _Parser:
    parser = _tool_parser("compare", "[FILE ...] [options]", _COMPARE_NOTE)
    parser.add_argument("paths", metavar="[FILE ...]", nargs="*", default=[], help=_HIDDEN)
    parser.add_flag("--limit", "highest number, 2 to 1,000,000", _read_compare_limit)
    parser.add_flag("--timeout")
    parser.add_flag("--csv", "print a row for each file, for a spreadsheet")
    parser.add_flag("--plain")
    return parser


def _web_parser() -> _Parser:
    parser = _tool_parser("web", "FOLDER [options]")
    parser.add_argument("folder", metavar="FOLDER", help=_HIDDEN)
    parser.add_flag("--runtime")
    parser.add_flag("--plain", _HIDDEN)
    return parser


def _tool_parser(command: str, operands: str, note: str = "") -> _Parser:
    parser = _Parser(f"guess {command}", operands, _TOOLS[command], note)
    parser.add_command()
    # Every command accepts these, so that a shell alias can always give them.
    for name in ("--seed", "--no-save", "--version"):
        parser.add_flag(name, _HIDDEN)
    return parser
