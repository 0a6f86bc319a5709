"""Tests which rounds are saved in the history, what is saved about them, and where the file is."""

import json
import os
import re
import sys
from datetime import datetime

import pytest
from histories import copy_version_1, rows, sql, stats
from programs import QUICK_ROUNDS

from guess.checks import LARGEST
from guess.history import saving
from guess.talk.messages import NEW_HIGH_SCORE
from guess.talk.modes.classic import DIFFICULTIES, HIGH
from guess.talk.reading.readers import _LONGEST_NAME, ALLOWED_GUESS_COUNTS

TOO_FEW = LARGEST.bit_length() - 1  # With one guess more, any number is found.


def test_each_finished_round_is_saved_and_an_abandoned_one_is_not(play, history_file):
    play("classic --difficulty hard", "?", 50, 7, "y", 1, secret=7)
    play("numberex --name Al --limit 9 --lives 2", 1, 2, "l", "u", "c", "y", 7, "skip", secret=7)
    play("ai --limit 2 --seed x", "h")
    columns = (
        "mode, guesser, difficulty, low, high, lives, guesses, outcome, seconds, name, assisted"
    )
    assert rows(history_file, columns) == [
        (
            "classic",
            "player",
            "hard",
            1,
            HIGH,
            DIFFICULTIES["hard"],
            "[50, 7]",
            "won",
            3.0,
            None,
            1,
        ),
        ("numberex", "player", None, 1, 9, 2, "[1, 2]", "lost", 2.0, "Al", 0),
        ("numberex", "computer", None, 1, 9, 2, "[6]", "won", 3.0, "Al", 0),
        ("numberex", "player", None, 1, 9, 2, "[7]", "won", 1.0, "Al", 0),
        ("ai", "computer", None, 1, 2, 2, "[]", "cheated", 1.0, None, 1),
    ]
    for (date,) in rows(history_file, "date"):
        assert date == datetime.fromisoformat(date).astimezone().isoformat()


def test_a_high_score_is_fewest_guesses_then_fastest_and_never_assisted(play):
    def announced(*answers, flags="--limit 9"):
        out = play(f"numberex --name Al --solo --lives 5 {flags}", *answers, secret=7).out
        return NEW_HIGH_SCORE in out

    assert not announced(1, 2, 3, 4, 5)
    assert not announced("?", 7)
    assert not announced(1, 2, flags="--limit 2 --seed x")
    assert not announced(1, 2, 3, 7)  # A first win has nothing to beat.
    assert not announced("?", 7)
    assert not announced(7, flags="--limit 9 --no-save")
    assert announced(1, 2, 7)
    assert announced("slow", "slow", 1, 7)
    assert not announced("slow", "slow", 1, 7)
    assert announced(1, 7)
    assert not announced(1, 2, 3, 7, flags="--limit 10")
    scores = [mode["high_score"] for mode in stats(play)["modes"]]
    up_to_2, up_to_9, up_to_10 = scores
    assert up_to_2 is None
    assert (up_to_9["guesses"], up_to_9["seconds"]) == (2, 2.0)
    assert (up_to_10["guesses"], up_to_10["seconds"]) == (4, 4.0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("classic --difficulty hard", "classic --difficulty easy"),
        ("numberex --name Al --solo --limit 20 --lives 5", "bite42"),
        ("bite42", "numberex --name Al --solo --limit 20 --lives 5"),
    ],
)
def test_a_high_score_is_compared_only_with_the_same_mode_and_settings(play, first, second):
    play(first, 7, secret=7)
    play(second, 1, 2, 7, secret=7)
    assert (NEW_HIGH_SCORE in play(second, 1, 7, secret=7).out) == (second != "bite42")
    assert sorted(mode["high_score"]["guesses"] for mode in stats(play)["modes"]) == [1, 2]


def test_only_the_round_with_the_chosen_secret_is_assisted(play, history_file):
    play("classic --secret 9", "menu", "1", 7, "m", "2", "easy", 9, "y", "", 7, secret=7)
    play("numberex --name Al --secret 9 --limit 9 --lives 5", 9, "c", "m", "3", 7, secret=7)
    assert rows(history_file, "mode, guesser, assisted") == [
        ("bite42", "player", 0),
        ("classic", "player", 1),
        ("classic", "player", 0),
        ("numberex", "player", 1),
        ("numberex", "computer", 0),
        ("numberex", "player", 0),
    ]


