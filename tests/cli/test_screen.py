"""The pictures, colour and wrapping."""

import io
import os
import random
import re
import sys
from fractions import Fraction
from unittest.mock import Mock

import pytest
from cases import exhaustive
from programs import numbers_in

from guess import Verdict
from guess.cli.drawing import BLOCKS, in_columns, number_line, table, title, wrap
from guess.cli.screen import Screen, console_takes_escape_codes
from guess.formatting import commas, listed, percent, rough, shortened
from guess.talk.pictures import NumberLine
from guess.talk.values import Column, Table


@pytest.mark.parametrize(
    ("part", "whole", "text"),
    [
        (1, 1, "100%"),
        (10**18 - 1, 10**18, ">99%"),
        (994, 1000, "99%"),
        (1, 8, "13%"),
        (1, 10**18, "<1%"),
        (0, 5, "0%"),
    ],
)
def test_percent_never_rounds_to_certain_or_impossible(part, whole, text):
    assert percent(part, whole) == text


def test_lists():
    assert [listed(items, "or") for items in (["a"], ["a", "b"], ["a", "b", "c"])] == [
        "a",
        "a or b",
        "a, b or c",
    ]


def test_long_numbers_get_commas_and_long_text_is_cut():
    assert commas("999 to 1000, of 1234567") == "999 to 1,000, of 1,234,567"
    assert [shortened("abc", most) for most in (3, 2)] == ["abc", "ab..."]


def test_rough_counts():
    assert rough(999_999) == "999,999"
    assert rough(10**6).endswith(" 1 million")
    assert rough(1_549_000).endswith(" 1.5 million")
    assert rough(999_999_999).endswith(" 1 billion")
    assert rough(10**18).endswith(" 1 quintillion")


@pytest.mark.parametrize("count", [500, *exhaustive([3000])])
def test_the_number_line_fits_and_shows_where_the_open_part_is(count):
    rng = random.Random(10)
    for _ in range(count):
        width, limit = rng.randint(40, 120), rng.randint(2, 10 ** rng.randint(1, 18))
        first = rng.choice([1, limit, rng.randint(1, limit)])
        last = rng.choice([first, limit, rng.randint(first, limit)])
        last = rng.choice([last, min(limit, first + 10 ** rng.randint(0, 18))])
        picture = NumberLine(range(1, limit + 1), range(first, last + 1))
        text = number_line(picture, width, BLOCKS)
        lines = text.splitlines()
        cells = re.match(r"\[(·*█+·*)\]", text)[1]
        start, end = 1, limit
        if picture.zoom_labels:
            ends = re.findall(r"\d[\d,]*", lines[1])
            start, end = (int(label.replace(",", "")) for label in ends)
        assert 1 <= start <= first <= last <= end <= limit
        assert all(len(line) <= width for line in lines if ": " not in line)
        scale = Fraction(len(cells), end - start + 1)
        assert -1 < cells.index("█") - (first - start) * scale <= 0
        assert -1 < (last - start + 1) * scale - (cells.rindex("█") + 1) <= 0
        assert limit <= 100 or (last - first + 1) * scale >= Fraction(3, 4)  # large enough to see
        if limit < 1000 and first < last:
            assert f"] {first} to {last}" in text or numbers_in(text)[-1] == last - first + 1


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_number_line_in_ascii(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("COLUMNS", "44")
    Screen().show(NumberLine(range(1, 11), range(3, 6), [range(6, 7)]))
    assert sys.stdout.buffer.getvalue().startswith(b"[....######++........] 3 to 5")


def test_a_table_tightens_and_then_stacks():
    columns = [Column("A"), Column("Bee"), Column("C", optional=True)]
    item = Table(columns, [{"A": "xy", "Bee": "7", "C": "1"}, {"A": "z", "Bee": "8"}])
    assert [table(item, width) for width in (10, 8, 7, 6, 5)] == [
        "A   Bee  C\nxy    7  1\nz     8",
        "A  Bee C\nxy   7 1\nz    8",
        "A   Bee\nxy    7\nz     8",
        "A  Bee\nxy   7\nz    8",
        "A\nxy\n  Bee 7\nz\n  Bee 8",
    ]


def test_columns_line_up_after_wide_letters():
    assert in_columns([["李雷", "1"], ["Al", "22"]], " ", align_left=[0]) == ["李雷  1", "Al   22"]


def test_a_title_is_art_only_where_it_fits_and_can_be_had(monkeypatch):
    art = title("Numberex", 80).splitlines()
    assert len(art) > 3
    assert title("Numberex", max(map(len, art)) - 1) == "Numberex"
    monkeypatch.setitem(sys.modules, "pyfiglet", None)
    assert title("Hi", 80) == "Hi"


@pytest.mark.parametrize(
    ("variable", "terminal", "width"),
    [("50", 60, 50), ("0", 60, 60), ("-1", 60, 60), ("wide", 60, 60), ("", 0, 80)],
)
def test_the_width_is_columns_or_else_the_terminals(monkeypatch, variable, terminal, width):
    with monkeypatch.context() as patch:  # undone before pytest draws its own output
        patch.setenv("COLUMNS", variable)
        patch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((terminal, 24)))
        assert Screen().width == width


def test_wrap_breaks_at_spaces_and_counts_columns():
    assert wrap("  a  b", 6) == ["  a  b"]
    assert wrap("  one two three", 6) == ["  one", "  two", "three"]
    assert wrap("李雷 李雷 e\u0301e\u0301", 7) == ["李雷", "李雷 e\u0301e\u0301"]
    assert wrap("a unbreakable b", 4) == ["a", "unbreakable", "b"]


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


def test_each_colour_reads_on_white_and_on_black(play, at_a_terminal):
    codes = re.findall(r"38;5;(\d+)m", play("ai", 9, "l", "h", "c").out)
    assert len(set(codes)) == 3
    for code in map(int, codes):  # a place in the terminal's cube of colours, and WCAG's formula
        levels = [(0, 95, 135, 175, 215, 255)[(code - 16) // 6**n % 6] / 255 for n in (2, 1, 0)]
        red, green, blue = (((level + 0.055) / 1.055) ** 2.4 if level else 0 for level in levels)
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert min(1.05 / light, light / 0.05) > 4.4, f"Choose a middle tone in place of {code}."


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


def test_other_systems_need_no_asking(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        assert console_takes_escape_codes()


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
