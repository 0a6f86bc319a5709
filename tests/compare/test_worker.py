"""What a worker of `compare` does with one file, tried in this process."""

import ctypes
import json
import math
import os
import random
import sys
from itertools import count
from pathlib import Path
from unittest.mock import Mock, patch

import pytest
from cases import exhaustive
from programs import run_python
from pupils import COUNTING, HALVING, RANDOM, REMEMBERS, write_files

from guess import Game, score
from guess.compare import scoring, worker
from guess.compare.scoring import Result, score_fairly
from guess.compare.windows_job import join_a_job_of_our_own


@pytest.fixture(autouse=True)
def all_that_a_worker_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "argv", sys.argv)
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr("builtins.input", Mock(side_effect=EOFError))
    with patch.dict(sys.modules):
        yield


def result_of(source, **helpers):
    write_files({"s.py": source})
    write_files({f"{name}.py": text for name, text in helpers.items()})
    return worker.score_file("s.py", 100, deadline=math.inf)


def strategy_in(source):
    names = {}
    exec(source, names)
    return names["strategy"]


def real_round(strategy, limit, secret):
    game = Game(high=limit, max_guesses=None, secret=secret)
    while not game.over:
        game.submit(strategy(game.candidates[0], game.candidates[-1]))
    return list(game.guesses)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_notepad_saves_them(encoding):
    assert result_of(HALVING.replace("\n", "\r\n").encode(encoding)).average == 5.8


@pytest.mark.parametrize(
    "source",
    [
        HALVING + "input('Press Enter')",
        HALVING + "if __name__ == '__main__':\n    exit()",
        "calls = []\ndef strategy(a, b):\n    calls.append(a)\n    return (a + b) // 2",
        "import math, random\nsecret = random.randint(1, 100)\n" + HALVING,
        "from guess import Game\nstrategy = lambda a, b: Game(low=a, high=b).hint()",
    ],
)
def test_what_does_not_change_the_guesses_keeps_the_exact_score(source):
    result = result_of(source, random="a classmate's file", math="another's")
    assert (result.error, result.average, result.worst) == (None, 5.8, 7)
    assert result.exact


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("x = 1\ndef strategy(low, high)\n", "line 2: SyntaxError: "),
        ("\n\nimport sys; sys.exit(3)", "line 3: SystemExit: 3"),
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
        ("name = input()\n" + HALVING, "line 1: input() gets no answer here."),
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
        ("secret = 7\nwhile int(input('Guess: ')) != secret:\n    print('No')", ""),
        ("def main(): pass\ndef Strategy(a, b): pass", ", but has def Strategy"),
        ("input()\ndef guess(a, b): pass", ", but has def guess"),
        ("def f(): pass\ndef g(): pass", ", but has def f and def g"),
        (HALVING + "strategy = strategy(1, 100)", ", and must not use that name for anything else"),
    ],
)
def test_a_file_with_no_strategy_is_told_what_it_needs(source, rest):
    assert result_of(source).error == f"needs def strategy(low, high){rest}"


def test_a_helper_wins_over_a_module_that_is_loaded_already():
    assert result_of("from guess import strategy", guess=COUNTING).average == 50.5


def test_a_file_that_cannot_be_read():
    assert worker.score_file("gone.py", 100, math.inf).error.startswith("cannot be read: No such")


@pytest.mark.parametrize("limit", [2, 100, 30_000])
def test_a_strategy_of_its_two_arguments_has_the_librarys_figures(limit):
    def strategy(low, high):
        return low + (high - low) // (2 + low % 5)

    expected = score(strategy, high=limit)
    result = score_fairly(strategy, limit, math.inf)
    assert (result.average, result.worst) == (float(expected.average), expected.worst)
    assert result.exact
    slowest = real_round(strategy, limit, result.slowest_secret)
    assert (len(slowest), slowest[:20]) == (result.worst, result.slowest_guesses)


