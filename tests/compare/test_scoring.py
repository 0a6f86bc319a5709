"""A score is what a strategy gets when each round starts from a fresh run of its file."""

from itertools import count

import pytest
from cases import exhaustive
from programs import numbers_in
from pupils import HALVING, RANDOM, REMEMBERS, result_of

from guess import score
from guess.compare.scoring import _MANY_ROUNDS

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

COUNTS_FIVE_TIMES = """
n = 0
def strategy(low, high):
    global n
    n += 1
    return low if n <= 5 else (low + high) // 2
"""
HALVES_ITS_STEP = """
step = 50
def strategy(low, high):
    global step
    guess = min(high, low + step - 1)
    step = max(1, step // 2)
    return guess
"""
USES_UP_A_LIST = """
openings = [20, 40, 60, 80]
def strategy(low, high):
    if openings:
        guess = openings.pop(0)
        if low <= guess <= high:
            return guess
    return (low + high) // 2
"""
HAS_A_DEFAULT = """
def strategy(low, high, seen=[]):
    seen.append(low)
    return high if len(seen) == 3 else (low + high) // 2
"""
TAKES_TURNS = """
import itertools
turn = itertools.cycle([3, 2])
def strategy(low, high):
    return low + (high - low) // next(turn)
"""
ADDS_TO_ITS_LAST_GUESS = """
last = None
def strategy(low, high):
    global last
    if last is None:
        last = 10
    elif low > last:
        last += min(10, high - low + 1)
    else:
        last -= 1
    return last
"""
SETS_A_SEED = "import random\nrandom.seed(4)\n" + RANDOM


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


@pytest.mark.parametrize("limit", [77, 101, *exhaustive([100, 1000])])
@pytest.mark.parametrize(
    "source",
    [
        COUNTS_FIVE_TIMES,
        HALVES_ITS_STEP,
        USES_UP_A_LIST,
        HAS_A_DEFAULT,
        TAKES_TURNS,
        ADDS_TO_ITS_LAST_GUESS,
        REMEMBERS,
        SETS_A_SEED,
    ],
    ids=["counter", "step", "list", "default", "cycle", "last", "resets", "seed"],
)
def test_a_strategy_that_remembers_has_the_figures_of_fresh_rounds(source, limit):
    counts = [len(fresh_round(source, limit, secret)) for secret in range(1, limit + 1)]
    result = result_of(source, limit)
    assert (result.error, result.estimated_from) == ("", 0)
    assert (result.average, result.worst) == (sum(counts) / limit, max(counts))
    assert result.secret == counts.index(max(counts)) + 1
    assert result.guesses == fresh_round(source, limit, result.secret)[:20]


def test_two_known_figures():
    assert result_of(COUNTS_FIVE_TIMES).average == 10.35
    assert result_of(HALVES_ITS_STEP).average == 5.86


def test_a_helper_starts_afresh_too():
    assert result_of("from steps import strategy", steps=COUNTS_FIVE_TIMES).average == 10.35


@pytest.mark.exhaustive
def test_on_a_large_range_one_that_remembers_gets_an_estimate():
    result = result_of(COUNTS_FIVE_TIMES, _MANY_ROUNDS + 1)
    assert result.estimated_from == _MANY_ROUNDS
    exact = result_of(COUNTS_FIVE_TIMES, _MANY_ROUNDS)
    assert exact.estimated_from == 0
    assert result.average == pytest.approx(exact.average, abs=0.02)


@pytest.mark.parametrize("limit", [2, 100, 30_000])
def test_a_strategy_of_its_two_arguments_has_the_librarys_figures(limit):
    source = "def strategy(low, high):\n    return low + (high - low) // (2 + low % 5)"
    expected = score(strategy_in(source), high=limit)
    result = result_of(source, limit)
    assert (result.average, result.worst) == (float(expected.average), expected.worst)
    assert result.estimated_from == 0
    slowest = fresh_round(source, limit, result.secret)
    assert (len(slowest), slowest[:20]) == (result.worst, result.guesses)


@pytest.mark.parametrize(
    "source",
    [
        "calls = []\ndef strategy(a, b):\n    calls.append(a)\n    return (a + b) // 2",
        "import math, random\nsecret = random.randint(1, 100)\n" + HALVING,
        "import random\nrandom.shuffle(list('ab'))\nrandom.seed(1)\nrandom.random()\n" + HALVING,
    ],
)
def test_what_does_not_change_the_guesses_keeps_the_exact_score(source):
    result = result_of(source)
    assert (result.error, result.average, result.worst) == ("", 5.8, 7)
    assert result.estimated_from == 0


@pytest.mark.parametrize(("limit", "average"), [(100, 7.48), *exhaustive([(20_000, 17.96)])])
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
        "import random\nodd = random.random() < 1e-12\n" + RARELY.format("odd"),
        "from random import *\nd = [0] * 9\nshuffle(d)\n" + RARELY.format("d[0]"),
        "import random\nrng = random.Random()\n" + RARELY.format("rng.random() < 1e-12"),
        "import secrets\n" + RARELY.format("secrets.randbelow(10**12) == 0"),
        "import random\nrandom.seed()\n" + RARELY.format("random.random() < 1e-12"),
        "import sys\nsys.runs = getattr(sys, 'runs', 0) + 1\n" + RARELY.format("0") + "\n"
        "if sys.runs % 2: strategy = max",
    ],
    ids=["in a call", "as it loads", "shuffle", "Random", "secrets", "seed()", "another source"],
)
def test_chance_is_never_exact_however_rare(source, limit):
    assert result_of(source, limit).estimated_from == _MANY_ROUNDS


def test_chance_that_only_the_long_run_reaches():
    source = "import random\n" + RARELY.format("a == 1000 and random.random()")
    assert result_of(source, 1000).is_estimate


def test_a_lucky_estimate_is_not_put_above_halving():
    """This one looks the secret up, as luck might seem to."""
    source = """import random, sys
def strategy(a, b):
    random.random()
    frame = sys._getframe()
    while "secret" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["secret"]"""
    assert result_of(source).average == 5.8


@pytest.mark.parametrize("calls", [700, 3])
def test_a_strategy_that_gives_itself_away_in_one_long_run(calls):
    source = "import itertools\nn = itertools.count()\n" + RARELY.format(f"next(n) > {calls}")
    counts = [len(fresh_round(source, 1000, secret)) for secret in range(1, 1001)]
    assert result_of(source, 1000).average == sum(counts) / 1000


def test_one_that_gives_itself_away_only_after_it_was_asked_everything_again():
    source = "import itertools\nn = itertools.count()\n" + RARELY.format("next(n) > 1000")
    assert result_of(source, 1000).average == 8.987


def test_a_list_that_runs_out_only_in_one_long_run_is_no_mistake():
    source = "left = [0] * 20\ndef strategy(a, b):\n    return (a + b) // 2 + left.pop()"
    assert result_of(source, 1000).average == 8.987


def test_a_mistake_that_only_the_long_run_reaches_is_found():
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
    assert result_of(RANDOM, seconds=900).estimated_from == 300


def test_a_slow_random_strategy_on_a_large_range_needs_100_rounds(slow_clock):
    assert not result_of(RANDOM, 20_000, seconds=100).has_score
    assert 100 < result_of(RANDOM, 20_000, seconds=600).estimated_from < 300
