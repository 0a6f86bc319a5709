"""Tests Solver, which guesses a number and notices answers that contradict each other."""

import random
import re
from fractions import Fraction
from itertools import product
from statistics import mean
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from brute_force import best_chance
from cases import exhaustive
from players import numbers_that_fit
from seeded import seeds, show_on_failure

from guess import CheatingError, Game, GameOverError, Solver, Verdict
from guess.checks import LARGEST

LOW, HIGH, CORRECT = Verdict.TOO_LOW, Verdict.TOO_HIGH, Verdict.CORRECT


def against_the_engine(secret, rng=None, unpredictable=False, **settings):
    """Let a Solver play a Game with this secret, check that they agree, and return the solver."""
    settings.setdefault("low", 1)
    game = Game(secret=secret, **settings)
    solver = Solver(rng=rng, unpredictable=unpredictable, **settings)
    show_on_failure(solver=solver, secret=secret)
    while not solver.over:
        solver.answer(game.submit(solver.next_guess()))
        assert (solver.candidates, solver.over) == (game.candidates, game.over)
    solver.check(secret)
    return solver


def rng_that_returns(number):
    return SimpleNamespace(randint=lambda low, high: number)


def every_possible_round(secrets, **settings):
    """Return a dict from each secret to a finished solver for each random choice it can make."""
    # A solver calls randint at most once, when it is created. A spy finds out with what range.
    spy = Mock(randint=Mock(side_effect=min))
    Solver(rng=spy, **settings)
    assert spy.randint.call_count <= 1
    first, last = spy.randint.call_args.args if spy.randint.called else (0, 0)
    rngs = [rng_that_returns(number) for number in range(first, last + 1)]
    rounds = {}
    for secret in secrets:
        rounds[secret] = [against_the_engine(secret, rng, **settings) for rng in rngs]
    return rounds


def answered(*verdicts, **settings):
    """Return a Solver that has been given these verdicts."""
    solver = Solver(**settings)
    for verdict in verdicts:
        solver.answer(verdict)
    return solver


def assert_it_names(error, clash):
    """Check that a CheatingError holds exactly these answers, and quotes them in its message."""
    assert list(error.answers) == clash
    quoted = re.findall(r"(\d+)\D*?(too low|too high|correct)", str(error))
    assert quoted == [(str(guess), verdict.value) for guess, verdict in clash]


@pytest.mark.parametrize("lives", [7, None, 10**100])
def test_with_enough_guesses_it_uses_binary_search(lives):
    solvers = [against_the_engine(n, high=100, max_guesses=lives) for n in range(1, 101)]
    counts = [len(solver.guesses) for solver in solvers]
    assert all(solver.won for solver in solvers)
    assert (max(counts), sum(counts)) == (7, 580)


@pytest.mark.parametrize(
    ("count", "lives"),
    [
        *product(range(1, 9), [1, 2, 3]),
        *exhaustive([*product(range(9, 21), [1, 2, 3]), *product(range(1, 21), [4])]),
        *exhaustive([(100, 3), (100, 5)]),
    ],
)
@pytest.mark.parametrize("unpredictable", [False, True])
def test_every_number_is_found_with_the_best_possible_chance(count, lives, unpredictable):
    numbers = range(-5, count - 5)
    settings = {"low": numbers[0], "high": numbers[-1], "max_guesses": lives}
    rounds = every_possible_round(numbers, unpredictable=unpredictable, **settings)
    for solvers in rounds.values():
        wins = sum(solver.won for solver in solvers)
        assert Fraction(wins, len(solvers)) == best_chance(count, lives)


@pytest.mark.parametrize(
    ("count", "worst", "average"),
    [
        (10, Fraction(19, 6), 2.97),
        (20, Fraction(49, 12), 3.83),
        *exhaustive([(100, Fraction(171, 28), 5.89)]),
    ],
)
def test_an_unpredictable_solver_has_no_number_much_worse_than_the_rest(count, worst, average):
    rounds = every_possible_round(
        range(1, count + 1), high=count, max_guesses=None, unpredictable=True
    )
    averages = []
    for solvers in rounds.values():
        total = sum(len(solver.guesses) for solver in solvers)
        averages.append(Fraction(total, len(solvers)))
    assert max(averages) == worst
    assert round(float(mean(averages)), 2) == average


