"""The coach's words, the pictures, colour and wrapping."""

import io
import os
import random
import re
import sys

import pytest

from guess.cli.screen import Screen, number_line, table, title, wrap
from guess.talk import NumberLine, Table
from guess.words import percent, rough


@pytest.fixture
def at_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("guess.cli.screen.is_real_terminal", lambda stream: True)
    monkeypatch.setenv("WT_SESSION", "1")


@pytest.mark.parametrize(
    ("difficulty", "guesses", "line"),
    [
        (
            "easy",
            [50, 25, 37],
            "Won in 3 (par is 7). Every guess was sound, and luck made it quick.",
        ),
        ("easy", [50, 25, 30, 40, 35, 38, 37], "Won in 7 (par is 7). Skill: every guess kept the"),
        (
            "easy",
            [60, 50, 20, 30, 40, 35, 38, 37],
            "Sound but slow. Halving finds 37 in 3 guesses.",
        ),
        ("easy", [50, 60, 37], "Guessing 60 wasted a turn: it was ruled out. Halving finds 37"),
        ("medium", [1, 37], "Lucky: guessing 1 cut your chance from 31% to 16%; 50 was better."),
        ("medium", [14, 15, 37], "guessing 15 cut your chance from 17% to 9%; 57 was better."),
        ("medium", [1, 95, 37], "guessing 1 cut your chance from 31% to 16%; 50 was better."),
        ("hard", [4, 97, 50], "Lost (par is 7). Bad luck: every guess was best"),
    ],
)
def test_the_closing_line_tells_luck_from_skill(play, difficulty, guesses, line):
    assert line in play(f"classic --difficulty {difficulty}", *guesses, secret=37).out


def test_a_mistake_too_small_for_percentages(play):
    out = play("numberex --name Al --limit 1000000 --lives 2", 1, 2, secret=37).out
    assert "Guessing 1 lowered your chance; 500000 was better." in out


def test_following_the_hints_wins_dodge(play):
    out = play("dodge", "?", 50, 75, 88, 94, 97, 99, "?", 100, secret=0).out
    assert "Try 50: it is the middle of 1 to 100, so a miss leaves at most 50 numbers.\n" in out
    assert "Try 100: it is the only number left." in out
    assert "Won in 7 (par is 7). All skill: luck cannot win Dodge. (Assisted by a hint.)\n" in out


def test_bite42_is_reviewed_on_request(play):
    assert (
        "   20  too high    20     80%  100%      10\n" in play("bite42", 20, 6, "r", secret=6).out
    )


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


def test_rough_counts():
    assert [rough(count) for count in (999_999, 10**6, 1_549_000, 999_999_999, 10**18)] == [
        *("999999", "about 1 million", "about 1.5 million"),
        *("about 1 billion", "about 1 quintillion"),
    ]


def test_the_number_line_fits_and_shows_where_the_open_part_is():
    rng = random.Random(10)
    for _ in range(3000):
        width, limit = rng.randint(40, 120), rng.randint(2, 10 ** rng.randint(1, 18))
        first = rng.choice([1, limit, rng.randint(1, limit)])
        last = rng.choice([first, limit, rng.randint(first, limit)])
        line = number_line(NumberLine(range(1, limit + 1), range(first, last + 1)), width)
        cells, label = re.fullmatch(r"\[(·*█+·*)\] (.+) left", line).groups()
        assert len(line) <= width
        assert -1.001 < cells.index("█") - (first - 1) / limit * len(cells) < 0.001
        assert -1.001 < last / limit * len(cells) - (cells.rindex("█") + 1) < 0.001
        if limit < 10_000:
            assert label == f"{first} to {last}, {last - first + 1}"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_number_line_in_ascii(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    line = number_line(NumberLine(range(1, 11), range(3, 6), [range(6, 7)]), 40)
    assert line == "[....######++........] 3 to 6, 4 left"


def test_a_table_tightens_and_then_stacks():
    shapes = [table(Table(("A", "Bee"), [("10", "x"), ("2", "")]), width) for width in (7, 6, 5)]
    assert shapes == [" A  Bee\n10    x\n 2", " A Bee\n10   x\n 2", "A: 10, Bee: x\nA: 2"]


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
        patch.setattr(os, "get_terminal_size", lambda: os.terminal_size((terminal, 24)))
        assert Screen().width == width


def test_wrap_breaks_at_spaces_and_counts_columns():
    assert wrap("  a  b", 6) == ["  a  b"]
    assert wrap("  one two three", 6) == ["  one", "  two", "three"]
    assert wrap("李雷 李雷 e\u0301e\u0301", 7) == ["李雷", "李雷 e\u0301e\u0301"]
    assert wrap("a unbreakable b", 4) == ["a", "unbreakable", "b"]


def test_only_a_terminal_is_wrapped_and_input_gets_one_line(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "20")
    assert Screen().prompt("Is your number 50? Say: ") == "Is your number 50? Say: "
    monkeypatch.setattr("guess.cli.screen.is_terminal", lambda stream: True)
    assert Screen().prompt("Is your number 50? Say: ") == "50? Say: "
    assert capsys.readouterr().out == "Is your number\n"


def test_colour_marks_verdicts_and_nothing_else(play, at_a_terminal):
    out = play("classic --difficulty easy", 1, 99, 7, secret=7).out
    assert [line for line in out.splitlines() if "\x1b" in line] == [
        "\x1b[36m1 is too low\x1b[0m",
        "\x1b[35m99 is too high\x1b[0m",
        "\x1b[32m7 is correct!\x1b[0m",
    ]


@pytest.mark.parametrize(
    ("command", "environment"),
    [("ai", {"NO_COLOR": "1"}), ("ai", {"TERM": "dumb"}), ("ai --plain", {}), ("bite42", {})],
)
def test_no_colour(play, at_a_terminal, monkeypatch, command, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    out = play(command, 9, "l", secret=1).out
    assert " is too " in out
    assert "\x1b" not in out


def test_the_old_windows_console_gets_no_colour(play, at_a_terminal, monkeypatch):
    monkeypatch.delenv("WT_SESSION")
    assert ("\x1b" in play("ai", 9, "l").out) == (sys.platform != "win32")
