"""Tests the table that `guess compare` prints: its order, its bars and its shortened names."""

import os
import random
import re

import pytest
from seeded import seeds, show_on_failure

from guess.cli.commands.compare.ranking import ranking, with_short_names
from guess.compare.result import Result


def names_shown(*paths):
    rows = [(os.path.normpath(path), Result(average=6.0, worst=9)) for path in paths]
    lines = ranking(with_short_names(rows), 100, 80, "").replace("\\", "/").splitlines()
    return [line.partition("  ")[0] for line in lines[2 : 2 + len(paths)]]


@pytest.mark.parametrize("width", [40, 80])
def test_on_a_large_range_the_bars_still_tell_binary_search_from_random(width):
    lines = ranking([], 1000, width, "#").splitlines()
    binary_search, at_random, counting = (line.count("#") + line.count(">") for line in lines[1:4])
    assert 1 < binary_search < at_random < counting
    assert lines[3].endswith("#>")
    assert " > " in lines[-1]
    assert max(len(line) for line in lines[:4]) <= width  # The terminal wraps the key below.


def test_a_long_name_keeps_only_what_tells_it_from_the_others():
    folder = "Downloads/Submitted files/Year 9"
    assert names_shown(f"{folder}/Ada/v1/s.py", f"{folder}/Ben/v2/b.py") == ["Ada", "Ben"]
    assert names_shown("class/ada.py", "class/ben.py") == ["class/ada.py", "class/ben.py"]
    added = "_assignsubmission_file_"
    names = [f"Sam Lim_12345{added}/s.py", f"Sam Lim_67890{added}/s.py"]
    names += [f"Ada King_12346{added}/a.py", f"Ada King_12346{added}/b.py"]
    assert names_shown(*names) == [
        "Sam Lim_12345",
        "Sam Lim_67890",
        "Ada King/a.py",
        "Ada King/b.py",
    ]


def test_moodles_names_leave_each_score_on_its_names_line():
    names = [f"{name * 9}_7_assignsubmission_file_/{name}.py" for name in ("Zoë Li", "Max")]
    rows = [(name, Result(average=6.0)) for name in names]
    lines = ranking(with_short_names(rows), 100, 80, "#").splitlines()
    assert [line[:3] for line in lines if "6.00" in line] == ["Zoë", "Max"]
    assert max(len(line) for line in lines) <= 80


def test_two_rows_never_get_one_name():
    for seed in seeds(300):
        rng = random.Random(seed)
        names = {"".join(rng.choices(["/", "_", "a", "b" * 25], k=5)) for _ in range(4)}
        show_on_failure(names=names)
        rows = [(name, Result()) for name in names]
        shown = {name for name, _ in with_short_names(rows)}
        assert len(shown) == len(names)


def test_an_estimate_comes_after_binary_search_and_says_how_many_rounds_it_had():
    rows = [("a.py", Result(average=5.8, estimated_from=200))]
    rows += [("b.py", Result(average=7.0, estimated_from=10_000))]
    lines = ranking(rows, 100, 80, "").splitlines()
    assert [re.split("  +", line)[:2] for line in lines[1:3]] == [
        ["binary search", "5.80"],
        ["a.py", "~5.80"],
    ]
    assert re.search(r"~.* 10,000 .*b\.py.*\n~.* 200 .*a\.py", "\n".join(lines))
