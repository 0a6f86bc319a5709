import csv
import random
from itertools import permutations
from unittest.mock import Mock

import pytest
from brute_force import beats_dodge, beats_dodge_with, dodge_count_with

from guess import DodgeGame, InvalidGuessError, Solver, Verdict, review
from guess.checks import LARGEST


@pytest.mark.parametrize("count", range(1, 7))
def test_every_line_of_play(count):
    rng = random.Random(count)
    for line in permutations(range(1, count + 1)):
        game = DodgeGame(high=count, max_guesses=None, rng=rng)
        fitting = set(line)
        for guess in line:
            sides = {
                Verdict.TOO_LOW: {n for n in fitting if n > guess},
                Verdict.TOO_HIGH: {n for n in fitting if n < guess},
            }
            verdict = game.submit(guess)
            assert (verdict is Verdict.CORRECT) == (fitting == {guess}) == game.won
            if not game.won:
                fitting = sides[verdict]
                assert len(fitting) == max(map(len, sides.values()))
            assert set(game.candidates) == fitting
            assert game.secret in fitting
            if game.over:
                break
        assert game.won


@pytest.mark.parametrize(("count", "lives"), [(n, k) for n in range(3, 10) for k in (1, 2, 3)])
def test_the_review_is_all_or_nothing_and_finds_where_the_win_was_given_away(count, lives):
    for line in permutations(range(1, count + 1), lives):
        game = DodgeGame(high=count, max_guesses=lives, rng=random.Random(sum(line)))
        for guess in line:
            if not game.over:
                game.submit(guess)
        steps = review(game)
        for turn, step in enumerate(steps):
            left, position = len(step.candidates), step.guess - step.candidates.start
            assert step.best_chance == beats_dodge(left, lives - turn)
            assert step.chance == beats_dodge_with(position, left, lives - turn)
            assert step.expected == dodge_count_with(position, left)
            assert step.best_expected == min(dodge_count_with(at, left) for at in range(left))
            assert step.better is None or step.expected > step.best_expected
        slips = sum(step.chance < step.best_chance for step in steps)
        assert slips == (beats_dodge(count, lives) and not game.won)


def test_halving_always_wins_and_ties_fall_both_ways():
    secrets = set()
    for seed in range(200):
        game, solver = DodgeGame(rng=random.Random(seed)), Solver()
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


@pytest.mark.parametrize("limit", [2, 3, 64, 1000, LARGEST])
def test_any_limit_has_just_enough_guesses(play, limit):
    game, solver = (
        DodgeGame(high=limit, max_guesses=None, rng=Mock(randint=min)),
        Solver(high=limit),
    )
    while not game.over:
        solver.answer(game.submit(solver.next_guess()))
    play(f"dodge --limit {limit}", *game.guesses, secret=0)
    (saved,) = csv.DictReader(play("stats --csv").out.splitlines())
    assert (saved["outcome"], saved["lives"]) == ("won", str(len(game.guesses)))
