"""The library's score."""

import random
import re
from collections import Counter
from fractions import Fraction
from unittest.mock import Mock

import pytest

from guess import Game, score
from guess.strategy import MOST_NUMBERS


def test_halving_and_counting():
    halving, counting = score(lambda low, high: (low + high) // 2), score(lambda low, high: low)
    assert (halving.average, halving.worst) == (Fraction(29, 5), 7)
    assert halving.counts == {1: 1, 2: 2, 3: 4, 4: 8, 5: 16, 6: 32, 7: 37}
    assert (counting.average, counting.worst) == (Fraction(101, 2), 100)


@pytest.mark.parametrize("seed", range(20))
def test_a_score_is_what_playing_every_secret_gives(seed):
    def strategy(low, high):
        return random.Random(f"{seed} {low} {high}").randint(low, high)

    numbers, taken = range(-seed, seed + 1), []
    for secret in numbers:
        game = Game(low=-seed, high=seed, max_guesses=None, secret=secret)
        while not game.over:
            game.submit(strategy(game.candidates[0], game.candidates[-1]))
        taken.append(len(game.guesses))
    result = score(strategy, low=-seed, high=seed)
    assert (result.average, result.worst) == (Fraction(sum(taken), len(taken)), max(taken))
    assert result.counts == Counter(taken)


def test_a_deep_tree_and_a_range_that_is_too_wide():
    assert score(lambda low, high: high, high=20_000).worst == 20_000
    with pytest.raises(ValueError, match=f"{MOST_NUMBERS:,}"):
        score(Mock(side_effect=AssertionError), low=0, high=MOST_NUMBERS)


@pytest.mark.exhaustive
def test_exactly_a_million_numbers_are_scored():
    assert score(lambda low, high: (low + high) // 2, high=10**6).worst == 20


@pytest.mark.parametrize(
    ("strategy", "call", "returned"),
    [
        (lambda low, high: (high - low) // 2, "(2, 3)", "0"),
        (lambda low, high: (low + high) / 2, "(1, 100)", "50.5"),
        (lambda low, high: 1 / (low == 1), "(1, 100)", "1.0"),
        (lambda low, high: None, "(1, 100)", "None"),
        (lambda low, high: True, "(1, 100)", "True"),
        (lambda low, high: high + 1, "(1, 100)", "101"),
        (lambda low, high: 50, "(1, 49)", "50"),
    ],
)
def test_a_bad_guess_names_the_call(strategy, call, returned):
    with pytest.raises(ValueError, match=f"{re.escape(call)}.* {returned}"):
        score(strategy)


@pytest.mark.parametrize("high", [100, 300_000])
def test_a_strategy_that_remembers_or_uses_chance_is_refused(high):
    steps = []

    def halves_its_step(low, top):
        steps.append(high // 2 if (low, top) == (1, high) else max(1, steps[-1] // 2))
        return min(top, low + steps[-1] - 1)

    for strategy in (halves_its_step, random.Random(1).randint):
        with pytest.raises(ValueError, match="guess compare"):
            score(strategy, high=high)
