"""Pipes, encodings and closed streams: in this process, and then for real."""

import codecs
import io
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest
from programs import GAME, run_game

from guess.cli import main

# A menu, a name, a limit, lives, a guess, a verdict, a number and a replay.
ANSWERS = ["3", "李雷", "100", "1", "50", "l", "100", "n"]
FLAGS = ["--seed", "pipe", "--no-save"]


@pytest.fixture
def pipe(monkeypatch, capsys):
    """Run the program on bytes behind a strict decoder."""

    def run(data, arguments=FLAGS, encoding="utf-8"):
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding, newline="\n")
        monkeypatch.setattr(sys, "stdin", stdin)
        status = main(arguments)
        assert sys.stdin is stdin
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("locale", ["utf-8", "ascii", "cp1252"])
def test_crlf_marks_and_trailing_spaces_change_nothing(pipe, encoding, locale):
    clean = pipe("\n".join(ANSWERS).encode())
    assert "The duel is a draw, 李雷" in clean[1]
    messy = "".join(f"\ufeff{answer} \t\r\n" for answer in ANSWERS)
    assert pipe(messy.encode(encoding), encoding=locale) == clean


def test_an_ascii_locale_loses_no_letter(pipe):
    typed = "\n".join(ANSWERS).encode()
    assert pipe(typed, encoding="ANSI_X3.4-1968") == pipe(typed)


def test_undecodable_bytes_cost_only_their_own_line():
    typed = b"".join(b"\xff\xfe\n" + answer.encode() + b"\n" for answer in ANSWERS)
    result = run_game(*FLAGS, typed=typed, env={**os.environ, "PYTHONIOENCODING": "utf-8:strict"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert "The duel is a draw, 李雷" in result.stdout.decode()
    assert result.stdout.count(b"restart the game?") == 2


def test_an_undecodable_line_from_a_stream_that_stayed_strict(play):
    error = UnicodeDecodeError("utf-8", b"\xff", 0, 1, "invalid start byte")
    assert "Should be a number\n" in play("bite42", error, 7).out


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_survives_a_narrow_encoding(encoding):
    typed = codecs.BOM_UTF8 + "3\n李雷\n2\n1\n2\nskip\nr\nm\ns\n".encode()
    result = run_game(typed=typed, env={**os.environ, "PYTHONIOENCODING": encoding})
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Welcome to Numberex, ??!" in result.stdout
    assert b"by ?? on" in result.stdout
    assert b"#### 1\n" in result.stdout


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b""])
def test_the_longest_line(pipe, end):
    status, out, _ = pipe(b"c".rjust(65_536) + end, ["ai", "--limit", "9"])
    assert (status, "I win!" in out, "Please" in out) == (0, True, False)
    status, out, err = pipe(b"c".rjust(65_537) + end, ["ai", "--limit", "9"])
    assert (status, "I win!" in out) == (2, False)
    assert err == "guess: a line of input is longer than the limit of 65,536 characters\n"


def test_a_line_that_never_ends_is_not_waited_for():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(GAME, bufsize=0, **pipes) as game:
        game.stdin.write(b"1" * 65_537)
        assert game.wait(60) == 2
        assert b"65,536" in game.stderr.read()


@pytest.mark.parametrize(("stream", "status"), [("stdin", 0), ("stdout", 141), ("stderr", 0)])
@pytest.mark.parametrize("missing", [True, False])
def test_a_missing_or_closed_stream(monkeypatch, stream, status, missing):
    closed = io.StringIO()
    closed.close()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", io.StringIO("1\n"))
        patch.setattr(sys, stream, None if missing else closed)
        assert main(["bite42"]) == status


def test_a_closed_pipe_leaves_nothing_to_flush(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        assert main(["--help"]) == 141
        stdout.flush()


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("script", "status"),
    [
        ('"$@" <&-', 0),
        ('"$@" 0>/dev/null', 0),
        ('"$@" </dev/null >&-', 141),
        ('"$@" bite42 </dev/null 1</dev/null', 141),
        ('"$@" stats --json >&-', 141),
        ('echo 1 | "$@" 2>&-', 0),
        ('"$@" chess 2>&-', 2),
        ('yes x | "$@" bite42 | head -n 1; exit ${PIPESTATUS[1]}', 141),
        ('yes x | "$@" 2>&1 | true; exit ${PIPESTATUS[1]}', 141),
    ],
)
def test_real_closed_streams(script, status):
    result = subprocess.run(["bash", "-c", script, "-", *GAME], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (status, b"")


@pytest.mark.parametrize("stdout_too", [True, False])
def test_a_terminal_is_read_directly_and_needs_no_readline(monkeypatch, capsys, stdout_too):
    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Keyboard("c".rjust(70_000) + "\n"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: stdout_too)
    monkeypatch.setitem(sys.modules, "readline", None)
    assert main(["ai", "--limit", "9"]) == 0
    assert "I win!" in capsys.readouterr().out


def test_at_a_terminal_nothing_is_completed(monkeypatch, play):
    readline = Mock()
    monkeypatch.setitem(sys.modules, "readline", readline)
    monkeypatch.setattr("guess.cli.streams.is_terminal", lambda stream: True)
    play("bite42")
    (complete,) = readline.set_completer.call_args.args
    assert complete("RE", 0) is None
