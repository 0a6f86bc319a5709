"""Large ranges, rare chance, seeds and slow files. test_oracle.py has the ordinary ones."""

from itertools import count

import pytest
from cases import exhaustive
from programs import numbers_in
from pupils import HALVING, RANDOM, result_of

from guess import score
from guess.compare.remarks import OWN_SEED
from guess.compare.scoring import _MANY_ROUNDS

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

COUNTS_FIVE_TIMES = """
n = 0
def strategy(low, high):
    global n
    n += 1
    return low if n <= 5 else (low + high) // 2
"""
OWN_TEST = """
counts = []
for game in range(75_000):
    counts.append(max(1, random.randint(1, 100)))
print(sum(counts) / len(counts))
"""
SLOW_TABLE = "table = [n for n in range(100_000) if n < 3]\n"


def skip_without_numpy(source):
    if "numpy" in source:
        pytest.importorskip("numpy")


def strategy_in(source):
    names = {}
    exec(source, names)
    return names["strategy"]


def fresh_round(source, limit, secret):
    """This shares no code with the game."""
    strategy, low, high, guesses = strategy_in(source), 1, limit, []
    while secret not in guesses:
        guesses.append(strategy(low, high))
        if guesses[-1] < secret:
            low = guesses[-1] + 1
        else:
            high = guesses[-1] - 1
    return guesses


def test_a_helper_starts_afresh_too():
    assert result_of("from steps import strategy", steps=COUNTS_FIVE_TIMES).average == 10.35


def test_on_a_large_range_one_that_remembers_gets_an_estimate(fewer_rounds):
    result = result_of(COUNTS_FIVE_TIMES, 201)
    exact = result_of(COUNTS_FIVE_TIMES, 200)
    assert (result.estimated_from, exact.estimated_from) == (200, 0)
    assert result.average == pytest.approx(exact.average, abs=0.02)


@pytest.mark.parametrize("limit", [2, 100, 30_000])
def test_a_strategy_of_its_two_arguments_has_the_librarys_figures(limit, hurried):
    source = "def strategy(low, high):\n    return low + (high - low) // (2 + low % 5)"
    expected = score(strategy_in(source), high=limit)
    result = result_of(source, limit)
    assert (result.average, result.worst) == (float(expected.average), expected.worst)
    assert result.estimated_from == 0
    slowest = fresh_round(source, limit, result.secret)
    assert (len(slowest), slowest[:20]) == (result.worst, result.guesses)


@pytest.mark.parametrize(
    "above",
    ["import random\nsecret = random.randint(1, 100)", "import random\nrandom.seed(1)"],
)
def test_chance_that_changes_no_guess_keeps_the_exact_score_on_a_large_range(above, fewer_rounds):
    result = result_of(f"{above}\n{HALVING}", 2**10 - 1)
    assert (result.error, result.worst, result.is_estimate) == ("", 10, False)


def test_chance_as_the_file_loads_counts_if_it_changes_a_guess_in_1000_rounds(monkeypatch):
    monkeypatch.setattr("guess.compare.scoring._MANY_ROUNDS", 1000)
    source = "import random\nodd = random.random() < {}\n" + RARELY.format("odd and b - a > 1")
    assert result_of(source.format(0.005), 3).is_estimate
    assert not result_of(source.format(1e-12), 3).is_estimate


@pytest.mark.parametrize(("limit", "average"), exhaustive([(100, 7.48), (20_000, 17.96)]))
def test_a_strategy_that_uses_chance_is_near_its_true_average(limit, average):
    result = result_of(RANDOM, limit)
    assert result.average == pytest.approx(average, abs=0.25)
    assert result.estimated_from == _MANY_ROUNDS


RARELY = "def strategy(a, b):\n    return a if {} else (a + b) // 2"


@pytest.mark.parametrize("limit", [2, *exhaustive([100, 1000])])
@pytest.mark.parametrize(
    "source",
    [
        "import random\n" + RARELY.format("random.random() < 1e-12"),
        "import numpy\n" + RARELY.format("numpy.random.random() < 1e-12"),
        "from numpy.random import *\ng = default_rng()\n" + RARELY.format("g.random() < 1e-12"),
        "import random\nrandom.seed(1)\n" + RARELY.format("random.Random().random() < 1e-12"),
        "import random\nrng = random.Random()\n" + RARELY.format("rng.random() < 1e-12"),
        "import secrets\n" + RARELY.format("secrets.randbelow(10**12) == 0"),
        "import random\nrandom.seed()\n" + RARELY.format("random.random() < 1e-12"),
        "import sys\nsys.runs = getattr(sys, 'runs', 0) + 1\n" + RARELY.format("0") + "\n"
        "if sys.runs % 2: strategy = max",
    ],
    ids=["in a call", "NumPy", "rng", "past a seed", "Random", "secrets", "seed()", "unseen"],
)
def test_chance_in_the_function_is_never_exact_however_rare(source, limit, fewer_rounds):
    skip_without_numpy(source)
    assert result_of(source, limit).is_estimate


