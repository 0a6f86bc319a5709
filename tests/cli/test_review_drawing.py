"""Tests the review's chart in the terminal. tests/transcripts/review.txt shows how it looks."""

import random
import re
from itertools import pairwise

import pytest
from players import binary_search, counts_up, play_to_the_end, played
from seeded import seeds, show_on_failure

from guess import Game
from guess.checks import LARGEST
from guess.cli.review_drawing import review
from guess.talk.review import review_chart


def drawn(game, width):
    return review(review_chart(game, with_middle=True), width)


def strips(picture):
    """Return the drawn part of each row of the chart, such as "--o--|-----"."""
    return re.findall(r"(?m)^([-|o ]+?) +[\d,]+ was ", picture)


def strip_lengths(picture):
    return [len(strip.strip()) for strip in strips(picture)]


def played_by(player, limit, secret):
    return play_to_the_end(Game(low=1, high=limit, max_guesses=None, secret=secret), player)


def check_the_marks(strip, guess, numbers):
    """Check where the guess (o) is drawn, relative to the middle (|) and the numbers left (-)."""
    if "|" in strip:
        middle = (numbers[0] + numbers[-1]) // 2
        assert (strip.index("o") < strip.index("|")) == (guess < middle)
    if guess < numbers[0]:
        assert re.fullmatch(r" *o *[-|]+", strip)
    if guess > numbers[-1]:
        assert re.fullmatch(r" *[-|]+ *o", strip)


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("limit", [6, 10, 100, 1000, 10**6])
def test_it_fits_and_each_mark_is_on_the_right_side(width, limit):
    for seed in seeds(30):
        rng = random.Random(f"{limit} {seed}")
        game = Game(low=1, high=limit, max_guesses=12, rng=rng)
        show_on_failure(game=game, secret=game.secret)
        before = []
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, limit)])
            if guess not in game.guesses:
                before.append(game.candidates)
                game.submit(guess)
        picture = drawn(game, width)
        has_a_middle = any("|" in strip for strip in strips(picture))
        assert ('"|"' in picture) == has_a_middle, "The key must explain the marks that are drawn."
        assert max(len(line) for line in picture.splitlines()) <= width
        for strip, guess, numbers in zip(strips(picture), game.guesses, before, strict=True):
            check_the_marks(strip, guess, numbers)


def test_the_rows_halve_with_binary_search_and_barely_shrink_with_counting():
    lengths = strip_lengths(drawn(played_by(binary_search, 100, 100), 80))
    assert lengths == [40, 20, 10, 5, 3, 2, 1], "If the chart's width has changed, update these."
    lengths = strip_lengths(drawn(played_by(counts_up, 100, 7), 80))
    assert lengths[0] - lengths[-1] <= 2


@pytest.mark.parametrize("width", [40, 80])
def test_a_large_range_starts_a_new_scale_before_the_rows_are_all_one_cell(width):
    picture = drawn(played_by(binary_search, 10**6, 10**6), width)
    assert len(re.findall(r"(?m)^Zoomed in on [\d,]+ to 1,000,000", picture)) == 3
    lengths = strip_lengths(picture)
    assert len(lengths) == 20
    assert (1, 1) not in list(pairwise(lengths))[:-2]


def test_a_screen_too_narrow_for_a_chart_gets_sentences():
    game = played_by(counts_up, LARGEST, 2)
    assert drawn(game, 25) == review_chart(game, with_middle=True).text


def test_a_range_too_small_for_a_chart_gets_sentences():
    game = played_by(counts_up, 5, 2)
    assert drawn(game, 80) == review_chart(game, with_middle=True).text


def test_on_a_narrow_screen_the_notes_follow_the_whole_chart():
    game = played([50, 95, 45, 72], high=100, secret=72)
    chart, _, notes = drawn(game, 40).partition("72 was correct")
    assert re.findall(r"(?m)(\d+) was too \w+ \*$", chart) == ["95", "45"]
    assert re.findall(r"(?m)^\* (\d+) was", notes) == ["95", "45"]


@pytest.mark.parametrize(("secret", "first", "ruled_out"), [(100, 42, 41), (1, 59, 60)])
def test_a_guess_that_was_only_just_ruled_out_hides_no_number(secret, first, ruled_out):
    game = played([first, ruled_out, secret], high=100, secret=secret)
    _, beside, inside = strips(drawn(game, 80))  # The same numbers are left in both.
    assert len(beside.strip()) == len(inside.strip()) + 1
