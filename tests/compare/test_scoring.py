"""A score is what a strategy gets when each round starts from a fresh run of its file."""

import io
import math
import random
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest
from cases import exhaustive
from pupils import HALVING, RANDOM, REMEMBERS, result_of

from guess import score
from guess.compare import scoring
from guess.compare.scoring import TooSlowError, score_fairly

pytestmark = pytest.mark.usefixtures("all_that_a_worker_changes")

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
    assert (result.error, result.estimated_from) == (None, 0)
    assert (result.average, result.worst) == (sum(counts) / limit, max(counts))
    assert result.secret == counts.index(max(counts)) + 1
    assert result.guesses == fresh_round(source, limit, result.secret)[:20]


def test_two_known_figures():
    assert result_of(COUNTS_FIVE_TIMES).average == 10.35
    assert result_of(HALVES_ITS_STEP).average == 5.86


def test_a_helper_starts_afresh_too():
    assert result_of("from steps import strategy", steps=COUNTS_FIVE_TIMES).average == 10.35


@pytest.mark.exhaustive
def test_above_10000_one_that_remembers_gets_an_estimate():
    result = result_of(COUNTS_FIVE_TIMES, 10_001)
    assert result.estimated_from == 10_000
    exact = result_of(COUNTS_FIVE_TIMES, 10_000)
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
        "import random\ndef strategy(a, b):\n    return random.choice([(a + b) // 2])",
        "from guess import Game\nstrategy = lambda a, b: Game(low=a, high=b).hint()",
    ],
)
def test_what_does_not_change_the_guesses_keeps_the_exact_score(source):
    result = result_of(source)
    assert (result.error, result.average, result.worst) == (None, 5.8, 7)
    assert result.estimated_from == 0


@pytest.mark.parametrize(("limit", "average"), [(100, 7.48), *exhaustive([(20_000, 17.96)])])
def test_a_strategy_that_uses_chance_is_near_its_true_average(limit, average):
    strategy = random.Random(19).randint
    figures = score_fairly(lambda: strategy, True, limit, math.inf)
    assert figures.average == pytest.approx(average, abs=0.15)
    assert figures.estimated_from == 10_000


@pytest.mark.parametrize("limit", [2, *exhaustive([100, 1000])])
@pytest.mark.parametrize(
    "source",
    [
        "import random\nup = random.random() < 0.5\nstrategy = lambda a, b: (a + b + up) // 2",
        "from random import *\nup = []\ndef strategy(a, b):\n"
        "    up.append(randrange(2))\n    return (a + b + up[0]) // 2",
    ],
    ids=["as it loads", "at the first call"],
)
def test_a_choice_that_is_made_once_is_not_exact(source, limit):
    assert result_of(source, limit).estimated_from == 10_000


def test_a_seed_that_one_run_sets_does_not_reach_the_next():
    source = "import random\nprint(random.random())\nrandom.seed(1)\n" + HALVING
    with redirect_stdout(io.StringIO()) as printed:
        result_of(source)
    assert len(set(printed.getvalue().split())) == len(printed.getvalue().split()) > 2


def test_a_rare_choice_is_looked_for_in_more_rounds_than_there_are_secrets():
    runs = count()

    def run_file():
        return min if next(runs) == 500 else max

    assert score_fairly(run_file, True, 2, math.inf).estimated_from == 10_000


def test_a_lucky_estimate_is_not_put_above_halving():
    """This one is told the secrets, as luck might seem to be."""
    secrets = scoring._shuffled_secrets(100)

    def run_file():
        secret = next(secrets)
        return lambda low, high: secret

    figures = score_fairly(run_file, True, 100, math.inf)
    assert (figures.average, figures.estimated_from) == (5.8, 10_000)


def test_a_strategy_that_gives_itself_away_late_in_one_long_run():
    def run_file():
        calls = count()
        return lambda low, high: (low + high) // 2 if next(calls) < 700 else low

    assert score_fairly(run_file, False, 1000, math.inf).average == 8.987


def test_a_list_that_runs_out_only_in_one_long_run_is_no_mistake():
    source = "left = [0] * 20\ndef strategy(a, b):\n    return (a + b) // 2 + left.pop()"
    assert result_of(source, 1000).average == 8.987


def test_a_mistake_that_only_the_long_run_reaches_is_found():
    result = result_of("def strategy(a, b):\n    return -1 if a == 3000 else (a + b) // 2", 3000)
    assert result.error.startswith("strategy(3000, 3000) returned -1, but")
    assert (result.secret, result.guesses[:2]) == (3000, [1500, 2250])


@pytest.mark.parametrize("limit", [100, *exhaustive([10**6])])
def test_a_file_that_is_slow_to_load_is_loaded_once(monkeypatch, limit):
    """Here each run of the file takes a second."""
    runs = Path("runs")
    runs.touch()
    monkeypatch.setattr(scoring, "perf_counter", lambda: runs.stat().st_size)
    result = result_of("with open('runs', 'a') as f:\n    f.write('.')\n" + HALVING, limit)
    assert (result.worst, result.estimated_from) == (limit.bit_length(), 0)
    assert runs.read_text() == "."


@pytest.fixture
def score_in_calls(monkeypatch):
    """Score a strategy on 1 to `limit`, by a clock that counts its calls."""

    def run(strategy, may_use_chance, limit, calls):
        counted = Mock(wraps=strategy)
        monkeypatch.setattr(scoring, "perf_counter", lambda: counted.call_count)
        try:
            return score_fairly(lambda: counted, may_use_chance, limit, deadline=calls)
        finally:
            assert counted.call_count < calls

    return run


def test_a_slow_strategy_of_its_two_arguments_is_asked_less(score_in_calls):
    figures = score_in_calls(strategy_in(HALVING), False, 100, calls=200)
    assert (figures.average, figures.estimated_from) == (5.8, 0)


def test_a_slow_random_strategy_has_no_score_until_every_secret_is_played(score_in_calls):
    with pytest.raises(TooSlowError) as slow:
        score_in_calls(random.Random(1).randint, True, 100, calls=600)
    assert 50 < slow.value.played < slow.value.needed == 100
    assert score_in_calls(random.Random(1).randint, True, 100, calls=4000).estimated_from == 300


def test_a_slow_random_strategy_on_a_large_range_needs_100_rounds(score_in_calls):
    with pytest.raises(TooSlowError):
        score_in_calls(random.Random(1).randint, True, 20_000, calls=1000)
    figures = score_in_calls(random.Random(1).randint, True, 20_000, calls=6000)
    assert 100 < figures.estimated_from < 300


def test_a_few_steady_rounds_do_not_rule_chance_out(score_in_calls):
    with pytest.raises(TooSlowError):
        score_in_calls(strategy_in(HALVING), True, 100, calls=100)


def test_the_same_questions_are_asked_again_in_another_order():
    asked = []

    def strategy(low, high):
        asked.append((low, high))
        return (low + high) // 2

    watch = scoring._Watch({})
    watch.strategy = strategy
    for high in range(1, 21):
        watch.ask(1, high)
    watch.ask_again_out_of_order(stop_at=math.inf)
    assert sorted(asked[20:]) == asked[:20]
    assert asked[20:] != asked[:20]
