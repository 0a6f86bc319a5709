"""Tests how a pupil's file is loaded, and how its skipped statements are reported.

test_oracle.py checks the scores themselves.
"""

import os
import sys
import weakref

import pytest
from programs import numbers_in
from pupils import COUNTING, HALVING, as_a_worker, notebook, result_of, with_body, write_files

from guess.compare.source import MOST_MEGABYTES
from guess.compare.worker import score_file

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

USES_K = "def strategy(low, high):\n    return low + (high - low) // k\n"
OLD_GAME = """import random
secret = random.randint(1, 100)
while True:
    try:
        guess = int(input("Guess: "))
    except:
        continue
    if guess == secret:
        break
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_notepad_saves_them(encoding):
    text = "größe = 1\n" + HALVING
    assert result_of(text.replace("\n", "\r\n").encode(encoding))[:4] == ("", 0, False, 5.8)


def test_a_file_may_name_its_encoding():
    text = "# coding: cp1250\ndef strategy(a, b):\n    połowa = (a + b) // 2\n    return połowa"
    assert result_of(text.encode("cp1250")).average == 5.8


def test_a_file_that_cannot_be_read():
    assert "No such" in score_file("gone.py", 100, 10).error
    assert numbers_in(result_of(HALVING + "#" * MOST_MEGABYTES * 10**6).error) == [MOST_MEGABYTES]
    assert "RecursionError" in result_of("x = " + "1 + " * 2000 + "1\n" + HALVING).error


def test_a_notebooks_images_do_not_count_towards_the_size_limit():
    picture = "A" * MOST_MEGABYTES * 10**6
    assert result_of(notebook(HALVING, picture=picture), name="s.ipynb").average == 5.8


@pytest.mark.parametrize(
    ("source", "skipped"),
    [
        (
            f"name = input('Name? ')\nprint('Hi', name)\n{HALVING}",
            [1, 2],
        ),
        (OLD_GAME + HALVING, [3, 9]),
        (f"input(); input()\n{HALVING}", [1]),
        (f"import sys\nsys.stdin.readline()\n{HALVING}", [2]),
        (f"import sys\nlist(sys.stdin.buffer)\n{HALVING}", [2]),
        ("input()\nstrategy = lambda a, b: (a + b) // 2", [1]),
        (
            "def make():\n    def f(a, b):\n        return (a + b) // 2\n    return f\n"
            "strategy = make()\ninput()",
            [6],
        ),
        (
            f"exit()\nimport os\nos._exit(1)\n{HALVING}input()",
            [1, 3, 6],
        ),
        (f"k = 2\n{USES_K}print([k for k in 'ab'], k, input())", [4]),
        (f"k = 2\n{USES_K}def f(k):\n    k = input()\nf(k)", [6]),
        (f"get_ipython().system('ls')\n{HALVING}", [1]),
        (f"from turtle import *\npen = Turtle()\npen.left(9)\n{HALVING}", [1, 2, 3]),
        (f"marks = []\nmarks.append(input())\nprint(max(marks))\n{HALVING}", [2, 3]),
    ],
)
def test_a_statement_that_calls_input_or_exits_is_skipped_and_is_not_an_error(source, skipped):
    result = result_of(source)
    assert (result.average, result.is_estimate, result.error) == (5.8, False, "")
    assert numbers_in(result.remarks) == skipped


@pytest.mark.parametrize(
    ("source", "error", "also_skipped"),
    [
        (HALVING + "print(strategy(low, high))", "line 3: NameError: name 'low' is not", []),
        (HALVING + "input()\nassert strategy(1, 100) == 51", "line 4: AssertionError", [3]),
        (HALVING + "strategy('a', 1)", "line 2: TypeError", [3]),
        ("import no_such_package, nor_this\n" + HALVING, "line 1: ModuleNotFoundError", [1]),
        ("import math, nothing\nstrategy = lambda a, b: math.floor((a + b) / 2)", "line 1: Mo", []),
        (HALVING + "print 'done'\nprint 'bye'", "line 3: SyntaxError", [4]),
        ("def old():\n" + HALVING, "line 2: IndentationError", []),
        (f'x = = 1\n@(lambda f: f)\n{HALVING}"""\n{COUNTING}"""', "line 1: SyntaxError", []),
        (f"k = 2\ndef old():\n    k = = 1\n{USES_K}", "line 3: SyntaxError", []),
        (f"from turtle import *\n1 / 0\n{HALVING}", "line 2: ZeroDivisionError", [1]),
        (f"marks = []\nmax(marks)\n{HALVING}", "line 2: ValueError", []),
    ],
)
def test_a_mistake_outside_the_function_is_reported_once_beside_the_score(
    source, error, also_skipped
):
    result = result_of(source)
    assert result.average == 5.8
    assert result.error.startswith(error)
    assert numbers_in(result.remarks) == also_skipped


@pytest.mark.parametrize(
    "source",
    [
        "import time\n" + HALVING.replace("\n", "\n    time.sleep(1)\n", 1),
        HALVING + "if __name__ == '__main__':\n    strategy = None",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)\n" + HALVING,
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint(1)\n" + HALVING,
        "import sys\nwith open(sys.stdout.fileno(), 'w') as out:\n    print(file=out)\n" + HALVING,
        "import sys\nsys.stdout.close()\n" + HALVING,
        "from __future__ import annotations\nk: Number = 2\n" + USES_K,
        "def strategy(a, b):\n    'Halve.'\n    return (a + b) // 2\nassert strategy.__doc__",
        "def set_up():\n    global strategy\n    strategy = lambda a, b: (a + b) // 2\nset_up()",
        "<!DOCTYPE html><html><head><title>Ada</title></head><body><p>def strategy(low, high):<br>"
        "&nbsp; &nbsp; if low &lt; high:<br />\n&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;low += 0</p>"
        "<p dir='ltr'>&nbsp; &nbsp; return (low + high) // 2<br></p></body></html>",
        notebook("display(1)", "    def strategy(a, b):\n        return (a + b) // 2"),
        notebook("step = 3\nk = (5\n%step)", "%%time\n" + USES_K),
        notebook("k = 9", "%time k = 2", USES_K),
    ],
)
def test_what_python_or_jupyter_runs_is_run(source):
    result = result_of(source)
    assert (result.average, result.error, result.remarks) == (5.8, "", "")


@pytest.mark.parametrize(
    "cell",
    [
        "%pip install x\n!ls\npip install y",
        "!pip install x \\\n    y",
        "ls",
        ">>> strategy(1, 100)\n50",
        "1 / 0",
        "strategy?",
        "t = %timeit -o strategy(1, 9)\nprint(t)",
        "import asyncio\nawait asyncio.sleep(1)",
        "%%bash\necho 'it is $HOME'",
        "if True:\n    !dir",
        "%%writefile old.py\n" + COUNTING,
        "%%script false\n" + COUNTING,
    ],
)
def test_what_is_skipped_in_a_notebook_is_named_and_is_not_an_error(cell):
    result = result_of(notebook(HALVING, cell))
    assert (result.average, result.error) == (5.8, "")
    assert numbers_in(result.remarks)[0] == 2


def test_a_shell_command_does_not_stop_the_rest_of_its_cell():
    assert result_of(notebook("!pip install x\n" + HALVING)).average == 5.8
    assert result_of(notebook("!pip install x")).error == result_of("").error


@pytest.mark.parametrize("pasted", [HALVING, "<p>def strategy(a, b):<br>&nbsp;return (a+b)//2</p>"])
def test_code_that_is_pasted_into_a_receipt(pasted):
    receipt = f"Name: Di\nDate: 9 o'clock\n\nSubmission Field:\n{pasted}\nComments:\nNone."
    result = result_of(receipt, name="receipt.txt")
    assert (result.average, result.error) == (5.8, "")


@pytest.mark.parametrize(
    ("source", "skipped", "loop"),
    [
        (
            "def wait():\n    while True:\n        try:\n            for _ in range(99): pass\n"
            f"        except: pass\nwait()\n{HALVING}",
            6,
            2,
        ),
        (f"sum(n for n in range(10**99))\n{HALVING}", 1, 1),
    ],
    ids=["call", "comprehension"],
)
def test_what_never_ends_is_skipped_and_its_loop_is_named(source, skipped, loop):
    result = result_of(source, limit=3, seconds=1)
    assert (result.worst, numbers_in(result.remarks), result.line) == (2, [skipped], loop)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (f"k = 9\nk = int(input())\n{USES_K}", "line 2 "),
        (f"k = 9\nn = input()\nk = int(n)\n{USES_K}", "line 2 "),
        (f"try:\n    k = int(input())\nexcept Exception:\n    k = 9\n{USES_K}", "lines 1 to 4 "),
        (f"import helper\nk = helper.k\n{USES_K}", "helper.py, line 2 "),
        (f"from helper import k\n{USES_K}", "helper.py, line 2 "),
        (f"{COUNTING}if input():\n    strategy = max", "lines 3 to 4,"),
        (notebook("k = 9", "j, k = %timeit -o 1", USES_K), "code cell 2, line 1:"),
        (notebook("k = 9", ">>> k = 2", USES_K), "code cell 2, line 1:"),
    ],
)
def test_a_strategy_that_needs_skipped_lines_gets_an_error_that_names_them(source, lines):
    result = result_of(source, helper="k = 9\nk = int(input())")
    assert not result.has_score
    assert lines in result.error


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("name = name + '!'", "UnboundLocalError"),
        ("low.name", "AttributeError"),
        ("x", "NameError"),
    ],
)
def test_a_mistake_in_the_strategy_is_not_blamed_on_skipped_lines(line, kind):
    source = f"from turtle import *\nname = input()\n{with_body(line)}"
    assert result_of(source).error.startswith(f"line 4: {kind}")


@pytest.mark.parametrize(
    "later", ["def strategy(low, high)\n    return 1", "def strategy(a: Int, b):\n    return 1"]
)
@pytest.mark.parametrize("join", [notebook, lambda *cells: "".join(cells)], ids=["cells", "file"])
def test_an_earlier_version_is_not_scored_in_place_of_a_broken_one(join, later):
    if sys.version_info >= (3, 14):  # Annotations are no longer evaluated straight away.
        later = later.replace("a: Int, b", "a, b=Int")
    result = result_of(join(COUNTING, later))
    assert not result.has_score
    assert "SyntaxError" in result.error or "NameError" in result.error
    assert result.remarks == ""


def test_a_file_that_is_missing_after_an_input_is_the_pupils_own_mistake():
    assert "FileNotFoundError" in result_of(f"input()\nopen('gone')\n{HALVING}").error


def test_a_print_outside_the_function_shows_once():
    assert result_of(f"print('é\\udcff')\ninput('?')\n{HALVING}").printed == "é?\n"


def test_the_output_is_from_the_round_that_failed_and_has_no_trial_calls():
    result = result_of(with_body("print(low, high)", "return high - 40"))
    assert result.printed == "1 100\n61 100\n"


def test_a_print_of_a_random_number_shows_too():
    assert result_of(f"import random\nprint(random.randint(7, 7))\n{HALVING}").printed == "7\n"


def test_a_classmates_file_does_not_hide_a_standard_module(monkeypatch):
    names = ["bisect", "string", "re", "json", "random", "math", "statistics", "numbers", "guess"]
    for name in ("statistics", "bisect", "fractions", "numbers", "string"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    text = "import string, re, json, guess, code\nfrom statistics import median_low\n"
    text += "assert guess.Game and string.digits\n"
    text += "strategy = lambda a, b: median_low(range(a, b + 1))"
    os.mkdir("code")
    result = result_of(text, **dict.fromkeys(names, COUNTING))
    assert (result.average, result.error) == (5.8, "")


@pytest.mark.parametrize("taken", ["strategy", "*"])
def test_a_helper_may_bring_the_strategy(taken):
    assert result_of(f"from helper import {taken}", helper=COUNTING).average == 50.5


def test_a_helper_wins_over_a_module_that_is_loaded_already():
    assert result_of("from guess import strategy", guess=COUNTING).average == 50.5


def test_a_helper_may_have_the_name_of_one_of_pythons_modules():
    text = "import code\nstrategy = lambda a, b: code.middle(a, b)"
    assert result_of(text, code="def middle(a, b):\n    return (a + b) // 2").average == 5.8


def test_a_helper_may_be_a_folder_and_have_helpers():
    write_files({"lib/tools.py": "from deeper import strategy", "deeper.py": HALVING})
    assert result_of("import os, lib.tools\nstrategy = lib.tools.strategy").average == 5.8


def test_a_helper_may_be_found_through_sys_path():
    write_files({"lib/tools.py": f"input()\n{HALVING}"})
    assert (
        result_of("import sys\nsys.path.append('lib')\nfrom tools import strategy").average == 5.8
    )


def test_an_installed_package_is_not_run_as_a_helper(monkeypatch):
    write_files({"packages/six.py": "print('loaded')"})
    monkeypatch.syspath_prepend("packages")
    result = result_of(f"import six\n{HALVING}")
    assert (result.average, result.helpers) == (5.8, [])
    fails_in_a_later_round = result_of("import six\nstrategy = lambda a, b: 62")
    assert (fails_in_a_later_round.has_score, fails_in_a_later_round.printed) == (False, "")


def test_each_pupil_gets_their_own_helper_in_a_download_from_canvas():
    main = "from helper import k\n" + USES_K
    write_files({"lada_11_901_main.py": main, "lada_11_902_helper.py": "k = 2"})
    write_files({"ben_LATE_12_903_main.py": main, "ben_LATE_12_904_helper-1.py": "k = 999"})
    for name, average in (("lada_11_901_main.py", 5.8), ("ben_LATE_12_903_main.py", 50.5)):
        with as_a_worker():
            result = score_file(name, 100, 60)
        assert (result.average, len(result.helpers)) == (average, 1)


@pytest.mark.parametrize(
    "keeps_it",
    [
        "big = Big()",
        "class Settings:\n    big = Big()",
        "import helper",
        "big = [Big()]\nbig += [big]",
    ],
    ids=["variable", "class", "helper", "cycle"],
)
def test_each_round_frees_the_data_of_the_round_before(keeps_it, monkeypatch):
    alive = weakref.WeakSet()
    most_alive = 0

    class Big:
        def __init__(self):
            nonlocal most_alive
            alive.add(self)
            most_alive = max(most_alive, len(alive))

    monkeypatch.setattr("builtins.Big", Big, raising=False)
    result = result_of(f"{keeps_it}\n{HALVING}", helper="big = Big()\ndef f(): pass")
    assert (result.average, most_alive) == (5.8, 1)


@pytest.mark.parametrize(
    "line", ["sys.stdout.fileno()", "sys.stderr.fileno(), sys.stdout.fileno()"]
)
def test_each_round_closes_the_file_descriptor_of_the_round_before(line, monkeypatch):
    seen = set()
    monkeypatch.setattr("builtins.seen", seen, raising=False)
    assert result_of(f"import sys\nseen.add(({line}))\n{HALVING}").average == 5.8
    assert len(seen) == 1
