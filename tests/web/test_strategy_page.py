"""The strategy page's Python, with no browser."""

import json
import re

import pytest
from pupils import COUNTING, HALVING, as_a_worker

from guess.compare.result import Result
from guess.web import strategy_page


@pytest.fixture
def run(tmp_path):
    def score_and_report(code, limit=100):
        with as_a_worker():
            scored = strategy_page.score(code, limit, str(tmp_path))
        return json.loads(strategy_page.report(scored, limit))

    return score_and_report


def report_on(**fields):
    return json.loads(strategy_page.report(json.dumps(Result(**fields)), 100))


def test_the_starters_report_does_not_give_the_middle_away(run):
    report = run(COUNTING)
    assert re.findall(r"\d+\.\d+", report["score"]) == ["50.50", "44.70", "5.80"]
    assert [(bar["name"], bar["average"], bar["worst"]) for bar in report["bars"]] == [
        ("Best possible", "5.80", "7"),
        ("Random", "7.48", "100"),
        ("Yours", "50.50", "100"),
        ("Counting", "50.50", "100"),
    ]
    assert [bar["isYours"] for bar in report["bars"]] == [False, False, True, False]
    heading, picture, closing = report["round"]
    assert heading["text"] == "Its slowest round took 100 guesses to find 100:"
    assert closing["text"] == "...and 90 more guesses."
    assert [row.pop("middle") for row in picture["scales"][0]["rows"]] == [None] * 10
    assert "middle" not in json.dumps(report)
    assert "halv" not in json.dumps(report)


def test_the_best_possible_is_said_plainly(run):
    report = run(HALVING, 1000)
    assert report["score"].endswith("which is the best possible.")
    assert report["isBest"]
    assert report["forTheList"] == "1 to 1,000: average 8.99, worst 10"
    assert (report["bars"][0]["name"], report["bars"][0]["length"]) == ("Yours", 0.5)


def test_what_only_rounds_to_the_best_is_not_called_the_best():
    near = report_on(average=5.801, worst=8)
    assert near["score"].endswith("which is less than 0.01 behind the best possible.")
    estimate = report_on(average=5.8, worst=7, estimated_from=10_000)
    assert estimate["score"].endswith("(5.80) for an estimate to tell.")
    assert estimate["bars"][0]["name"] == "Best possible"
    assert [near["isBest"], estimate["isBest"]] == [False, False]


def test_an_error_has_its_line_and_the_guesses_that_led_to_it(run):
    report = run("def strategy(low, high):\n    return low if low < 3 else hihg  # \udc80", 3)
    assert (report["error"][:17], report["line"]) == ("line 2: NameError", 2)
    assert report["round"][0]["text"] == "It went wrong after 2 guesses, when the secret was 3:"
    assert "bars" not in report


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["é", "<b>"], "é\n<b>\n"),
        (["x"] * 20, "x\n" * 20),
        (["x"] * 5000, "x\n" * 20 + "...and more, which is not shown."),
        (["x" * 10**6], "x" * 1000 + "\n...and more, which is not shown."),
    ],
    ids=["short", "just fits", "many", "long"],
)
def test_what_is_printed_is_cut_short(run, lines, shown):
    assert run(f"print(*{lines!r}, sep='\\n')\n{HALVING}")["printed"] == shown


def test_the_page_is_given_words_for_when_python_is_stuck():
    words = json.loads(strategy_page.for_when_python_is_stuck())
    assert f"{words['seconds']} s" in words["timedOut"]
