"""Tests which files `guess web` writes, and that it leaves all other files alone."""

import errno
import gzip
import hashlib
import json
import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from cases import exhaustive
from programs import ROOT
from pupils import write_files

from guess.cli.commands.web_runtime import PYODIDE, RUNTIME_FILES, RuntimeFile

PAGES = ["index.html", "strategy.html"]


@pytest.fixture(autouse=True)
def runtime(tmp_path, monkeypatch):
    """Put a small fake Pyodide in the folder "runtime". The browser tests use the real one."""
    monkeypatch.chdir(tmp_path)
    for name in RUNTIME_FILES:
        data = name.encode() * 9
        write_files({f"runtime/{name}": data})
        known = RuntimeFile(len(data), hashlib.sha256(data).hexdigest())
        monkeypatch.setitem(RUNTIME_FILES, name, known)


def contents(folder):
    """Return a dict from the relative path of each file in the folder to its bytes."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_one_small_file_and_its_python_is_complete(play, name):
    status, out, _ = play("web new/site")
    assert status == 0
    assert "-m http.server --bind 127.0.0.1" in out
    assert sorted(os.listdir("new/site")) == ["guess-files.json", *PAGES]
    html = Path("new/site", name).read_text("utf-8")
    assert len(gzip.compress(html.encode())) < 150_000
    assert not re.search(r"\{\{[\w/.]+\}\}|<script src|<link rel=.stylesheet", html)

    (text,) = re.findall(r'type="application/json">([^<]*)</script>', html)
    data = json.loads(text)
    assert data["runtime"] == f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
    tested = json.loads((ROOT / ".ci" / "package.json").read_text())["devDependencies"]["pyodide"]
    assert tested == PYODIDE
    write_files(data["sources"])
    code = "import guess.web.strategy_page\n"
    code += "from guess.web.page import Page; print(Page('[]', '', None).start())"
    assert b'"question"' in subprocess.check_output([sys.executable, "-S", "-c", code])


def test_a_folder_that_it_wrote_is_updated_and_keeps_what_was_added(play):
    Path("site/.git").mkdir(parents=True)
    assert play("web site").status == 0
    Path("site/CNAME").write_text("mine")
    first = contents("site")
    Path("site/index.html").write_text("old")
    assert play("--runtime runtime web site").status == 0
    assert play("web site --runtime site/pyodide").status == 0
    unpacked = {name[:-3]: gzip.decompress(data) for name, data in contents("site/pyodide").items()}
    assert unpacked == contents("runtime")
    assert b"https:" not in Path("site/index.html").read_bytes()
    assert play("web site").status == 0
    assert contents("site") == first
    assert sorted(os.listdir("site")) == [".git", "CNAME", "guess-files.json", *PAGES]


@pytest.mark.parametrize("name", ["desktop.ini", "Thumbs.db", ".DS_Store"])
def test_a_folder_with_only_the_systems_own_files_is_empty(play, name):
    write_files({f"site/{name}": "the system's"})
    assert play("web site").status == 0
    assert Path("site", name).read_text() == "the system's"


def test_a_folder_is_accepted_if_a_full_disk_left_its_list_of_files_empty(play):
    write_files({"site/guess-files.json": "", "site/CNAME": "mine"})
    assert play("web site").status == 0


@pytest.mark.parametrize("step", ["replace", *exhaustive(["write_bytes"])])
def test_whichever_step_fails_the_page_stays_and_a_second_try_works(play, monkeypatch, step):
    def fail_at_last(path, argument):
        if next(steps_taken) == failing_step:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_step(path, argument)

    real_step = getattr(Path, step)
    play("web fresh --runtime runtime")
    for failing_step in count():
        site = f"site{failing_step}"
        play(f"web {site}")
        before = contents(site)
        steps_taken = count()
        with monkeypatch.context() as patch:
            patch.setattr(Path, step, fail_at_last)
            status, _, err = play(f"web {site} --runtime runtime")
        if status == 0:
            break
        assert err.endswith(f" {site}: No space left on device\n")
        if step == "write_bytes":
            assert contents(site) == before
        has_old_page = contents(site)["index.html"] == before["index.html"]
        assert has_old_page or contents(f"{site}/pyodide") == contents("fresh/pyodide")
        assert play(f"web {site} --runtime runtime").status == 0
        assert contents(site) == contents("fresh")
    assert failing_step == 9


@pytest.mark.parametrize(
    ("files", "arguments", "named"),
    [
        ({"site/index.html": "mine"}, ["site"], "'site' "),
        ({"site/guess-files.json": "7"}, ["site"], "'site' "),
        ({"site": "a file"}, ["site"], "site: "),
        ({}, [""], "guess: "),
        ({"site/guess-files.json": "[]", "site/index.html": "mine"}, ["site"], "index.html"),
        ({}, ["site", "--runtime", "nowhere"], "pyodide.mjs"),
        (
            {"runtime/pyodide.asm.mjs": "pyodide.asm"},
            ["site", "--runtime", "runtime"],
            "pyodide.asm.mjs",
        ),
        ({"old/pyodide.mjs.gz": b"\x1f\x8b"}, ["site", "--runtime", "old"], "pyodide.mjs.gz"),
    ],
)
def test_it_refuses_before_it_writes_anything(play, files, arguments, named):
    write_files(files)
    before = contents("."), sorted(os.listdir())
    status, out, err = play(["web", *arguments])
    assert (status, out) == (1, "")
    assert named in err
    assert (contents("."), sorted(os.listdir())) == before


def test_its_list_of_files_cannot_make_it_delete_a_file_outside_the_folder(play):
    play("web site")
    listed = json.loads(Path("site/guess-files.json").read_text())
    Path("site/guess-files.json").write_text(json.dumps([*listed, "../runtime/pyodide.mjs"]))
    assert play("web site").status == 0
    assert Path("runtime/pyodide.mjs").exists()
