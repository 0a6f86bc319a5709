"""The review's picture. tests/transcripts/review.txt has it as it looks."""

import random
import re
from itertools import pairwise

import pytest
from conversations import Player
from players import counts_up, halver
from programs import numbers_in

from guess import Game
from guess.checks import LARGEST
from guess.cli.review_drawing import review
from guess.talk.review import picture_of


def drawn(game, width):
    return review(picture_of(game, with_middle=True), width)


def strips(picture):
    return re.findall(r"(?m)^([-|o ]+?) +[\d,]+ (?:too|correct)", picture)


def played(player, limit, secret):
    game = Game(low=1, high=limit, max_guesses=None, secret=secret)
    while not game.over:
        game.submit(player(game, None))
    return game


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("limit", [2, 10, 100, 1000, 10**6])
def test_it_fits_and_each_mark_is_on_the_right_side(width, limit):
    rng = random.Random(limit)
    for _ in range(30):
        game = Game(low=1, high=limit, max_guesses=12, rng=rng)
        before = []
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, limit)])
            if guess not in game.guesses:
                before.append(game.candidates)
                game.submit(guess)
        picture = drawn(game, width)
        assert "(|)" in picture
        assert max(len(line) for line in picture.splitlines()) <= width
        for strip, guess, numbers in zip(strips(picture), game.guesses, before, strict=True):
            if "|" in strip:
                middle = (numbers[0] + numbers[-1]) // 2
                assert (strip.index("o") < strip.index("|")) == (guess < middle)
            if guess < numbers[0]:
                assert re.fullmatch(r" *o *[-|]+", strip)
            if guess > numbers[-1]:
                assert re.fullmatch(r" *[-|]+ *o", strip)


def test_halving_is_a_funnel_and_counting_is_a_wall():
    funnel = [len(strip.strip()) for strip in strips(drawn(played(halver, 100, 100), 80))]
    assert funnel == [40, 20, 10, 5, 3, 2, 1], "If the picture's width has changed, update these."
    wall = [len(strip.strip()) for strip in strips(drawn(played(counts_up, 100, 7), 80))]
    assert wall[0] - wall[-1] <= 2


@pytest.mark.parametrize("width", [40, 80])
def test_a_large_range_starts_a_new_scale_before_the_rows_are_all_one_cell(width):
    picture = drawn(played(halver, 10**6, 10**6), width)
    assert len(re.findall(r"(?m)^ [\d,]+ .*1,000,000", picture)) == 4
    lengths = [len(strip.strip()) for strip in strips(picture)]
    assert len(lengths) == 20
    assert (1, 1) not in list(pairwise(lengths))[:-2]


def test_numbers_too_long_for_a_picture_get_sentences():
    game = played(counts_up, LARGEST, 2)
    assert drawn(game, len(f"{LARGEST:,}") + 15) == picture_of(game, with_middle=True).text


@pytest.mark.parametrize(("secret", "first", "ruled_out"), [(100, 42, 41), (1, 59, 60)])
def test_a_guess_that_was_only_just_ruled_out_hides_no_number(secret, first, ruled_out):
    game = Game(low=1, high=100, secret=secret)
    for guess in (first, ruled_out, secret):
        game.submit(guess)
    _, beside, inside = strips(drawn(game, 80))  # The same numbers are left in both.
    assert len(beside.strip()) == len(inside.strip()) + 1


@pytest.mark.parametrize(("count", "listed"), [(20, range(20)), (21, [0, 1, 2, 20])])
def test_a_long_way_by_the_middle_is_cut_short(count, listed):
    high = 2**count - 1  # The middle takes that many guesses to get down to 1.
    flags = {"name": "Al", "solo": True, "limit": high, "max_guesses": count, "secret": 1}
    line = Player("give up", "r", mode="numberex", **flags).lines[-1]
    assert numbers_in(line) == [*(2 ** (count - 1 - turn) for turn in listed), count]
