"""The coach's words, the pictures, colour and wrapping."""

import io
import os
import random
import re
import sys
from fractions import Fraction

import pytest

from guess import Game, review
from guess.cli.drawing import BLOCKS, number_line, table, title
from guess.cli.screen import Screen
from guess.cli.wrapping import wrap
from guess.formatting import percent, rough
from guess.talk.coaching import Coach, closing
from guess.talk.number_line import NumberLine
from guess.talk.values import Column, Table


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
            "Lucky! A win this quick is luck.\n"
            "Best play takes 5.8 guesses. Your choices added 0.0. Luck saved 2.8.\n",
        ),
        (
            "easy",
            [50, 25, 34, 42, 38, 36, 37],
            "Skill: those were very good guesses.\n"
            "Best play takes 5.8 guesses. Your choices added 0.0. Bad luck added 1.2.\n",
        ),
        ("easy", [50, 25, 34, 42, 35, 37], "Guessing 35 cost you most; 38 was better."),
        ("easy", [50, 60, 25, 34, 37], "Guessing 60 cost you most; 25 was better."),
        ("easy", ["?", 50, 25, 34, 42, 38, 36, 37], "\nWe did that together, with my hints."),
        ("medium", [48, 32, 40, 36, 37], "Guessing 37 cost you most; 38"),
        ("medium", [49, 17, 33, 41, 37], "Skill and luck: even the best play wins only 31%"),
        ("medium", [1, 37], "Lucky: guessing 1 cut your chance from 31% to 16%; 50 was better."),
        ("medium", [14, 15, 37], "guessing 15 cut your chance from 17% to 9%; 57 was better."),
        ("medium", [1, 95, 37], "guessing 1 cut your chance from 31% to 16%; 50 was better."),
        ("hard", [4, 97, 50], "Bad luck: even the best play wins only 7% of the time.\nPlay"),
    ],
)
def test_the_closing_line_tells_luck_from_skill(play, difficulty, guesses, line):
    assert line in play(f"classic --difficulty {difficulty}", *guesses, secret=37).out


def test_the_review_of_a_million_is_still_a_table_at_40_columns(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    out = play("dodge --limit 1000000", 500_000, 400_000, "give up", "r", secret=0).out
    assert "\n*400,000   20.0  19.0      0%  750,000\n" in out


def test_a_mistake_too_small_for_percentages(play):
    out = play("numberex --name Al --limit 1000000 --lives 2", 1, 2, secret=37).out
    assert "Guessing 1 lowered your chance; 500,000 was better." in out


def test_following_the_hints_wins_dodge(play):
    out = play("dodge", "?", 50, 75, 88, 94, 97, 99, "?", 100, secret=0).out
    assert "Try 50: it is the middle of 1 to 100.\n" in out
    assert "Try 100: it is the only number left." in out
    assert "\nWe did that together, with my hints.\n" in out
    assert "skill" not in out.lower()


def test_a_random_guesser_is_hardly_ever_told_skill_and_the_parts_add_up():
    rng, verdicts = random.Random(13), []
    for _ in range(1000):
        game = Game(high=100, max_guesses=10, rng=rng)
        while not game.over:
            game.submit(rng.choice(game.candidates))
        verdict, *split = closing(game, review(game), Coach(), hinted=False)
        verdicts.append(verdict)
        assert len(split) == game.won
        for line in split:
            best, cost, luck = map(Fraction, re.findall(r"\d+\.\d", line))
            assert best + cost + (luck if "Bad luck" in line else -luck) == len(game.guesses)
        assert max(map(len, [verdict, *split])) < 80
    assert sum("Skill" in verdict for verdict in verdicts) < 10


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_the_review_fits_40_columns(play, monkeypatch, difficulty):
    monkeypatch.setenv("COLUMNS", "40")
    out = play(f"classic --difficulty {difficulty}", 1, 99, 100, 50, 37, "r", secret=37).out
    lines = out.partition("Your guesses:\n")[2].splitlines()[:-1]
    assert lines[0].split()[:4] == ["Guess", "Answer", "Takes", "Best"]
    assert max(map(len, lines)) <= 40


def test_bite42_is_reviewed_on_request(play):
    out = play("bite42", 20, 6, "r", secret=6).out
    assert "   20  too high    20    4.5   3.7     80%  100%      10\n" in out


@pytest.mark.parametrize(
    ("difficulty", "guesses", "header"),
    [
        ("easy", [1], "Guess Answer Takes Best Better"),
        ("easy", [50, 25], "Guess Answer Left Takes Best"),
        ("medium", [50, 25], "Guess Answer Left Takes Best"),
        ("medium", [50, 25, 37, 31], "Guess Answer Left Takes Best Chance"),
        ("medium", [1], "Guess Answer Takes Best Chance Top Better"),
    ],
)
def test_the_review_leaves_out_what_is_the_same_in_every_row(play, difficulty, guesses, header):
    out = play(f"classic --difficulty {difficulty}", *guesses, "give up", "r", secret=30).out
    assert out.partition("Your guesses:\n")[2].splitlines()[0].split() == header.split()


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
        "999,999",
        "about 1 million",
        "about 1.5 million",
        "about 1 billion",
        "about 1 quintillion",
    ]


