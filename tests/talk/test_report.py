"""Tests the figures in the statistics, by counting the rounds of many random histories."""

import random
from collections import Counter

import pytest
from cases import exhaustive
from conversations import is_in_percent
from programs import numbers_in
from seeded import seeds, show_on_failure

from guess import win_chance
from guess.history.records import Record
from guess.talk.modes.table import MODES
from guess.talk.report import report
from guess.talk.values import Bar, Line, Table

pytestmark = pytest.mark.parametrize("count", [40, *exhaustive([1000])])

# Each group is (mode, guesser, difficulty, low, high). The statistics list them in this order.
GROUPS = [
    ("bite42", "player", None, 1, 20),
    ("classic", "player", "easy", 1, 100),
    ("classic", "player", "hard", 1, 100),
    ("classic", "player", "a later level", 1, 50),
    ("numberex", "player", None, 1, 9),
    ("numberex", "player", None, 1, 10**6),
    ("numberex", "computer", None, 1, 5),
    ("ai", "computer", None, 1, 2),
    ("a later mode", "player", None, 3, 7),
]


def a_record(group, rng):
    """Return the record of a random round that belongs to this one of GROUPS."""
    guesser = group[1]
    outcomes = ["won", "won", "lost"] if guesser == "player" else ["won", "lost", "cheated"]
    lives = rng.randint(1, 5)
    return Record(
        f"2026-01-{rng.randint(10, 31)}T09:00:00+00:00",
        *group,
        max_guesses=lives,
        guess_count=rng.randint(1, lives),
        guesses="[]",
        outcome=rng.choice(outcomes),
        seconds=rng.randint(1, 4) / 2,
        name=rng.choice([None, "Al"]),
        assisted=rng.randint(0, 1),
    )


def a_history(seed):
    """Return a random list of rounds, and the same rounds split into one list for each group."""
    rng = random.Random(seed)
    groups = rng.sample(GROUPS, rng.randint(1, 6))
    rounds = []
    by_group = {group: [] for group in GROUPS}
    for _ in range(rng.choice([1, 8, 60])):
        group = rng.choice(groups)
        record = a_record(group, rng)
        rounds.append(record)
        by_group[group].append(record)
    show_on_failure(rounds=rounds)
    return rounds, [its_rounds for its_rounds in by_group.values() if its_rounds]


def with_outcome(rounds, outcome):
    return [record for record in rounds if record.outcome == outcome]


def high_score(rounds):
    """Return the player's best unassisted win, or None. In a tie, the earliest round wins."""
    wins = [record for record in with_outcome(rounds, "won") if record.guesser == "player"]
    unassisted = [record for record in wins if not record.assisted]
    return min(unassisted, key=lambda record: (record.guess_count, record.seconds), default=None)


def best_chance(rounds):
    """Return the chance of winning with perfect play, averaged over the rounds."""
    chances = [win_chance(record.high - record.low + 1, record.max_guesses) for record in rounds]
    return sum(chances) / len(chances)


def streaks(rounds):
    """Return the current number of wins in a row, and the highest that it has been."""
    current = longest = 0
    for record in rounds:
        current = current + 1 if record.outcome == "won" else 0
        longest = max(longest, current)
    return [current, longest]


def check_the_name(text, record):
    assert text.startswith(MODES[record.mode].title if record.mode in MODES else record.mode)
    setting = text.partition(", ")[2]
    if record.difficulty:
        assert setting.lower() == record.difficulty
    else:
        assert numbers_in(setting) == [record.low, record.high]


def check_the_row(row, group):
    """Check one row of a table against the group of rounds that it sums up."""
    name, *cells = row.values()
    check_the_name(name, group[0])
    played, won, *more = [numbers_in(cell)[0] for cell in cells]
    assert (played, won) == (len(group), len(with_outcome(group, "won")))
    if group[0].guesser == "computer":
        cheats = len(with_outcome(group, "cheated"))
        assert more == ([cheats] if cheats else [])
    else:
        assert is_in_percent(more[0], won / played)
        assert is_in_percent(more[1], best_chance(group))
        best = high_score(group)
        assert more[2:] == ([best.guess_count] if best else [])


def test_each_group_has_its_row(count):
    for seed in seeds(count):
        rounds, groups = a_history(seed)
        shown = list(report(rounds))
        tables = [value for value in shown if isinstance(value, Table)]
        rows = []
        for table in tables:
            columns_in_use = set().union(*table.rows)  # Each row is a dict, keyed by column.
            assert {column.name for column in table.columns} == columns_in_use
            rows += table.rows

        yours = [group for group in groups if group[0].guesser == "player"]
        mine = [group for group in groups if group[0].guesser == "computer"]
        for row, group in zip(rows, yours + mine, strict=True):
            check_the_row(row, group)

        # If the player has wins but no high score in some group, the last line explains why.
        is_blank = any(with_outcome(group, "won") and not high_score(group) for group in yours)
        is_explained = isinstance(shown[-1], Line) and "set a high score" in shown[-1].text
        assert is_explained == is_blank


def check_the_lines(section, group):
    """Check the name and the figures in one group's section of the detailed statistics."""
    name, *lines = [value.text for value in section if isinstance(value, Line)]
    is_yours = group[0].guesser == "player"
    name, _, guesser = name.partition(" (")
    check_the_name(name, group[0])
    assert guesser == ("your guesses)" if is_yours else "the computer's guesses)")
    assert lines[0].split()[0] == ("You" if is_yours else "I")
    figures = [numbers_in(line) for line in lines if numbers_in(line)]

    wins = [record.guess_count for record in with_outcome(group, "won")]
    cheats = len(with_outcome(group, "cheated"))
    found, played, *rates = figures.pop(0)
    assert (found, played) == (len(wins), len(group))
    if cheats:
        assert (rates, figures.pop(0)) == ([], [cheats])
    if cheats < len(group):
        (win_rate,) = figures.pop(0) if cheats else rates
        assert is_in_percent(win_rate, len(wins) / (len(group) - cheats))
        (chance,) = figures.pop(0)
        assert is_in_percent(chance, best_chance(group))

    expected = [streaks(group)] if is_yours else []
    best = high_score(group)
    if best:
        expected += [[best.guess_count, best.seconds], numbers_in(best.date)[:3]]
    assert (" Al " in "".join(lines)) == (best is not None and best.name == "Al")
    if wins:
        expected.append([round(sum(wins) / len(wins), 1)])
    assert figures == expected


def check_the_bars(section, group):
    """Check the chart that shows how many wins took each number of guesses."""
    wins = Counter(record.guess_count for record in with_outcome(group, "won"))
    bars = [value for value in section if isinstance(value, Bar)]
    for bar, (guess_count, times) in zip(bars, sorted(wins.items()), strict=True):
        assert (numbers_in(bar.label), bar.value) == ([guess_count], times)
        assert numbers_in(bar.text) == [guess_count, times]
        assert bar.most == max(wins.values())


def test_each_group_has_its_section(count):
    for seed in seeds(count):
        rounds, groups = a_history(seed)
        heading, *whole = report(rounds, detail=True, whose="Zoë")
        assert "Zoë" in heading.text
        places = []
        for group in groups:
            shown = list(report(group, detail=True))
            section = shown[2:]  # The report's own heading comes first.
            check_the_lines(section, group)
            check_the_bars(shown, group)
            places.append(whole.index(section[0]))
        assert places == sorted(places)
