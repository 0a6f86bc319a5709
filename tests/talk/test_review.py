"""The review's picture."""

import random
import re

import pytest

from guess import Game
from guess.cli.review_drawing import review
from guess.talk.pictures import ReviewPicture
from guess.talk.review import rows_with_advice


def drawn(game, width):
    return review(ReviewPicture(rows_with_advice(game)), width).splitlines()


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("limit", [2, 10, 100, 1000, 10**6])
def test_it_fits_and_each_mark_is_on_the_right_side_of_the_middle(width, limit):
    rng = random.Random(limit)
    for _ in range(30):
        game = Game(high=limit, max_guesses=8, rng=rng)
        before = []
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, limit)])
            if guess not in game.guesses:
                before.append(game.candidates)
                game.submit(guess)
        lines = drawn(game, width)
        assert max(len(line) for line in lines) <= width
        strips = [re.search(r"([\d,]+) ([-|o]+) ([\d,]+)", line) for line in lines]
        strips = [strip for strip in strips if strip]
        middles = set()
        for strip, guess, numbers in zip(strips, game.guesses, before, strict=True):
            assert (strip[1], strip[3]) == (f"{numbers[0]:,}", f"{numbers[-1]:,}")
            mark = re.search(r"(?<![a-z])o(?![a-z])", strip.string).start()
            middle = strip.string.find("|") if "|" in strip[2] else mark
            assert (mark - middle) * (guess - (numbers[0] + numbers[-1]) // 2) >= 0
            assert ("o" in strip[2]) == (guess in numbers)
            middles.add(middle)
        assert len(middles) == 1


@pytest.mark.parametrize("limit", [3, 100, 10**6, 10**18])
def test_good_play_is_a_straight_line(limit):
    game = Game(high=limit, max_guesses=None, secret=limit)
    while not game.over:
        game.submit(game.hint())
    strips = [line for line in drawn(game, 80)[1:] if re.search(r"\d [-o]+ \d", line)]
    assert len(strips) == len(game.guesses)
    assert len({line.index("o") for line in strips}) == 1


def test_numbers_too_long_for_a_picture_get_sentences():
    game = Game(high=10**18, secret=1)
    game.submit(1)
    assert drawn(game, 20) == ["With 1 to 1,000,000,000,000,000,000 left, 1 was correct."]
