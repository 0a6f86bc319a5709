"""Tests scores on large ranges, and with rare randomness, state or seeds.

test_oracle.py has the ordinary cases.
"""

import pytest
from cases import exhaustive
from players import guesses_to_find
from programs import numbers_in
from pupils import HALVING, RANDOM, counts_up_at_first, result_of

from guess import score
from guess.compare.remarks import FIXED_SEED
from guess.compare.scoring import GUESSES_FOR_AN_ESTIMATE

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

COUNTS_FIVE_TIMES = counts_up_at_first(5)
# This strategy uses binary search, except when the condition that is filled in is true.
RARELY = "def strategy(a, b):\n    return a if {} else (a + b) // 2"


def skip_without_numpy(source):
    if "numpy" in source:
        pytest.importorskip("numpy")


def strategy_in(source):
    names = {}
    exec(source, names)
    return names["strategy"]


def fresh_round(source, limit, secret):
    """Run the source afresh, and return the guesses with which its strategy finds the secret."""
    return guesses_to_find(secret, strategy_in(source), limit)


def test_a_helper_starts_afresh_too():
    assert result_of("from steps import strategy", steps=COUNTS_FIVE_TIMES).average == 10.35


def test_on_a_large_range_a_strategy_that_keeps_state_gets_an_estimate(fewer_rounds):
    result = result_of(COUNTS_FIVE_TIMES, 201)
    assert (result.estimated_from, result_of(COUNTS_FIVE_TIMES, 200).estimated_from) == (200, 0)
    counts = [len(fresh_round(COUNTS_FIVE_TIMES, 201, secret)) for secret in range(1, 202)]
    assert result.average in [(sum(counts) - missed) / 200 for missed in counts]


@pytest.mark.parametrize("limit", [2, 100, 30_000])
def test_a_strategy_that_uses_only_its_arguments_gets_the_librarys_score(limit, hurried):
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
def test_randomness_that_changes_no_guess_keeps_the_exact_score_on_a_large_range(
    above, fewer_rounds
):
    result = result_of(f"{above}\n{HALVING}", 2**10 - 1)
    assert (result.error, result.worst, result.is_estimate) == ("", 10, False)


def test_randomness_during_loading_counts_if_it_changes_a_guess_in_1000_rounds(monkeypatch):
    monkeypatch.setattr("guess.compare.scoring.MOST_ROUNDS", 1000)
    source = "import random\nodd = random.random() < {}\n" + RARELY.format("odd and b - a > 1")
    assert result_of(source.format(0.005), 3).is_estimate
    assert not result_of(source.format(1e-12), 3).is_estimate


@pytest.mark.parametrize(("limit", "average"), exhaustive([(100, 7.48), (20_000, 17.96)]))
def test_a_random_strategy_is_scored_near_its_true_average(limit, average):
    result = result_of(RANDOM, limit)
    assert result.average == pytest.approx(average, abs=0.25)
    assert result.estimated_from * average == pytest.approx(GUESSES_FOR_AN_ESTIMATE, rel=0.1)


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
def test_randomness_in_the_function_gives_an_estimate_however_rare(source, limit, fewer_rounds):
    skip_without_numpy(source)
    assert result_of(source, limit).is_estimate


GUESSERS = {
    "random": "import random\nrandom.seed({})\npick = random.randrange",
    "Random": "import random\npick = random.Random({}).randrange",
    "NumPy": "import numpy\nnumpy.random.seed({})\npick = numpy.random.randint",
    "rng": "import numpy\npick = numpy.random.default_rng({}).integers",
    "RandomState": "import numpy\npick = numpy.random.RandomState({}).randint",
}


@pytest.mark.parametrize("name", ["Random", "rng", "RandomState", *exhaustive(["random", "NumPy"])])
def test_a_random_files_score_is_repeatable_and_a_fixed_seed_gets_a_remark(name, fewer_rounds):
    source = GUESSERS[name] + "\nstrategy = lambda a, b: pick(a, b + 1)"
    skip_without_numpy(source)
    first = result_of(source.format(""), 20)
    assert (first.is_estimate, first.remarks) == (True, "")
    assert result_of(source.format(""), 20) == first
    seeded = result_of(source.format(4), 20)
    assert (seeded.is_estimate, seeded.remarks) == (False, FIXED_SEED)


def test_randomness_that_the_first_rounds_do_not_reach_is_noticed(hurried, fewer_rounds):
    source = "import random\n" + RARELY.format("a == 1000 and random.random()")
    assert result_of(source, 1000).is_estimate


