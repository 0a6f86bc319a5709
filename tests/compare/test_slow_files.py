"""Tests that the speed of the computer never changes which program is scored.

To save time, the scorer may drop a slow statement, but only if no guess depends on it. The files
here call spend(seconds) to take simulated time, so these tests give the same result anywhere.
"""

import re
from unittest.mock import patch

import pytest
from programs import numbers_in
from pupils import HALVING, RANDOM, counts_up_at_first, notebook, result_of

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "fewer_rounds")

UNUSED_SECRET = "import random\nsecret = random.randint(1, 100)\n"
KEEPS_STATE = counts_up_at_first(2)
OWN_TEST = """
import random
counts = []
for game in range(10):
    spend({} / 10)
    counts.append(random.randint(1, 100))
print(sum(counts) / len(counts))
"""
FILLS_A_TABLE = """
best = {{}}
def learn():
    spend({seconds})
    for n in {sizes}:
        best[n] = {step}
learn()
def strategy(low, high):
    return low + best.get(high - low + 1, 0)
"""
NEEDED_BELOW_50 = """
below = []
below.append(spend({}) or True)
def strategy(low, high):
    return low if below and high < 50 else usual(low, high)
"""


def with_a_table(seconds, sizes="range(1, 101)", step="(n - 1) // 2"):
    return FILLS_A_TABLE.format(seconds=seconds, sizes=sizes, step=step)


def test_a_slow_table_of_random_numbers_is_never_dropped():
    step = "sorted(random.randrange(n) for _ in range(5))[2]"
    slow = result_of("import random" + with_a_table(0.06, "range(1, 21)", step), 20, seconds=10)
    fast = result_of("import random" + with_a_table(0, "range(1, 21)", step), 20, seconds=10)
    assert 100 <= slow.estimated_from < fast.estimated_from
    assert slow.average == pytest.approx(fast.average, abs=0.3)
    assert (slow.error, slow.remarks) == ("", "")


@pytest.mark.parametrize("seconds", [0.06, 1, 2.5, 3.5])
def test_a_slow_table_stays_and_unused_randomness_only_makes_its_score_an_estimate(seconds):
    exact = result_of(with_a_table(seconds), seconds=10)
    assert (exact.average, exact.is_estimate, exact.error) == (5.8, False, "")
    estimate = result_of(UNUSED_SECRET + with_a_table(seconds), seconds=10)
    assert (estimate.average, estimate.is_estimate, estimate.error) == (5.8, True, "")


@pytest.mark.parametrize("kind", [HALVING, KEEPS_STATE], ids=["pure", "keeps state"])
def test_a_slow_statement_stays_even_if_the_first_rounds_do_not_need_it(kind, hurried):
    source = UNUSED_SECRET + kind.replace("strategy", "usual") + NEEDED_BELOW_50
    fast = result_of(source.format(0), seconds=10)
    assert fast.average != result_of(kind).average
    assert result_of(source.format(0.06), seconds=10).average == fast.average


def test_a_slow_statement_stays_even_if_it_matters_in_only_some_loads(hurried):
    source = "import random\nodd = []\nodd.extend([1] * (spend(0.3) or random.random() < 0.2))\n"
    source += "strategy = lambda a, b: a if odd else random.randint(a, b)"
    assert result_of(source, 20).estimated_from == 160


@pytest.mark.parametrize(
    "strategy", [RANDOM, HALVING, KEEPS_STATE], ids=["random", "pure", "keeps state"]
)
def test_a_slow_test_loop_changes_nothing_that_the_pupil_sees(strategy):
    slow = result_of(strategy + OWN_TEST.format(1), seconds=10)
    assert slow == result_of(strategy + OWN_TEST.format(0), seconds=10)
    assert slow._replace(printed="") == result_of(strategy)
    assert slow.printed != ""


def test_a_test_loop_is_dropped_beside_a_table_that_stays():
    result = result_of(with_a_table(0.015) + OWN_TEST.format(0.3), seconds=10)
    assert (result.average, result.is_estimate) == (5.8, False)


def test_no_more_is_dropped_than_the_time_requires():
    source = RANDOM + OWN_TEST.format(0.04) + "loads.append(spend(0.005))"
    loads = []
    with patch("builtins.loads", loads, create=True):
        rounds = result_of(source, seconds=10).estimated_from
    assert len(loads) > rounds == 200


def test_a_test_loop_stays_if_it_advances_the_files_seeded_random_numbers():
    source = f"import random\nrandom.seed(1)\n{RANDOM}{OWN_TEST}"
    slow = result_of(source.format(0.04), 20, seconds=10)
    assert slow == result_of(source.format(0), 20, seconds=10)


def test_a_strategy_that_fails_unless_it_is_reloaded_keeps_its_slow_statement():
    source = "left = [0] * 9\nspend(0.06)\nstrategy = lambda a, b: (a + b) // 2 + left.pop()"
    assert result_of(source, seconds=10)[:5] == ("", 0, False, 5.8, 0)


