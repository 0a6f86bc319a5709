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

from guess import CheatingError, Game, GameOverError, Solver, Verdict
from guess.checks import LARGEST

LOW, HIGH, CORRECT = Verdict.TOO_LOW, Verdict.TOO_HIGH, Verdict.CORRECT


def against_the_engine(secret, rng=None, unpredictable=False, **settings):
    settings.setdefault("low", 1)
    game = Game(secret=secret, **settings)
    solver = Solver(rng=rng, unpredictable=unpredictable, **settings)
    while not solver.over:
        solver.answer(game.submit(solver.next_guess()))
        assert (solver.candidates, solver.over) == (game.candidates, game.over)
    solver.check(secret)
    return solver


def every_round(numbers, **settings):
    """For each secret, a finished solver for each random choice that it can make."""
    spy = Mock(randint=Mock(side_effect=min))
    Solver(rng=spy, **settings)
    ((first, last),) = [call.args for call in spy.randint.call_args_list] or [(0, 0)]
    rngs = [SimpleNamespace(randint=lambda *_, n=n: n) for n in range(first, last + 1)]
    return {n: [against_the_engine(n, rng, **settings) for rng in rngs] for n in numbers}


def answered(*verdicts, **settings):
    solver = Solver(**settings)
    for verdict in verdicts:
        solver.answer(verdict)
    return solver


def assert_it_names(error, clash):
    assert list(error.answers) == clash
    assert re.findall(r"(\d+)\D*?(too low|too high|correct)", str(error)) == [
        (str(guess), verdict.value) for guess, verdict in clash
    ]


@pytest.mark.parametrize("lives", [7, None, 10**100])
def test_with_enough_lives_it_halves(lives):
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
    rounds = every_round(numbers, unpredictable=unpredictable, **settings)
    for solvers in rounds.values():
        assert Fraction(sum(one.won for one in solvers), len(solvers)) == best_chance(count, lives)


@pytest.mark.parametrize(
    ("count", "worst", "average"),
    [
        (10, Fraction(19, 6), 2.97),
        (20, Fraction(49, 12), 3.83),
        *exhaustive([(100, Fraction(171, 28), 5.89)]),
    ],
)
def test_an_unpredictable_solver_has_no_number_much_worse_than_the_rest(count, worst, average):
    rounds = every_round(range(1, count + 1), high=count, max_guesses=None, unpredictable=True)
    taken = [[len(solver.guesses) for solver in solvers] for solvers in rounds.values()]
    assert max(Fraction(sum(counts), len(counts)) for counts in taken) == worst
    assert round(mean(mean(counts) for counts in taken), 2) == average


@pytest.mark.parametrize("count", [*range(1, 11), *exhaustive(range(11, 41))])
def test_an_unpredictable_solver_never_needs_more_than_par(count):
    settings = {"high": count, "max_guesses": count.bit_length(), "unpredictable": True}
    rounds = every_round(range(1, count + 1), **settings)
    assert all(solver.won for solvers in rounds.values() for solver in solvers)


@pytest.mark.parametrize("rounds", [20, *exhaustive([200])])
def test_nor_does_it_on_wide_ranges(rounds):
    rng = random.Random(12)
    for _ in range(rounds):
        low, high = sorted(rng.randint(-1, 1) * rng.randint(1, LARGEST) for _ in range(2))
        secret = rng.choice([low, high, rng.randint(low, high)])
        most = (high - low + 1).bit_length()
        assert against_the_engine(secret, rng, True, low=low, high=high, max_guesses=most).won


def test_the_widest_range():
    for secret in (-LARGEST, 0, LARGEST):
        assert against_the_engine(
            secret, low=-LARGEST, high=LARGEST, max_guesses=(2 * LARGEST + 1).bit_length()
        ).won


@pytest.mark.parametrize("unpredictable", [False, True])
@pytest.mark.parametrize("rounds", [200, *exhaustive([1500])])
def test_it_accuses_exactly_when_no_number_fits(unpredictable, rounds):
    rng = random.Random(5)
    accusations = 0
    for _ in range(rounds):
        high = rng.randint(1, rng.choice([5, 40]))
        most = rng.choice([1, 2, 3, 5, None])
        solver = Solver(high=high, max_guesses=most, rng=rng, unpredictable=unpredictable)
        fitting = set(range(1, high + 1))
        while not solver.over:
            guess, verdict = solver.next_guess(), rng.choice([LOW, HIGH])
            after = {n for n in fitting if (n > guess if verdict is LOW else n < guess)}
            if not after:
                with pytest.raises(CheatingError) as error:
                    solver.answer(verdict)
                neighbour = guess + 1 if verdict is LOW else guess - 1
                earlier = [answer for answer in solver.answers if answer.guess == neighbour]
                assert_it_names(error.value, [*earlier, (guess, verdict)])
                assert solver.next_guess() == guess
                accusations += 1
                break
            solver.answer(verdict)
            solver.undo()
            assert solver.next_guess() == guess
            solver.answer(verdict)
            fitting = after
        assert set(solver.candidates) == fitting
        for secret in set(range(high + 2)) - fitting:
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
