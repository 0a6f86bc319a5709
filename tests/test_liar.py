import random
import re

import pytest
from brute_force import fewest_guesses_with_a_lie
from cases import exhaustive
from players import lies_for, verdict_on
from programs import numbers_in

from guess import CheatingError, GameOverError, LiarSolver, Verdict
from guess.checks import LARGEST
from guess.liar_plan import guesses_needed

LOW, HIGH, CORRECT = Verdict.TOO_LOW, Verdict.TOO_HIGH, Verdict.CORRECT
FEWEST = {1: 2, 3: 4, 5: 5, 11: 6, 18: 7, 33: 8, 59: 9, 107: 10, 195: 11}


def every_ending(solver, secret, lie=None):
    """Play on with every choice of lie that is left, and count the ways that the round ends."""
    if solver.over:
        assert solver.won
        assert (solver.guesses[-1], solver.lie) == (secret, lie)
        solver.check(secret)
        return 1
    true, turn = verdict_on(solver.next_guess(), secret), len(solver.guesses)
    endings = 0
    for verdict in {true} if lie is not None else {true, LOW, HIGH}:
        solver.answer(verdict)
        endings += every_ending(solver, secret, lie if verdict == true else turn)
        solver.undo()
    return endings


@pytest.mark.parametrize("limit", [*range(1, 20), *exhaustive([*range(20, 61), 100, 107, 195])])
def test_every_secret_with_the_lie_at_every_turn(limit):
    solver = LiarSolver(high=limit)
    assert all(every_ending(solver, secret) >= 3 for secret in range(1, limit + 1))


@pytest.mark.parametrize("limit", [*range(1, 13), *exhaustive(range(13, 21))])
def test_the_count_is_the_fewest_possible(limit):
    assert LiarSolver(high=limit).guesses_left == fewest_guesses_with_a_lie(limit)


def test_the_count_is_the_one_in_the_manual():
    for limit, guesses in FEWEST.items():
        assert LiarSolver(high=limit).guesses_left == guesses
        assert LiarSolver(high=limit + 1).guesses_left > guesses


@pytest.mark.parametrize(
    ("low", "high"), [(1, 315), (1, 1000), (1, 10**6), (1, LARGEST), (-LARGEST, LARGEST)]
)
def test_the_count_holds_on_large_ranges(low, high):
    count = next(k for k in range(1, 999) if (high - low + 1) * (k + 1) < 2**k)  # The manual's W.
    rng = random.Random(8)
    assert LiarSolver(low=low, high=high).guesses_left == count
    for secret in (low, high, *(rng.randint(low, high) for _ in range(12))):
        solver, lie = LiarSolver(low=low, high=high), rng.randrange(count)
        while not solver.over:
            verdict = verdict_on(solver.next_guess(), secret)
            if len(solver.guesses) == lie:
                verdict = HIGH if verdict == LOW else LOW
            solver.answer(verdict)
        assert solver.won
        assert solver.lie == (lie if lie < len(solver.guesses) else None)


def test_the_manuals_counts_for_large_ranges():
    counts = [guesses_needed(count) for count in (315, 1000, 10**6, 10**18, 2 * 10**18 + 1)]
    assert counts == [12, 14, 25, 66, 67]


def test_it_accuses_as_soon_as_no_number_fits_and_quotes_enough_to_prove_it():
    rng = random.Random(9)
    for _ in range(400):
        numbers = range(1, rng.randint(2, 40))
        solver, said = LiarSolver(high=numbers[-1]), []
        while True:
            said.append((solver.next_guess(), rng.choice([LOW, HIGH])))
            if all(len(lies_for(secret, said)) > 1 for secret in numbers):
                break
            solver.answer(said[-1][1])
        with pytest.raises(CheatingError) as error:
            solver.answer(said[-1][1])
        assert (len(solver.guesses), solver.lie) == (len(said) - 1, None)
        quotes = re.findall(r"(\d+)\D*?(too low|too high)\D*(\d+)\)", str(error.value))
        proof = [(int(guess), Verdict(word)) for guess, word, _ in quotes]
        assert proof == [said[int(turn) - 1] for *_, turn in quotes]
        assert proof == [(answer.guess, answer.verdict) for answer in error.value.answers]
        assert len(proof) <= 4
        assert all(len(lies_for(secret, proof)) > 1 for secret in numbers)


def test_check_allows_one_lie_and_names_two():
    solver = LiarSolver()
    solver.answer(HIGH)
    solver.check(100)
    for _ in range(2):
        solver.answer(HIGH)
        with pytest.raises(CheatingError) as error:
            solver.check(100)
        assert error.value.answers == solver.answers[:2]
        assert numbers_in(str(error.value)) == [solver.guesses[0], 1, solver.guesses[1], 2, 100]
    solver.answer(CORRECT)
    with pytest.raises(GameOverError):
        solver.next_guess()
