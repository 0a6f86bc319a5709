"""Tests `guess compare` with real files and worker processes. tests/compare tests the scoring."""

import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import zipfile
from concurrent import futures
from pathlib import Path
from unittest.mock import Mock, patch

import pytest
from brute_force import fewest_on_average, random_average
from cases import exhaustive
from programs import GAME, ROOT, numbers_in
from pupils import COUNTING, HALVING, RANDOM, REMEMBERS, as_a_worker, write_files, zipped

from guess.cli.commands.compare import processes, worker_process
from guess.compare.explaining import CRASHED_PYTHON
from guess.compare.result import Result
from guess.compare.source import MOST_MEGABYTES

LOOP = "def strategy(low, high):\n    while True:\n        pass"
pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def compare(play):
    """Return a function that runs the command, and returns its exit status and a dict.

    The dict maps each name in the output to its row of the table, or to its error message.
    """

    def run(*arguments):
        status, out, err = play(["compare", "--plain", "--limit", "100", *arguments])
        assert err == ""
        rows = {}
        for name, rest in re.findall(r"^(binary search|\S+) +(.*)$", out.replace("\\", "/"), re.M):
            rows[name] = " ".join(rest.split())
        return status, rows

    return run


def names_in_csv(play, *arguments):
    """Run `guess compare --csv`, and return the names in the first column."""
    out = play(["compare", "--csv", *arguments]).out
    return [row[0].replace("\\", "/") for row in csv.reader(io.StringIO(out))][1:]


@pytest.mark.parametrize("limit", [2, 3, 10, 100])
def test_the_three_baseline_strategies_have_the_right_scores(compare, limit):
    _, rows = compare("--limit", str(limit))
    assert rows["random"].split()[:2] == [f"{float(random_average(limit)):.2f}", str(limit)]
    assert rows["binary search"].split()[0] == f"{float(fewest_on_average(limit)):.2f}"
    assert rows["counting"].split()[:2] == [f"{sum(range(limit + 1)) / limit:.2f}", str(limit)]


