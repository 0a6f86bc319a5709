"""Tests the scores of randomly generated pupils' files against a simple, independent scorer.

That scorer, the oracle, runs the whole file again for every round.
"""

import random
import re
import statistics
from functools import partial
from textwrap import indent
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from cases import exhaustive
from players import guesses_to_find
from pupils import notebook, result_of

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

QUICK = 24
QUICK_WITH_ALL_ROUNDS = 3


class CannotRun(NamedTuple):
    """A statement that has to be skipped. The oracle omits it, and unsets the names in `sets`."""

    source: str
    sets: str = ""


# Each is the body of a strategy. Those that are not random appear twice as often.
RULES = 2 * [
    "return (low + high) // 2",
    "return low + (high - low) // k",
    "return min(high, low + table[0])",
    "return next(n for n in order if low <= n <= high)",
    "return [n for n in order if low <= n <= high][-1]",
    "try:\n    return low + (high - low) // k\nexcept Exception:\n    return high",
    "guesses.append(low)\nreturn (low + high) // 2",
    "guesses.append(low)\nreturn high if len(guesses) == k else (low + high) // 2",
    "global turn\nturn += 1\nreturn low if turn <= k else (low + high) // 2",
    "global k\nk = max(1, k - 1)\nreturn min(high, low + k)",
    "return min(high, max(low, table.pop())) if table else (low + high) // 2",
    "return low + (high - low) // next(steps)",
    "seen.append(low)\nreturn low if len(seen) % 2 else high",
] + [
    "return random.randint(low, high)",
    "return rng.randint(low, high)",
    "return low if random.random() < 0.5 else (low + high) // 2",
    "global turn\nturn += 1\nreturn random.randint(low, high) if turn < k else low",
]
# Every file starts with these statements.
ALWAYS = [
    "import itertools, random",
    "import os, time",
    "k = 3",
    "turn = 0",
    "table = [4, 9, 17]",
    "guesses = []",
    "order = list(range(1, 101))",
    "steps = itertools.cycle([3, 2])",
    "rng = random.Random()",
    "def ask():\n    global k\n    guesses.clear()\n    table.append(2)\n    k = int(input())",
    "def set_up():\n    global k\n    os.system('cls')\n    k = 5\n    order.reverse()",
    "def learn():\n    global k\n    k = random.randint(2, 9)\n    random.shuffle(order)",
    "counts = []",
]
# A few of these statements go before or after the strategy.
AROUND = [
    "k = 2",
    "set_up()",
    "guesses.append(11)",
    "k = random.randint(2, 9)",
    "random.shuffle(order)",
    "mixed = random.shuffle(order)",
    "secret = random.randint(1, 100)",
    "random.seed(4)",
    "rng = random.Random(7)",
    "random.seed('mine')",
    "random.seed(int(time.time()))",
    "print('Hello')",
    "if __name__ == '__main__':\n    k = 99",
    CannotRun("name = input('Name? ')", "name"),
    CannotRun("k = int(input())", "k"),
    CannotRun("table[0] = int(input())", "table"),
    CannotRun("guesses.append(int(input()))"),
    CannotRun("ask()"),
    CannotRun("try:\n    k = int(input())\nexcept Exception:\n    k = 9", "k"),
    CannotRun("while True:\n    turn = 1\n    guess = int(input())", "turn guess"),
    CannotRun("for n in range(3):\n    order.pop()\n    exit()", "n"),
    CannotRun("open('marks.csv', 'w')"),
    CannotRun("import turtle", "turtle"),
    CannotRun("assert 1 == 2"),
    CannotRun("k = 1 / 0", "k"),
    CannotRun("print 'done'"),
    CannotRun("turn = = 1", "turn"),
]
# Each takes so much simulated time that only about 130 loads fit into the limit.
SLOW = [
    "spend(0.4) or set_up()",
    "spend(0.4) or learn()",
    "spend(0.4) or order.reverse() or guesses.append(1)",
    "for game in range(4):\n    spend(0.1)\n    counts.append(random.randint(1, 100))",
    "for game in range(4):\n    spend(0.1)\n    counts.append(rng.randint(1, 100))",
]


def pupils_file(rng):
    """Return the statements of a generated file, and the source that the oracle is to run."""
    rule = rng.choice(RULES)
    strategy = "def strategy(low, high, seen=[]):\n" + indent(rule, "    ")
    # If possible, one of the other statements uses a variable that the strategy also uses.
    used = set(re.findall(r"\b(?:k|turn|table|guesses|order|random|rng)\b", rule))
    related = [part for part in AROUND if used & set(re.findall(r"\w+", str(part)))]
    rest = [strategy, rng.choice(related or AROUND), *rng.sample(AROUND, rng.randint(0, 3))]
    slow_part_can_matter = bool(used & {"k", "order"})
    if rng.random() < (0.9 if slow_part_can_matter else 0.3):
        # With an unused random number, the scorer needs many loads, and so tries its shortcut.
        rest += [rng.choice(SLOW), "secret = random.randint(1, 100)"]
    rng.shuffle(rest)
    statements, plain = [], []
    for part in ALWAYS + rest:
        if isinstance(part, CannotRun):
            statements.append(part.source)
            plain += [f"globals().pop('{name}', None)" for name in part.sets.split()]
        else:
            statements.append(part)
            plain.append(part)
    plain.remove("import os, time")  # The oracle has stand-ins for these.
    return statements, "\n".join(plain)


def oracle(source, limit, rounds):
    """Return how many guesses each fresh round takes. This shares no code with the game."""
    code = compile(source, "plain", "exec")
    counts = []
    for number in range(rounds // limit * limit):
        random.seed(f"shared {number}")
        names = {"__name__": "imported", "print": str, "spend": lambda seconds: None}
        names["os"] = SimpleNamespace(system=lambda command: 0)
        names["time"] = SimpleNamespace(time=partial(float, number))
        exec(code, names)
        if "Random(7)" not in source:
            names["rng"].seed(f"own {number}")
        secret = number % limit + 1
        counts.append(len(guesses_to_find(secret, names["strategy"], limit)))
    return counts


@pytest.mark.parametrize("seed", [*range(QUICK), *exhaustive(range(QUICK, 500))])
def test_a_score_is_what_fresh_rounds_give(seed, request):
    rounds = 1000
    if QUICK_WITH_ALL_ROUNDS <= seed < QUICK:
        rounds = 200
        request.getfixturevalue("fewer_rounds")
    rng = random.Random(seed)
    statements, plain = pupils_file(rng)
    limit = rng.choice([5, 20] if seed < QUICK else [5, 20, 64, 100])
    if rng.random() < 0.5:
        request.getfixturevalue("hurried")
    source = notebook(*statements) if rng.random() < 0.2 else "\n".join(statements)
    result = result_of(source, limit)

    try:
        counts = oracle(plain, limit, rounds)
    except NameError:
        assert not result.has_score, source
        return
    average = statistics.mean(counts)
    is_repeatable = counts == counts[:limit] * (len(counts) // limit)  # The secrets go in a cycle.
    if is_repeatable:
        assert (result.average, result.worst) == (average, max(counts)), source
        assert result.secret == counts.index(max(counts)) + 1, source
        assert not result.is_estimate or "spend" in source, source
    else:
        assert result.is_estimate, source
        variance = statistics.variance(counts) * (1 / len(counts) + 1 / result.estimated_from)
        assert result.average == pytest.approx(average, abs=4 * variance**0.5), source
