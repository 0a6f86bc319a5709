"""guess compare: runs pupils' files, and scores their strategies beside three known ones."""

import codecs
import io
import math
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType

from guess.cli import drawing, exit_status
from guess.cli.screen import Screen
from guess.formatting import harmless
from guess.strategy import Strategy, score

_Figures = tuple[float, int]  # the average and the worst case


def compare(arguments: Namespace, screen: Screen) -> int:
    """Print the table, and return the exit status."""
    limit = arguments.limit or 100
    rows = [(harmless(file), _try(file, limit, screen)) for file in arguments.paths]
    best = _figures(lambda low, high: (low + high) // 2, limit)
    rows += [
        ("halving", best),
        ("random", (_random_average(limit), limit)),
        ("counting", _figures(lambda low, high: low, limit)),
    ]
    scored = [(name, *result) for name, result in rows if not isinstance(result, str)]
    spoiled = [(name, result) for name, result in rows if isinstance(result, str)]
    scored.sort(key=lambda row: row[1])
    lines = [("Strategy", "Average", "Worst", "Behind")] + [
        (name, f"{average:,.2f}", f"{worst:,}", f"{abs(average - best[0]):+,.2f}")
        for name, average, worst in scored
    ]
    bars = [] if screen.plain else [average for _, average, _ in scored]
    screen.say(f"Guesses to find a number from 1 to {limit:,}")
    screen.say(drawing.ranking(lines, bars, screen.width, screen.shades.full))
    for name, error in spoiled:
        screen.say(f"{name}  {error}")
    screen.say("Behind: the average, less the best")
    return exit_status.FAILED if spoiled else exit_status.OK


def _figures(strategy: Strategy, limit: int) -> _Figures:
    result = score(strategy, high=limit)
    return float(result.average), result.worst


def _random_average(count: int) -> float:
    """For a guess drawn evenly from what is left; docs/mathematics.md derives it."""
    return 2 * (1 + 1 / count) * math.fsum(1 / n for n in range(1, count + 1)) - 3


def _try(file: str, limit: int, screen: Screen) -> _Figures | str:
    """The figures of a file's strategy, or what went wrong."""
    try:
        source = _read(file)
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    strategy = None
    try:
        with _apart(file) as module:
            exec(compile(source, file, "exec"), vars(module))
            if not callable(strategy := getattr(module, "strategy", None)):
                return "has no function strategy(low, high)"
            return _figures(strategy, limit)
    except KeyboardInterrupt:
        screen.warn(f"stopped while {file} was running")
        raise
    except BaseException as error:  # exit() too
        return _describe(error, file, strategy)


def _describe(error: BaseException, file: str, strategy: object) -> str:
    """The error, at the last line of the file that it passed, or else at the strategy's first."""
    line, text = getattr(getattr(strategy, "__code__", None), "co_firstlineno", None), str(error)
    trace = error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == file else line
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == file:
        line, text = error.lineno, error.msg
    said = harmless(" ".join(f"{type(error).__name__}: {text}".split())).rstrip(":")
    return f"line {line}: {said}" if line else said


def _read(file: str) -> str:
    """In any encoding that Notepad offers."""
    with open(file, "rb") as stream:
        data = stream.read()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return data.decode("cp1252", "replace")


@contextmanager
def _apart(file: str) -> Iterator[ModuleType]:
    """A module for the file, which can import from beside it but cannot reach the screen."""
    module = ModuleType("pupils_strategy")
    module.__file__ = os.path.abspath(file)
    folder = os.path.dirname(module.__file__)
    with ExitStack() as afterwards:
        afterwards.callback(os.chdir, os.getcwd())
        afterwards.callback(_forget, set(sys.modules), folder)
        nowhere = afterwards.enter_context(open(os.devnull, "w", encoding="utf-8"))
        changes = {"stdin": io.StringIO(), "stdout": nowhere, "stderr": nowhere}
        for name, value in {**changes, "path": [*sys.path, folder], "argv": [file]}.items():
            afterwards.callback(setattr, sys, name, getattr(sys, name))
            setattr(sys, name, value)
        sys.modules[module.__name__] = module
        yield module


def _forget(known: set[str], folder: str) -> None:
    """Two pupils may each have a helper.py."""
    for name in set(sys.modules) - known:
        if os.path.dirname(getattr(sys.modules[name], "__file__", None) or "") == folder:
            del sys.modules[name]
