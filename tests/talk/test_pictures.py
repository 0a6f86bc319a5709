"""The words that go with a picture have its figures. tests/cli/test_screen.py has the drawing."""

import random

import pytest
from programs import numbers_in

from guess import Answer, Verdict
from guess.talk.pictures import NumberLine, ReviewPicture, ReviewRow


def ends(numbers):
    """The first and last number of each unbroken stretch. A number by itself is there once."""
    return [n for n in numbers if n - 1 not in numbers or n + 1 not in numbers]


def number_lines():
    """As in Liar, there are up to three stretches, and the middle one needs no lie."""
    rng = random.Random(5)
    for _ in range(400):
        a, b, c, d = sorted(rng.choices(range(1, 13), k=4))
        sure = rng.choice([range(b, c), range(0)])
        left = [*range(a, b), *sure, *range(c, d)]
        if left:
            yield NumberLine(range(1, 12), sure, (range(a, b), range(c, d))), left


def test_a_number_lines_words_name_the_numbers_left_and_no_others():
    for picture, left in number_lines():
        count = [len(left)] if len(left) > 1 else []
        if 0 < len(picture.sure) < len(left):
            assert numbers_in(picture.text) == ends(left) + count + ends(picture.sure)
            captions = [ends(picture.sure), [len(left)]]
        else:
            assert numbers_in(picture.text) == ends(left) + count
            captions = [ends(left) + count, ends(left), [len(left)]]
        assert [numbers_in(caption) for caption in picture.captions] == captions


def test_a_review_rows_words_have_what_was_left_the_guess_and_what_it_leaves():
    for picture, left in number_lines():
        for leaves, note in ((None, ""), (0, ""), (77, "88")):
            row = ReviewRow(Answer(66, Verdict.TOO_LOW), picture.open_parts, leaves, note)
            after = [] if leaves is None else [leaves]
            assert numbers_in(row.text) == [*ends(left), 66, *after, *numbers_in(note)]


@pytest.mark.parametrize(
    ("high", "left", "is_zoomed"),
    [(100, 1, False), (101, 1, True), (200, 10, False), (201, 10, True)],
)
def test_above_100_numbers_it_zooms_in_on_less_than_a_twentieth(high, left, is_zoomed):
    picture = NumberLine(range(1, high + 1), range(1, left + 1))
    assert (picture.zoom_labels is not None) == is_zoomed


def test_a_zoomed_picture_is_the_smallest_round_window_that_is_at_most_half_full():
    for first in range(1, 130):
        for count in (1, 4, 5, 6, 50, 51):
            left = range(first, first + count)
            width = next(width for width in (10, 100, 1000) if 2 * count <= width)
            starts = [*range(1, 200, width), *range(1 + width // 2, 200, width)]
            start = next(start for start in starts if start <= first and left.stop <= start + width)
            assert NumberLine(range(1, 10_001), left).window == range(start, start + width)


@pytest.mark.parametrize(("left", "scales"), [(3, 1), (4, 2)])
def test_a_review_starts_no_new_scale_for_the_last_three_numbers(left, scales):
    answer = Answer(1, Verdict.TOO_LOW)
    rows = [ReviewRow(answer, [range(1, count + 1)], 1) for count in (1000, left)]
    assert len(ReviewPicture(rows, with_middle=True).scales) == scales
