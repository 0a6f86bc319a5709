"""Tests which reaction the computer picks after a round. The transcripts have the exact words."""

import re

import pytest
from conversations import Player

REACTIONS = {
    "first try": "read my mind|mind reader",
    "last guess": "just in time|last chance",
    "one away": "missed it by one",
    "2 in a row": "twice in a row",
    "3 in a row": "3 times in a row",
    "caught": "caught it",
    "boast": "Am I good|Ta-da",
    "sulk": "Hmph",
}


@pytest.fixture(autouse=True)
def every_secret_is_seven(monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: min(max(7, low), high))


def reactions(player):
    """Return the keys in REACTIONS of the reactions in the game's latest reply."""
    return [kind for kind, words in REACTIONS.items() if re.search(words, player.said)]


@pytest.mark.parametrize("mode", ["classic", "numberex"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([7], ["first try"]),
        ([1, 7], []),
        ([1, 2, 7], ["last guess"]),
        ([1, 2, 6], ["one away"]),
        ([1, 2, 8], ["one away"]),
        ([1, 2, 9], []),
        ([6, "give up"], []),
        ([7, "y", 1, 7], ["2 in a row"]),
        ([7, "y", 7, "y", 1, 2, 7], ["3 in a row"]),
        ([7, "y", "give up", "y", 1, 7], []),
    ],
)
def test_the_reaction_to_your_round(mode, lines, expected):
    flags = {"difficulty": "hard", "name": "Al", "solo": True, "limit": 100, "max_guesses": 3}
    assert reactions(Player(*lines, mode=mode, **flags)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("c", ["first try"]),
        ("hc", ["boast"]),
        ("hhc", ["last guess"]),
        ("hhh", ["sulk"]),
        ("cyhc", ["2 in a row"]),
        ("cuhc", ["boast"]),  # A win that was undone does not count.
        ("cyhhhyhc", ["boast"]),
    ],
)
def test_the_reaction_to_my_round(lines, expected):
    assert reactions(Player(*lines, mode="ai", limit=7)) == expected


@pytest.mark.parametrize(("secret", "expected"), [(9, ["one away"]), (10, [])])
def test_the_reaction_to_my_loss(secret, expected):
    player = Player(mode="ai", limit=100, max_guesses=1)
    assert player.question.text == "Is your number 8?"
    assert reactions(player.type("l", secret)) == expected


def test_in_a_duel_the_computer_shows_off_only_if_it_wins():
    flags = {"mode": "numberex", "name": "Al", "limit": 7}
    assert reactions(Player("give up", "h", "c", **flags)) == ["boast"]
    assert reactions(Player(7, "h", "c", **flags)) == []


def test_your_wins_in_a_row_are_not_broken_by_my_turn_but_by_another_player():
    player = Player("numberex", "Ada", 7, 7, "h", "h", "h", "y", 7, 1, 7)
    assert reactions(player) == ["2 in a row"]
    assert reactions(player.type("menu", "numberex", "Ben", 7, 1, 7)) == []


def test_wins_in_a_row_carry_over_from_one_mode_to_the_next():
    player = Player("numberex", "Ada", 7, 7, "skip", "m", "classic", "easy", 1, 7)
    assert reactions(player) == ["2 in a row"]


def test_a_win_in_dodge_is_no_close_call():
    assert reactions(Player(1, 2, mode="dodge", limit=2)) == ["caught"]


@pytest.mark.parametrize("lines", [[7], [1, 2, 3, 4, 7], [1, 2, 3, 4, 6], [7, "y", 1, 7]])
def test_bite_42_never_reacts(lines):
    player = Player(*lines, mode="bite42")
    assert (len(player.lines), reactions(player)) == (2, [])
