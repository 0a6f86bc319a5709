"""Tests guess.score, which works out how many guesses a strategy function needs."""

import random
from collections import Counter
from fractions import Fraction
from functools import partial
from unittest.mock import Mock

import pytest
from programs import numbers_in

from guess import Game, score
from guess.strategy import MOST_NUMBERS


def test_the_scores_of_binary_search_and_counting():
    binary_search = score(lambda low, high: (low + high) // 2)
    counting = score(lambda low, high: low)
    assert (binary_search.average, binary_search.worst) == (Fraction(29, 5), 7)
    assert binary_search.counts == {1: 1, 2: 2, 3: 4, 4: 8, 5: 16, 6: 32, 7: 37}
    assert (counting.average, counting.worst) == (Fraction(101, 2), 100)


@pytest.mark.parametrize("seed", range(20))
def test_a_score_is_what_playing_every_secret_gives(seed):
    def strategy(low, high):
        return random.Random(f"{seed} {low} {high}").randint(low, high)

    taken = []
    for secret in range(-seed, seed + 1):
        game = Game(low=-seed, high=seed, max_guesses=None, secret=secret)
        while not game.over:
            game.submit(strategy(game.candidates[0], game.candidates[-1]))
        taken.append(len(game.guesses))
    result = score(strategy, low=-seed, high=seed)
    assert (result.average, result.worst) == (Fraction(sum(taken), len(taken)), max(taken))
    assert result.counts == Counter(taken)


def test_a_deep_tree_and_a_range_that_is_too_wide():
    calls = []

    def counts_down(low, high):
        calls.append(high)
        return high

    assert score(counts_down, high=20_000).worst == 20_000
    assert len(calls) < 2 * 20_000  # To play each sampled round to its end would take a million.
    with pytest.raises(ZeroDivisionError):  # This range is accepted, so the strategy is called.
        score(lambda low, high: 1 / 0, high=MOST_NUMBERS)
    with pytest.raises(ValueError, match=f"{MOST_NUMBERS:,}"):
        score(Mock(side_effect=AssertionError), low=0, high=MOST_NUMBERS)


@pytest.mark.exhaustive
def test_exactly_a_million_numbers_are_scored():
    assert score(lambda low, high: (low + high) // 2, high=10**6).worst == 20


# Each case is (a strategy, the numbers in its error message, some words from the tip).
BAD_GUESSES = [
    (lambda low, high: (high - low) // 2, [2, 3, 0, 2, 3, 2], "add `low`"),
    (lambda low, high: low + high // 2, [3, 3, 4, 3, 2], "brackets"),
    (lambda low, high: (low + high) / 2, [1, 100, 50.5], "with //"),
    (lambda low, high: 1 / (low == 1), [1, 100, 1.0], "int()"),
    (lambda low, high: None, [1, 100], "forget a return"),
    (lambda low, high: True, [1, 100], ""),
    (lambda low, high: high + 1, [1, 100, 101, 1, 100], ""),
    (lambda low, high: 50, [1, 49, 50, 1, 49], ""),
]


@pytest.mark.parametrize(("strategy", "figures", "tip"), BAD_GUESSES)
def test_a_bad_guess_names_the_call_the_numbers_left_and_the_likely_mistake(strategy, figures, tip):
    with pytest.raises(ValueError, match=r"^<lambda>\(") as error:
        score(strategy)
    text = str(error.value)
    assert numbers_in(text) == figures
    tips_given = [words for _, _, words in BAD_GUESSES if words and words in text]
    assert tips_given == ([tip] if tip else [])
    assert text.count("None") == (1 if tip == "forget a return" else 0)


def test_a_strategy_needs_no_name():
    with pytest.raises(ValueError, match=r"^strategy\(1, 100\)"):
        score(partial(max, 101))


@pytest.mark.parametrize("high", [100, 300_000])
def test_a_strategy_that_keeps_state_or_is_random_is_refused(high):
    steps = []

    def halves_its_step(low, top):
        if (low, top) == (1, high):
            steps.append(high // 2)
        else:
            steps.append(max(1, steps[-1] // 2))
        return min(top, low + steps[-1] - 1)

    for strategy in (halves_its_step, random.Random(1).randint):
        with pytest.raises(ValueError, match=r"range \d+ to \d+.*guess compare"):
            score(strategy, high=high)