@pytest.mark.exhaustive
def test_no_file_can_affect_another_files_score(compare, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    write_files(
        {
            "a_vandal.py": "import math, random\nrandom.randint = 50\nmath.fsum = 0\n" + HALVING,
            "crash.py": "import os, signal\nsignal.raise_signal(signal.SIGTERM)\n" + HALVING,
            "good.py": "import os\nos.write(1, b'[1]')\n" + HALVING,
            "lucky.py": RANDOM,
            "noisy.py": "print('é😀\\udcff' * 9999)\n" + HALVING,
            "steps.py": REMEMBERS,
            "thread.py": "import threading\nthreading.Timer(99, print).start()\n" + HALVING,
        }
    )
    status, rows = compare(".")
    assert status == 1
    for name in ("a_vandal.py", "good.py", "noisy.py", "thread.py"):
        assert rows[name] == rows["binary search"] == "5.80 7 +0.00"
    assert rows["crash.py"] == CRASHED_PYTHON
    assert rows["steps.py"] == "8.84 15 +3.04"
    assert float(rows["lucky.py"].split()[0].removeprefix("~")) == pytest.approx(7.48, abs=0.25)


@pytest.mark.parametrize(
    "helper", ["helper", "guess", *exhaustive(["lib/helper", "run", "test", "copy"])]
)
def test_each_file_gets_the_helper_beside_it(helper):
    source = f"from {helper.replace('/', '.')} import strategy\nopen('data.txt').close()"
    write_files({"a/s.py": source, f"a/{helper}.py": HALVING, "a/data.txt": ""})
    write_files({"b/s.py": source, f"b/{helper}.py": COUNTING, "b/data.txt": ""})
    # Run from a folder that has a helper of that name, unless it would hide the game itself.
    folder = "a" if helper in ("helper", "run", "test") else "."
    files = [os.path.abspath(name) for name in ("a/s.py", "b/s.py")]
    command = [sys.executable, "-m", "guess", "compare", "--csv", "--limit", "100", *files]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    out = subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout
    assert re.findall(rb's\.py",([\d.]+)', out) == [b"5.8", b"50.5"]
    assert list(Path("b").rglob("__pycache__")) == []


def test_a_folder_gives_its_files_at_any_depth(play):
    wanted = ["ada/lib/deep.py", "ada/strategy.py", "Ben/strategy.py", "cy.PY"]
    ignored = [".venv/x.py", "__MACOSX/._cy.py", "notes.txt"]
    write_files({f"year [9]/{name}": HALVING for name in wanted + ignored})
    write_files({"year [9]/notes.txt": "Mark these by Friday."})
    assert names_in_csv(play, "year [9]") == wanted
    assert names_in_csv(play, "year [9]/Ben", "year [9]/cy.PY") == [
        "year [9]/Ben/strategy.py",
        "year [9]/cy.PY",
    ]


def test_a_pattern_is_expanded_and_each_file_is_listed_once(play):
    write_files(dict.fromkeys(["b.py", "a.py", "x/s.py", "y/s.py", "y/helper.py"], HALVING))
    assert names_in_csv(play, "b.py", "*.py", "*/s.py") == ["b.py", "a.py", "x/s.py", "y/s.py"]


def test_an_argument_that_leads_to_no_file_is_an_error(compare, monkeypatch):
    write_files({"good.py": HALVING, "empty/notes.txt": ""})
    status, rows = compare("missing.py", "z*.py", "empty", "good.py")
    assert (status, rows["good.py"]) == (1, rows["binary search"])
    assert rows["missing.py"] == rows["z*.py"] != rows["empty"]
    assert rows["empty"] == compare("empty")[1]["empty"]
    with monkeypatch.context() as during:
        during.setattr(os, "listdir", Mock(side_effect=OSError(13, "Permission denied")))
        status, rows = compare("empty")
    assert status == 1
    assert "Permission denied" in rows["empty"]


def test_a_files_name_and_its_error_stay_text_and_short(play):
    long_name = "x" * 300
    write_files(
        {
            "a.py": "def strategy(a, b): raise OSError('a\\n\\x1b[2Jb')",
            "b.py": f"def {long_name}(): pass",
        }
    )
    out = play(["compare", "\x1b[2Jada\u202e.py", "a.py", "b.py"]).out
    assert out.startswith("[2Jada.py ")
    assert "\na.py  line 1: OSError: a [2Jb\n" in out
    assert max(len(line) for line in out.splitlines()) < 220


def test_a_terminal_shows_progress_and_wipes_it_away(play, monkeypatch, at_a_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    write_files({"a.py": HALVING, "b.py": HALVING})
    _, out, err = play("compare . --csv")
    *shown, wiped = [text for text in err.split("\r") if text]
    assert [numbers_in(text) for text in shown] == [[0, 2], [1, 2], [2, 2]]
    assert wiped == " " * len(shown[-1])
    assert shown[0] not in out


def test_a_long_name_fits_40_columns(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    write_files({"year_9_ada_lovelace.py": HALVING, "李雷.py": HALVING})
    out = play("compare .").out
    # The terminal wraps the sentences above and below the table, but must not wrap its rows.
    table = out[out.index("Strategy") : out.index('"Behind"')]
    assert max(len(line) for line in table.splitlines()) == 40


def test_on_a_narrow_terminal_an_error_is_indented_under_its_name(play, monkeypatch, at_a_terminal):
    monkeypatch.setenv("COLUMNS", "16")
    assert re.search(r"\rgone.py\n(  \S.{0,13}\n)+$", play("compare gone.py").out)


def test_the_ranking_goes_by_the_average_and_not_by_the_worst(play):
    write_files({"steps.py": REMEMBERS, "z.py": COUNTING})
    out = play("compare . --plain").out
    names = re.findall(r"(?m)^(\S.*?) +[\d.]+ +\d+ +\+", out)
    assert names == ["binary search", "random", "steps.py", "z.py", "counting"]


def test_the_table_comes_last_so_that_errors_do_not_push_it_off_the_screen(play):
    write_files({f"good{number}.py": HALVING for number in range(2)})
    write_files({f"bad{number}.py": "" for number in range(2)} | {"notes.txt": ""})
    before, table = play("compare .").out.rsplit("\n\n", 1)
    assert re.findall(r"\w+\.(?:py|txt)", before) == ["notes.txt", "bad0.py", "bad1.py"]
    assert re.findall(r"\w+\.py", table) == ["good0.py", "good1.py"]


def test_a_pattern_that_matches_no_program_lists_the_files_and_prints_no_table(play):
    write_files({"a.txt": "", "b.txt": ""})
    assert play("compare *.txt").out.splitlines()[1:] == ["  a.txt", "  b.txt"]


def test_a_single_file_shows_the_first_20_lines_that_it_prints_as_plain_text(play):
    write_files({"a.py": "for n in range(99): print(f'\\x1b[2Jrow\\t{n}')\n" + HALVING})
    out = play("compare a.py").out
    assert re.findall(r"row +(\d+)", out) == [str(number) for number in range(20)]
    assert "\x1b" not in out


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.exhaustive
@pytest.mark.parametrize("claimed", [None, 100], ids=["honest", "lying"])
def test_a_zip_bomb_under_a_cap_on_memory_and_time(claimed):
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("s.py", "w") as file:
            for _ in range(1001):
                file.write(bytes(10**6))
        archive.filelist[0].file_size = claimed or 1001 * 10**6
    capped = ["sh", "-c", 'ulimit -v 400000; ulimit -t 5; ulimit -f 100; exec "$@"', "sh"]
    result = subprocess.run([*capped, *GAME, "compare", "bomb.zip"], capture_output=True)
    assert (result.returncode, result.stderr) == (1, b"")
    assert result.stdout.startswith(b"s.py  ")
    assert numbers_in(result.stdout.decode()) == ([] if claimed else [MOST_MEGABYTES])


def test_ctrl_c_keeps_the_finished_rows_and_stops_the_rest(compare, monkeypatch):
    def wait(unfinished, **settings):
        if len(unfinished) == 3:
            raise KeyboardInterrupt
        return futures.wait(unfinished, **settings)

    def start(command, **settings):
        workers.append(real_start(command, **settings))
        if any("c.py" in word for word in command):
            time.sleep(0.5)  # Ctrl-C comes while this one is starting.
        return workers[-1]

    workers = []
    real_start = subprocess.Popen
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(processes, "wait", wait)
    monkeypatch.setattr(subprocess, "Popen", start)
    write_files({"a.py": HALVING, "b.py": LOOP, "c.py": LOOP, "d.py": LOOP})
    status, rows = compare(".", "--timeout", "600")
    assert (status, rows["a.py"]) == (130, rows["binary search"])
    assert rows["b.py"] == rows["d.py"]
    assert "Ctrl-C" in rows["d.py"]
    assert None not in [worker.poll() for worker in workers]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_unpacked_files_are_removed_after_a_signal(play, monkeypatch, name):
    def send_it():
        while not list(Path("temp").rglob("s.py")):
            time.sleep(0.01)
        os.kill(os.getpid(), number)

    number = getattr(signal, name)
    os.mkdir("temp")
    monkeypatch.setattr("tempfile.tempdir", os.path.abspath("temp"))
    write_files({"a.zip": zipped({"s.py": LOOP})})
    before = signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=send_it).start()
    assert play("compare a.zip --timeout 600").status == 128 + number
    assert signal.signal(number, before) == signal.SIG_DFL
    assert os.listdir("temp") == []


def test_a_file_is_not_listed_if_it_is_imported_and_has_no_strategy(play):
    uses = "# from ben import middle\nimport random, cy, tools\n" + HALVING
    write_files({"ada.py": uses, "ben.py": "", "cy.py": HALVING, "random.py": "", "tools.py": ""})
    assert names_in_csv(play, ".") == ["ada.py", "ben.py", "cy.py", "random.py"]


def test_two_pupils_whose_names_differ_in_case_keep_their_own_helpers(play):
    main = "from helper import middle as strategy"
    hand_ins = {"Sam/s.py": main, "Sam/helper.py": HALVING.replace("strategy", "middle")}
    hand_ins |= {"sam/s.py": main, "sam/helper.py": COUNTING.replace("strategy", "middle")}
    write_files({"a.zip": zipped(hand_ins)})
    rows = csv.reader(io.StringIO(play("compare a.zip --csv --limit 100").out))
    assert [(row[0][:3], row[1]) for row in rows][1:] == [("Sam", "5.8"), ("sam", "50.5")]


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_one_file_gets_its_score_and_slowest_round_but_no_hint_of_binary_search(play, flags):
    write_files({"counts.py": COUNTING})
    out = play(f"compare counts.py --limit 100 {flags}").out
    assert re.match(r"counts.py .*50\.50.*5\.80.*44\.70", out)
    assert "too low" in out
    assert not re.search(r"middle|halv|binary|\|", out), (
        "The lesson keeps that a secret until step 4."
    )


def test_a_zip_from_a_school_platform(play, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    os.mkdir("temp")
    hand_ins = {
        "Submitted files/Ada Lovelace/Guessing/Version 1/s.py": HALVING + "assert 0",
        "Submitted files/Ben/Guessing/Version 1/work.zip": zipped({"s.py": COUNTING}),
        "Submitted files/Cy/Guessing/Version 1/s.py": "def strategy(low, high):\n    pass",
        "Submitted files/Di/Guessing/Version 1/photo.jpg": b"\xff\xd8\0",
    }
    write_files({"all.zip": zipped(hand_ins)})
    status, out, _ = play("compare all.zip --plain")
    assert status == 1
    lines = out.replace("\\", "/").splitlines()
    first_column = [line.partition("  ")[0] for line in lines if re.match(r"\w.*  ", line)]
    messages = ["Ada Lovelace", "Ben", "Cy", "Submitted files/Di"]
    table = ["Strategy", "Ada Lovelace", "binary search", "random", "Ben", "counting"]
    to_update = "If a report on four files now shows their rounds, add those headings here."
    assert first_column == messages + table, to_update
    assert "  Submitted files/Di/Guessing/Version 1/photo.jpg" in lines
    summary = re.search(r"Scored \d+ .*", out)[0]
    assert numbers_in(summary) == [2, 4]
    assert "error" in summary  # Ada has both a score and an error.
    assert "photo.jpg" in play("compare all.zip --csv").err
    assert (sorted(os.listdir()), os.listdir("temp")) == (["all.zip", "temp"], [])


@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_a_worker_writes_its_result_and_exits_at_once(monkeypatch, capfd, platform):
    """A real worker cannot report its coverage, so this one runs here."""
    write_files({"ada/s.py": "import os\nassert os.listdir() == ['s.py']\n" + HALVING})
    for name in ("os._exit", "os.dup2", "faulthandler.dump_traceback_later"):
        monkeypatch.setattr(name, Mock())
    monkeypatch.setitem(sys.modules, "resource", Mock())
    with as_a_worker(), patch.dict(os.environ):
        sys.platform = platform
        worker_process.main("ada/s.py", "100", "60")
    assert Result(*json.loads(capfd.readouterr().out))[:4] == ("", 0, False, 5.8)
    os._exit.assert_called_once_with(0)


def test_a_clone_scores_with_its_own_code_whatever_is_installed(tmp_path):
    shutil.copytree(ROOT / "guess", tmp_path / "clone" / "guess", copy_function=shutil.copy)
    program = shutil.copy(ROOT / "run.py", tmp_path / "clone")
    with (tmp_path / "clone" / "guess" / "compare" / "worker.py").open("a") as worker:
        worker.write("score_file = lambda *settings: Result('the clone says so')\n")
    (tmp_path / "ada.py").write_text(HALVING)
    command = [sys.executable, program, "compare", tmp_path / "ada.py"]
    assert b"the clone says so" in subprocess.run(command, capture_output=True).stdout
