"""Tests LiarSolver, which finds the number even if one answer is a lie."""

import random
import re
from collections import Counter

import pytest
from brute_force import fewest_guesses_with_a_lie
from cases import exhaustive
from players import lies_for, verdict_on
from programs import numbers_in
from seeded import seeds, show_on_failure

from guess import CheatingError, GameOverError, LiarSolver, Verdict
from guess.checks import LARGEST
from guess.liar_plan import guesses_needed

LOW, HIGH, CORRECT = Verdict.TOO_LOW, Verdict.TOO_HIGH, Verdict.CORRECT
# From the manual: each key is the highest limit for which that many guesses are enough.
FEWEST = {1: 2, 3: 4, 5: 5, 11: 6, 18: 7, 33: 8, 59: 9, 107: 10, 195: 11}


def every_ending(solver, secret, lie=None):
    """Finish the round in every way that has at most one lie, and return how many ways there are.

    The solver must win each time. `lie` is the turn of the lie, if it has been told already.
    """
    if solver.over:
        assert solver.won
        assert (solver.guesses[-1], solver.lie) == (secret, lie)
        solver.check(secret)
        return 1
    truth = verdict_on(solver.next_guess(), secret)
    turn = len(solver.guesses)
    verdicts = {truth, LOW, HIGH} if lie is None else {truth}
    endings = 0
    for verdict in verdicts:
        solver.answer(verdict)
        endings += every_ending(solver, secret, lie if verdict == truth else turn)
        solver.undo()
    return endings


@pytest.mark.parametrize("limit", [*range(1, 20), *exhaustive([*range(20, 61), 100, 107, 195])])
def test_every_secret_with_the_lie_at_every_turn(limit):
    solver = LiarSolver(high=limit)
    for secret in range(1, limit + 1):
        assert every_ending(solver, secret) >= 3


@pytest.mark.parametrize("limit", [*range(1, 13), *exhaustive(range(13, 21))])
def test_it_asks_for_the_fewest_guesses_possible(limit):
    assert LiarSolver(high=limit).guesses_left == fewest_guesses_with_a_lie(limit)


def test_it_asks_for_as_many_guesses_as_the_manual_says():
    for limit, guesses in FEWEST.items():
        assert LiarSolver(high=limit).guesses_left == guesses
        assert LiarSolver(high=limit + 1).guesses_left > guesses


@pytest.mark.parametrize(
    ("low", "high"), [(1, 315), (1, 1000), (1, 10**6), (1, LARGEST), (-LARGEST, LARGEST)]
)
def test_its_guesses_are_enough_on_large_ranges(low, high):
    count = 1  # This becomes the fewest guesses for which the manual's proof promises a win.
    while (high - low + 1) * (count + 1) >= 2**count:
        count += 1
    assert LiarSolver(low=low, high=high).guesses_left == count
    ends = [low, high]
    for seed in seeds(14):
        rng = random.Random(seed)
        secret = ends[seed] if seed < len(ends) else rng.randint(low, high)
        lie = rng.randrange(count)
        solver = LiarSolver(low=low, high=high)
        show_on_failure(solver=solver, secret=secret, lie=lie)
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


def no_number_fits(numbers, answers):
    """Return whether the answers contain more than one lie, whichever number is the secret."""
    return all(len(lies_for(secret, answers)) > 1 for secret in numbers)


def answers_quoted_in(text):
    """Return the answers that a message quotes, as pairs of a guess and a verdict."""
    quoted = []
    for twice, guess, verdict in re.findall(r"(twice that )?(\d+) was (too \w+|both)", text):
        if verdict == "both":
            quoted += [(int(guess), LOW), (int(guess), HIGH)]
        else:
            quoted += [(int(guess), Verdict(verdict))] * (2 if twice else 1)
    return quoted


def check_that_each_half_proves_a_lie(accusation, numbers, proof):
    first_half, _, second_half = accusation.partition("one lie")
    first = answers_quoted_in(first_half)
    second = first if "twice" in first_half else answers_quoted_in(second_half)
    assert Counter(first + second) == Counter(proof)
    for answers in (first, second):
        assert all(lies_for(secret, answers) for secret in numbers)


def test_it_accuses_as_soon_as_no_number_fits_and_quotes_enough_to_prove_it():
    for seed in seeds(400):
        rng = random.Random(seed)
        numbers = range(1, rng.randint(2, 40))
        solver = LiarSolver(high=numbers[-1])
        said = []
        show_on_failure(high=numbers[-1], said=said)
        while True:
            verdict = rng.choice([LOW, HIGH])
            said.append((solver.next_guess(), verdict))
            if no_number_fits(numbers, said):
                break
            solver.answer(verdict)
        with pytest.raises(CheatingError) as error:
            solver.answer(verdict)
        assert (len(solver.guesses), solver.lie) == (len(said) - 1, None)
        proof = [(answer.guess, answer.verdict) for answer in error.value.answers]
        check_that_each_half_proves_a_lie(str(error.value), numbers, proof)
        later_answers = iter(said)  # Each search uses these up, so this checks the order too.
        assert all(answer in later_answers for answer in proof)
        assert len(proof) <= 4
        assert no_number_fits(numbers, proof)


def test_check_quotes_the_same_lie_told_twice():
    solver = LiarSolver(high=3)
    solver.answer(HIGH)
    solver.answer(HIGH)
    assert solver.guesses == (2, 2)
    with pytest.raises(CheatingError) as error:
        solver.check(3)
    assert answers_quoted_in(str(error.value)) == [(2, HIGH), (2, HIGH)]


def test_check_allows_one_lie_and_names_two():
    solver = LiarSolver()
    solver.answer(HIGH)
    solver.check(100)
    for _ in range(2):
        solver.answer(HIGH)
        with pytest.raises(CheatingError) as error:
            solver.check(100)
        assert error.value.answers == solver.answers[:2]
        assert numbers_in(str(error.value)) == [*solver.guesses[:2], 100]
    solver.answer(CORRECT)
    with pytest.raises(GameOverError):
        solver.next_guess()
