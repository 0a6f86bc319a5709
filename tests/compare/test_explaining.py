"""What a pupil is told about a mistake. Advice is true, or is left out."""

import re

import pytest
from pupils import COUNTING, HALVING, notebook, result_of

from guess.compare.explaining import NEEDS_A_STRATEGY

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

ONE_GUESS = "strategy must return one guess, and the game does the asking and the looping."
HELPER = "def slip():\n    return hihg\ndef halve(a, b):\n    return (a + b) / 2"


def result_with(*lines):
    return result_of("\n    ".join(["def strategy(low, high):", *lines]), helper=HELPER)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("x = 1\ndef strategy(low, high)\n", "line 2: SyntaxError: "),
        ("x = = 1", "line 1: SyntaxError: "),
        ("def strategy(low, high):\n    exit()", "line 2: it ends the program in place of"),
        ("def strategy(low, high):\n    raise KeyboardInterrupt", "line 2: KeyboardInterrupt"),
        ("def strategy(low, high):\n    raise MemoryError", "line 2: it used too much memory."),
        ("import random\nrandom.randint(2, 1)\n" + HALVING, "line 2: ValueError: "),
        ("def strategy(a, b):\n    return strategy(a, b)", "line "),
        ("raise OSError('x' * 9999)\n" + HALVING, f"line 1: OSError: {'x' * 100}..."),
        ("open('gone')\n" + HALVING, "line 1: FileNotFoundError"),
        ("import helper\ndef strategy(a, b):\n    return helper.slip()", "helper.py, line 2: Name"),
        ("import nothing\nstrategy = nothing.halve", "line 1: ModuleNotFoundError"),
        ("from helper import halve as strategy", "halve(1, 100) returned 50.5"),
        ("strategy = divmod", "divmod(1, 100) returned (0, 1)"),
        ("strategy = len", "TypeError: len() takes"),
        (notebook(HALVING, "y = 2\nz = 1 / 0"), "code cell 2, line 2: ZeroDivisionError"),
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
    assert result.error == "line 3: it timed out here. Does this ever end?"
    assert result.needs_more_time


@pytest.mark.parametrize(
    ("source", "rest"),
    [
        ("", "."),
        ("strategy = 50", "."),
        ("def f(): pass\ndef g(): pass", ", but has def f and def g."),
        (
            HALVING + "strategy = strategy(1, 100)",
            ", and must not use that name for anything else.",
        ),
    ],
)
def test_a_file_with_no_strategy_is_told_what_it_needs(source, rest):
    assert result_of(source).error == NEEDS_A_STRATEGY + rest


@pytest.mark.parametrize(
    ("above", "where"),
    [
        (
            "if __name__ == '__main__':",
            'under if __name__ == "__main__":, which does not run here.',
        ),
        ("def main():", "inside what starts on line 1."),
    ],
)
def test_a_def_that_is_out_of_reach(above, where):
    error = result_of(f"{above}\n    def strategy(a, b):\n        return a").error
    assert error.startswith(f"line 2: def strategy is {where} Move it")


@pytest.mark.parametrize(
    "source",
    [
        "def strategy(low, high):\n    while True:\n        answer = input('Higher?')",
        "def strategy(low, high):\n    return low if low == secret else high",
        "def strategy(low, high, target):\n    return low",
    ],
)
def test_a_whole_game_or_a_search_is_told_to_return_one_guess(source):
    assert result_of(source).error.endswith(ONE_GUESS)


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["'''", "for each range, halve", "'''", "low + 1"], "Is a return missing?"),
        (["for n in range(low, high + 2): pass", "return n"], "but only 1 to 100 were left."),
        (["return low + 10"], "strategy(12, 21) returned 22, but only 12 to 21 were left."),
        (["return low + (low == 100)"], "strategy(100, 100) returned 101, but only 100 was left."),
        (["return (low * high) ** 0.5 // 1"], "Use int() to make it one."),
        (["for number in [1]: pass", "return hig"], "Did you mean: 'high'?"),
        (["numbers = [low]", "while True: return number[0]"], "Did you mean: 'numbers'?"),
        (["import math", "return math.flor(low)"], "Did you mean: 'floor'?"),
        (["open('new', 'w')"], "which is not allowed here. Take that out."),
        (["import helper", "helper.slp()"], "Did you mean: 'slip'?"),
        (["return nothing_like_it"], "'nothing_like_it' is not defined"),
        (["x = 1\n\treturn low"], "Use four spaces for each step."),
        (["if low:\n\t    x = 1\n\t  return low"], "Use four spaces for each step."),
        (["x = 1\nreturn low"], "so that it is inside the function."),
        (["\nreturn low"], "so that it is inside the function."),
    ],
)
def test_a_tip_is_given_only_where_it_is_proved(lines, ending):
    error = result_with(*lines).error
    assert re.sub(r"mean '\.(\w+)' instead of .*'", r"mean: '\1'", error).endswith(ending)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return low + high // 2", "write the brackets: (low + high) // 2."),
        ("return (high - low) // 2", "add low to it."),
        ("return (low + high) / 2", "Divide with // to get one"),
        ("print(“hello”)", "“ is a curly quote."),
        ('print("hello”)', "” is a curly quote."),
        ("print(„hallo“)", "„ is a curly quote."),
        ("return high – 1", "– is a long dash."),
        ("return high − 1", "− is a long dash."),
        ("return\u00a0low", "non-breaking space"),
        ("return \u200blow", "non-breaking space"),
        ("Return low", "Write return in small letters."),
        ("retrun low", "Did you mean: 'return'?"),
        ("retrun (low + high) // 2", "Did you mean: 'return'?"),
        ("return random.randint(low, high)", "Put import random on the first line."),
        ("return Low", "Write low in small letters."),
        ("return 2 × low", "Type * in place of ×."),
        ("return high ÷ 2", "Type // in place of ÷."),
        ("print('Zoë’s' low)", "line 2: SyntaxError: "),
    ],
)
def test_a_slip_is_named(line, words):
    assert words in result_with(line).error


def test_a_capital_def():
    result = result_of("\n" + HALVING.capitalize())
    assert result.error.endswith("Write def in small letters.")
    assert result.line == 2


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("Python 3.12.1 (tags/v3.12.1) on win32\n>>> " + HALVING, "it is a saved Python shell"),
        (">>> " + HALVING, "it is a saved Python shell"),
        ("{\\rtf1\\ansi def strategy(low, high):\\par}", "it is rich text"),
        (b"PK\x03\x04\x00\x00\x08word/document.xml", "it is a document or a picture"),
        (notebook(HALVING)[:-30], "it is a notebook that is damaged"),
        ('{"nbformat": 3, "worksheets": []}', "it is a notebook in an old format"),
        (notebook("x <- 1", metadata={"kernelspec": {"language": "R"}}), "it is a notebook in R,"),
    ],
    ids=["shell", "prompts", "rtf", "docx", "notebook", "old", "R"],
)
def test_what_is_no_program_is_called_what_it_is(source, start):
    assert result_of(source).error.startswith(start)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (HALVING, []),
        (HALVING + COUNTING.replace("strategy", "old"), []),
        (HALVING + COUNTING, ["3"]),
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
