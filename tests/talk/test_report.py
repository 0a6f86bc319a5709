"""The record's figures equal a plain count of the rounds, in seeded histories."""

import random
from collections import Counter
from itertools import groupby

import pytest
from cases import exhaustive
from conversations import is_in_percent
from programs import numbers_in

from guess import win_chance
from guess.history.records import Record
from guess.talk.modes.table import MODES
from guess.talk.report import report
from guess.talk.values import Bar, Line, Table

pytestmark = pytest.mark.parametrize("count", [40, *exhaustive([1000])])

# These are in the order of the record: by mode, guesser, difficulty and limit.
GROUPS = [
    ("bite42", "player", None, 1, 20),
    ("classic", "player", "easy", 1, 100),
    ("classic", "player", "hard", 1, 100),
    ("classic", "player", "a later level", 1, 50),
    ("numberex", "player", None, 1, 9),
    ("numberex", "player", None, 1, 10**6),
    ("numberex", "player", None, 1, 10**7),
    ("numberex", "player", None, 1, 10**7 + 1),
    ("numberex", "computer", None, 1, 5),
    ("ai", "computer", None, 1, 2),
    ("a later mode", "player", None, 3, 7),
]


def a_history(seed):
    """Returns its rounds, and a list of those of each group."""
    rng = random.Random(seed)
    groups = rng.sample(GROUPS, rng.randint(1, 6))
    rounds = []
    for _ in range(rng.choice([1, 8, 60])):
        group = rng.choice(groups)
        lives = rng.randint(1, 5)
        outcomes = ["won", "won", "lost"] if group[1] == "player" else ["won", "lost", "cheated"]
        date = f"2026-01-{rng.randint(10, 31)}T09:00:00+00:00"
        played = [lives, rng.randint(1, lives), "[]", rng.choice(outcomes), rng.randint(1, 4) / 2]
        rounds.append(Record(date, *group, *played, rng.choice([None, "Al"]), rng.randint(0, 1)))
    by_group = [[one for one in rounds if one[1:6] == group] for group in GROUPS]
    return rounds, [its_rounds for its_rounds in by_group if its_rounds]


def with_outcome(rounds, outcome):
    return [one for one in rounds if one.outcome == outcome]


def high_score(rounds):
    """Of equals, the earliest keeps it."""
    wins = [one for one in with_outcome(rounds, "won") if one.guesser == "player"]
    unassisted = [one for one in wins if not one.assisted]
    return min(unassisted, key=lambda one: (one.guess_count, one.seconds), default=None)


def best_chance(rounds):
    return sum(win_chance(one.high - one.low + 1, one.max_guesses) for one in rounds) / len(rounds)


def check_the_name(text, one):
    assert text.startswith(MODES[one.mode].title if one.mode in MODES else one.mode)
    setting = text.partition(", ")[2]
    if one.difficulty:
        assert setting.lower() == one.difficulty
    else:
        assert numbers_in(setting) == ([1, 10, 7] if one.high == 10**7 else [one.low, one.high])


def test_each_group_has_its_row(count):
    for seed in range(count):
        rounds, groups = a_history(seed)
        shown = list(report(rounds))
        assert numbers_in(shown[0].text) == [len(rounds)]
        tables = [value for value in shown if isinstance(value, Table)]
        for table in tables:  # No column is blank all the way down.
            assert {column.name for column in table.columns} == set().union(*table.rows)

        rows = [list(row.values()) for table in tables for row in table.rows]
        groups.sort(key=lambda group: group[0].guesser == "computer")
        for (name, *cells), group in zip(rows, groups, strict=True):
            check_the_name(name, group[0])
            played, won, *more = (numbers_in(cell)[0] for cell in cells)
            assert (played, won) == (len(group), len(with_outcome(group, "won")))
            if group[0].guesser == "computer":
                cheats = len(with_outcome(group, "cheated"))
                assert more == ([cheats] if cheats else [])
            else:
                assert is_in_percent(more[0], won / played)
                assert is_in_percent(more[1], best_chance(group))
                best = high_score(group)
                assert more[2:] == ([best.guess_count] if best else [])

        # A last line says why, if there are wins of the player's without a high score.
        yours = [group for group in groups if group[0].guesser == "player"]
        is_blank = any(with_outcome(group, "won") and not high_score(group) for group in yours)
        assert isinstance(shown[-1], Line) == is_blank


def test_each_group_has_its_section(count):
    for seed in range(count):
        rounds, groups = a_history(seed)
        heading, *whole = report(rounds, detail=True, whose="Zoë")
        assert "Zoë" in heading.text
        places = []
        for group in groups:
            shown = list(report(group, detail=True))
            places.append(whole.index(shown[2]))
            assert places == sorted(places)
            name, *lines = (line.text for line in shown[2:] if isinstance(line, Line))
            is_yours = group[0].guesser == "player"
            check_the_name(name.partition(" (")[0], group[0])
            assert ("(" in name) != is_yours
            figures = [numbers_in(line) for line in lines if numbers_in(line)]

            wins = [one.guess_count for one in with_outcome(group, "won")]
            cheats = len(with_outcome(group, "cheated"))
            assert figures.pop(0) == [len(group), len(wins)]
            if cheats < len(group):
                win_rate, chance = figures.pop(0)
                assert is_in_percent(win_rate, len(wins) / (len(group) - cheats))
                assert is_in_percent(chance, best_chance(group))

            runs = groupby(one.outcome for one in group)
            streaks = [len(list(run)) if outcome == "won" else 0 for outcome, run in runs]
            expected = [[streaks[-1], max(streaks)] if is_yours else [cheats]]
            best = high_score(group)
            if best:
                expected += [[best.guess_count, best.seconds], numbers_in(best.date)[:3]]
            assert (" Al " in "".join(lines)) == (best is not None and best.name == "Al")
            if wins:
                expected.append([round(sum(wins) / len(wins), 1)])
            assert figures == expected

            counts = sorted(Counter(wins).items())
            bars = [value for value in shown if isinstance(value, Bar)]
            assert [(int(bar.label), bar.value) for bar in bars] == counts
            assert [tuple(numbers_in(bar.text)) for bar in bars] == counts
            assert all(bar.most == max(times for _, times in counts) for bar in bars)
