"""Tests that a pupil's code cannot change files, start programs, use the network or fill memory."""

import csv
import io
import os
import re
import socket
import sys
from pathlib import Path
from types import ModuleType

import pytest
from cases import exhaustive
from programs import numbers_in
from pupils import HALVING, result_of, write_files

from guess.compare.explaining import OUT_OF_MEMORY
from guess.compare.remarks import NEEDS_A_STRATEGY

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

MAKES_A_FILE = "[sys.executable, '-c', 'open(\"new\", \"w\")']"
IMPORTS = "import os, pathlib, shutil, socket, subprocess, sys\n"
CHANGES_A_FILE = [
    "open('marks.csv', 'w')",
    "open('marks.csv', 'a').write('x')",
    "open('marks.csv', 'r+').truncate()",
    "open('new', 'xb')",
    "os.open('marks.csv', os.O_RDONLY | os.O_TRUNC)",
    "os.remove('marks.csv')",
    "os.rename('marks.csv', 'new')",
    "os.replace('marks.csv', 'new')",
    "os.truncate('marks.csv', 0)",
    "os.chmod('marks.csv', 0o400)",
    "os.utime('marks.csv', (0, 0))",
    "os.link('marks.csv', 'new')",
    "os.symlink('marks.csv', 'new')",
    "os.makedirs('new/deeper')",
    "os.rmdir('empty')",
    "pathlib.Path('marks.csv').write_text('')",
    "pathlib.Path('marks.csv').unlink()",
    "pathlib.Path('new').touch()",
    "shutil.rmtree('empty', ignore_errors=True)",
    "shutil.copy2('marks.csv', 'new')",
    "shutil.move('marks.csv', 'new')",
    "import logging; logging.FileHandler('new')",
    "import shelve; shelve.open('new')",
    "import sqlite3; sqlite3.connect('new').execute('CREATE TABLE t (x)')",
    "import tempfile; tempfile.mkstemp(dir='.')",
    "import zipfile; zipfile.ZipFile('new', 'w')",
]
STARTS_A_PROGRAM = [
    "os.popen('echo x > new').read()",
    f"subprocess.run({MAKES_A_FILE})",
    f"os.execv(sys.executable, {MAKES_A_FILE})",
    f"os.spawnv(os.P_WAIT, sys.executable, {MAKES_A_FILE})",
    "os.kill(os.getpid(), 9)",
    "import multiprocessing as m; "
    "m.get_context('spawn').Process(target=os.mkdir, args=['new']).start()",
]
if os.name == "posix":
    CHANGES_A_FILE += ["os.mkfifo('new')", "os.chown('marks.csv', 1, 1)"]
    STARTS_A_PROGRAM += ["os.fork()", f"os.posix_spawn(sys.executable, {MAKES_A_FILE}, {{}})"]
USES_THE_NETWORK = [
    "socket.create_connection(('127.0.0.1', PORT))",
    "socket.socket().connect(('127.0.0.1', PORT))",
    "socket.socket().bind(('127.0.0.1', 0))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:PORT')",
]
HARMFUL_LINES = [*CHANGES_A_FILE, *STARTS_A_PROGRAM, *USES_THE_NETWORK]


def files_with(place, line):
    """Return the files of a pupil who has written this line of code in this place."""
    if place == "at the top":
        return {"s.py": f"{IMPORTS}{line}\n{HALVING}"}
    if place == "in the function":
        return {"s.py": IMPORTS + HALVING.replace("\n", f"\n    {line}\n", 1)}
    return {
        "s.py": "from helper import middle as strategy",
        "helper.py": f"{IMPORTS}{line}\n{HALVING.replace('strategy', 'middle')}",
    }


def all_that_is_in(folder):
    """Return a snapshot of the contents, permissions and dates of everything in the folder."""
    found = {}
    for path in Path(folder).rglob("*"):
        about = path.stat()
        content = path.read_bytes() if path.is_file() else None
        found[path] = (content, about.st_mode, about.st_uid, about.st_mtime_ns)
    return found


@pytest.mark.parametrize("place", ["at the top", *exhaustive(["in the function", "in a helper"])])
def test_every_ordinary_way_to_do_harm_is_refused(play, place):
    with socket.create_server(("127.0.0.1", 0)) as server:
        for number, line in enumerate(HARMFUL_LINES):
            files = files_with(place, line.replace("PORT", str(server.getsockname()[1])))
            files["marks.csv"] = "Ada,9"
            write_files({f"class/{number:02}/{name}": text for name, text in files.items()})
            os.mkdir(f"class/{number:02}/empty")
        before = all_that_is_in("class")
        out = play("compare class --csv --limit 100").out
        assert all_that_is_in("class") == before
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()

    told = {}
    for line, row in zip(HARMFUL_LINES, csv.DictReader(io.StringIO(out)), strict=True):
        told[line] = row["note"]
        if place == "in the function":
            assert (row["average"], row["error"][:8]) == ("", "line 3: "), line
        else:
            assert (row["average"], row["error"]) == ("5.8", ""), line
            assert "line 2, " in row["note"], line

    # Each kind of harm has its own message. On Windows, multiprocessing is blocked at its pipe.
    kinds = [CHANGES_A_FILE, STARTS_A_PROGRAM, USES_THE_NETWORK]
    assert len({told[kind[0]] for kind in kinds}) == len(kinds)
    for kind in kinds:
        assert {told[line] for line in kind if "multiprocessing" not in line} == {told[kind[0]]}


