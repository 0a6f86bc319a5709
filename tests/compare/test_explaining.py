"""Tests the line numbers and tips in a pupil's errors. transcripts/tips.txt has the exact words."""

import re

import pytest
from pupils import COUNTING, HALVING, notebook, result_of, with_body

from guess.compare.remarks import STILL_THE_STARTER
from guess.compare.showing import note_for_the_pupil

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

HELPER = "def typo():\n    return hihg\ndef halve(a, b):\n    return (a + b) / 2"


def result_with(*lines):
    return result_of(with_body(*lines), helper=HELPER)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("x = 1\ndef strategy(low, high)\n", "line 2: SyntaxError: "),
        ("x = = 1", "line 1: SyntaxError: "),
        ("def strategy(low, high):\n    exit()", "line 2: "),
        ("def strategy(low, high):\n    raise KeyboardInterrupt", "line 2: KeyboardInterrupt"),
        ("def strategy(low, high):\n    raise MemoryError", "line 2: "),
        ("import random\nrandom.randint(2, 1)\n" + HALVING, "line 2: ValueError: "),
        ("def strategy(a, b):\n    return strategy(a, b)", "line "),
        ("open('gone')\n" + HALVING, "line 1: FileNotFoundError"),
        ("import helper\ndef strategy(a, b):\n    return helper.typo()", "helper.py, line 2: Name"),
        ("import nothing\nstrategy = nothing.halve", "line 1: ModuleNotFoundError"),
        ("from helper import halve as strategy", "halve(1, 100) "),
        ("def strategy(a, b): pass\nstrategy = 5\nprint(strategy)", "line 2: A variable called"),
        ("def strategy(a, b): pass\nglobals()['strategy'] = 5", "A variable called"),
        ("strategy = divmod", "divmod(1, 100) "),
        ("strategy = len", "TypeError: len() takes"),
        (notebook(HALVING, "y = 2\nstrategy = 1 / 0"), "code cell 2, line 2: ZeroDivisionError"),
    ],
)
def test_an_error_says_where_to_look(source, error):
    assert result_of(source, helper=HELPER).error.startswith(error)


def test_only_a_line_of_the_file_itself_is_pointed_at():
    assert result_with("import random", "random.randint(2, 1)").line == 3
    assert result_with("import helper", "helper.typo()").line == 0


def test_a_time_out_names_the_loop():
    source = "def strategy(low, high):\n    x = 1\n    while low < high:\n        x += 1"
    result = result_of(source, seconds=1)
    assert (result.line, result.needs_more_time) == (3, True)


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["for number in [1]: pass", "return hig"], "high"),
        (["numbers = [low]", "while True: return number[0]"], "numbers"),
        (["import math", "return math.flor(low)"], "floor"),
        (["import helper", "helper.tpo()"], "typo"),
        (["retrun low"], "return"),
    ],
)
def test_a_misspelt_word_gets_a_suggestion(lines, meant):
    """The wording depends on the version of Python, so a transcript cannot check it."""
    assert re.search(rf"'\.?{meant}'[^?]*\?$", result_with(*lines).error)


def test_global_is_suggested_only_for_a_variable_from_outside_the_function():
    assert "global turn" in result_of("turn = 0\n" + with_body("turn += 1")).error
    assert "global" not in result_of(with_body("turn += 1")).error


@pytest.mark.parametrize(
    "lines",
    [
        ["if low > 200: step = 1", "return low + step"],
        ["if low > 200: step = 1", "try: return 0 + step", "finally: pass"],
        ["def inner(): return low + step", "return inner()", "step = 1"],
    ],
    ids=["plain", "in a try", "in an inner function"],
)
def test_the_variable_without_a_value_is_the_one_named(lines):
    assert re.findall(r"Give `(\w+)`", result_with(*lines).error) == ["step"]


@pytest.mark.parametrize("indent", ["", "  ", "      ", "        ", "            "])
@pytest.mark.parametrize("line", ["else:", "elif low > 2:", "else if low > 2:", "else low > 2:"])
def test_a_misplaced_else_or_elif_is_told_to_line_up(line, indent):
    result = result_of(with_body("if low > 5:", f"    return low\n{indent}{line}", "    return 1"))
    assert result.line == 4
    assert "line up with its `if`" in result.error


@pytest.mark.parametrize(
    ("line", "needs_elif"),
    [
        ("else low > 2:", True),
        ("else (low == 2):", True),
        ("else low:", True),
        ("else low < 2", True),
        ("else if low:", True),
        ("else", False),
        ("else  # low > 2:", False),
        ("else return low > 2", False),
    ],
)
def test_elif_is_suggested_only_for_an_else_with_a_condition(line, needs_elif):
    error = result_with("if low > 5:", "    return low", line, "    return high").error
    assert ("rite `elif`" in error) == needs_elif


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (with_body("x = 1\nreturn low"), [3, 3]),
        (with_body("x = 1\n\nguess = low\nif guess:\n    return guess"), [6, 4, 4, 6]),
        ("def old(): pass\nx = 1\n" + with_body("x = 1\ny = 1\nreturn low"), [6, 5, 5, 6]),
        ("return 1\n" + HALVING, [1, 1]),
    ],
)
def test_a_return_outside_the_function_names_the_line_that_ended_it(source, lines):
    error = result_of(source).error
    assert [int(number) for number in re.findall(r"\d+", error)] == lines


@pytest.mark.parametrize(
    ("source", "is_the_starter"),
    [
        (COUNTING, True),
        (with_body("print(low)", "return low"), True),
        (with_body("return high"), False),
        ("def strategy(high, low):\n    return low", False),
    ],
)
def test_the_starter_is_recognised(source, is_the_starter):
    assert (result_of(source, 3).remarks == STILL_THE_STARTER) == is_the_starter


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (HALVING, []),
        (HALVING + COUNTING.replace("strategy", "old"), []),
        (HALVING + COUNTING, ["3"]),
        (COUNTING + "    return high", ["3", "2"]),
        (COUNTING + HALVING.replace("strategy", "mine"), ["mine"]),
        ("def strategy(top, bottom):\n    return bottom + 1", ["top", "bottom"]),
    ],
)
def test_a_remark_names_the_lines_or_names_that_may_not_do_what_the_pupil_expects(source, named):
    remarks = result_of(source).remarks
    assert re.findall(r"\b(\d|mine|top|bottom)\b", remarks) == named
    assert bool(remarks) == bool(named)


def test_the_functions_that_could_be_the_strategy_come_first_and_are_never_cut_off():
    source = "def a(): pass\ndef Strategy(): pass\n"
    source += "".join(f"def {name}(x, y): pass\n" for name in "bcd")
    assert re.findall(r"(\w+)\(\)", result_of(source).error) == ["Strategy", "b", "c", "d"]


def test_the_note_for_the_pupil_ends_with_the_error_and_a_full_stop():
    result = result_of(with_body("return [][0]"))
    assert note_for_the_pupil(result, limit=100).endswith(f" {result.error}.")


def test_a_syntax_error_that_costs_the_score_hides_the_errors_that_it_may_have_caused():
    assert result_of(with_body("x = 1\nguess = low\nreturn guess")).remarks == ""
    # A file that does get a score still names every line that was skipped.
    assert "line 3" in result_of(HALVING + "guess = low\nreturn guess").remarks


def test_remarks_on_the_strategy_and_on_skipped_lines_are_kept_apart():
    on_strategy, on_skips = result_of("input()\n" + COUNTING).remarks.splitlines()
    assert on_strategy == STILL_THE_STARTER
    assert "line 1" in on_skips
