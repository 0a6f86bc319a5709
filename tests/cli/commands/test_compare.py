"""guess compare, with real files and real processes. tests/compare looks inside it."""

import csv
import io
import os
import re
import signal
import subprocess
import sys
import time
import zipfile
from concurrent import futures
from pathlib import Path
from unittest.mock import Mock

import pytest
from brute_force import fewest_on_average, random_average
from cases import exhaustive
from programs import GAME, ROOT
from pupils import COUNTING, HALVING, RANDOM, REMEMBERS, write_files, zipped

from guess.compare import processes

LOOP = "while True:\n    pass"
# It starts a program, which keeps adding to the file "alive". Then it goes on with what follows.
STARTS_A_PROGRAM = """
import os, subprocess, sys, time
code = '''
import time
for _ in range(3000):
    with open("alive", "a") as file:
        file.write(".")
    print("noise")
    time.sleep(0.01)
'''
subprocess.Popen([sys.executable, "-c", code])
while not os.path.exists("alive"):
    time.sleep(0.01)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def compare(play):
    """Run the command. Returns the status, and what follows each name on the screen."""

    def run(*arguments):
        status, out, err = play(["compare", "--plain", *arguments])
        assert err == ""
        rows = re.findall(r"^(\S+) +(.*)$", out.replace("\\", "/"), re.M)
        return status, {name: " ".join(rest.split()) for name, rest in rows}

    return run


def names_in_csv(play, *arguments):
    out = play(["compare", "--csv", *arguments]).out
    return [row[0].replace("\\", "/") for row in csv.reader(io.StringIO(out))][1:]


def has_stopped(path):
    time.sleep(0.3)
    size = path.stat().st_size
    time.sleep(0.3)
    return path.stat().st_size == size


@pytest.mark.parametrize("limit", [2, 3, 10, 100])
def test_the_three_known_rows(compare, limit):
    _, rows = compare("--limit", str(limit))
    assert rows["random"].split()[:2] == [f"{float(random_average(limit)):.2f}", str(limit)]
    assert rows["halving"].split()[0] == f"{float(fewest_on_average(limit)):.2f}"
    assert rows["counting"].split()[:2] == [f"{sum(range(limit + 1)) / limit:.2f}", str(limit)]


def test_no_file_can_touch_anothers_row(compare, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    write_files(
        {
            "a_vandal.py": "import math, random\nrandom.randint = 50\nmath.fsum = 0\n" + HALVING,
            "exits.py": "import os\nos._exit(0)",
            "good.py": HALVING + "input('Press Enter')",
            "lucky.py": RANDOM,
            "noisy.py": "print('é😀\\udcff' * 9999)\n" + HALVING,
            "steps.py": REMEMBERS,
            "thread.py": "import threading\nthreading.Timer(99, print).start()\n" + HALVING,
        }
    )
    status, rows = compare(".")
    assert status == 1
    for name in ("a_vandal.py", "good.py", "noisy.py", "thread.py"):
        assert rows[name] == rows["halving"] == "5.80 7 +0.00"
    assert rows["exits.py"].startswith("ended Python before it was scored")
    assert rows["steps.py"] == "8.84 15 +3.04"
    assert float(rows["lucky.py"].split()[0].removeprefix("~")) == pytest.approx(7.48, abs=0.15)
    assert rows["~:"] == "an estimate from 10,000 rounds"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_crash_spoils_only_its_own_row(compare):
    write_files({"crash.py": "import os\nos.kill(os.getpid(), 9)", "good.py": HALVING})
    _, rows = compare(".")
    assert rows["crash.py"].startswith("crashed Python")
    assert rows["good.py"] == rows["halving"]


def test_an_endless_loop_times_out(compare):
    asks_for_ever = (
        "while True:\n    try:\n        int(input())\n    except Exception:\n        pass"
    )
    write_files({"loop.py": LOOP, "asks.py": asks_for_ever})
    status, rows = compare(".", "--timeout", "0.5")
    assert status == 1
    assert rows["loop.py"] == rows["asks.py"]
    assert rows["loop.py"] == (
        "timed out after 0.5 s. Is there a loop that never ends? "
        "A larger --timeout gives it more time."
    )


def test_files_run_at_the_same_time(compare):
    waits = "import os\nopen('{}', 'w').close()\nwhile not os.path.exists('{}'):\n    pass\n"
    write_files(
        {"a.py": waits.format("a", "b") + HALVING, "b.py": waits.format("b", "a") + HALVING}
    )
    assert compare("a.py", "b.py")[0] == 0


@pytest.mark.parametrize(
    "helper", ["helper", "guess", *exhaustive(["lib/helper", "run", "test", "copy"])]
)
def test_each_file_gets_the_helper_beside_it(helper):
    source = f"from {helper.replace('/', '.')} import strategy\nopen('data.txt').close()"
    write_files({"a/s.py": source, f"a/{helper}.py": HALVING, "a/data.txt": ""})
    write_files({"b/s.py": source, f"b/{helper}.py": COUNTING, "b/data.txt": ""})
    # From a folder that has a helper of that name, unless that would hide the game itself.
    folder = "a" if helper in ("helper", "run", "test") else "."
    files = [os.path.abspath(name) for name in ("a/s.py", "b/s.py")]
    command = [sys.executable, "-m", "guess", "compare", "--csv", *files]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    out = subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout
    assert re.findall(rb's\.py",([\d.]+)', out) == [b"5.8", b"50.5"]
    assert list(Path("b").rglob("__pycache__")) == []


@pytest.mark.parametrize("ending", [HALVING, "os._exit(0)"], ids=["scored", "exits"])
def test_what_a_file_starts_is_silent_and_ends_with_it(ending, tmp_path):
    write_files({"s.py": STARTS_A_PROGRAM + ending})
    result = subprocess.run([*GAME, "compare", "s.py"], capture_output=True, timeout=20)
    assert b"noise" not in result.stdout + result.stderr
    assert has_stopped(tmp_path / "alive")


def test_ctrl_c_keeps_the_finished_rows_and_leaves_no_process(compare, monkeypatch, tmp_path):
    def wait(*arguments, **settings):
        done = futures.wait(*arguments, **settings)
        if not done.done and Path("alive").exists() and Path("started").exists():
            raise KeyboardInterrupt
        return done

    # With two at a time, c.py starts only once a.py has been scored.
    monkeypatch.setattr(processes, "_usable_cores", lambda: 2)
    monkeypatch.setattr(processes, "wait", wait)
    last = "open('started', 'w').close()\n" + LOOP
    write_files({"a.py": HALVING, "b.py": STARTS_A_PROGRAM + LOOP, "c.py": last})
    status, rows = compare(".", "--timeout", "60")
    assert (status, rows["a.py"]) == (130, rows["halving"])
    assert rows["b.py"] == rows["c.py"] == "was not scored, because of Ctrl-C"
    assert has_stopped(tmp_path / "alive")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGINT", *exhaustive(["SIGKILL"])])
def test_a_worker_does_not_outlive_the_command(tmp_path, how):
    write_files({"s.py": "while True:\n    print('.', file=open('alive', 'a'))"})
    with subprocess.Popen(
        [*GAME, "compare", "s.py", "--timeout", "2"],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not Path("alive").exists():
            assert command.poll() is None
        command.send_signal(getattr(signal, how))
    assert any(has_stopped(tmp_path / "alive") for _ in range(1 if how == "SIGINT" else 20))


def test_windows_stops_a_worker_without_a_process_group(monkeypatch):
    write_files({"s.py": LOOP})
    with subprocess.Popen([sys.executable, "s.py"]) as process, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        processes._kill(process)
    assert process.returncode != 0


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
    assert (status, rows["good.py"]) == (1, rows["halving"])
    assert rows["missing.py"] == rows["z*.py"] == "matches no file or folder"
    assert rows["empty"] == compare("empty")[1]["empty"] == "has no .py files in it"
    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", Mock(side_effect=OSError(13, "Permission denied")))
        status, rows = compare("empty")
    assert (status, rows["empty"]) == (1, "cannot be read: Permission denied")


def test_a_files_name_and_its_error_stay_text_and_short(play):
    long_name = "x" * 300
    write_files({"a.py": "raise OSError('a\\n\\x1b[2Jb')", "b.py": f"def {long_name}(): pass"})
    out = play(["compare", "\x1b[2Jada\u202e.py", "a.py", "b.py"]).out
    assert out.startswith("[2Jada.py ")
    assert "\na.py  line 1: OSError: a [2Jb\n" in out
    assert max(len(line) for line in out.splitlines()) < 220


def test_the_csv_has_a_row_for_each_file(play):
    write_files({"=ada.py": HALVING, "steps.py": REMEMBERS, "zoë.py": "1 / 0"})
    assert play("compare . --csv") == (
        1,
        "\ufefffile,average,worst,exact,error\r\n"
        '"\'=ada.py",5.8,7,1,\r\n'
        '"steps.py",8.84,15,1,\r\n'
        '"zoë.py",,,,"line 1: ZeroDivisionError: division by zero"\r\n',
        "",
    )


def test_one_file_gets_its_slowest_round_and_a_long_one_is_cut_short(play):
    write_files({"steps.py": REMEMBERS, "counts.py": COUNTING})
    whole = play("compare steps.py").out.partition("Its slowest round took 15 guesses to find")[2]
    assert (whole.count(" too "), whole.count("correct")) == (14, 1)
    cut = play("compare counts.py").out.partition("took 100 guesses to find 100:\n")[2]
    assert cut.count("too low") == 10
    assert "\n...and 90 more guesses.\n" in cut
    assert "slowest" not in play("compare .").out


def test_a_terminal_shows_progress_and_wipes_it_away(play, monkeypatch):
    monkeypatch.setattr("guess.cli.screen.is_real_terminal", lambda stream: stream is sys.stderr)
    write_files({"a.py": HALVING, "b.py": HALVING})
    _, out, err = play("compare . --csv")
    shown = [text for text in err.split("\r") if text]
    assert shown == ["Scored 0 of 2...", "Scored 1 of 2...", "Scored 2 of 2...", " " * 16]
    assert "Scored" not in out


def test_a_long_name_fits_40_columns_and_the_help_warns(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    write_files({"year_9_ada_lovelace.py": HALVING, "李雷.py": HALVING})
    assert max(len(line) for line in play("compare .").out.splitlines()) == 40
    assert "run as Python code" in play("compare --help").out


def test_on_a_narrow_terminal_an_error_is_indented_under_its_name(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setattr("guess.cli.screen.is_terminal", lambda stream: True)
    assert play("compare gone.py").out.startswith("gone.py\n  matches no file or folder\n")


def test_the_ranking_goes_by_the_average_and_not_by_the_worst(compare):
    write_files({"steps.py": REMEMBERS})
    _, rows = compare(".")
    assert list(rows)[2:6] == ["halving", "random", "steps.py", "counting"]


def test_a_zip_from_a_school_platform(play, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    os.mkdir("temp")
    hand_ins = {
        "Submitted files/Ada Lovelace/Guessing/Version 1/s.py": HALVING,
        "Submitted files/Ben/Guessing/Version 1/work.zip": zipped({"s.py": COUNTING}),
        "Submitted files/Cy/Guessing/Version 1/s.py": "def strategy(low, high):\n    pass",
        "Submitted files/Di/Guessing/Version 1/photo.jpg": b"\xff\xd8\0",
    }
    write_files({"all.zip": zipped(hand_ins)})
    status, out, _ = play("compare all.zip --plain")
    assert status == 1
    assert out.replace("\\", "/").splitlines() == [
        "Guesses to find a number from 1 to 100",
        "Strategy     Average Worst Behind",
        "Ada Lovelace    5.80     7  +0.00",
        "halving         5.80     7  +0.00",
        "random          7.48   100  +1.68",
        "Ben/work.zip   50.50   100 +44.70",
        "counting       50.50   100 +44.70",
        "Behind: more guesses than halving",
        "",
        "Submitted files/Cy/Guessing/Version 1/s.py  strategy(1, 100) returned None, but a guess "
        "must be a whole number (an int). Is a return missing?",
        "",
        "Passed over, as no strategy was found there:",
        "  Submitted files/Di/Guessing/Version 1/photo.jpg",
        "",
        "3 files: 2 scored, 1 with errors",
    ]
    assert (sorted(os.listdir()), os.listdir("temp")) == (["all.zip", "temp"], [])


def test_with_csv_the_rest_goes_to_stderr(play):
    swapped = HALVING.replace("low, high", "high, low")
    write_files({"README": "Hello", "lucky.py": RANDOM, "swapped.py": swapped})
    status, out, err = play("compare . --csv")
    assert status == 0
    assert [row[3] for row in csv.reader(io.StringIO(out))] == ["exact", "0", "1"]
    estimate, remark, passed_over, count = err.splitlines()
    assert estimate.endswith("lucky.py is an estimate from 10,000 rounds")
    assert "swapped.py: Its high gets the lowest number" in remark
    assert passed_over.endswith("passed over: README")
    assert count.endswith("2 files: 2 scored, 0 with errors")


def test_one_file_that_fails_shows_the_guesses_that_led_there_and_no_table(play):
    write_files({"s.py": "def strategy(low, high):\n    return 100 // (high - low) * 0 + low"})
    out = play("compare s.py --limit 3").out
    assert out.startswith("s.py  line 2: ZeroDivisionError")
    assert "It went wrong after 2 guesses, when the secret was 3:" in out
    assert (out.count("too low"), out.count("halving")) == (2, 0)


def test_a_slow_random_file_is_told_of_the_timeout(compare):
    write_files(
        {"s.py": RANDOM.replace("    return", "    __import__('time').sleep(.02)\n    return")}
    )
    _, rows = compare("s.py", "--timeout", "2")
    assert re.match(r"(was too slow|timed out).* A larger --timeout", rows["s.py"])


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
    assert (b"damaged" if claimed else b"is too large") in result.stdout


def test_a_worker_keeps_the_first_entry_of_its_search_path():
    """With a ._pth file, as with -I, that entry is Python's own library."""
    source = "import sys\nopen('path', 'w').write(sys.path[0])\n" + HALVING
    write_files({"s.py": source})
    isolated = [sys.executable, "-I", "-c"]
    first = subprocess.check_output([*isolated, "import sys; print(sys.path[0])"], text=True)
    arguments = [str(ROOT), "s.py", "2", "60", "result.json"]
    subprocess.run([*isolated, processes._START_WORKER, *arguments], check=True)
    assert Path("path").read_text() == first.strip()


@pytest.mark.parametrize(
    ("allowed", "quota", "cores"),
    [(None, "max 100000", 64), (4, "max 100000", 4), (16, "300000 100000", 3)],
)
def test_a_container_may_have_fewer_cores_than_its_machine(monkeypatch, allowed, quota, cores):
    write_files({"cpu.max": quota})
    monkeypatch.setattr(processes, "_CPU_QUOTA", Path("cpu.max"))
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(allowed), raising=False)
    if allowed is None:
        monkeypatch.delattr(os, "sched_getaffinity")
    assert processes._usable_cores() == cores
