"""Tests how typed numbers and names are cleaned up before the game uses them."""

import pytest
from conversations import Player

from guess.talk.reading.readers import _LONGEST_NAME


@pytest.mark.parametrize("typed", ["10?", "10 ?", "10!", "１０？", "10?!"])
def test_punctuation_after_a_number_is_ignored(play, typed):
    assert "\n10 is too high\n" in play("classic --difficulty easy --secret 7", typed).out


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff 李雷 \r", "李雷"),
        ("\x1b[31mE\x07v\u202ee\x9b\u2066\ufffd", "[31mEve"),
        ("{name} %s", "{name} %s"),
        ("می\u200cنا", "می\u200cنا"),
        ("x" * _LONGEST_NAME, "x" * _LONGEST_NAME),
    ],
)
def test_a_name_stays_text(play, typed, name):
    out = play(
        "numberex --limit 9 --lives 5",
        "\u200d\u202e",
        "x" * (_LONGEST_NAME + 1),
        typed,
        1,
        secret=7,
    ).out
    assert f"\nSorry {name}, guess a little higher!\n" in out


def test_a_byte_order_mark_in_an_answer_is_ignored():
    marked, clean = Player("\ufeff", "\ufeffc", mode="ai"), Player("", "c", mode="ai")
    assert marked.everything == clean.everything