def test_the_number_line_fits_and_shows_where_the_open_part_is():
    rng = random.Random(10)
    for _ in range(3000):
        width, limit = rng.randint(40, 120), rng.randint(2, 10 ** rng.randint(1, 18))
        first = rng.choice([1, limit, rng.randint(1, limit)])
        last = rng.choice([first, limit, rng.randint(first, limit)])
        last = rng.choice([last, min(limit, first + 10 ** rng.randint(0, 18))])
        text = number_line(NumberLine(range(1, limit + 1), range(first, last + 1)), width, BLOCKS)
        cells = re.match(r"\[(·*█+·*)\]", text)[1]
        start, end = 1, limit
        if "zoomed in" in text:
            ends = re.findall(r"\d[\d,]*", text.splitlines()[1])
            start, end = (int(label.replace(",", "")) for label in ends)
        assert 1 <= start <= first <= last <= end <= limit
        assert all(len(line) <= width for line in text.splitlines() if "zoomed in:" not in line)
        scale = Fraction(len(cells), end - start + 1)
        assert -1 < cells.index("█") - (first - start) * scale <= 0
        assert -1 < (last - start + 1) * scale - (cells.rindex("█") + 1) <= 0
        assert limit <= 100 or (last - first + 1) * scale >= Fraction(3, 4)  # large enough to see
        if limit < 1000 and first < last:
            assert f" ({last - first + 1} left)" in text or f"] {first} to {last}" in text


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_number_line_in_ascii(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("COLUMNS", "44")
    Screen().show(NumberLine(range(1, 11), range(3, 6), [range(6, 7)]))
    assert sys.stdout.buffer.getvalue().strip() == b"[....######++........] 3 to 6 (4 left)"


def test_a_table_tightens_and_then_stacks():
    columns = [Column("A"), Column("Bee", words=True), Column("C", "see", spare=2)]
    item = Table(columns, [{"A": "10", "Bee": "x", "C": "1"}, {"A": "2"}])
    assert [table(item, width) for width in (10, 8, 7, 6, 5)] == [
        " A  Bee  C\n10  x    1\n 2\nC: see",
        " A Bee C\n10 x   1\n 2\nC: see",
        " A  Bee\n10  x\n 2",
        " A Bee\n10 x\n 2",
        "A: 10, Bee: x\nA: 2",
    ]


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
    monkeypatch.setattr("guess.cli.screen.is_terminal", lambda stream: True)
    assert Screen().prompt("Is your number 50? Say:") == "50? Say: "
    assert capsys.readouterr().out == "Is your number\n"


def test_colour_marks_verdicts_and_nothing_else(play, at_a_terminal):
    out = play("classic --difficulty easy", 1, 99, 7, secret=7).out
    assert [line for line in out.splitlines() if "\x1b" in line] == [
        "\x1b[38;5;63m1 is too low\x1b[0m",
        "\x1b[38;5;130m99 is too high\x1b[0m",
        "\x1b[38;5;28m7 is correct!\x1b[0m",
    ]


def test_each_colour_reads_on_white_and_on_black(play, at_a_terminal):
    codes = re.findall(r"38;5;(\d+)m", play("ai", 9, "l", "h", "c").out)
    assert len(set(codes)) == 3
    for code in map(int, codes):  # a place in the terminal's cube of colours, and WCAG's formula
        levels = [(0, 95, 135, 175, 215, 255)[(code - 16) // 6**n % 6] / 255 for n in (2, 1, 0)]
        red, green, blue = (((level + 0.055) / 1.055) ** 2.4 if level else 0 for level in levels)
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert min(1.05 / light, light / 0.05) > 4.4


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