ADDS_TO_ITS_LAST_GUESS = """
def strategy(low, high):
    global last
    if (low, high) == (1, 100):
        last = 10
    elif low > last:
        last += min(10, high - low + 1)
    else:
        last -= 1
    return last
"""


@pytest.mark.parametrize("source", [REMEMBERS, ADDS_TO_ITS_LAST_GUESS])
def test_a_strategy_that_remembers_is_scored_on_real_rounds(source):
    strategy = strategy_in(source)
    counts = [len(real_round(strategy, 100, secret)) for secret in range(1, 101)]
    result = score_fairly(strategy_in(source), 100, math.inf)
    assert (result.average, result.worst) == (sum(counts) / 100, max(counts))
    assert not result.exact
    assert real_round(strategy, 100, result.slowest_secret)[:20] == result.slowest_guesses


def test_every_secret_counts_as_much_as_any_other():
    source = REMEMBERS.replace("100", "77")
    counts = [len(real_round(strategy_in(source), 77, secret)) for secret in range(1, 78)]
    assert score_fairly(strategy_in(source), 77, math.inf).average == sum(counts) / 77


@pytest.mark.parametrize(("limit", "average"), [(100, 7.48), *exhaustive([(20_000, 17.96)])])
def test_a_strategy_that_uses_chance_is_near_its_true_average(limit, average):
    result = score_fairly(random.Random(19).randint, limit, math.inf)
    assert result.average == pytest.approx(average, abs=0.15)
    assert not result.exact
    assert not result_of(RANDOM).exact


def test_a_strategy_that_gives_itself_away_late():
    calls = count()
    result = score_fairly(lambda a, b: (a + b) // 2 if next(calls) < 5_110 else a, 100, math.inf)
    assert not result.exact


@pytest.mark.parametrize(("source", "exact"), [(HALVING, True), (REMEMBERS, False)])
def test_a_slow_strategy_is_asked_less_and_ends_in_time(monkeypatch, source, exact):
    """Here the clock counts calls."""
    strategy = Mock(wraps=strategy_in(source))
    monkeypatch.setattr(scoring, "perf_counter", lambda: strategy.call_count)
    assert score_fairly(strategy, 100, deadline=200).exact == exact
    assert strategy.call_count < 200


def test_a_worker_writes_its_result_and_exits_at_once(monkeypatch, capsys, tmp_path):
    write_files({"ada/s.py": "import os\nassert os.listdir() == ['s.py']\n" + HALVING})
    for name in ("os._exit", "faulthandler.dump_traceback_later"):
        monkeypatch.setattr(name, Mock())
    monkeypatch.setattr(worker, "join_a_job_of_our_own", Mock())
    worker.main("ada/s.py", "100", "60", str(tmp_path / "result"))
    assert Result(*json.loads(Path(tmp_path, "result").read_text())).average == 5.8
    os._exit.assert_called_once_with(0)


@pytest.mark.parametrize(("platform", "jobs"), [("win32", 1), ("linux", 0)])
def test_only_windows_gets_a_job(monkeypatch, platform, jobs):
    windows = Mock()
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", Mock(kernel32=windows), raising=False)
        patch.setattr(sys, "platform", platform)
        join_a_job_of_our_own()
    assert windows.AssignProcessToJobObject.call_count == jobs
    for call in windows.SetInformationJobObject.call_args_list:
        _, _, limits, size = call.args
        assert limits._obj.flags & 0x2000
        assert size == 144 or sys.maxsize < 2**32


def test_a_worker_starts_on_a_python_without_ctypes():
    code = "import sys; sys.modules['ctypes'] = None; import guess.compare.worker; print('started')"
    assert run_python(code) == "started\n"


def test_the_same_questions_are_asked_again_in_another_order():
    asked = []

    def strategy(low, high):
        asked.append((low, high))
        return (low + high) // 2

    watched = scoring._WatchedStrategy(strategy)
    for high in range(1, 21):
        watched.ask(1, high)
    watched.ask_again_out_of_order(stop_at=math.inf)
    assert sorted(asked[20:]) == asked[:20]
    assert asked[20:] != asked[:20]