def test_a_lucky_estimate_is_never_better_than_binary_search(fewer_rounds):
    """To imitate extreme luck, this strategy reads the secret from the scorer's own variables."""
    source = """import random, sys
def strategy(a, b):
    random.random()
    frame = sys._getframe()
    while "secret" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["secret"]"""
    assert result_of(source).average == 5.8


@pytest.mark.parametrize("calls", [3, *exhaustive([700])])
def test_state_that_shows_only_after_many_calls_is_reset_for_each_round(calls, hurried):
    source = "import itertools\nn = itertools.count()\n" + RARELY.format(f"next(n) > {calls}")
    counts = [len(fresh_round(source, 1000, secret)) for secret in range(1, 1001)]
    assert result_of(source, 1000).average == sum(counts) / 1000


def test_state_that_shows_only_after_more_calls_than_secrets_does_not_change_the_score(hurried):
    source = "import itertools\nn = itertools.count()\n" + RARELY.format("next(n) > 1000")
    assert result_of(source, 1000).average == 8.987


def test_a_list_that_would_run_out_only_without_reloading_is_not_an_error(hurried):
    source = "left = [0] * 20\ndef strategy(a, b):\n    return (a + b) // 2 + left.pop()"
    assert result_of(source, 1000).average == 8.987


def test_a_mistake_that_the_first_rounds_do_not_reach_is_found(hurried):
    result = result_of("def strategy(a, b):\n    return -1 if a == 3000 else (a + b) // 2", 3000)
    assert numbers_in(result.error) == [3000, 3000, 1, 3000]
    assert (result.secret, result.guesses[:2]) == (3000, [1500, 2250])


@pytest.mark.parametrize(
    ("limit", "rounds"), [(30, 1_020), (1000, 100), *exhaustive([(2, 10_000)])]
)
def test_the_number_of_rounds_is_decided_by_counting_guesses(limit, rounds, monkeypatch):
    monkeypatch.setattr("guess.compare.scoring.GUESSES_FOR_AN_ESTIMATE", 15_000)
    source = (
        "import random\ndef strategy(a, b):\n    spend(1e-6)\n    random.random()\n    return a"
    )
    assert result_of(source, limit).estimated_from == rounds


def test_a_random_file_gets_the_same_result_on_a_computer_that_is_ten_times_slower():
    source = "import random\ndef strategy(a, b):\n    spend({})\n    return random.choice([a, b])"
    fast = result_of(source.format(1e-5), 300, seconds=10)
    assert fast == result_of(source.format(1e-4), 300, seconds=10)
    assert fast.average == pytest.approx(150.5, rel=0.03)


@pytest.mark.parametrize("seed", ["int(time.time())", "time.time()", "time.time_ns()"])
def test_a_seed_from_the_clock_is_random_and_repeatable(seed, fewer_rounds):
    source = f"import random, time\nrandom.seed({seed})\n{RANDOM}"
    result = result_of(source)
    assert (result.is_estimate, result.remarks) == (True, "")
    assert result.average == pytest.approx(7.48, abs=0.7)
    assert result_of(source) == result


def test_the_clock_advances_and_counts_only_if_it_changes_a_guess(fewer_rounds):
    waits = "import time\nstart = time.time()\nwhile time.time() < start + 0.001: pass\n"
    assert result_of(waits + HALVING, 3)[:5] == ("", 0, False, 5 / 3, 0)


def test_a_library_that_reads_the_clock_does_not_make_a_strategy_random():
    source = "import email.utils\n" + RARELY.format("not email.utils.formatdate()")
    assert not result_of(source, 3).is_estimate


def test_the_strategy_does_not_get_the_same_random_numbers_as_the_top_level(fewer_rounds):
    source = "import random\nfirst = random.random()\n" + RARELY.format("random.random() == first")
    assert result_of(source).worst == 7


def test_a_file_that_assigns_to_random_seed_by_mistake_is_scored():
    assert result_of(f"import random\nrandom.seed = 42\n{HALVING}").average == 5.8


def test_randomness_that_only_a_late_secret_meets_is_noticed(hurried):
    source = "import random\n" + COUNTS_FIVE_TIMES
    rarely_random = "turn += 1\n    if low == 100 and turn < 13: random.random()"
    source = source.replace("turn += 1", rarely_random)
    assert result_of(source).is_estimate
