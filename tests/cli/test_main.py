"""Tests the ways to start the program: run.py, python -m, and calling main from other code."""

import os
import runpy
import subprocess
import sys
import traceback
from unittest.mock import patch

import pytest
from cases import exhaustive
from programs import EVERY_PROMPT, GAME, ROOT, run_python

import guess
from guess.cli import get_difficulty, main, start_game


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
def test_run_py_is_a_program():
    assert subprocess.check_output([GAME[1], "--version"]).startswith(b"guess ")


def test_run_py_and_python_m_both_run_main_and_exit_with_its_status(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["guess", "chess"])
    with pytest.raises(SystemExit) as leaving:
        runpy.run_module("guess")
    assert leaving.value.code == 2
    with pytest.raises(SystemExit) as leaving:
        runpy.run_path(GAME[1], {}, "__main__")
    assert leaving.value.code == 2


def test_an_old_python_is_told_so_in_one_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"^.* 3\.10 .*\d$"):
        runpy.run_path(guess.__file__)


def test_it_plays_with_nothing_installed():
    code = "import io, sys, guess.cli; sys.stdin = io.StringIO('4\\n\\nc\\n'); guess.cli.main([])"
    out = run_python(code, "-S")
    assert out.startswith("Guess\n")
    assert "I win!" in out


@pytest.mark.parametrize("command", ["bite42", "classic"])
def test_a_first_prompt_loads_nothing_slow(command):
    code = f"""
import io, sys, guess.cli
sys.stdin = io.StringIO()
guess.cli.main([{command!r}])
print(set(sys.modules) & {{"pyfiglet", "sqlite3"}})
"""
    assert run_python(code).endswith("\nset()\n")


def test_every_line_is_one_plain_print(monkeypatch, capsys):
    def answers():
        waiting = [*EVERY_PROMPT, "m", "s", "q"]
        return lambda prompt: waiting.pop(0)

    monkeypatch.setattr("random.randint", lambda low, high: min(7, high))
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    with patch("builtins.input", answers()):
        main(["--no-save"])
    said = []
    with patch("builtins.input", answers()), patch("builtins.print", said.append):
        main(["--no-save"])
    assert "7 is correct!" in said
    assert said == capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("start", [lambda: main(["bite42"]), start_game, get_difficulty])
def test_a_test_that_forgets_to_mock_input_fails(start, request):
    if request.config.getoption("capture") == "no":
        pytest.skip("pytest leaves the real input in place")
    with pytest.raises(OSError, match="pytest"):
        start()


A_USERS_TESTS = """
import io, sys, unittest
from contextlib import redirect_stdout
from unittest.mock import patch
from guess.cli import main

def shown():
    with redirect_stdout(io.StringIO()) as out, patch("builtins.input", side_effect=["q"]):
        main()
    return out.getvalue()

class Tests(unittest.TestCase):
    def test_the_menu_opens(self):
        assert "  q. Quit" in shown()

    def test_patched_arguments_are_read(self):
        for argv in ([sys.argv[0], "bite42"], ["guess", "stats"]):
            with patch.object(sys, "argv", argv):
                assert "  q. Quit" not in shown()
"""


@pytest.mark.parametrize(
    "host",
    ["pytest stats", "unittest stats.test_mine", *exhaustive(["pytest -n 1 stats", "IPython"])],
)
def test_main_ignores_the_arguments_of_a_real_host(tmp_path, host):
    (tmp_path / "stats").mkdir()
    (tmp_path / "stats" / "test_mine.py").write_text(A_USERS_TESTS)
    command = [sys.executable, "-m", *host.split()]
    if host == "IPython":
        command += ["-c", "from stats.test_mine import shown; assert '  q. Quit' in shown()"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "IPYTHONDIR": str(tmp_path)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(("program", "is_ours"), [("/bin/pytest", False), ("game.py", True)])
def test_main_reads_arguments_that_a_test_has_put_in(play, monkeypatch, program, is_ours):
    monkeypatch.setattr(sys, "orig_argv", ["python", "/bin/pytest", "stats"])
    monkeypatch.setattr(sys, "argv", [program, "stats"])
    workerinput = {"mainargv": sys.orig_argv}  # As pytest-xdist has it, if it is running this.
    for frame, _ in traceback.walk_stack(None):
        if "workerinput" in frame.f_globals:
            monkeypatch.setitem(frame.f_globals, "workerinput", workerinput)
    assert ("  q. Quit" not in play(None).out) == is_ours
