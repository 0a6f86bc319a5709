"""Tests win_chance and review, mostly against the exhaustive searches in brute_force.py."""

import pickle
import random
from fractions import Fraction
from itertools import product

import pytest
from brute_force import average_with, best_chance, chance_of, fewest_on_average
from players import played
from seeded import seeds, show_on_failure

from guess import DodgeGame, Game, LiarSolver, Solver, Step, Verdict, review, win_chance

SMALL = list(product(range(1, 31), range(1, 6)))  # Each is (how many numbers, how many guesses).


def test_win_chance_matches_the_game_tree():
    for count, lives in SMALL:
        assert win_chance(count, lives) == best_chance(count, lives)


def test_win_chance_at_the_edges():
    assert win_chance(100, 5) == Fraction(31, 100)
    assert win_chance(100, 0) == 0
    assert win_chance(10**18, 10**100) == win_chance(10**18, None) == 1
    for count, lives in ((0, 1), (1, -1), (1.0, 1)):
        with pytest.raises(ValueError, match=r"count|guesses_left"):
            win_chance(count, lives)


def check_against_the_game_tree(game):
    steps = review(game)
    assert tuple(step.guess for step in steps) == game.guesses
    for turn, step in enumerate(steps):
        count = len(step.candidates)
        start = step.candidates.start
        lives = game.max_guesses - turn
        assert step.best_chance == best_chance(count, lives)
        assert step.chance == chance_of(step.guess - start, count, lives)
        assert step.best_expected == fewest_on_average(count)
        assert step.expected == average_with(step.guess - start, count)
        assert step.better is None or step.expected > step.best_expected  # the screen relies on it
        if step.chance == step.best_chance and step.guess in step.candidates:
            assert step.better is None
        else:
            assert step.better in step.candidates
            assert chance_of(step.better - start, count, lives) == step.best_chance


def test_review_matches_the_game_tree_for_every_guess():
    for count, lives in SMALL:
        for guess in range(1, count + 1):
            check_against_the_game_tree(played([guess], high=count, max_guesses=lives, secret=1))
        ruled_out = played([count + 1, count + 2], high=count + 2, max_guesses=lives + 1, secret=1)
        check_against_the_game_tree(ruled_out)


def test_review_matches_the_game_tree_through_whole_rounds():
    settings = SMALL * 5
    for seed in seeds(len(settings)):
        count, lives = settings[seed]
        rng = random.Random(seed)
        game = Game(high=count, max_guesses=lives, rng=rng)
        show_on_failure(game=game, max_guesses=lives, secret=game.secret)
        for guess in rng.sample(range(1, count + 1), count):
            if not game.over:
                game.submit(guess)
        check_against_the_game_tree(game)


def test_a_step_holds_what_was_known_before_the_guess():
    first, second = review(played([10, 90], high=100, max_guesses=None, secret=42))
    assert (first.verdict, first.candidates) == (Verdict.TOO_LOW, range(1, 101))
    assert (second.verdict, second.candidates) == (Verdict.TOO_HIGH, range(11, 101))
    assert (second.chance, type(second.chance)) == (1, Fraction)


def test_on_hard_every_opening_from_4_to_97_is_best():
    openings = [review(played([n], high=100, max_guesses=3))[0] for n in range(1, 101)]
    assert [step.guess for step in openings if step.better is None] == list(range(4, 98))


def test_a_solver_can_be_reviewed_but_not_a_liar():
    solver = Solver(max_guesses=3, rng=random.Random(7))
    solver.answer(Verdict.TOO_LOW)
    check_against_the_game_tree(solver)
    with pytest.raises(TypeError, match="LiarSolver"):
        review(LiarSolver())


def test_guesses_made_after_the_last_one_allowed_are_not_reviewed(type_in):
    game = Game(high=20, secret=20, max_guesses=2)
    type_in(10, 15, 18)
    assert [game.guess() for _ in range(3)] == [10, 15, 18]
    assert [step.guess for step in review(game)] == [10, 15]


def test_on_1_to_100_every_opening_from_37_to_64_is_quickest():
    openings = [review(played([n], high=100))[0] for n in range(1, 101)]
    assert [step.expected for step in openings] == [average_with(n, 100) for n in range(100)]
    assert [step.guess for step in openings if step.expected == Fraction(29, 5)] == [*range(37, 65)]


@pytest.mark.parametrize("kind", [Game, DodgeGame])
def test_a_step_is_still_a_tuple_of_six(kind):
    game = kind(low=1, high=100)
    game.submit(1)
    (step,) = review(game)
    guess, verdict, candidates, chance, best_chance, better = step
    built = Step(guess, verdict, candidates, chance, best_chance, better)
    assert (step, repr(step)) == (built, repr(built))
    assert built.expected == Fraction(673, 100)
    assert pickle.loads(pickle.dumps(step)).expected == step._replace().expected == step.expected
