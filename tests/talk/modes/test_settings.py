"""Tests the questions that each mode asks before a round, and how it introduces the round."""

import random

from conversations import Player
from programs import numbers_in
from seeded import seeds

from guess import DIFFICULTIES, win_chance
from guess.checks import LARGEST
from guess.talk.modes.classic import HIGH


def assert_that_enter_keeps(player, number):
    (offer,) = player.question.offers
    assert offer.typed == ""
    assert numbers_in(offer.label) == numbers_in(player.question.keys) == [number]


def test_classic_gives_its_range_and_each_difficultys_guesses():
    player = Player(mode="classic")
    assert player.numbers_by_line == [[1, HIGH]]
    for offer, lives in zip(player.question.offers, DIFFICULTIES.values(), strict=True):
        assert numbers_in(offer.about) == [lives]
        assert ("always win" in offer.about) == (win_chance(HIGH, lives) == 1)


def check_rounds_with_random_settings(player, rng):
    """Play 40 rounds of Numberex, typing a new setting or just Enter at each question."""
    limit = lives = last_told = None
    for _ in range(40):
        choices = [2, 31, 32, 40, 1000]
        if limit is not None:
            choices += ["", "", ""]
        typed = rng.choice(choices)
        if typed not in ("", limit):
            limit, lives = typed, 5
        player.type(typed)
        if limit > 31:
            enough = limit.bit_length()  # The game says this number only when it changes.
            assert player.numbers_by_line == ([] if enough == last_told else [[enough]])
            last_told = enough
            assert_that_enter_keeps(player, lives)
            typed = rng.choice(["", 1, 9])
            lives = typed or lives
            player.type(typed)
        player.type("give up", "y")
        assert (player.saved[-1].high, player.saved[-1].max_guesses) == (limit, lives)
        assert_that_enter_keeps(player, limit)


def test_numberex_asks_for_guesses_only_above_31_and_enter_keeps_the_last_settings():
    for seed in seeds(2):
        player = Player(mode="numberex", name="Al", solo=True, rng_seed=seed)
        assert player.offered[:1] == ["10"]
        assert player.type("").question.numbers == range(2, LARGEST + 1)  # Nothing is kept yet.
        check_rounds_with_random_settings(player, random.Random(seed))


def test_a_refused_setting_is_asked_for_again():
    player = Player(mode="numberex", secret=7)
    name = player.question
    assert player.type("").question == player.type("x" * 99).question == name
    limit = player.type("Al").question
    assert player.type(1).numbers_by_line == [[2, LARGEST]]
    assert len(player.type("x").lines) == len(player.type("").lines) == 1
    assert len(player.type("2.5").lines) == 2
    assert player.type(6).question == limit
    assert player.type(7).question.numbers == range(1, 8)


def test_dodge_mentions_the_middle_only_in_help_and_after_a_loss():
    player = Player(mode="dodge", limit=3)
    assert "middle" not in player.said
    assert "middle" in player.type("help").said
    assert "middle" in player.type(1, 3).said


def test_only_a_duel_has_the_duels_rule():
    duel = Player(mode="numberex", name="Al", solo=False)
    solo = Player(mode="numberex", name="Al", solo=True)
    rule = duel.lines[-1]
    assert rule not in solo.lines
    assert rule in duel.type("help").lines
    assert rule not in solo.type("help").lines


def test_the_keys_are_explained_once_and_the_guesses_needed_whenever_they_change():
    player = Player(mode="numberex", name="Al", max_guesses=9)
    for limit, tells_keys, tells_need in [(10, True, True), (10, False, False), (100, False, True)]:
        player.type(limit, "give up")
        assert (" u " in player.said) == tells_keys
        assert (" skip" in player.said) == tells_keys
        assert ([9, limit.bit_length()] in player.numbers_by_line) == tells_need
        player.type("skip", "y")