# With the scorer's repeatable random numbers, only about the 160th round is a rare one. By then the
# slow line has been dropped, because it made no difference in the first 125 rounds or so.
RARELY_NEEDS_THE_TABLE = """
import random
is_a_rare_round = 0.02 < random.random() < 0.05
table = spend(0.04) or {}
def strategy(low, high):
    random.random()
    return low + table[0] if is_a_rare_round and low == high else (low + high) // 2
"""


def test_a_dropped_statement_comes_back_if_a_later_round_needs_it(hurried):
    result = result_of(RARELY_NEEDS_THE_TABLE.format("[0]"), seconds=10)
    assert (result.error, result.average, result.estimated_from) == ("", 5.8, 200)


def test_a_late_error_is_the_one_that_the_complete_file_raises(hurried):
    assert "IndexError" in result_of(RARELY_NEEDS_THE_TABLE.format("[]"), seconds=10).error


@pytest.mark.parametrize("join", [notebook, lambda *cells: "".join(cells)], ids=["cells", "file"])
def test_a_statement_that_runs_out_of_time_is_an_error_even_beside_a_score(join):
    result = result_of(join(HALVING, "while True: pass"), limit=3, seconds=0.5)
    assert (result.worst, result.needs_more_time) == (2, True)
    assert re.match(r"(code cell 2, line 1|line 3): ", result.error)


def test_a_file_that_is_too_slow_to_load_100_times_is_told_which_line_is_slow():
    step = "random.randrange(n)"
    result = result_of("import random" + with_a_table(1, step=step), seconds=10)
    assert (result.has_score, result.needs_more_time) == (False, True)
    assert numbers_in(result.error) == [10, 7]


def slow(strategy, seconds):
    return strategy.replace("    return", f"    spend({seconds})\n    return")


def test_a_slow_pure_strategy_needs_only_one_call_for_each_secret():
    assert result_of(slow(HALVING, 0.05), seconds=10)[:5] == ("", 0, False, 5.8, 0)


@pytest.mark.parametrize("seconds", [0.1, 5])
@pytest.mark.parametrize("strategy", [HALVING, RANDOM], ids=["pure", "random"])
def test_a_strategy_that_is_too_slow_is_told_so(strategy, seconds):
    result = result_of(slow(strategy, seconds), seconds=10)
    assert (numbers_in(result.error), result.needs_more_time) == ([10], True)


def test_a_slow_random_strategy_plays_every_secret_equally_often():
    assert result_of(slow(RANDOM, 0.008), seconds=10).estimated_from == 100


def test_a_slow_strategy_that_keeps_state_gets_an_estimate_from_the_secrets_it_reached():
    result = result_of(slow(KEEPS_STATE, 0.006), 200, seconds=10)
    assert 100 <= result.estimated_from < 200
    assert result.average == pytest.approx(result_of(KEEPS_STATE, 200).average, abs=0.2)


RESTARTS_ITS_STATE = """
def strategy(low, high):
    global turn
    turn = 1 if (low, high) == (1, 200) else turn + 1
    return high if turn == 7 else (low + high) // 2
"""


NEEDED_FOR_ONE_QUESTION = """
special = []
special.append(spend({}) or (1, 5))
def strategy(low, high):
    return high if (low, high) in special else usual(low, high)
"""


@pytest.mark.parametrize("kind", [HALVING, RESTARTS_ITS_STATE], ids=["pure", "keeps state"])
def test_a_slow_statement_stays_even_if_only_one_rare_question_needs_it(kind, hurried):
    source = UNUSED_SECRET + kind.replace("strategy", "usual") + NEEDED_FOR_ONE_QUESTION
    fast = result_of(source.format(0), 200, seconds=10)
    assert fast.average != result_of(kind, 200).average
    slow_to_load = result_of(source.format(0.3), 200, seconds=10)
    assert slow_to_load.average == fast.average or slow_to_load.needs_more_time


MATTERS_IN_RARE_ROUNDS = """
import random
draw = random.random()
steps = []
steps.append(spend({}) or 0)
def strategy(low, high):
    random.random()
    if 0.975 < draw < 0.98:
        return low + steps[0]
    return low if steps and draw > 0.98 else (low + high) // 2
"""


def test_rounds_played_without_a_statement_do_not_count_once_it_turns_out_to_matter(hurried):
    assert result_of(MATTERS_IN_RARE_ROUNDS.format(0), seconds=10).average > 6
    slow_to_load = result_of(MATTERS_IN_RARE_ROUNDS.format(0.3), seconds=10)
    assert (slow_to_load.has_score, slow_to_load.needs_more_time) == (False, True)


def test_an_estimate_never_rests_on_fewer_than_100_rounds():
    assert 100 <= result_of(slow(RANDOM, 0.0125), 60, seconds=10).estimated_from < 120
