"""score, and the command that runs it on pupils' files."""

import random
import re
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from unittest.mock import Mock

import pytest
from brute_force import random_average

from guess import Game, score

HALVING = "def strategy(low, high):\n    return (low + high) // 2  # Zoë\n"


def test_halving_and_counting():
    halving, counting = score(lambda low, high: (low + high) // 2), score(lambda low, high: low)
    assert (halving.average, halving.worst) == (Fraction(29, 5), 7)
    assert halving.counts == {1: 1, 2: 2, 3: 4, 4: 8, 5: 16, 6: 32, 7: 37}
    assert (counting.average, counting.worst) == (Fraction(101, 2), 100)


@pytest.mark.parametrize("seed", range(20))
def test_a_score_is_what_playing_every_secret_gives(seed):
    def strategy(low, high):
        return random.Random(f"{seed} {low} {high}").randint(low, high)

    numbers, taken, spy = range(-seed, seed + 1), [], Mock(wraps=strategy)
    for secret in numbers:
        game = Game(low=-seed, high=seed, max_guesses=None, secret=secret)
        while not game.over:
            game.submit(strategy(game.candidates[0], game.candidates[-1]))
        taken.append(len(game.guesses))
    result = score(spy, low=-seed, high=seed)
    assert (result.average, result.worst) == (Fraction(sum(taken), len(taken)), max(taken))
    assert result.counts == Counter(taken)
    assert spy.call_count == len(numbers)


def test_a_deep_tree_and_a_range_that_is_too_wide():
    assert score(lambda low, high: high, high=20_000).worst == 20_000
    with pytest.raises(ValueError, match="at most 1,000,000 numbers"):
        score(Mock(side_effect=AssertionError), low=0, high=10**6)


def test_exactly_a_million_numbers_are_scored():
    assert score(lambda low, high: (low + high) // 2, high=10**6).worst == 20


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (
            lambda low, high: (high - low) // 2,
            r"\(50, 100\) returned 25, .* 50 to 100\. .* add low",
        ),
        (lambda low, high: (low + high) / 2, r"\(1, 100\) returned 50\.5, .* whole .* //"),
        (lambda low, high: None, "returned None, .* return missing"),
        (lambda low, high: "50", r"returned '50', .* \(an int\)\.$"),
        (lambda low, high: True, "returned True"),
        (lambda low, high: high + 1, r"returned 101, .* from 1 to 100\.$"),
        (lambda low, high: 50, r"\(51, 100\) returned 50,"),
    ],
)
def test_a_bad_guess_names_the_call(strategy, message):
    with pytest.raises(ValueError, match=message):
        score(strategy)


@pytest.fixture
def compare(play, tmp_path, monkeypatch):
    """Compare these files. Returns the status, and what follows each name in the table."""
    monkeypatch.chdir(tmp_path)

    def run(files, *flags):
        for name, source in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
        status, out, err = play(["compare", *flags, *files])
        assert err == ""
        return status, dict(re.findall(r"^(\S+) +(.*?) ?█*$", out, re.M))

    return run


@pytest.mark.parametrize("limit", [2, 3, 10, 100])
def test_the_random_guesser_is_computed(compare, limit):
    _, rows = compare({}, "--limit", str(limit), "--plain")
    assert rows["random"].split()[:2] == [f"{float(random_average(limit)):.2f}", str(limit)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_notepad_saves_them(compare, encoding):
    status, rows = compare({"ada.py.txt": HALVING.replace("\n", "\r\n").encode(encoding)})
    assert (status, rows["ada.py.txt"].split()) == (0, ["5.80", "7", "+0.00"])


@pytest.mark.parametrize(
    ("source", "row"),
    [
        ("x = 1\ndef strategy(low, high)\n", "line 2: SyntaxError: "),
        ("\n\nimport sys; sys.exit(3)", "line 3: SystemExit: 3"),
        ("def strategy(low, high):\n    exit()", "line 2: SystemExit"),
        ("def strategy(low, high):\n    return hihg", "line 2: NameError: name 'hihg'"),
        ("import random\nrandom.randint(2, 1)", "line 2: ValueError: "),
        ("\ndef strategy(low):\n    return low", "line 2: TypeError: "),
        ("def strategy(a, b):\n    return strategy(a, b)", "line 2: RecursionError"),
        ("def strategy(a, b):\n    return (b - a) // 2", "line 1: ValueError: strategy(50, 100)"),
        ("strategy = print", "ValueError: print(1, 100) returned None"),
        ("input('Your name?')", "line 1: EOFError"),
        ("raise OSError('a\\n\\x1b[2Jb')", "line 1: OSError: a [2Jb"),
        ("strategy = 50", "has no function strategy(low, high)"),
        ("", "has no function strategy(low, high)"),
    ],
)
def test_a_fault_spoils_only_its_own_row(compare, source, row):
    status, rows = compare({"bad.py": source, "good.py": HALVING}, "missing.py")
    assert status == 1
    assert rows["bad.py"].startswith(row)
    assert rows["missing.py"] == "cannot be read: No such file or directory"
    assert rows["good.py"] == rows["halving"]


def test_files_do_not_disturb_each_other_or_the_table(compare):
    source = "import os, sys, this\nfrom helper import *\nprint('noise')\nos.chdir('..')\n"
    source += "if __name__ == '__main__':\n    sys.exit()"
    for folder, helper in (("a", HALVING), ("b", "strategy = min")):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(helper, "utf-8")
    path = list(sys.path)
    status, rows = compare({"a/x.py": source, "b/x.py": source})
    assert (status, rows["a/x.py"], rows["b/x.py"]) == (0, rows["halving"], rows["counting"])
    assert (sys.path, len(rows)) == (path, 8)


def test_ctrl_c_names_the_file(play, tmp_path):
    (tmp_path / "slow.py").write_text("def strategy(low, high):\n    raise KeyboardInterrupt")
    status, out, err = play(["compare", str(tmp_path / "slow.py")])
    assert (status, out) == (130, "")
    assert "slow.py was running" in err


def test_a_long_name_fits_40_columns_and_the_help_warns(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "40")
    Path("year_9_ada_lovelace.py").write_text(HALVING, "utf-8")
    assert max(map(len, play("compare year_9_ada_lovelace.py").out.splitlines())) == 40
    assert "run as Python code" in play("compare --help").out


def test_a_files_name_stays_text(play):
    out = play(["compare", "\x1b[2Jada\u202e.py"]).out
    assert "\n[2Jada.py " in out
