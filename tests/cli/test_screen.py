"""Tests how Screen adapts to the terminal's width, encoding and support for colour."""

import io
import os
import re
import sys
from unittest.mock import Mock

import pytest

from guess import Verdict
from guess.cli.screen import Screen, enable_escape_codes
from guess.talk.pictures import NumberLine


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_number_line_in_ascii(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("COLUMNS", "50")
    Screen().show(NumberLine(range(1, 11), range(3, 6), [range(6, 7)]))
    assert sys.stdout.buffer.getvalue().startswith(b"[....######++........] 4 possible")


@pytest.mark.parametrize(
    ("variable", "terminal", "width"),
    [("50", 60, 50), ("0", 60, 60), ("-1", 60, 60), ("wide", 60, 60), ("", 0, 80)],
)
def test_the_width_is_columns_or_else_the_terminals(monkeypatch, variable, terminal, width):
    with monkeypatch.context() as patch:  # undone before pytest draws its own output
        patch.setenv("COLUMNS", variable)
        patch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((terminal, 24)))
        assert Screen().width == width


def test_only_a_terminal_is_wrapped_and_input_gets_one_line(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "20")
    assert Screen().prompt("Is your number 50? Say:") == "Is your number 50? Say: "
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert Screen().prompt("Is your number 50? Say:") == "Say: "
    assert Screen().prompt("Is your number 50?") == "50? "  # That leaves room to type.
    assert capsys.readouterr().out == "Is your number 50?\nIs your number\n"


def test_colour_marks_verdicts_and_nothing_else(play, at_a_terminal):
    out = play("classic --difficulty easy", 1, 9, 7, secret=7).out
    assert [line for line in out.splitlines() if "\x1b" in line] == [
        "\x1b[38;5;63m1 is too low\x1b[0m",
        "\x1b[38;5;130m9 is too high\x1b[0m",
        "\x1b[38;5;28m7 is correct!\x1b[0m",
    ], "If a colour has changed, update it here."


def luminance(code):
    """Return how bright one of the terminal's 256 colours is, from 0 to 1, by WCAG's formula."""
    # The codes from 16 up form a cube, with six levels each of red, green and blue.
    levels = [0, 95, 135, 175, 215, 255]
    position = code - 16
    red = levels[position // 36 % 6]
    green = levels[position // 6 % 6]
    blue = levels[position % 6]

    def linear(level):
        return ((level / 255 + 0.055) / 1.055) ** 2.4 if level else 0

    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)


def test_each_colour_is_readable_on_white_and_on_black(play, at_a_terminal):
    codes = re.findall(r"38;5;(\d+)m", play("ai", 9, "l", "h", "c").out)
    assert len(set(codes)) == 3
    for code in codes:
        light = luminance(int(code)) + 0.05
        contrast_on_white = 1.05 / light
        contrast_on_black = light / 0.05
        advice = f"Choose a middle tone in place of {code}."
        assert min(contrast_on_white, contrast_on_black) > 4.4, advice


@pytest.mark.parametrize(
    ("command", "environment"),
    [("ai", {"NO_COLOR": "1"}), ("ai", {"TERM": "dumb"}), ("ai --plain", {}), ("bite42", {})],
)
def test_no_colour(play, at_a_terminal, monkeypatch, command, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    out = play(command, 9, "l", "c", secret=1).out
    assert "9 is too high" in out or "I win!" in out
    assert "\x1b" not in out


def test_escape_codes_are_assumed_to_work_outside_windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        assert enable_escape_codes()


@pytest.mark.parametrize(
    ("is_console", "agrees", "coloured"), [(1, 1, True), (1, 0, False), (0, 1, False)]
)
def test_windows_gets_colour_if_its_console_agrees(
    at_a_terminal, capsys, monkeypatch, is_console, agrees, coloured
):
    def get_mode(console, mode):
        mode._obj.value = 3
        return is_console

    windows = Mock(GetConsoleMode=get_mode, SetConsoleMode=Mock(return_value=agrees))
    with monkeypatch.context() as patch:
        patch.setattr("ctypes.windll", Mock(kernel32=windows), raising=False)
        patch.setattr(sys, "platform", "win32")
        Screen().say("7 is correct!", Verdict.CORRECT)
    assert ("\x1b" in capsys.readouterr().out) == coloured
    if is_console:  # it keeps the console's other settings
        windows.SetConsoleMode.assert_called_once_with(windows.GetStdHandle(-11), 3 + 4)
