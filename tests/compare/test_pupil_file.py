"""How a pupil's file is read and run."""

import math
import os
import sys

import pytest
from pupils import COUNTING, HALVING, REMEMBERS, notebook, result_of, write_files

from guess.compare import source
from guess.compare.helpers import is_pupils
from guess.compare.worker import score_file

pytestmark = pytest.mark.usefixtures("all_that_a_worker_changes")

ASKS = "input() gets no answer here."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_notepad_saves_them(encoding):
    assert result_of(HALVING.replace("\n", "\r\n").encode(encoding)).average == 5.8


def test_a_file_may_name_its_encoding():
    text = "# coding: cp1250\ndef strategy(a, b):\n    połowa = (a + b) // 2\n    return połowa"
    assert result_of(text.encode("cp1250")).average == 5.8


def test_a_file_that_cannot_be_read(monkeypatch):
    assert score_file("gone.py", 100, math.inf).error.startswith("cannot be read: No such")
    monkeypatch.setattr(source, "_MOST_MEGABYTES", 1)
    assert result_of(HALVING + "#" * 10**6).error == "cannot be read: it is larger than 1 MB"


@pytest.mark.parametrize(
    "text",
    [
        notebook("%pip install x\n!ls", "%%time\n" + HALVING, "strategy(1, 100)"),
        notebook(COUNTING, "if True:\n    !dir", "x = (7\n% 2\n!= 0)\n" + HALVING),
        "get_ipython().run_line_magic('matplotlib', 'inline')\n" + HALVING,
    ],
    ids=["commands", "the last cell wins", "exported"],
)
def test_a_notebook_is_its_code(text):
    assert result_of(text).average == 5.8


@pytest.mark.parametrize(
    "ending",
    [
        "input('Press Enter')",
        "exit()",
        "import sys\nsys.exit(0)",
        "if __name__ == '__main__':\n    strategy = None",
        "low = int(input())\nhigh = int(input())\nprint(strategy(low, high))",
        "def main():\n    input()\nmain()\nprint('Bye')",
    ],
)
def test_a_file_may_end_by_asking_or_leaving(ending):
    assert result_of(HALVING + ending).average == 5.8


def test_a_game_under_the_strategy_may_reset_its_variables():
    game = "def play():\n    global step\n    step = 0\n    input()\ninput('Ready?')\nplay()"
    assert result_of(REMEMBERS + game).average == 8.84


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("name = input()\n" + HALVING, f"line 1: {ASKS}"),
        (COUNTING + "input()\n" + HALVING, f"line 3: {ASKS}"),
        ("n = 3\nstrategy = lambda a, b: a + (b - a) // n\nn = int(input())", f"line 3: {ASKS}"),
        (COUNTING + "exit()\n" + HALVING, "line 3: exit() ends the program"),
        ("n = 3\nstrategy = lambda a, b: a + (b - a) // n\ninput()\nn = 2", f"line 3: {ASKS}"),
        ("n = [3]\nstrategy = lambda a, b: a + (b - a) // n[0]\ninput()\nn.insert(0, 2)", "line 3"),
        (
            "def f(a, b): return a\nstrategy = lambda a, b: f(a, b)\ninput()\n"
            "def f(a, b): return b",
            f"line 3: {ASKS}",
        ),
        (
            "n = 3\ndef better():\n    global n\n    n = 2\n"
            "strategy = lambda a, b: a + (b - a) // n\ninput()\nbetter()",
            f"line 6: {ASKS}",
        ),
    ],
)
def test_an_earlier_version_is_never_scored_in_place_of_the_last(text, error):
    assert result_of(text).error.startswith(error)


def test_a_classmates_file_is_not_pythons_module():
    names = ["bisect", "string", "re", "json", "random", "math", "statistics", "numbers", "guess"]
    for name in ("statistics", "bisect", "random", "fractions", "numbers", "string"):
        sys.modules.pop(name, None)
    text = "import string, re, json, guess\nfrom statistics import median_low\n"
    text += (
        "assert guess.Game and string.digits\nstrategy = lambda a, b: median_low(range(a, b + 1))"
    )
    assert result_of(text, **dict.fromkeys(names, COUNTING)).average == 5.8


def test_a_helper_wins_over_a_module_that_is_loaded_already():
    assert result_of("from guess import strategy", guess=COUNTING).average == 50.5


def test_a_helper_may_have_the_name_of_one_of_pythons_modules():
    text = "import code\nstrategy = lambda a, b: code.middle(a, b)"
    assert result_of(text, code="def middle(a, b):\n    return (a + b) // 2").average == 5.8


def test_a_helper_may_be_a_folder_and_have_helpers():
    write_files({"lib/tools.py": "from deeper import strategy", "deeper.py": HALVING})
    assert result_of("import os, lib.tools\nstrategy = lib.tools.strategy").average == 5.8


@pytest.mark.parametrize("prefix", ["prefix", "base_prefix"])
def test_python_itself_may_be_under_the_pupils_folder(monkeypatch, tmp_path, prefix):
    monkeypatch.setattr(sys, prefix, str(tmp_path / "python"))
    pupil = str(tmp_path / "s.py")
    assert not is_pupils(os.path.join(tmp_path, "python", "lib", "random.py"), pupil)
    assert is_pupils(os.path.join(tmp_path, "python2", "helper.py"), pupil)


def test_an_installed_package_is_not_the_pupils(tmp_path):
    package = os.path.join(tmp_path, ".local", "site-packages", "six.py")
    assert not is_pupils(package, str(tmp_path / "s.py"))
