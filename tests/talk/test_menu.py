"""The menu, the command line, and the ways to leave."""

import os
import re
import runpy
import subprocess
import sys
from functools import partial

import pytest
from cases import exhaustive
from programs import GAME, ROOT, in_order, run_python

import guess
from guess.talk.modes.table import MODES

# Answers that reach every kind of prompt, from the menu. The secret is 7.
EVERY_PROMPT = in_order(
    {
        "Classic: a difficulty, a guess, play again": [2, "easy", 7, "m"],
        "Numberex: a name, a limit, how many guesses, a guess": [3, "Al", 100, 1, 7],
        "its own turn: a verdict, your number, restart": ["l", 99, "r", "m"],
        "AI guesses: a limit, a verdict, play again": [4, "", "c", "m"],
        "Dodge: seven guesses, play again": [5, 50, 75, 88, 94, 97, 99, 100, "m"],
        "Liar: a limit, a verdict, play again": [6, "", "c", "m"],
        "Bite 42: a guess": [1, 7],
    }
)


@pytest.mark.parametrize(
    ("opening", "choices"),
    [
        ("between 1 and 20", ["1", "01", "b", "Bite 42", "bite42"]),
        ("Choose a difficulty", ["2", "CLA"]),
        ("Enter your name", ["３", "numberex"]),
        ("How high may it go", ["4", "ai", "6", "l"]),
        ("moves to escape", ["5", "d"]),
        ("No rounds yet", ["s", "Stats"]),
    ],
)
def test_a_choice_is_a_number_a_word_or_its_start(play, opening, choices):
    for choice in choices:
        assert opening in play("", choice).out


@pytest.mark.parametrize(
    ("leaving", "status"),
    [
        ("q", 0),
        (KeyboardInterrupt(), 130),
        *exhaustive([(" QUIT\r", 0), (EOFError(), 0), (OSError(), 0)]),
    ],
)
def test_leaving_at_every_prompt(play, leaving, status):
    for answered in range(len(EVERY_PROMPT) + 1):
        run = play("--no-save", *EVERY_PROMPT[:answered], leaving, secret=7)
        assert (run.status, run.err, run.out[-1]) == (status, "", "\n")
    assert "Please" not in run.out.replace("Please choose an upper limit", "")


@pytest.mark.parametrize("answered", [*range(8), *exhaustive(range(8, len(EVERY_PROMPT) + 1))])
def test_words_that_work_at_every_prompt_but_the_names(play, answered):
    def out(*answers):
        return play("--no-save", *EVERY_PROMPT[:answered], *answers, secret=7).out

    if "Enter your name: \n" in out():
        for name in ("Exit", "bye", "help", "menu", "ｑ"):
            assert f"Welcome to Numberex, {name}!" in out(name)
        return
    for word in ("exit", "Bye!", "ｑ"):
        assert out(word).replace(f"{word}\n", "\n") == out()
    assert out("menu").count("Choose a game") == out().count("Choose a game") + 1
    helped = out("help", *EVERY_PROMPT[answered:])
    lines = re.search(
        r"[^\n]* help\n(.*\n){1,3}You can type .*\n.* menu .*\n.* --plain .*\n", helped
    )[0]
    without_seconds = partial(re.sub, r"[\d.]+ seconds", "")
    unhelped = out(*EVERY_PROMPT[answered:])
    assert without_seconds(helped.replace(lines, "")) == without_seconds(unhelped)


def test_flags_stay_with_their_own_command(play):
    out = play("ai --limit 8", "c", "m", "liar", 3, "c", "m", "ai").out
    assert out.count("How high may it go?") == 1
    assert out.count("Think of a number from 1 to 8.") == 2


