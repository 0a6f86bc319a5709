"""Tests to_number, which reads a whole number from what a player typed."""

import random

import pytest
from seeded import seeds, show_on_failure

from guess import InvalidGuessError, Refusal
from guess.checks import LARGEST
from guess.parse import to_number

ACCEPTED = {
    7: [" 7 ", "+7", "007", "7.", "7.0", "7,0", "７", "٧", "7\r", "\ufeff7", "0" * 5000 + "7", 7],
    1000: ["1,000", "1 000", "1\xa0000", "1\u202f000", "1_000", "1'000", "1’000", "1000.000"],
    1_000_000: ["1.000.000", "10,00,000", "1,000,000.00", "1.000.000,0", "１，０００，０００"],
    1500: ["1.500,00", "1,500", "١٬٥٠٠"],
    -1: ["-1", "−1"],
    0: ["0", "-0", "0.000"],
}
REFUSED = {
    Refusal.BLANK: ["", "  ", "\r", "\ufeff", None],
    Refusal.NOT_WHOLE: ["7.5", "7,5", ".5", "0.500", "0,500", "1,000.5"],
    Refusal.NOT_A_NUMBER: [
        "seven",
        "²",
        "1e3",
        "0x10",
        "nan",
        "1 2",
        "1_0",
        "True",
        "-",
        ".",
        "--1",
        "- 1",
        "1,000,00",
        "1,000 000",
        "1.000.",
        "7,",
        "7\x00",
        "½",
        "9" * 60_000 + "x",
        True,
        b"7",
        [7],
    ],
    Refusal.OUT_OF_RANGE: ["9" * 5000, "-" + "9" * 5000],
    Refusal.AMBIGUOUS: ["1.000", "-10.000", "1.500"],
}


@pytest.mark.parametrize("number", ACCEPTED)
def test_accepted(number):
    for typed in ACCEPTED[number]:
        assert to_number(typed) == number


@pytest.mark.parametrize("reason", REFUSED)
def test_refused(reason):
    for typed in REFUSED[reason]:
        with pytest.raises(InvalidGuessError) as error:
            to_number(typed)
        assert error.value.refusal is reason


def test_an_ambiguous_number_is_told_both_of_its_meanings():
    with pytest.raises(InvalidGuessError, match=r"^-10\.000 .* -10 .* -10000\b"):
        to_number("-10.000")


def test_an_integer_of_another_type_becomes_an_int():
    class Seven:
        def __index__(self):
            return 7

    assert to_number(Seven()) == 7


def test_any_number_is_read_with_any_separator_and_in_any_script():
    for seed in seeds(2000):
        rng = random.Random(seed)
        most = min(10 ** rng.randint(1, 18), LARGEST)
        number = rng.randint(-most, most)
        zero = ord(rng.choice("0٠०０"))
        script = {ord("0") + digit: zero + digit for digit in range(10)}
        separator = rng.choice([",", " ", "_", "'", "’", "\u2009", ""])
        typed = f"{number:,}".replace(",", separator).translate(script)
        show_on_failure(typed=typed)
        assert to_number(typed) == number


def test_random_text_is_refused_or_read_as_its_own_digits():
    accepted = 0
    for seed in seeds(20_000):
        rng = random.Random(seed)
        typed = "".join(rng.choices("0011279,. _'-+e²\ud800", k=rng.randint(0, 8)))
        show_on_failure(typed=typed)
        try:
            number = to_number(typed)
        except InvalidGuessError:
            continue
        accepted += 1
        digits = "".join(char for char in typed if char in "0123456789")
        assert digits.strip("0") == str(abs(number)).strip("0")
        assert not set(typed) & set("e²\ud800")
    assert accepted > 1000
