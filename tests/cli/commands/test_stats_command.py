"""Tests `guess stats`: its filters, and its output as text, CSV and JSON."""

import codecs
import csv
import io
import json
import os
import re
import sqlite3
from contextlib import closing, redirect_stdout

import pytest
from histories import copy_version_1, fill, rows, stats
from programs import QUICK_ROUNDS, run_game

from guess.cli import main
from guess.talk.modes.table import MODES


def test_a_long_csv_has_every_round_once(play, history_file):
    play(QUICK_ROUNDS, "c")
    fill(history_file, 11)
    ids = [line.split(",")[0] for line in play("stats --csv").out.splitlines()[1:]]
    assert ids == [str(number) for number in range(1, 2**11 + 1)]


def test_the_csv_is_the_table_in_utf_8_whatever_the_locale(history_file):
    copy_version_1()
    data = run_game("stats", "--csv", env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout
    assert data.startswith(codecs.BOM_UTF8)
    assert data.count(b"\r") == data.count(b"\r\n") == 12
    header, *lines = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert rows(history_file, ", ".join(header)) == rows(history_file, "*")
    for line, row in zip(lines, rows(history_file, "*"), strict=True):
        assert line == ["" if cell is None else str(cell) for cell in row]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("李雷", 'Al, "the" Great', "Ann-Marie", "a=b")),
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", '"=1')),
        ("\t=1", "'=1"),
        ("a;=1+1;b", "a;'=1+1;b"),
        ("a\n=1\x1b", "a=1"),
    ],
)
def test_a_name_never_becomes_a_formula(play, history_file, name, cell):
    play("bite42", "give up")
    with closing(sqlite3.connect(history_file)) as database, database:
        database.execute("UPDATE rounds SET name = ?", [name])
    (row,) = csv.DictReader(io.StringIO(play("stats --csv").out))
    assert row["name"] == cell


def test_a_csv_on_a_text_stream_has_no_byte_order_mark():
    with redirect_stdout(io.StringIO()) as out:
        assert main(["stats", "--csv"]) == 0
    assert out.getvalue().startswith("id,date,")


def test_empty_statistics_name_the_filter_that_was_used(play):
    outs = [play(f"stats {flags}").out for flags in ("", "--mode ai", "--name Al")]
    assert len(set(outs)) == 3
    assert "Al" in outs[2]
    assert "None" not in "".join(outs)


def test_text_in_the_file_stays_text_on_the_screen(play, history_file):
    play("bite42", 7, secret=7)
    with closing(sqlite3.connect(history_file)) as database, database:
        database.execute("UPDATE rounds SET name = ?", ["\x1b[2JAl"])
        database.commit()
        assert " [2JAl " in play("stats --mode bite42").out
        database.execute("UPDATE rounds SET mode = name")
    assert "\n[2JAl, " in play("stats").out


@pytest.mark.parametrize("width", [40, 80])
def test_version_1s_statistics_fit_the_screen_with_the_menu(play, monkeypatch, width):
    copy_version_1()
    monkeypatch.setenv("COLUMNS", str(width))
    record = play("", "s").out.partition(": s\n")[2]
    assert len(record.splitlines()) <= 24
    assert max(len(line) for line in record.splitlines()) <= width
    assert re.findall(r"(?m)^(\w.*?), (\S+)  +(\d+) +(\d+)", record) == [
        (MODES["bite42"].title, "1-20", "1", "1"),
        (MODES["classic"].title, "Medium", "5", "4"),
        (MODES["numberex"].title, "1-10", "1", "1"),
        (MODES["dodge"].title, "1-100", "1", "1"),
        (MODES["numberex"].title, "1-10", "1", "1"),
        (MODES["ai"].title, "1-2", "1", "0"),
        (MODES["liar"].title, "1-3", "1", "1"),
    ]


def test_the_json_takes_the_filter(play):
    copy_version_1()
    found = json.loads(play("stats --json --mode Numberex").out)
    assert found == {"rounds": 2, "modes": stats(play)["modes"][2:4]}


def test_version_1_as_json(play):
    copy_version_1()
    found = stats(play)
    assert found["rounds"] == sum(mode["played"] for mode in found["modes"]) == 11
    date = "2026-12-25T05:06:24+00:00"
    medium, computer = found["modes"][1], found["modes"][3]
    assert medium == {
        "mode": "classic",
        "guesser": "player",
        "difficulty": "medium",
        "limit": 100,
        "played": 5,
        "won": 4,
        "cheats": None,
        "best_chance": 0.31,
        "average_guesses": 2.0,
        "streak": 1,
        "best_streak": 3,
        "wins_by_guesses": {"1": 1, "2": 2, "3": 1},
        "high_score": {"guesses": 2, "seconds": 2.0, "name": None, "date": date},
    }
    assert computer == {
        "mode": "numberex",
        "guesser": "computer",
        "difficulty": None,
        "limit": 10,
        "played": 1,
        "won": 1,
        "cheats": 0,
        "best_chance": 1.0,
        "average_guesses": 2.0,
        "streak": None,
        "best_streak": None,
        "high_score": None,
        "wins_by_guesses": {"2": 1},
    }
