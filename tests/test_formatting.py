"""Tests how numbers, percentages and lists are written in messages."""

import pytest

from guess.formatting import approximately, commas, listed, ordinal, percent, shortened


@pytest.mark.parametrize(
    ("part", "whole", "text"),
    [
        (1, 1, "100%"),
        (10**18 - 1, 10**18, ">99%"),
        (994, 1000, "99%"),
        (1, 8, "13%"),
        (1, 10**18, "<1%"),
        (0, 5, "0%"),
    ],
)
def test_percent_never_rounds_to_certain_or_impossible(part, whole, text):
    assert percent(part, whole) == text


def test_lists():
    assert listed(["a"], "or") == "a"
    assert listed(["a", "b"], "or") == "a or b"
    assert listed(["a", "b", "c"], "or") == "a, b or c"


def test_ordinals_are_words_up_to_ten_and_then_digits():
    assert [ordinal(number) for number in (1, 2, 10)] == ["first", "second", "tenth"]
    longer = [ordinal(number) for number in (11, 12, 13, 21, 22, 23, 24, 101, 111)]
    assert longer == ["11th", "12th", "13th", "21st", "22nd", "23rd", "24th", "101st", "111th"]


def test_long_numbers_get_commas_and_long_text_is_cut():
    assert commas("999 to 1000, of 1234567") == "999 to 1,000, of 1,234,567"
    assert [shortened("abc", most) for most in (3, 2)] == ["abc", "ab..."]


def test_rough_counts():
    assert approximately(999_999) == "999,999"
    assert approximately(10**6).endswith(" 1 million")
    assert approximately(1_549_000).endswith(" 1.5 million")
    assert approximately(999_999_999).endswith(" 1 billion")
    assert approximately(10**18).endswith(" 1 quintillion")
