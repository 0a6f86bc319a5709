"""Tests DodgeGame, in which the secret moves to avoid the guesses."""

import random
from itertools import permutations

import pytest
from brute_force import beats_dodge, beats_dodge_with, dodge_count_with
from players import numbers_that_fit
from seeded import seeds, show_on_failure

from guess import DodgeGame, InvalidGuessError, Solver, Verdict, review
from guess.checks import LARGEST


def submit_and_check(game, guess, fitting):
    """Check that Dodge answers the guess so as to keep the most numbers, and return those."""
    above = numbers_that_fit(fitting, guess, "too low")
    below = numbers_that_fit(fitting, guess, "too high")
    verdict = game.submit(guess)
    assert (verdict is Verdict.CORRECT) == game.won
    assert game.won == (fitting == [guess])
    if not game.won:
        fitting = above if verdict is Verdict.TOO_LOW else below
        assert len(fitting) == max(len(above), len(below))
    assert list(game.candidates) == fitting
    assert game.secret in fitting
    return fitting


@pytest.mark.parametrize("count", range(1, 7))
def test_dodge_keeps_the_most_numbers_for_every_order_of_guesses(count):
    orders = list(permutations(range(1, count + 1)))
    for seed in seeds(len(orders)):
        game = DodgeGame(high=count, max_guesses=None, rng=random.Random(seed))
        show_on_failure(game=game)
        fitting = list(range(1, count + 1))
        for guess in orders[seed]:
            if not game.over:
                fitting = submit_and_check(game, guess, fitting)
        assert game.won


def check_against_the_game_tree(step, guesses_left):
    count = len(step.candidates)
    position = step.guess - step.candidates.start
    # In Dodge every chance is 0 or 1, and those are equal to False and True.
    assert step.best_chance == beats_dodge(count, guesses_left)
    assert step.chance == beats_dodge_with(position, count, guesses_left)
    assert step.expected == dodge_count_with(position, count)
    assert step.best_expected == min(dodge_count_with(other, count) for other in range(count))
    assert step.better is None or step.expected > step.best_expected


@pytest.mark.parametrize("lives", [1, 2, 3])
@pytest.mark.parametrize("count", range(3, 10))
def test_the_review_is_all_or_nothing_and_finds_where_the_win_was_given_away(count, lives):
    orders = list(permutations(range(1, count + 1), lives))
    for seed in seeds(len(orders)):
        game = DodgeGame(high=count, max_guesses=lives, rng=random.Random(seed))
        show_on_failure(game=game)
        for guess in orders[seed]:
            if not game.over:
                game.submit(guess)
        steps = review(game)
        for turn, step in enumerate(steps):
            check_against_the_game_tree(step, lives - turn)
        mistakes = [step for step in steps if step.chance < step.best_chance]
        lost_needlessly = beats_dodge(count, lives) and not game.won
        assert len(mistakes) == (1 if lost_needlessly else 0)


def test_binary_search_always_wins_and_the_secret_varies():
    secrets = set()
    for seed in seeds(200):
        game = DodgeGame(rng=random.Random(seed))
        show_on_failure(game=game)
        solver = Solver()
        while not game.over:
            solver.answer(game.submit(solver.next_guess()))
        assert game.won
        assert len(game.guesses) == 7
        secrets.add(game.secret)
    assert len(secrets) > 1


def test_a_refused_guess_does_not_move_the_secret():
    game = DodgeGame(high=LARGEST)
    game.submit(1)
    secret = game.secret
    with pytest.raises(InvalidGuessError, match="Already guessed"):
        game.submit(1)
    assert game.secret == secret


@pytest.mark.parametrize(
    ("low", "high", "guesses"), [(1, 3, 7), (1, 127, 7), (1, 128, 8), (1, 1000, 10), (-200, 55, 9)]
)
def test_a_dodge_game_can_be_won_by_default(low, high, guesses):
    game = DodgeGame(low=low, high=high)
    while not game.over:
        game.submit(game.hint())
    assert (game.max_guesses, game.won) == (guesses, True)
