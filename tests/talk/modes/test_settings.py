"""What each mode asks and says before a round."""

import random

from conversations import Player, is_in_percent
from programs import numbers_in

from guess import win_chance
from guess.checks import LARGEST
from guess.talk.modes.classic import DIFFICULTIES, HIGH


def figures_of_each_line(player):
    return [numbers_in(line) for line in player.lines if numbers_in(line)]


def assert_that_enter_keeps(player, number):
    (offer,) = player.question.offers
    assert offer.typed == ""
    assert numbers_in(offer.label) == numbers_in(player.question.keys) == [number]


def test_classic_gives_its_range_and_each_difficultys_guesses_and_chance():
    player = Player(mode="classic")
    assert figures_of_each_line(player) == [[1, HIGH]]
    for offer, lives in zip(player.question.offers, DIFFICULTIES.values(), strict=True):
        guesses, chance = numbers_in(offer.about)
        assert guesses == lives
        assert is_in_percent(chance, win_chance(HIGH, lives))


def test_numberex_asks_for_guesses_only_above_31_and_enter_keeps_the_last_settings():
    rng = random.Random(2)
    player = Player(mode="numberex", name="Al", solo=True, rng=rng)
    assert player.offered[:1] == ["10"]
    assert player.type("").question.numbers == range(2, LARGEST + 1)  # There is nothing to keep.
    limit = lives = last_told = None
    for _ in range(40):
        typed = rng.choice([2, 31, 32, 40, 1000, *([""] * 3 if limit else [])])
        if typed not in ("", limit):
            limit, lives = typed, 5
        player.type(typed)
        if limit > 31:
            enough = len(f"{limit:b}")
            assert figures_of_each_line(player) == ([] if enough == last_told else [[enough]])
            last_told = enough
            assert_that_enter_keeps(player, lives)
            typed = rng.choice(["", 1, 9])
            lives = typed or lives
            player.type(typed)
        player.type("give up", "y")
        assert (player.saved[-1].high, player.saved[-1].max_guesses) == (limit, lives)
        assert_that_enter_keeps(player, limit)


def test_a_refused_setting_is_asked_for_again():
    player = Player(mode="numberex", secret=7)
    name = player.question
    assert player.type("").question == player.type("x" * 99).question == name
    limit = player.type("Al").question
    assert figures_of_each_line(player.type(1)) == [[2, LARGEST]]
    assert figures_of_each_line(player.type("x")) == []
    assert player.type(6).question == limit
    assert player.type(7).question.numbers == range(1, 8)


def test_only_a_duel_has_the_duels_rule():
    duel, solo = (Player(mode="numberex", name="Al", solo=is_solo) for is_solo in (False, True))
    rule = duel.lines[-1]
    assert rule not in solo.lines
    assert rule in duel.type("help").lines
    assert rule not in solo.type("help").lines


def test_the_keys_are_told_once_and_the_computers_need_whenever_it_changes():
    player = Player(mode="numberex", name="Al", max_guesses=9)
    told = []
    for limit in (10, 10, 100):
        player.type(limit, "give up")
        told.append([" u " in player.said, " skip " in player.said])
        told[-1].append([9, len(f"{limit:b}")] in figures_of_each_line(player))
        player.type("skip", "y")
    assert told == [[True, True, True], [False, False, False], [False, False, True]]