@pytest.mark.parametrize("count", [*range(1, 11), *exhaustive(range(11, 41))])
def test_an_unpredictable_solver_never_needs_more_than_par(count):
    settings = {"high": count, "max_guesses": count.bit_length(), "unpredictable": True}
    rounds = every_possible_round(range(1, count + 1), **settings)
    for solvers in rounds.values():
        assert all(solver.won for solver in solvers)


@pytest.mark.parametrize("rounds", [20, *exhaustive([200])])
def test_an_unpredictable_solver_needs_no_more_than_par_on_wide_ranges(rounds):
    for seed in seeds(rounds):
        rng = random.Random(seed)
        low, high = sorted(rng.randint(-1, 1) * rng.randint(1, LARGEST) for _ in range(2))
        secret = rng.choice([low, high, rng.randint(low, high)])
        most = (high - low + 1).bit_length()
        solver = against_the_engine(
            secret, rng, unpredictable=True, low=low, high=high, max_guesses=most
        )
        assert solver.won


def test_the_widest_range():
    enough = (2 * LARGEST + 1).bit_length()
    for secret in (-LARGEST, 0, LARGEST):
        assert against_the_engine(secret, low=-LARGEST, high=LARGEST, max_guesses=enough).won


def check_the_accusation(solver, guess, verdict):
    """Check that the solver refuses an impossible verdict, and names the answers that clash."""
    with pytest.raises(CheatingError) as error:
        solver.answer(verdict)
    neighbour = guess + 1 if verdict is LOW else guess - 1
    earlier = [answer for answer in solver.answers if answer.guess == neighbour]
    assert_it_names(error.value, [*earlier, (guess, verdict)])
    assert solver.next_guess() == guess


@pytest.mark.parametrize("unpredictable", [False, True])
@pytest.mark.parametrize("rounds", [200, *exhaustive([1500])])
def test_it_accuses_exactly_when_no_number_fits(unpredictable, rounds):
    accusations = 0
    for seed in seeds(rounds):
        rng = random.Random(seed)
        high = rng.randint(1, rng.choice([5, 40]))
        most = rng.choice([1, 2, 3, 5, None])
        solver = Solver(high=high, max_guesses=most, rng=rng, unpredictable=unpredictable)
        said = []
        show_on_failure(high=high, max_guesses=most, said=said)
        fitting = list(range(1, high + 1))
        while not solver.over:
            guess = solver.next_guess()
            verdict = rng.choice([LOW, HIGH])
            said.append((guess, verdict))
            after = numbers_that_fit(fitting, guess, verdict)
            if not after:
                check_the_accusation(solver, guess, verdict)
                accusations += 1
                break
            solver.answer(verdict)
            solver.undo()
            assert solver.next_guess() == guess
            solver.answer(verdict)
            fitting = after

        assert list(solver.candidates) == fitting
        for secret in set(range(high + 2)) - set(fitting):
            with pytest.raises(CheatingError):
                solver.check(secret)
    assert accusations > rounds / 5


@pytest.mark.parametrize(
    ("verdicts", "secret", "clash"),
    [
        ((LOW, HIGH), 50, [(50, LOW)]),
        ((LOW, HIGH), 90, [(75, HIGH)]),
        ((CORRECT,), 51, [(50, CORRECT)]),
        ((), 101, []),
    ],
)
def test_check_names_the_clash(verdicts, secret, clash):
    with pytest.raises(CheatingError) as error:
        answered(*verdicts).check(secret)
    assert_it_names(error.value, clash)


def test_undo_goes_back_from_the_end_to_the_start():
    solver = answered(LOW, CORRECT, max_guesses=7)
    with pytest.raises(GameOverError):
        solver.next_guess()
    with pytest.raises(GameOverError):
        solver.answer(LOW)
    solver.undo()
    assert (solver.guesses, solver.guesses_left, solver.next_guess()) == ((50,), 6, 75)
    solver.undo()
    assert (solver.guesses, solver.candidates) == ((), range(1, 101))
    with pytest.raises(IndexError):
        solver.undo()


def test_an_answer_must_be_a_verdict_or_text():
    with pytest.raises(TypeError, match="int"):
        Solver().answer(50)
