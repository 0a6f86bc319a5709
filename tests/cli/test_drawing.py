"""Tests how number lines, tables, banners and wrapped lines are drawn as text."""

import random
import re
import sys
from fractions import Fraction

import pytest
from cases import exhaustive
from programs import numbers_in
from seeded import seeds, show_on_failure

from guess.cli.drawing import BLOCKS, in_columns, number_line, table, title, wrap
from guess.talk.pictures import NumberLine
from guess.talk.values import Column, Table


@pytest.mark.parametrize("count", [500, *exhaustive([3000])])
def test_the_number_line_fits_and_shows_where_the_possible_numbers_are(count):
    for seed in seeds(count):
        rng = random.Random(seed)
        width = rng.randint(40, 120)
        limit = rng.randint(2, 10 ** rng.randint(1, 18))
        first = rng.choice([1, limit, rng.randint(1, limit)])
        last = rng.choice([first, limit, rng.randint(first, limit)])
        last = rng.choice([last, min(limit, first + 10 ** rng.randint(0, 18))])
        show_on_failure(width=width, limit=limit, first=first, last=last)

        picture = NumberLine(range(1, limit + 1), range(first, last + 1))
        text = number_line(picture, width, BLOCKS)
        lines = text.splitlines()
        start, end = picture.window[0], picture.window[-1]
        if (start, end) != (1, limit):
            note_on_zoom = lines.pop(0)
            assert numbers_in(note_on_zoom) == [start, end]
        cells = re.match(r"\[(·*█+·*)\]", lines[0])[1]
        assert 1 <= start <= first <= last <= end <= limit
        assert all(len(line) <= width for line in lines)

        # Each end of the filled part is less than one cell from its exact position.
        scale = Fraction(len(cells), end - start + 1)
        assert -1 < cells.index("█") - (first - start) * scale <= 0
        assert -1 < (last - start + 1) * scale - (cells.rindex("█") + 1) <= 0
        assert limit <= 100 or (last - first + 1) * scale >= Fraction(3, 4)  # large enough to see
        if limit < 1000 and first < last:
            names_the_ends = [first, last] in (numbers_in(lines[0])[:2], numbers_in(lines[0])[1:])
            assert names_the_ends or numbers_in(text)[-1] == last - first + 1


def test_a_narrow_table_loses_its_optional_columns_then_its_gaps_and_then_is_stacked():
    columns = [Column("A"), Column("Bee"), Column("C", optional=True)]
    item = Table(columns, [{"A": "xy", "Bee": "7", "C": "1"}, {"A": "z", "Bee": "8"}])
    assert [table(item, width) for width in (10, 8, 7, 6, 5)] == [
        "A   Bee  C\nxy    7  1\nz     8",
        "A   Bee\nxy    7\nz     8",
        "A   Bee\nxy    7\nz     8",
        "A  Bee\nxy   7\nz    8",
        "A\nxy\n  Bee 7\nz\n  Bee 8",
    ]


def test_columns_line_up_after_wide_letters():
    assert in_columns([["李雷", "1"], ["Al", "22"]], " ", align_left=[0]) == ["李雷  1", "Al   22"]


def test_a_banner_is_drawn_only_if_it_fits_and_pyfiglet_is_installed(monkeypatch):
    art = title("Numberex", 80).splitlines()
    assert len(art) > 3
    assert title("Numberex", max(map(len, art)) - 1) == "Numberex"
    monkeypatch.setitem(sys.modules, "pyfiglet", None)
    assert title("Hi", 80) == "Hi"


def test_wrap_breaks_at_spaces_and_counts_columns():
    assert wrap("  a  b", 6) == ["  a  b"]
    assert wrap("  one two three", 6) == ["  one", "  two", "three"]
    assert wrap("李雷 李雷 e\u0301e\u0301", 7) == ["李雷", "李雷 e\u0301e\u0301"]
    assert wrap("a unbreakable b", 4) == ["a", "unbreakable", "b"]
