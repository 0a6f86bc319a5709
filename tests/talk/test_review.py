"""Tests what the review says about a round. tests/cli/test_review_drawing.py tests its chart."""

import pytest
from cases import exhaustive
from conversations import Player, your_rounds
from players import guesses_to_find, numbers_that_fit
from programs import numbers_in

from guess.talk.pictures import ReviewChart

many_rounds = pytest.mark.parametrize("count", [120, *exhaustive([1000])])


@pytest.mark.parametrize(("count", "listed"), [(20, range(20)), (21, [0])])
def test_a_long_example_of_binary_search_is_cut_short(count, listed):
    high = 2**count - 1  # The middle takes that many guesses to get down to 1.
    flags = {"name": "Al", "solo": True, "limit": high, "max_guesses": count, "secret": 1}
    line = Player("give up", "r", mode="numberex", **flags).lines[-1]
    assert numbers_in(line) == [count, *(2 ** (count - 1 - turn) for turn in listed)]


@many_rounds
def test_the_review_has_each_guess_with_the_numbers_before_it_and_after_it(count):
    for round_ in your_rounds(count):
        pictures = round_.play().player.type("r").of_kind(ReviewChart)
        if not round_.moves:
            assert pictures == []
            continue
        (picture,) = pictures
        assert picture.with_middle == (round_.mode != "bite42")
        for row, (before, guess, verdict) in zip(picture.rows, round_.moves, strict=True):
            after = numbers_that_fit(before, guess, verdict)
            assert (list(row.numbers), row.answer) == (before, (guess, verdict))
            if verdict == "correct":
                assert row.parts_after is None
            else:
                assert [list(part) for part in row.parts_after] == [after]


@many_rounds
def test_a_poor_rounds_review_shows_how_the_middle_would_have_won(count):
    for round_ in your_rounds(count):
        player = round_.play().player.type("r")
        pictures = player.of_kind(ReviewChart)
        rows = pictures[0].rows if pictures else []
        advice = player.shown[2:] if rows else player.shown[1:]
        if any("risky" in row.note for row in rows):
            assert "risky" in advice.pop(0).text
        is_poor = not round_.over or any(row.note for row in rows)
        if round_.mode == "bite42" or not is_poor:
            assert advice == []
            continue
        why, *example = advice
        assert "middle" in why.text
        if round_.mode == "dodge":  # It has no fixed secret to search for.
            assert example == []
            continue

        best = guesses_to_find(round_.secret, lambda low, high: (low + high) // 2, round_.high)
        to_beat = len(round_.moves) if round_.won else round_.lives + 1
        if len(best) < to_beat:
            assert [numbers_in(line.text) for line in example] == [[len(best), *best]]
        else:
            assert example == []