def test_a_name_goes_with_every_mode_and_filters_in_any_case(play, history_file):
    for mode in ("bite42", "classic --difficulty easy", "dodge"):
        play(f"{mode} --name Zoë", "give up")
    play("--name Straße", 4, 2, "c", "m", 6, 2, "c", "m", 3, 2, "give up")
    play("bite42", "give up")
    assert rows(history_file, "name") == [("Zoë",)] * 3 + [("Straße",)] * 3 + [(None,)]
    for flags, rounds in (("ZOE\u0308", 3), ("STRASSE", 3), ("zoë --mode dodge", 1), ("Zo", 0)):
        assert json.loads(play(f"stats --json --name {flags}").out)["rounds"] == rounds
        assert play(f"stats --csv --name {flags}").out.count("\n") == 1 + rounds


def test_a_reopened_round_counts_all_its_own_time_and_forgets_its_clash(play, history_file):
    out = play("ai --limit 3", "h", "l", "r", "r", "u", "c", "r").out
    assert rows(history_file, "guesses, outcome, seconds") == [("[2, 1]", "won", 3.0)]
    assert re.search(
        r"\n2 was too high\..*\n1 was correct\.\n", out
    )  # The last review has no note.


def test_no_save_and_reading_create_nothing(play, history_file):
    assert "--no-save" in play("--no-save", "ai", 2, "c", "m", "s").out
    assert play("stats").status == 0
    assert stats(play) == {"rounds": 0, "modes": []}
    assert not history_file.parent.exists()


def test_no_save_does_not_read_a_bad_file(play, history_file):
    history_file.parent.mkdir()
    history_file.write_text("garbage")
    assert play("--no-save", "ai", 2, "c", "m", "s").err == ""


@pytest.mark.skipif(os.name != "posix", reason="the paths are POSIX ones")
@pytest.mark.parametrize(
    ("platform", "environment", "folder"),
    [
        ("linux", {}, "/home/al/.local/share/exact-guess"),
        ("linux", {"XDG_DATA_HOME": "/data"}, "/data/exact-guess"),
        ("linux", {"XDG_DATA_HOME": "relative"}, "/home/al/.local/share/exact-guess"),
        ("linux", {"XDG_DATA_HOME": "/data", "GUESS_DATA_DIR": "~/games"}, "/home/al/games"),
        ("darwin", {}, "/home/al/Library/Application Support/exact-guess"),
        ("win32", {"LOCALAPPDATA": "/local"}, "/local/exact-guess"),
    ],
)
def test_where_the_file_is(monkeypatch, platform, environment, folder):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {"HOME": "/home/al", **environment})
        patch.setattr(sys, "platform", platform)
        assert saving.locate() == f"{folder}/history.sqlite3"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_folder_is_closed_to_other_users(play, history_file):
    usual = os.umask(0o022)
    try:
        play("bite42", "give up")
    finally:
        os.umask(usual)
    assert history_file.parent.stat().st_mode & 0o777 == 0o700


def test_huge_limits_and_hostile_names(play, history_file):
    name = "Al'); DROP TABLE rounds;--\""
    assert len(name) <= _LONGEST_NAME, "Shorten this name."
    command = ["numberex", "--solo", "--limit", str(LARGEST), "--name", name + "\udcff"]
    for lives in (TOO_FEW, ALLOWED_GUESS_COUNTS[-1]):
        play([*command, "--lives", str(lives)], *[LARGEST, "y"] * 10, secret=LARGEST)
    (mode,) = stats(play)["modes"]
    assert (mode["limit"], mode["won"], mode["high_score"]["name"]) == (LARGEST, 20, name)
    assert mode["best_chance"] == pytest.approx(((2**TOO_FEW - 1) / LARGEST + 1) / 2)


def test_a_chance_just_below_100_percent_is_not_rounded_up(play):
    play(f"ai --limit {2**TOO_FEW} --lives {TOO_FEW}", "c")
    assert 0.999 < stats(play)["modes"][0]["best_chance"] < 1
    assert ">99%" in play("stats --mode ai").out


@pytest.mark.parametrize("change", ["lives = 'many'", "lives = 0", "high = 0", "seconds = 9e999"])
def test_an_impossible_value_is_reported(play, history_file, change):
    play(QUICK_ROUNDS, "c")
    sql(history_file, "UPDATE rounds SET low = high")
    assert stats(play)["rounds"] == 1
    sql(history_file, f"UPDATE rounds SET {change}")
    status, out, err = play("stats")
    assert (status, out) == (1, "")
    assert "damaged" in err


def test_version_1_takes_new_rounds(play, history_file):
    copy_version_1()
    before = rows(history_file, "*")
    assert NEW_HIGH_SCORE in play("numberex --name Al --solo --limit 10 --lives 5", 7, secret=7).out
    assert rows(history_file, "*")[:-1] == before
