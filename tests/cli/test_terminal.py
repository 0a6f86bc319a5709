"""Tests the real program in a pseudo-terminal: editing keys, signals and narrow screens."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from cases import exhaustive
from programs import GAME, ROOT, in_order, numbers_in, saved_rounds

from guess.talk.modes.classic import DIFFICULTIES

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")

LEFT, RIGHT, HOME, END, BACKSPACE = "\x1b[D", "\x1b[C", "\x1b[H", "\x1b[F", "\x7f"
THEN_BITE_42 = "import guess.cli; guess.cli.get_difficulty(); guess.Game()()"
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")
ALL_OF_HARD = [str(guess + 1) for guess in range(DIFFICULTIES["hard"])]
# Under the seed "tour", every one of the player's guesses misses.
TOUR = in_order(
    {
        "Classic, with a hint and a review": ["2", "hard", "?", *ALL_OF_HARD, "r", "m"],
        "Numberex": ["3", "Ada", "100", "1", "1", "l", "1", "m"],
        "AI guesses, with an undo": ["4", "", "h", "u", "c", "m"],
        "Dodge, which is left": ["5", "1", "2", "menu"],
        "Liar, with a review": ["6", "2", "l", "h", "c", "r", "m"],
        "the statistics": ["s"],
    }
)


class Terminal:
    """Runs a command in a pseudo-terminal, types into it and collects what it shows."""

    def __init__(self, command, width, ignore_hangup):
        def take_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGHUP, signal.SIG_IGN if ignore_hangup else signal.SIG_DFL)

        keyboard, screen = os.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
        self.process = subprocess.Popen(
            command,
            stdin=screen,
            stdout=screen,
            stderr=subprocess.PIPE,
            cwd=ROOT,
            env={name: value for name, value in os.environ.items() if name != "COLUMNS"},
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )
        os.close(screen)
        self.keyboard = os.fdopen(keyboard, "r+b", buffering=0)
        self.shown = b""
        self.wait_for_prompt()

    @property
    def text(self):
        """Everything that has been shown, without escape codes."""
        return ESCAPES.sub("", self.shown.decode(errors="replace"))

    def wait_for_prompt(self):
        """Read the program's output until it shows a new prompt."""
        start = len(self.text)
        while True:
            is_on_a_new_line = start == 0 or "\n" in self.text[start:]
            if is_on_a_new_line and re.search(r"(\A|\n)[^\n]*[:?] +\Z", self.text):
                return
            readable, _, _ = select.select([self.keyboard], [], [], 30)
            assert readable, self.text
            self.shown += self.keyboard.read(4096)

    def wait_until_idle(self):
        """Wait until the program sleeps, because readline prompts before it listens for Ctrl-C."""
        status = Path(f"/proc/{self.process.pid}/status")
        time.sleep(0.1)
        while status.exists() and "(running)" in status.read_text():
            time.sleep(0.01)

    def answer(self, *answers):
        for answer in answers:
            self.keyboard.write(answer.encode(errors="surrogateescape") + b"\r")
            self.wait_for_prompt()

    def ending(self):
        """Wait for the program to end, and return its exit status and its error output."""
        _, errors = self.process.communicate(timeout=30)
        return self.process.returncode, errors


@pytest.fixture
def start():
    """Return a function that starts the game in a Terminal, which is closed after the test."""
    terminals = []

    def start_game(*arguments, program=GAME, width=80, ignore_hangup=False):
        terminals.append(Terminal([*program, *arguments], width, ignore_hangup))
        return terminals[-1]

    pytest.importorskip("readline")
    yield start_game
    for terminal in terminals:
        terminal.keyboard.close()
        terminal.process.kill()
        terminal.process.wait()
        terminal.process.stderr.close()


def test_a_whole_round(start):
    terminal = start()
    terminal.answer("ai", "100", "h", "l", "c")
    assert re.search(rb"\x1b\[38;5;\d+mI guessed 37 .*I win!\x1b\[0m", terminal.shown)
    terminal.keyboard.write(b"n\r")
    assert terminal.ending() == (0, b"")


def test_line_editing(start):
    if "libedit" in pytest.importorskip("readline").__doc__:
        pytest.skip("the game does not use libedit")
    terminal = start("ai")
    terminal.answer(f"39{BACKSPACE}{LEFT}2{RIGHT}4{HOME}1{END}5")
    assert 12_345 in numbers_in(terminal.text)


