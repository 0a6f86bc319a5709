"""Where a mistake is said to be. transcripts/tips.txt has the words of each tip."""

import re

import pytest
from pupils import COUNTING, HALVING, notebook, result_of, with_body

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

HELPER = "def slip():\n    return hihg\ndef halve(a, b):\n    return (a + b) / 2"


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
        ("import helper\ndef strategy(a, b):\n    return helper.slip()", "helper.py, line 2: Name"),
        ("import nothing\nstrategy = nothing.halve", "line 1: ModuleNotFoundError"),
        ("from helper import halve as strategy", "halve(1, 100) "),
        ("strategy = divmod", "divmod(1, 100) "),
        ("strategy = len", "TypeError: len() takes"),
        (notebook(HALVING, "y = 2\nstrategy = 1 / 0"), "code cell 2, line 2: ZeroDivisionError"),
    ],
)
def test_an_error_says_where_to_look(source, error):
    assert result_of(source, helper=HELPER).error.startswith(error)


def test_only_a_line_of_the_file_itself_is_pointed_at():
    assert result_with("import random", "random.randint(2, 1)").line == 3
    assert result_with("import helper", "helper.slip()").line == 0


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
        (["import helper", "helper.slp()"], "slip"),
        (["retrun low"], "return"),
    ],
)
def test_a_misspelt_word_is_told_what_was_meant(lines, meant):
    """Each Python has its own words for this, so no transcript can hold them."""
    assert re.search(rf"'\.?{meant}'[^?]*\?$", result_with(*lines).error)


def test_only_a_variable_from_outside_is_told_to_be_global():
    assert "global turn" in result_of("turn = 0\n" + with_body("turn += 1")).error
    assert "global" not in result_of(with_body("turn += 1")).error


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (HALVING, []),
        (HALVING + COUNTING.replace("strategy", "old"), []),
        (HALVING + COUNTING, ["3"]),
        (COUNTING + "    return high", ["3", "2"]),
        (COUNTING + HALVING.replace("strategy", "mine"), ["mine"]),
        ("def strategy(top, bottom):\n    return bottom + 1", ["top", "bottom", "top"]),
    ],
)
def test_a_remark_names_what_would_surprise(source, named):
    remarks = result_of(source).remarks
    assert re.findall(r"\b(\d|mine|top|bottom)\b", remarks) == named
    assert bool(remarks) == bool(named)


def test_the_functions_that_could_be_the_strategy_come_first_and_are_never_cut_off():
    source = "def a(): pass\ndef Strategy(): pass\n"
    source += "".join(f"def {name}(x, y): pass\n" for name in "bcd")
    assert re.findall(r"def (\w+)", result_of(source).error)[1:] == ["Strategy", "b", "c", "d"]
