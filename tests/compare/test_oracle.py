"""Pupils' files are built from parts, with a seed, and each score is checked against an oracle."""

import random
import re
import statistics
from textwrap import indent
from typing import NamedTuple

import pytest
from cases import exhaustive
from pupils import notebook, result_of

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

QUICK = 24


class CannotRun(NamedTuple):
    """The oracle gets no such statement, and loses the names that it sets."""

    source: str
    sets: str = ""


# Each is the body of a strategy. Those with no chance in them stand twice as often.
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
ALWAYS = [
    "import itertools, random",
    "k = 3",
    "turn = 0",
    "table = [4, 9, 17]",
    "guesses = []",
    "order = list(range(1, 101))",
    "steps = itertools.cycle([3, 2])",
    "rng = random.Random()",
    "def ask():\n    global k\n    guesses.clear()\n    table.append(2)\n    k = int(input())",
    "def set_up():\n    global k\n    k = 5\n    order.reverse()",
]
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


def pupils_file(rng):
    """Returns the file's statements, and the source that the oracle is to run."""
    rule = rng.choice(RULES)
    strategy = "def strategy(low, high, seen=[]):\n" + indent(rule, "    ")
    # One of the parts around it has to do with the rule, if any has.
    used = set(re.findall(r"\b(?:k|turn|table|guesses|order|random|rng)\b", rule))
    related = [part for part in AROUND if used & set(re.findall(r"\w+", str(part)))]
    rest = [strategy, rng.choice(related or AROUND), *rng.sample(AROUND, rng.randint(0, 3))]
    rng.shuffle(rest)
    statements, plain = [], []
    for part in ALWAYS + rest:
        if isinstance(part, CannotRun):
            statements.append(part.source)
            plain += [f"globals().pop('{name}', None)" for name in part.sets.split()]
        else:
            statements.append(part)
            plain.append(part)
    return statements, "\n".join(plain)


def oracle(source, limit, rounds):
    """The guesses that each fresh round takes. It shares no code with the game."""
    code = compile(source, "plain", "exec")
    counts = []
    for number in range(rounds // limit * limit):
        random.seed(number)
        names = {"__name__": "imported", "print": str}
        exec(code, names)
        if "Random(7)" not in source:
            names["rng"].seed(-number)
        secret, low, high, guesses = number % limit + 1, 1, limit, []
        while secret not in guesses:
            guesses.append(names["strategy"](low, high))
            if guesses[-1] < secret:
                low = guesses[-1] + 1
            else:
                high = guesses[-1] - 1
        counts.append(len(guesses))
    return counts


@pytest.mark.parametrize("seed", [*range(QUICK), *exhaustive(range(QUICK, 500))])
def test_a_score_is_what_fresh_rounds_give(seed, request, monkeypatch):
    rounds = 200 if seed < QUICK else 1000
    monkeypatch.setattr("guess.compare.scoring._ENOUGH_ROUNDS", rounds)
    monkeypatch.setattr("guess.compare.scoring._MANY_ROUNDS", rounds)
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
    if counts == counts[:limit] * (len(counts) // limit):
        assert (result.average, result.worst) == (average, max(counts)), source
        assert result.secret == counts.index(max(counts)) + 1, source
        assert not result.is_estimate, source
    else:
        usual_error = statistics.stdev(counts) * (2 / len(counts)) ** 0.5  # Both have one.
        assert result.average == pytest.approx(average, abs=4 * usual_error), source
        assert result.is_estimate, source