def test_tab_completes_no_file_name_even_where_the_user_asked_for_it(start, tmp_path, monkeypatch):
    (tmp_path / "inputrc").write_text("TAB: complete\n")
    monkeypatch.setenv("INPUTRC", str(tmp_path / "inputrc"))
    terminal = start("numberex")
    terminal.answer("READ\t")
    assert " READ!" in terminal.text


def test_an_undecodable_key_under_strict_decoding(start, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8:strict")
    terminal = start("bite42")
    terminal.answer("x\udcffx")
    assert "Should be a number" in terminal.text


def test_it_plays_without_readline(start):
    # Without readline, Python writes the prompt to stderr.
    code = (
        "import os, sys; os.dup2(1, 2); sys.modules['readline'] = None; "
        "import guess.cli; guess.cli.main()"
    )
    terminal = start("ai", program=[sys.executable, "-c", code])
    terminal.answer("", "c")
    assert "I win!" in terminal.text


@pytest.mark.parametrize(("key", "status"), [(b"\x03", 130), (b"\x04", 0)])
def test_ctrl_c_and_ctrl_d(start, key, status):
    terminal = start("dodge")
    terminal.answer("50")
    terminal.wait_until_idle()
    terminal.keyboard.write(key)
    assert terminal.ending() == (status, b"")


@pytest.mark.parametrize(("ignore_hangup", "status"), [(False, -signal.SIGHUP), (True, 141)])
def test_hanging_up_ends_the_game(start, ignore_hangup, status):
    terminal = start("dodge", ignore_hangup=ignore_hangup)
    terminal.keyboard.close()
    ended_with, said = terminal.ending()
    assert ended_with == status
    assert said.count(b"\n") == (1 if ignore_hangup else 0)
    assert (b"Input/output error" in said) == ignore_hangup


@pytest.mark.parametrize(
    ("keys", "shown"),
    [("50", "number 25?"), *exhaustive([("\x1b50", "number 25?"), ("", "Is your number")])],
)
def test_a_stray_escape_swallows_no_key(start, keys, shown):
    terminal = start("ai")
    for key, then in ((keys, shown), ("c", "I win!")):
        terminal.keyboard.write(b"\x1b")
        time.sleep(0.6)  # longer than readline waits for the rest of an arrow key
        terminal.answer(key)
        assert then in terminal.text


@pytest.mark.parametrize(
    "keys", [["\x18\x05"], *exhaustive([["\x1bx", "bind -v\r", "\x1b", "v"], ["\x1b", "v"]])]
)
@pytest.mark.parametrize("program", [[*GAME, "dodge"], [sys.executable, "-c", THEN_BITE_42]])
def test_no_key_and_no_setting_starts_an_editor(start, tmp_path, monkeypatch, keys, program):
    editor = tmp_path / "editor"
    editor.write_text(f"#!/bin/sh\ntouch {tmp_path}/started\n")
    editor.chmod(0o755)
    needs_vi_mode = keys == ["\x1b", "v"]
    (tmp_path / ".editrc").write_text("bind -v\n" if needs_vi_mode else "")
    (tmp_path / ".inputrc").write_text("set editing-mode vi\n" if needs_vi_mode else "")
    for name, value in {"HOME": tmp_path, "EDITOR": editor, "VISUAL": editor}.items():
        monkeypatch.setenv(name, str(value))
    terminal = start(program=program)
    terminal.answer("1")
    for key in keys:
        terminal.keyboard.write(key.encode())
        time.sleep(0.1)
    terminal.answer("")
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize("width", [20, 40])
def test_nothing_is_wider_than_the_screen(start, width):
    terminal = start("--seed", "tour", width=width)
    terminal.answer(*TOUR)
    assert saved_rounds() == 5
    assert re.search(r"1-2\b", terminal.text)  # The statistics were shown, with Liar's row.
    assert [line for line in terminal.text.splitlines() if len(line) > width] == []


def test_a_screen_of_four_columns_still_plays(start):
    terminal = start("--seed", "tour", width=4)
    terminal.keyboard.write("\r".join([*TOUR, "q", ""]).encode())
    with suppress(OSError):  # how Linux reports the end of a pty
        while chunk := terminal.keyboard.read(4096):
            terminal.shown += chunk
    assert saved_rounds() == 5
    assert re.search(r"1-2\b", terminal.text)  # The statistics were shown, with Liar's row.
    assert terminal.ending() == (0, b"")


def test_a_terminal_in_the_c_locale_loses_no_letter(start, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    terminal = start("numberex")
    terminal.answer("Zoë")
    assert " Zoë!" in terminal.text
