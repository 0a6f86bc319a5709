"""The coach's closing and hints."""

import random
import re

import pytest
from players import (
    PLAYERS_AND_LEVELS,
    Expected,
    at_random,
    could_leave,
    counts_down,
    counts_in_tens,
    counts_up,
    every_round,
    halver,
    rounds_to_fives,
    takes_thirds,
)

from guess import DodgeGame, Game
from guess.talk.coach import closing

HALVED = "Well played! Each miss halved what was left.\n"
NEAR = "Well played! Each miss was near the middle, where a miss rules out the most.\n"
LUCKY = "Lucky! A win this quick is luck.\n"
BAD_LUCK = "Bad luck: even the best play finds my number only 7% of the time.\n"
NEXT_TIME = "Next time, guess the middle of what is left.\n"


def tip(guess, could_leave, middle=50, at_most=50):
    facts = f"{guess} could leave {could_leave} numbers. The middle, {middle}, leaves at most"
    return f"Tip: {facts} {at_most}. {NEXT_TIME}"


def closing_on_the_screen(out):
    return re.search(r"(seconds|was \d+)\.\n(.*)Play again", out, re.S)[2]


@pytest.mark.parametrize(
    ("level", "secret", "guesses", "said"),
    [
        ("easy", 55, [50, 75, 62, 56, 55], HALVED),
        ("easy", 73, [50, 75, 60, 70, 72, 73], NEAR),
        ("easy", 62, [50, 75, 62], HALVED),
        ("easy", 62, [50, 70, 62], LUCKY),
        ("easy", 50, [50], LUCKY),
        ("easy", 56, [50, 70, 62, 56], NEAR),
        ("easy", 56, ["?", 50, 75, 62, 56], HALVED + "We did that together, with my hints.\n"),
        ("easy", 73, [10, 20, 30, 40, 50, 60, 70, 80, 75, 73], tip(10, 90)),
        ("easy", 73, range(1, 11), tip(1, 99)),
        ("easy", 34, [58, 1, 19, 37, 30, 31, 32, 36, 35, 33], tip(1, 56, 29, 28)),
        (
            "easy",
            20,
            [66, 36, 12, 21, 16, 17, 18, 19, 20],
            tip(66, 65) + "The middle never needs more than 7 guesses.\n",
        ),
        ("medium", 88, [20, 40, 60, 80, 90], tip(20, 80)),
        ("hard", 73, [4, 8, 9], tip(4, 96)),
        ("hard", 73, [50, 75, 51], BAD_LUCK),
        ("hard", 73, [7, 99, 73], LUCKY + tip(99, 91, 54, 46)),
        (
            "hard",
            73,
            [50, 75, 80],
            f"Tip: 80 was already ruled out: 75 was too high. The middle was 62. {NEXT_TIME}",
        ),
    ],
)
def test_a_closing_word_for_word(play, level, secret, guesses, said):
    out = play(f"classic --difficulty {level} --secret {secret}", *guesses).out
    assert closing_on_the_screen(out) == said


@pytest.mark.parametrize(("player", "level"), PLAYERS_AND_LEVELS)
def test_every_closing_follows_the_rule(player, level):
    for game in every_round(player, level):
        text = " ".join(closing(game, hinted=False))
        expected = Expected(game)
        few = len(expected.judged) < 3
        showed_no_skill = few and (not expected.judged or any(expected.waste.values()))
        lucky = game.won and expected.quick and (bool(expected.far) or showed_no_skill)
        assert ("Lucky" in text) == lucky, text
        assert ("Well played" in text) == (game.won and not expected.given and not lucky), text
        assert ("Bad luck" in text) == (not game.won and not expected.given), text
        assert ("never needs more than 7" in text) == (expected.slow and not expected.far), text
        assert ("Next time" in text) == bool(expected.given), text
        if "halved" in text:
            assert set(expected.waste.values()) == {0}
        tips = [int(guess) for guess in re.findall(r"Tip: (\d+)", text)]
        assert tips == ([] if expected.named is None else [expected.named])
        for facts in re.findall(r"(\d+) could leave (\d+) .* middle, (\d+), .* most (\d+)", text):
            guess, worst, middle, at_most = map(int, facts)
            numbers = expected.open_before[guess]
            assert worst == could_leave(guess, numbers) > at_most == could_leave(middle, numbers)
            assert middle == numbers[(len(numbers) - 1) // 2]
        assert 0 < len(text) <= 220
        assert not re.search(r"\d\.\d", text)


@pytest.mark.parametrize(
    ("player", "least", "most"),
    [
        (halver, 99, 99),
        (rounds_to_fives, 91, 91),
        (takes_thirds, 74, 74),
        (at_random, 0, 5),
        (counts_up, 0, 0),
        (counts_down, 0, 0),
        (counts_in_tens, 0, 0),
    ],
)
def test_who_is_told_well_played_on_easy(player, least, most):
    praised = [game for game in every_round(player, "easy") if "Well" in closing(game, False)[0]]
    assert least <= len(praised) <= most


@pytest.mark.parametrize("kind", [Game, DodgeGame])
def test_a_closing_is_short_on_the_widest_range_too(kind):
    rng = random.Random(3)
    for _ in range(200):
        game = kind(high=10**18, max_guesses=rng.choice([2, 3, 60]), rng=rng)
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, 10**18)])
            game.submit(guess)
        assert len(" ".join(closing(game, hinted=True))) <= 270


@pytest.mark.parametrize(
    ("flags", "guesses", "said"),
    [
        ("--limit 2 --secret 2", [2], "Well played! You did not waste a guess."),
        ("--limit 4 --secret 3", [3], "Lucky!"),  # exactly one guess less than the best average
        ("--limit 4 --secret 3", [1, 3], "Well played! Each miss"),
        (
            "--limit 7 --lives 3 --secret 7",
            [3, 5, 6],
            "Tip: 3 could leave 4 numbers. The middle, 4,",
        ),
        (
            "--limit 1000 --lives 1 --secret 7",
            [1],
            "the best play finds my number less than 1% of the time.",
        ),
    ],
)
def test_small_ranges_and_small_chances(play, flags, guesses, said):
    assert said in play(f"numberex --name Al --solo {flags}", *guesses).out


def test_following_the_hints_wins_dodge(play):
    out = play("dodge", "?", 50, 75, 88, 94, 97, 99, "?", 100, secret=0).out
    assert "Try 50: it is the middle of 1 to 100.\n" in out
    assert "Try 100: it is the only number left." in out
    assert "\nWe did that together, with my hints.\n" in out
    assert "skill" not in out.lower()
    assert "too late" not in out


def test_a_hint_says_when_dodge_can_no_longer_be_caught(play):
    assert "But it is too late to catch me in this round." in play("dodge", 1, "?").out


def test_a_far_guess_that_still_won_dodge_gets_its_tip(play):
    out = play("dodge --limit 8", 1, 5, 7, 8, secret=0).out
    assert "\nAll skill: luck cannot win Dodge.\nTip: 1 could leave 7 numbers." in out
