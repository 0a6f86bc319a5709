"""What a pupil is told about a mistake."""

import pytest
from pupils import HALVING, notebook, result_of

from guess.compare import worker
from guess.compare.scoring import TooSlowError

pytestmark = pytest.mark.usefixtures("all_that_a_worker_changes")

ONE_GUESS = "strategy must return one guess, and the game does the asking and the looping."
SEARCH = """
def strategy({}):
    while low <= high:
        middle = (low + high) // 2
        {}
"""


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("x = 1\ndef strategy(low, high)\n", "line 2: SyntaxError: "),
        ("\n\nimport sys; sys.exit(3)\n" + HALVING, "line 3: exit() ends the program before"),
        ("def strategy(low, high):\n    raise KeyboardInterrupt", "line 2: KeyboardInterrupt"),
        ("def strategy(low, high):\n    return hihg", "line 2: NameError: name 'hihg'"),
        ("import random\nrandom.randint(2, 1)", "line 2: ValueError: "),
        ("\ndef strategy(low):\n    return low", "line 2: TypeError: "),
        ("def strategy(a, b):\n    return strategy(a, b)", "line 2: RecursionError"),
        ("raise OSError('x' * 9999)", f"line 1: OSError: {'x' * 100}..."),
        ("import helper\ndef strategy(a, b):\n    return helper.slip()", "helper.py, line 2: Name"),
        ("def strategy(a, b):\n    x = b - a\n    return x // 2", "strategy("),
        (
            "def strategy(a, b):\n    if a > 60:\n        return list(range(10**6))\n    return a",
            "strategy(61, 100) returned [0, 1, 2, 3, 4, 5, ...], but",
        ),
        (
            "def strategy(a, b):\n    if a < b:\n        return a",
            "strategy(100, 100) returned None",
        ),
        ("from helper import halve as strategy", "halve(1, 100) returned 50.5"),
        ("strategy = divmod", "divmod(1, 100) returned (0, 1)"),
        ("strategy = len", "TypeError: len() takes"),
        (
            "left = ['x']\ndef strategy(a, b):\n    return left.pop()",
            "strategy(1, 100) returned 'x'",
        ),
        (
            "left = [0]\ndef strategy(a, b):\n    return left.pop() if left else a",
            "strategy(1, 100)",
        ),
        ("raise MemoryError", "line 1: ran out of memory."),
        (notebook("x = 1", "y = 2\nz = 1 / 0"), "code cell 2, line 2: ZeroDivisionError"),
        ("def strategy(a, b):\n    return int(input())", "line 2: input() gets no answer here."),
    ],
)
def test_an_error_says_where_to_look(source, error):
    helper = "def slip():\n    return hihg\ndef halve(a, b):\n    return (a + b) / 2"
    assert result_of(source, helper=helper).error.startswith(error)


@pytest.mark.parametrize(
    ("source", "rest"),
    [
        ("", ""),
        ("strategy = 50", ""),
        ("def main(): pass\ndef Strategy(a, b): pass", ", but has def Strategy"),
        ("def guess(a, b): pass", ", but has def guess"),
        ("def f(): pass\ndef g(): pass", ", but has def f and def g"),
        (HALVING + "strategy = strategy(1, 100)", ", and must not use that name for anything else"),
    ],
)
def test_a_file_with_no_strategy_is_told_what_it_needs(source, rest):
    assert result_of(source).error == f"needs def strategy(low, high){rest}"


@pytest.mark.parametrize(
    "source",
    [
        "secret = 7\nwhile int(input('Guess: ')) != secret:\n    print('No')",
        "secret = int(input())\n" + HALVING,
        "def strategy(low, high):\n    while True:\n        answer = input('Higher?')",
        SEARCH.format("low, high", "low = middle + 1"),
        SEARCH.format("low, high", "if middle == secret: return middle"),
        SEARCH.format("low, high, target", "return middle"),
    ],
)
def test_a_whole_game_or_a_search_is_told_to_return_one_guess(source):
    error = result_of(source).error
    assert error.endswith(ONE_GUESS)
    assert "return missing" not in error


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return low + high // 2", "write the brackets: (low + high) // 2."),
        ("return (high - low) // 2", "add low to it."),
        ("return (low + high) / 2", "Divide with // to get one"),
        ("(low + high) // 2", "Is a return missing?"),
        ("print(“hello”)", "line 2: “ is a curly quote."),
        ('print("hello”)', "line 2: ” is a curly quote."),
        ("print(„hallo“)", "line 2: „ is a curly quote."),
        ("return high – 1", "line 2: – is a long dash."),
        ("return high − 1", "line 2: − is a long dash."),
        ("return\u00a0low", "line 2: this line has a non-breaking space"),
        ("return \u200blow", "line 2: this line has a non-breaking space"),
        ("Return low", "line 2: Return must be in small letters: write return."),
        ("return random.randint(low, high)", "Put import random on the first line."),
        ("return Low", "Write low in small letters."),
        ("return 2 × low", "line 2: SyntaxError: invalid character"),
        ("print('Zoë’s' low)", "line 2: SyntaxError: "),
    ],
)
def test_a_slip_is_named(line, words):
    assert words in result_of(f"def strategy(low, high):\n    {line}").error


def test_a_guess_that_only_happens_to_look_like_bad_halving_gets_no_tip():
    error = result_of("def strategy(low, high):\n    return low + 10").error
    assert error == "strategy(12, 21) returned 22, but a guess must be from 12 to 21."


def test_a_capital_def():
    result = result_of("\n" + HALVING.capitalize())
    assert (result.error, result.line) == ("line 2: Def must be in small letters: write def.", 2)


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("Python 3.12.1 (tags/v3.12.1) on win32\n>>> " + HALVING, "is a saved Python shell"),
        (">>> " + HALVING, "is a saved Python shell"),
        ("{\\rtf1\\ansi def strategy(low, high):\\par}", "is rich text"),
        (b"PK\x03\x04\x00\x00\x08word/document.xml", "is a document or a picture"),
        (notebook(HALVING)[:-30], "is a notebook that is damaged"),
    ],
    ids=["shell", "prompts", "rtf", "docx", "notebook"],
)
def test_what_is_no_program_is_called_what_it_is(source, start):
    assert result_of(source).error.startswith(start)


def test_swapped_arguments_get_a_remark_with_or_without_a_score():
    remark = (
        "Its high gets the lowest number, because that comes first: write def strategy(low, high)."
    )
    result = result_of("def strategy(high, low):\n    return (low + high) // 2")
    assert (result.average, result.remark) == (5.8, remark)
    assert result_of("def strategy(high, low):\n    return low + 1").error.endswith(remark)
    assert result_of(HALVING).remark == ""


def test_only_a_line_of_the_file_itself_is_pointed_at():
    assert result_of("import random\n\nrandom.randint(2, 1)").line == 3
    assert result_of("import helper", helper="\n1 / 0").line == 0


def test_too_slow_says_how_far_it_got(monkeypatch):
    def score_fairly(*arguments):
        raise TooSlowError(12, 1000)

    monkeypatch.setattr(worker, "score_fairly", score_fairly)
    result = result_of(HALVING)
    assert result.error == "was too slow: it played 12 of the 1,000 rounds needed."
    assert result.needs_more_time