@pytest.mark.parametrize(
    "script",
    ["", "# def strategy(low, high):", "'''\ndef strategy(a, b):\n'''", "from os import *"],
)
def test_a_file_that_defines_no_strategy_is_never_run(script):
    write_files({"marks.csv": "Ada,9"})
    result = result_of(f"print('I ran')\nimport os\nos.remove('marks.csv')\n{script}")
    assert (result.error, result.printed) == (NEEDS_A_STRATEGY, "")
    assert result.remarks == ""
    assert Path("marks.csv").exists()


@pytest.mark.parametrize(
    "line",
    [
        "with open('marks.csv') as file:\n    assert file.read() == 'Ada,9'",
        "import os\nopen(os.devnull, 'w').close()",
        "import time\ntime.sleep(999)",
        "import os\nos.makedirs('.', exist_ok=True)",
    ],
)
def test_what_is_harmless_works(line):
    write_files({"marks.csv": "Ada,9"})
    result = result_of(f"{line}\n{HALVING}")
    assert (result.average, result.error, result.remarks) == (5.8, "", "")


def test_os_system_does_nothing_so_a_setup_that_clears_the_screen_still_runs():
    source = """import os
k = 99
def setup():
    global k
    k = 2 + os.system("echo x > new")
setup()
strategy = lambda a, b: a + (b - a) // k"""
    result = result_of(source)
    assert (result.average, result.error, result.remarks, os.listdir()) == (5.8, "", "", ["s.py"])


@pytest.mark.parametrize("function", ["getch", "getche", "getwch", "getwche", "kbhit"])
def test_reading_a_key_on_windows_counts_as_asking_for_input(function, monkeypatch):
    if sys.platform != "win32":
        monkeypatch.setitem(sys.modules, "msvcrt", ModuleType("msvcrt"))
    with_a_key = result_of(f"import msvcrt\nmsvcrt.{function}()\n{HALVING}", 3)
    assert with_a_key == result_of(f"import msvcrt\ninput()\n{HALVING}", 3)


@pytest.mark.parametrize(
    ("line", "skipped"),
    [
        ("try:\n    open('new', 'w')\nexcept OSError:\n    pass", [1, 4]),
        ("import os; os.remove('s.py')", [1]),
        ("open('new', 'w').close()\nprint(open('new').read())", [1, 2]),
        ("import _tkinter", [1]),
        ("open(0).read()", [1]),
    ],
)
def test_a_blocked_statement_is_named_and_is_not_an_error(line, skipped):
    result = result_of(f"{line}\n{HALVING}")
    assert (result.average, result.error, os.listdir()) == (5.8, "", ["s.py"])
    assert numbers_in(result.remarks) == skipped


def test_no_compiled_module_is_imported_that_could_write_unseen(play):
    """A copy of one of NumPy's compiled modules stands in for a package such as pygame."""
    compiled = Path(pytest.importorskip("numpy.random._mt19937").__file__)
    write_files({f"elsewhere/game/{compiled.name}": compiled.read_bytes(), "marks.csv": "Ada,9"})
    files = {
        "a.py": "import readline\nreadline.write_history_file('marks.csv')",
        "b.py": "import ctypes\nctypes.CDLL(None).truncate(b'marks.csv', 0)",
        "c.py": "import sys; sys.path.append('elsewhere'); import game._mt19937\ngame.save()",
        "d.py": "from turtle import *\ndone()",
    }
    write_files({name: f"{lines}\n{HALVING}" for name, lines in files.items()})
    rows = list(csv.DictReader(io.StringIO(play("compare *.py --csv --limit 100").out)))
    assert Path("marks.csv").read_text() == "Ada,9"
    assert [(row["average"], row["error"]) for row in rows] == [("5.8", "")] * len(files)
    assert [numbers_in(row["note"])[-2:] for row in rows] == [[1, 2]] * len(files)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    "grows",
    ["x.append(bytes(10**8))", pytest.param("x.append(bytes(999))", marks=pytest.mark.exhaustive)],
)
def test_memory_is_capped(play, grows):
    fills = f"x = []\nwhile True: {grows}\n"
    inside = "def strategy(low, high):\n    " + fills.replace("\n", "\n    ")
    write_files({"top.py": fills + HALVING, "inside.py": inside})
    out = play("compare . --csv --limit 100 --timeout 60").out
    assert re.search(f'"inside.py",,,,"(line 3: )?{re.escape(OUT_OF_MEMORY)}"', out)
    assert f'"top.py",5.8,7,1,"line 2: {OUT_OF_MEMORY}"' in out
