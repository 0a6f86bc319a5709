"""Tests the charts' captions and scales. The tests in tests/cli check how charts are drawn."""

import random

import pytest
from programs import numbers_in
from seeded import seeds, show_on_failure

from guess import Answer, Verdict
from guess.talk.pictures import NumberLine, ReviewChart, ReviewRow


def ends(numbers):
    """Return the first and last number of each unbroken stretch. A lone number is listed once."""
    return [n for n in numbers if n - 1 not in numbers or n + 1 not in numbers]


def number_lines():
    """Yield random number lines, each with a list of the numbers that it shows as possible.

    As in Liar, there are up to three stretches. The outer two are possible only after a lie.
    """
    for seed in seeds(400):
        rng = random.Random(seed)
        a, b, c, d = sorted(rng.choices(range(1, 13), k=4))
        below, above = range(a, b), range(c, d)
        sure = rng.choice([range(b, c), range(0)])
        left = [*below, *sure, *above]
        if left:
            show_on_failure(below=below, sure=sure, above=above)
            yield NumberLine(range(1, 12), sure, (below, above)), left


def test_a_number_lines_words_name_the_numbers_left_and_no_others():
    for picture, left in number_lines():
        count = [len(left)] if len(left) > 1 else []
        if 0 < len(picture.clean) < len(left):
            assert numbers_in(picture.text) == count + ends(left) + ends(picture.clean)
            captions = [ends(picture.clean), [len(left)]]
        else:
            assert numbers_in(picture.text) == count + ends(left)
            captions = [ends(left) + count, ends(left), [len(left)]]
            if count:
                captions.insert(0, count + ends(left))
        assert [numbers_in(caption) for caption in picture.captions] == captions


def test_only_numbers_that_depend_on_a_possible_lie_get_the_lighter_shade():
    for picture, _ in number_lines():
        lighter = [part for part in picture.candidate_parts if not picture.is_solid(part)]
        if picture.clean:
            assert lighter == [part for part in picture.marked if part]
        else:  # The player has certainly lied.
            assert lighter == []


def test_a_review_rows_words_have_the_guess_its_note_and_the_numbers_that_it_leaves():
    for picture, left in number_lines():
        parts = picture.candidate_parts
        row = ReviewRow(Answer(66, Verdict.TOO_LOW), [range(1, 100)], parts, note="88")
        assert numbers_in(row.text) == [66, 88, *ends(left)]
        # The numbers left are not named if nothing changed, or if the answer was not true.
        assert numbers_in(row._replace(parts=parts).text) == [66, 88]
        assert numbers_in(row.doubted("77").text) == [66, 77]


def test_a_note_that_goes_against_the_answer_starts_with_but():
    miss = ReviewRow(Answer(1, Verdict.TOO_LOW), [range(1, 9)], [range(2, 9)], note="risky")
    hit = ReviewRow(Answer(1, Verdict.CORRECT), [range(1, 9)], None, note="risky")
    notes = [row.joined_note for row in (miss, hit, miss.doubted("false"))]
    assert notes == ["and risky", "but risky", "but false"]


@pytest.mark.parametrize(
    ("high", "left", "is_zoomed"),
    [(100, 1, False), (101, 1, True), (200, 10, False), (201, 10, True)],
)
def test_above_100_numbers_it_zooms_in_on_less_than_a_twentieth(high, left, is_zoomed):
    picture = NumberLine(range(1, high + 1), range(1, left + 1))
    assert (picture.zoom_labels is not None) == is_zoomed


def expected_window(left):
    """Return the range that a zoomed number line should show, when these numbers are left."""
    width = 10
    while width < 2 * len(left):
        width *= 10
    # A window such as 11 to 20 is preferred to one that starts half way, such as 16 to 25.
    starts = [*range(1, 200, width), *range(1 + width // 2, 200, width)]
    windows = [range(start, start + width) for start in starts]
    fitting = [window for window in windows if left[0] in window and left[-1] in window]
    return fitting[0]


def test_a_zoomed_chart_is_the_smallest_round_window_that_is_at_most_half_full():
    for first in range(1, 130):
        for count in (1, 4, 5, 6, 50, 51):
            left = range(first, first + count)
            assert NumberLine(range(1, 10_001), left).window == expected_window(left)


@pytest.mark.parametrize(("left", "scales"), [(3, 1), (4, 2)])
def test_a_review_starts_no_new_scale_for_the_last_three_numbers(left, scales):
    answer = Answer(1, Verdict.TOO_LOW)
    rows = [ReviewRow(answer, [range(1, count + 1)], None) for count in (1000, left)]
    assert len(ReviewChart(rows, with_middle=True).scales) == scales
