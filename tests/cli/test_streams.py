"""Tests input and output through pipes, in unusual encodings, and with closed streams."""

import codecs
import errno
import io
import os
import re
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from cases import exhaustive
from programs import GAME, numbers_in, run_game
from terminals import Shell

from guess.cli import get_difficulty, main, start_game
from guess.cli.streams import LONGEST_LINE

# A menu, a name, a limit, lives, a guess, a verdict, a number and a replay.
ANSWERS = ["3", "李雷", "100", "1", "50", "l", "100", "n"]
FLAGS = ["--seed", "pipe", "--no-save"]


@pytest.fixture
def pipe(monkeypatch, capsys):
    """Return a function that runs the program with some bytes as its standard input.

    That function returns the exit status, the output and the error output.
    """

    def run(data, arguments=FLAGS, encoding="utf-8"):
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding, newline="\n")
        monkeypatch.setattr(sys, "stdin", stdin)
        status = main(arguments)
        assert sys.stdin is stdin
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("locale", "end"), [("utf-8", "\r"), ("cp1252", "\r\n"), ("gbk", "\n")])
def test_line_endings_byte_order_marks_and_trailing_spaces_change_nothing(
    pipe, encoding, locale, end
):
    clean = pipe("\n".join(ANSWERS).encode())
    assert "李雷" in clean[1]
    messy = "".join(f"\ufeff{answer} \t{end}" for answer in ANSWERS)
    assert pipe(messy.encode(encoding), encoding=locale) == clean


@pytest.mark.parametrize("locale", ["ANSI_X3.4-1968", "cp1252", "cp437"])
@pytest.mark.parametrize("name", ["Zoë", "Ágnes", "李雷"])
def test_utf_8_without_a_byte_order_mark_loses_no_letter(pipe, locale, name):
    assert f" {name}!" in pipe(f"3\n{name}\n".encode(), encoding=locale)[1]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Al", "李雷"])
def test_one_answer_in_utf_16_with_no_line_end(pipe, encoding, name):
    assert f" {name}!" in pipe(f"\ufeff{name}".encode(encoding), ["numberex"])[1]


def test_a_script_can_read_between_two_calls(monkeypatch):
    data = io.BufferedReader(io.BytesIO(b"easy\r\nmine\r\nhard\r\n"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data, "utf-8"))
    assert [get_difficulty(), input(), get_difficulty()] == ["easy", "mine", "hard"]


@pytest.mark.skipif(os.name != "posix", reason="needs a locale")
def test_a_pipe_in_the_c_locale_loses_no_letter():
    result = run_game("numberex", typed="Zoë".encode(), env={**os.environ, "LC_ALL": "C"})
    assert " Zoë!" in result.stdout.decode()


def test_undecodable_bytes_spoil_only_their_own_line():
    typed = b"".join(b"\xff\xfd\n" + answer.encode() + b"\n" for answer in ANSWERS)
    result = run_game(*FLAGS, typed=typed, env={**os.environ, "PYTHONIOENCODING": "utf-8:strict"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert " 李雷!" in result.stdout.decode()
    assert result.stdout.count(b"restart the game?") == 2


def test_an_undecodable_line_from_a_stream_that_stayed_strict(play):
    error = UnicodeDecodeError("utf-8", b"\xff", 0, 1, "invalid start byte")
    assert "Should be a number\n" in play("bite42", error, 7).out


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_survives_a_narrow_encoding(encoding):
    typed = codecs.BOM_UTF8 + "3\n李雷\n2\n1\n2\nskip\nr\nm\ns\n".encode()
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    result, stats = run_game(typed=typed, env=env), run_game("stats", "--mode=numberex", env=env)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b" ??!" in result.stdout
    assert b" ?? " in stats.stdout
    assert b"#### 1" in stats.stdout


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b""])
def test_the_longest_line(pipe, end):
    status, out, _ = pipe(b"c".rjust(LONGEST_LINE) + end, ["ai", "--limit", "9"])
    assert status == 0
    assert "I win!" in out
    assert out.count("Is your number") == 1
    status, out, err = pipe(b"c".rjust(LONGEST_LINE + 1) + end, ["ai", "--limit", "9"])
    assert status == 2
    assert "I win!" not in out
    assert numbers_in(err) == [LONGEST_LINE]


