"""Tests the Python behind the strategy page, without a browser."""

import json
import re

import pytest
from programs import numbers_in
from pupils import COUNTING, HALVING, as_a_worker
from tabs import report_on

from guess.web import strategy_page


@pytest.fixture
def run(tmp_path):
    """Return a function that scores some code as the page does, and returns the page's report."""

    def score_and_report(code, limit=100):
        with as_a_worker():
            scored = strategy_page.score(code, limit, str(tmp_path))
        return json.loads(strategy_page.report(scored, limit))

    return score_and_report


def test_the_starters_report_does_not_give_the_middle_away(run):
    report = run(COUNTING)
    assert re.findall(r"\d+\.\d+", report["score"]) == ["50.50", "5.80", "44.70"]
    assert [(bar["average"], bar["worst"]) for bar in report["bars"]] == [
        ("5.80", "7"),
        ("7.48", "100"),
        ("50.50", "100"),
        ("50.50", "100"),
    ]
    assert [bar["isYours"] for bar in report["bars"]] == [False, False, True, False]
    heading, picture, closing = report["round"]
    middles = [row.pop("middle") for row in picture["scales"][0]["rows"]]
    assert set(middles) == {None}
    assert numbers_in(heading["text"] + closing["text"]) == [100, 100, 100 - len(middles)]
    assert not re.search("middle|halv|binary", json.dumps(report)), (
        "The lesson keeps that a secret."
    )


def test_the_best_possible_comes_first(run):
    report = run(HALVING, 1000)
    assert report["isBest"]
    assert (report["bars"][0]["isYours"], report["bars"][0]["length"]) == (True, 0.5)


def test_what_only_rounds_to_the_best_is_not_called_the_best():
    near = report_on(average=5.801, worst=8)
    estimate = report_on(average=5.8, worst=7, estimated_from=10_000)
    assert not estimate["bars"][0]["isYours"]
    assert [near["isBest"], estimate["isBest"]] == [False, False]


def test_an_error_has_its_line_and_the_guesses_that_led_to_it(run):
    report = run("def strategy(low, high):\n    return low if low < 3 else hihg  # \udc80", 3)
    assert (report["error"][:17], report["line"]) == ("line 2: NameError", 2)
    assert numbers_in(report["round"][0]["text"]) == [2, 3]
    assert "bars" not in report


@pytest.mark.parametrize(
    ("lines", "start", "is_cut"),
    [
        (["é", "<b>"], "é\n<b>\n", False),
        (["x"] * 20, "x\n" * 20, False),
        (["x"] * 5000, "x\n" * 20, True),
        (["x" * 10**6], "x" * 1000 + "\n", True),
    ],
    ids=["short", "just fits", "many", "long"],
)
def test_what_is_printed_is_cut_short(run, lines, start, is_cut):
    *kept, notice = run(f"print(*{lines!r}, sep='\\n')\n{HALVING}", 2)["printed"].split("\n")
    to_update = "If a limit has changed, update these cases and docs/browser.md."
    assert (kept, notice != "") == (start.splitlines(), is_cut), to_update


def test_the_page_is_given_the_timeout_and_the_error_messages():
    words = json.loads(strategy_page.timeout_and_error_messages())
    assert numbers_in(words["timedOut"]) == [words["seconds"]]