GUESSERS = {
    "random": "import random\nrandom.seed({})\npick = random.randrange",
    "Random": "import random\npick = random.Random({}).randrange",
    "NumPy": "import numpy\nnumpy.random.seed({})\npick = numpy.random.randint",
    "rng": "import numpy\npick = numpy.random.default_rng({}).integers",
}


@pytest.mark.parametrize("name", ["Random", "rng", *exhaustive(["random", "NumPy"])])
def test_a_file_gets_one_figure_each_time_and_is_told_of_its_own_seed(name, fewer_rounds):
    source = GUESSERS[name] + "\nstrategy = lambda a, b: pick(a, b + 1)"
    skip_without_numpy(source)
    first = result_of(source.format(""), 20)
    assert (first.is_estimate, first.remarks) == (True, "")
    assert result_of(source.format(""), 20) == first
    seeded = result_of(source.format(4), 20)
    assert (seeded.is_estimate, seeded.remarks) == (False, OWN_SEED)


@pytest.mark.parametrize(
    "strategy",
    [RANDOM, *exhaustive([HALVING, COUNTS_FIVE_TIMES])],
    ids=["chance", "plain", "memory"],
)
def test_a_slow_test_loop_is_left_out_and_changes_no_figure(strategy, monkeypatch, hurried):
    monkeypatch.setattr("guess.compare.scoring._MANY_ROUNDS", 1000)
    result = result_of(f"import random\n{OWN_TEST}{strategy}", seconds=10)
    assert (result.error, numbers_in(result.remarks)) == ("", [4, 5, 6])
    assert result._replace(remarks="") == result_of(strategy)


def test_a_slow_statement_stays_if_few_rounds_are_needed_or_the_strategy_needs_it(hurried):
    uses_it = SLOW_TABLE + RARELY.format("len(table) != 3")
    assert result_of(SLOW_TABLE + HALVING, seconds=2).remarks == ""
    result = result_of(f"import random\nrandom.random()\n{uses_it}", seconds=2)
    assert (result.average, result.is_estimate, result.remarks) == (5.8, True, "")


def test_chance_that_only_the_long_run_reaches(hurried, fewer_rounds):
    source = "import random\n" + RARELY.format("a == 1000 and random.random()")
    assert result_of(source, 1000).is_estimate


def test_a_lucky_estimate_is_not_put_above_halving(fewer_rounds):
    """This one looks the secret up, as luck might seem to."""
    source = """import random, sys
def strategy(a, b):
    random.random()
    frame = sys._getframe()
    while "secret" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["secret"]"""
    assert result_of(source).average == 5.8


@pytest.mark.parametrize("calls", [3, *exhaustive([700])])
def test_a_strategy_that_gives_itself_away_in_one_long_run(calls, hurried):
    source = "import itertools\nn = itertools.count()\n" + RARELY.format(f"next(n) > {calls}")
    counts = [len(fresh_round(source, 1000, secret)) for secret in range(1, 1001)]
    assert result_of(source, 1000).average == sum(counts) / 1000


def test_one_that_gives_itself_away_only_after_it_was_asked_everything_again(hurried):
    source = "import itertools\nn = itertools.count()\n" + RARELY.format("next(n) > 1000")
    assert result_of(source, 1000).average == 8.987


def test_a_list_that_runs_out_only_in_one_long_run_is_no_mistake(hurried):
    source = "left = [0] * 20\ndef strategy(a, b):\n    return (a + b) // 2 + left.pop()"
    assert result_of(source, 1000).average == 8.987


def test_a_mistake_that_only_the_long_run_reaches_is_found(hurried):
    result = result_of("def strategy(a, b):\n    return -1 if a == 3000 else (a + b) // 2", 3000)
    assert numbers_in(result.error) == [3000, 3000, 1, 3000]
    assert (result.secret, result.guesses[:2]) == (3000, [1500, 2250])


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at the clock takes a second, and there is one for each round."""
    monkeypatch.setattr("time.perf_counter", lambda: 0)
    monkeypatch.setattr("guess.compare.scoring.perf_counter", count().__next__)


def test_a_slow_strategy_of_its_two_arguments_needs_no_more_fresh_runs(slow_clock):
    assert result_of(HALVING, seconds=200).average == 5.8


def test_one_that_is_too_slow_even_for_one_run_is_told_so(slow_clock):
    result = result_of(HALVING, seconds=50)
    assert (numbers_in(result.error), result.needs_more_time) == ([100], True)


def test_a_slow_random_strategy_has_no_score_until_every_secret_is_played(slow_clock):
    result = result_of(RANDOM, seconds=100)
    played, needed = numbers_in(result.error)
    assert 10 < played < needed == 100
    assert result.needs_more_time
    assert result_of(RANDOM, seconds=900).estimated_from in range(200, 900, 100)


def test_a_slow_random_strategy_on_a_large_range_needs_100_rounds(slow_clock):
    assert not result_of(RANDOM, 20_000, seconds=100).has_score
    assert 100 < result_of(RANDOM, 20_000, seconds=600).estimated_from < 600
