"""The menu, the command line, and the ways to leave."""

import errno
import os
import re
import runpy
import subprocess
import sys
import traceback
from difflib import ndiff
from unittest.mock import patch

import pytest
from cases import exhaustive
from programs import GAME, ROOT, in_order, numbers_in, run_python

import guess
from guess.checks import LARGEST
from guess.cli import get_difficulty, main, start_game
from guess.strategy import MOST_NUMBERS
from guess.talk.modes.classic import DIFFICULTIES
from guess.talk.modes.table import MODES

# Answers that reach every kind of prompt, from the menu. The secret is 7.
EVERY_PROMPT = in_order(
    {
        "Classic: a difficulty, a guess, play again": [2, "easy", 7, "m"],
        "Numberex: a name, a limit, how many guesses, a guess": [3, "Al", 100, 1, 7],
        "its own turn: a verdict, your number, restart": ["l", 99, "r", "m"],
        "AI guesses: a limit, a verdict, play again": [4, "", "c", "m"],
        "Dodge: a guess, play again": [5, 1, "give up", "m"],
        "Liar: a limit, a verdict, play again": [6, "", "c", "m"],
        "Bite 42: a guess": [1, 7],
    }
)


@pytest.mark.parametrize(
    ("leaving", "status"),
    [
        ("q", 0),
        (KeyboardInterrupt(), 130),
        *exhaustive(
            [(" QUIT\r", 0), (EOFError(), 0), (OSError(errno.EIO, "Input/output error"), 0)]
        ),
    ],
)
def test_leaving_at_every_prompt(play, leaving, status):
    for answered in range(len(EVERY_PROMPT) + 1):
        run = play("--no-save", *EVERY_PROMPT[:answered], leaving, secret=7)
        assert (run.status, run.err, run.out[-1]) == (status, "", "\n")
    assert f" {guess.END}: 7\n7 is correct!" in run.out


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


def test_numberex_says_goodbye_once_on_the_way_to_the_menu(play):
    out = play("numberex --name Al --limit 2 --solo", 1, "menu", "q", secret=1).out
    assert out.count("Thank you for playing Numberex!") == 1


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("classic", ["--difficulty hard", "--seed ai"]),
        ("numberex", ["--name classic", "--limit=9", "--solo", "--lives 2", "--seed x"]),
        ("stats", ["--json", "--plain"]),
    ],
)
def test_a_flag_works_on_either_side_of_its_command(play, command, flags):
    runs = {play(" ".join([*flags[:at], command, *flags[at:]])) for at in range(len(flags) + 1)}
    assert [run.status for run in runs] == [0]


def test_an_old_python_is_told_so_in_one_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"^.* 3\.10 .*\d$"):
        runpy.run_path(guess.__file__)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
def test_run_py_is_a_program():
    assert subprocess.check_output([GAME[1], "--version"]).startswith(b"guess ")


def test_help_and_version(play):
    assert play("--version") == (0, f"guess {guess.__version__}\n", "")
    status, out, _ = play("--help")
    assert status == 0
    for command in [*MODES, "stats", "compare", "web"]:
        assert f"  {command} " in out
    examples = [line.split()[1:] for line in out.splitlines() if line.startswith("  guess")]
    assert len(examples) > 3
    assert set(DIFFICULTIES.values()) <= set(numbers_in(play("classic --help").out))
    assert {play(example).status for example in examples} == {0}


def test_run_py_and_python_m_are_the_program(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["guess", "chess"])
    for start in (
        lambda: runpy.run_module("guess"),
        lambda: runpy.run_path(GAME[1], {}, "__main__"),
    ):
        with pytest.raises(SystemExit) as leaving:
            start()
        assert leaving.value.code == 2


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


def without_the_typing(out):
    """The seconds that a round took go too."""
    return re.sub(r"«.*»|\d+\.\d", "", out)


@pytest.mark.parametrize(
    "choices",
    [["1", "01", "b", "Bite 42", "bite42"], ["2", "CLA"], ["3", "３"], ["6", "l"], ["s", "Stats"]],
)
def test_a_choice_is_a_number_a_word_or_its_start(play, choices):
    outs = [without_the_typing(play("", choice, marks="«»").out) for choice in [*choices, "x"]]
    assert outs.count(outs[0]) == len(choices), "These are released. To drop one, take it out here."


@pytest.mark.parametrize("answered", [*range(6), *exhaustive(range(6, len(EVERY_PROMPT) + 1))])
def test_words_that_work_at_every_prompt_but_the_names(play, answered):
    def out(*answers):
        answers = [*EVERY_PROMPT[:answered], *answers]
        return without_the_typing(play("--no-save", *answers, secret=7, marks="«»").out)

    if "Enter your name: \n" in out() and "Al" not in EVERY_PROMPT[:answered]:
        for name in ("Exit", "bye", "help", "menu", "ｑ"):
            assert f" {name}!" in out(name)
        return
    assert out("exit") == out("Bye!") == out("ｑ") == out()
    assert out("menu").count("  q Quit") == out().count("  q Quit") + 1
    rest = EVERY_PROMPT[answered:]
    changes = [line[0] for line in ndiff(out(*rest).split("\n"), out("help", *rest).split("\n"))]
    assert "+" in changes
    assert "-" not in changes


def test_flags_stay_with_their_own_command_and_read_numbers_as_prompts_do(play):
    out = play(["ai", "--limit", "1 000", "--seed", "\udcff"], "c", "m", 6, 3, "menu", 4).out
    assert re.findall(r"Is your number (\d+)", out) == ["500", "2", "500"]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("chess", "chess"),
        ("--difficulty hard clasic", "clasic"),
        ("ai --limit=--", "--limit"),
        ("stats --mode=--", "--mode"),
        ("dodge --lives 5", "--lives"),
        ("--solo classic", "--solo"),
        ("stats --mode chess", "--mode"),
        (f"bite42 --secret {guess.END + 1}", "--secret"),
        ("classic --secret 0", "--secret"),
        (f"numberex --secret {LARGEST + 1}", "--secret"),
        (f"compare --limit {MOST_NUMBERS + 1}", "--limit"),
        ("compare --timeout soon", "--timeout"),
        ("compare --timeout nan", "--timeout"),
        ("compare --timeout 1e9", "--timeout"),
        ("web", "FOLDER"),
        ("--no", "--no"),
        ("bite42 \x1b[2J\udcff", r"\x1b[2J\udcff"),
    ],
)
def test_bad_usage_names_the_word(play, command, named):
    status, out, err = play(command)
    assert (status, out) == (2, "")
    assert named in err
    assert "None" not in err


def test_the_lowest_and_the_highest_secret_can_be_chosen(play):
    for secret in (guess.START, guess.END):
        assert f"{secret} is correct!" in play(f"bite42 --secret {secret}", secret).out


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
        assert "  q Quit" in shown()

    def test_patched_arguments_are_read(self):
        for argv in ([sys.argv[0], "bite42"], ["guess", "stats"]):
            with patch.object(sys, "argv", argv):
                assert "  q Quit" not in shown()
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
        command += ["-c", "from stats.test_mine import shown; assert '  q Quit' in shown()"]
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
    assert ("  q Quit" not in play(None).out) == is_ours