def test_numberex_says_goodbye_once_on_the_way_to_the_menu(play):
    out = play("numberex --name Al --limit 2 --solo", 1, "menu", "q", secret=1).out
    assert out.count("Thank you for playing Numberex!") == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["chess"], "invalid choice"),
        (["classic", "--difficulty", "extreme"], "invalid choice"),
        (["ai", "--limit", "1"], "--limit: Number not in range: choose from 2 to"),
        (["ai", "--limit", "1.000"], "1.000 could mean 1 or 1000"),
        (["ai", "--lives", "1001"], "choose from 1 to 1,000"),
        (["numberex", "--name", " "], "A name cannot be blank"),
        (["dodge", "--lives", "5"], "unrecognized arguments"),
        (["--difficulty", "hard"], "unrecognized arguments: --difficulty hard"),
        (["--solo", "classic"], "unrecognized arguments: --solo"),
        (["stats", "--mode", "chess"], "invalid choice"),
        (["bite42", "--secret", "21"], "--secret: Number not in range: choose from 1 to 20 "),
        (["classic", "--secret", "0"], "--secret: Number not in range: choose from 1 to 100 "),
        (["numberex", "--secret", "11", "--limit", "10"], "choose from 1 to 10 "),
        (["numberex", "--secret", str(10**18 + 1)], "--secret: Number not in range"),
        (["dodge", "--secret", "5"], "unrecognized arguments"),
        (["stats", "--csv", "--json"], "either --json or --csv"),
        (["compare", "--limit", "1000001"], "choose from 2 to 1,000,000 "),
        (["compare", "--timeout", "0"], "--timeout: give seconds above 0"),
        (["compare", "--timeout", "soon"], "--timeout: give seconds above 0"),
        (["compare", "--timeout", "nan"], "--timeout: give seconds above 0"),
        (["compare", "--timeout", "1e9"], "--timeout: give seconds above 0"),
        (["web"], "required: FOLDER"),
        (["--no"], "unrecognized arguments"),
        (["bite42", "\x1b[2J\udcff"], r"\x1b[2J\udcff"),
    ],
)
def test_bad_usage(play, arguments, reason):
    status, out, err = play(arguments)
    assert (status, out) == (2, "")
    assert reason in err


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


@pytest.mark.parametrize(
    ("argv", "shown"),
    [
        (["/lib/ipykernel_launcher.py", "-f", "/run/kernel-1.json"], "Choose a game"),
        (["/lib/colab_kernel_launcher.py", "--f=kernel.json"], "Choose a game"),
        (["/bin/pytest", "-k", "classic"], "Choose a game"),
        (["/lib/pytest/__main__.py", "tests"], "Choose a game"),
        (["python -m unittest", "discover"], "Choose a game"),
        ([], "Choose a game"),
        (["/bin/pytest", "--difficulty=hard", "classic"], "On Hard you have"),
        (["/tmp/pytest-1/launcher.py", "dodge"], "moves to escape"),
        (["/tmp/pytest-1/launcher.py", "-f"], "unrecognized arguments: -f"),
        (["/bin/pytest-3", "-q"], "Choose a game"),
        (["/Scripts/pytest.exe", "-q"], "Choose a game"),
        (["/bin/ipython3", "-i"], "Choose a game"),
        (["/helpers/_jb_pytest_runner.py", "--path", "x"], "Choose a game"),
        (["unittest_demo.py", "-h"], "usage: guess"),
        (["my_pytest_game.py", "-h"], "usage: guess"),
        (["/home/ipython_class/__main__.py", "-h"], "usage: guess"),
        (["/bin/guess", "-q"], "unrecognized arguments: -q"),
    ],
)
def test_only_our_own_command_line_is_read(play, monkeypatch, argv, shown):
    monkeypatch.setattr(sys, "argv", argv)
    _, out, err = play(None)
    assert shown in out + err


def test_under_the_real_pytest(tmp_path):
    (tmp_path / "test_mine.py").write_text("""
import sys
from guess.cli import main

def test_the_menu_opens(capsys):
    assert main() == 0
    assert "Choose a game" in capsys.readouterr().out

def test_patched_arguments_are_read(monkeypatch):
    monkeypatch.setattr(sys, "argv", [sys.argv[0], "chess"])
    assert main() == 2
""")
    command = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath='{ROOT}'", "test_mine.py"]
    assert b"2 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout


def test_an_old_python_is_told_so_in_one_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"^guess needs Python 3\.10 or later, .*\d$"):
        runpy.run_path(guess.__file__)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
def test_run_py_is_a_program():
    assert subprocess.check_output([GAME[1], "--version"]).startswith(b"guess ")


def test_flags_read_numbers_as_prompts_do(play):
    assert "from 1 to 1,000,000." in play(["liar", "--limit", "1 000 000", "--seed", "\udcff"]).out


def test_help_and_version(play):
    assert play("--version") == (0, f"guess {guess.__version__}\n", "")
    status, out, _ = play("--help")
    assert status == 0
    for command in [*MODES, "stats", "compare", "web"]:
        assert f"\n  {command} " in out
    examples = [line.split()[1:] for line in out.splitlines() if line.startswith("  guess")]
    assert len(examples) > 3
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