def test_a_line_that_never_ends_is_not_waited_for():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(GAME, bufsize=0, **pipes) as game:
        game.stdin.write(b"1" * (LONGEST_LINE + 1))
        assert game.wait(60) == 2
        assert numbers_in(game.stderr.read().decode()) == [LONGEST_LINE]


@pytest.mark.parametrize(("stream", "status"), [("stdin", 0), ("stdout", 141), ("stderr", 0)])
@pytest.mark.parametrize("missing", [True, False])
def test_a_missing_or_closed_stream(monkeypatch, stream, status, missing):
    closed = io.StringIO()
    closed.close()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", io.StringIO("1\n"))
        patch.setattr(sys, stream, None if missing else closed)
        assert main(["bite42"]) == status


@pytest.mark.parametrize(
    "make_output",
    [
        lambda write: SimpleNamespace(write=write),
        lambda write: SimpleNamespace(write=write, flush=lambda: None),
        lambda write: MagicMock(write=write),
    ],
    ids=["only write", "write and flush", "a mock"],
)
def test_any_stream_that_print_and_input_accept(monkeypatch, make_output):
    typed = iter(["hard\n", "50\n", "7\n", "7\n"])
    written = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", SimpleNamespace(readline=lambda: next(typed, "")))
        patch.setattr(sys, "stdout", make_output(written.append))
        patch.setattr(sys, "stderr", make_output(written.append))
        assert get_difficulty() == "hard"
        assert start_game("easy", secret=7).guesses == (50, 7)
        assert main(["bite42", "--secret", "7"]) == 0
        assert main(["stats", "--json"]) == 0
        assert main(["chess"]) == 2
    for words in ("50 is too high", "It took you 1 guess", '"rounds": 1', "chess"):
        assert words in "".join(written)


def test_a_closed_pipe_leaves_nothing_to_flush(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        assert main(["--help"]) == 141
        stdout.flush()


@pytest.mark.parametrize("arguments", [["stats", "--json"], ["numberex"], ["--help"]])
def test_a_full_disk_is_named_once(monkeypatch, capsys, arguments):
    full = OSError(errno.ENOSPC, "No space left on device")
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", Mock(side_effect=full))
        assert main(arguments) == 141
    assert capsys.readouterr().err.count("No space left on device") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("script", "status", "cause"),
    [
        ('"$@" <&-', 0, None),
        ('"$@" </dev/null >&-', 141, r"\w"),
        ('"$@" stats --csv >/dev/full', 141, "No space left on device"),
        ('yes x | "$@" bite42 | head -n 1; exit ${PIPESTATUS[1]}', 141, None),
        *exhaustive(
            [
                ('"$@" 0>/dev/null', 0, None),
                ('"$@" bite42 </dev/null 1</dev/null', 141, "Bad file descriptor"),
                ('"$@" stats --json >&-', 141, r"\w"),
                ('"$@" stats --csv >&-', 141, r"\w"),
                ('"$@" stats >/dev/full', 141, "No space left on device"),
                ('echo 1 | "$@" bite42 >/dev/full', 141, "No space left on device"),
                ('echo 1 | "$@" 2>&-', 0, None),
                ('"$@" chess 2>&-', 2, None),
                ('yes x | "$@" 2>&1 | true; exit ${PIPESTATUS[1]}', 141, None),
            ]
        ),
    ],
)
def test_real_closed_streams(script, status, cause):
    result = subprocess.run(["bash", "-c", script, "-", *GAME], capture_output=True, timeout=60)
    assert result.returncode == status
    assert re.fullmatch(f"guess: .*{cause}\n" if cause else "", result.stderr.decode())


def test_idle_gets_no_colour(monkeypatch):
    screen = Shell()
    monkeypatch.setattr(sys, "stdin", Shell("l\nc\n"))
    monkeypatch.setattr(sys, "stdout", screen)
    assert main(["ai", "--limit", "9"]) == 0
    assert "I win!" in screen.getvalue()
    assert "\x1b" not in screen.getvalue()


def test_a_terminal_is_read_directly_and_needs_no_readline(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", Shell("c".rjust(2 * LONGEST_LINE) + "\n"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setitem(sys.modules, "readline", None)
    assert main(["ai", "--limit", "9"]) == 0
    assert "I win!" in capsys.readouterr().out
