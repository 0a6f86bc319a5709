"""The conversation by itself: no mock, no patch and no stream."""

from datetime import datetime, timedelta, timezone
from itertools import count
from random import Random

import pytest

from guess import Verdict
from guess.talk.flags import Flags
from guess.talk.menu import conversation
from guess.talk.modes.classic import HIGH
from guess.talk.pictures import NumberLine, ReviewPicture
from guess.talk.run_state import Run
from guess.talk.values import Line, Question

NEW_YEAR = datetime(2026, 1, 1, 9, 5, 0, 250, timezone(-timedelta(hours=3, minutes=30)))


class ListStore(list):
    """The simplest store of rounds."""

    def save(self, record):
        self.append(record)
        return False

    def read(self):
        return self


def converse(*lines, store=None, rng=None, **flags):
    """All that is handed out in answer to these lines. After the last one, the input ends."""
    run = Run(count().__next__, lambda: NEW_YEAR, Flags(**flags), store, rng)
    talk, waiting = conversation(run), list(lines)
    said = [next(talk)]
    while True:
        typed = waiting.pop(0) if waiting and isinstance(said[-1], Question) else None
        try:
            said.append(talk.send(typed))
        except StopIteration:
            assert not waiting
            return said


def test_a_whole_run():
    store = ListStore()
    lines = ["medium", "50", "34", "r", "y", "", "give up", "m", "s", "q"]
    said = converse(*lines, mode="classic", secret=34, store=store)
    assert sum(isinstance(item, Question) for item in said) == len(lines)
    verdict = said.index(Line("50 is too high", Verdict.TOO_HIGH))
    assert said[verdict + 2] == NumberLine(range(1, HIGH + 1), range(1, 50))
    review = next(item for item in said if isinstance(item, ReviewPicture))
    assert [(row.answer.guess, row.left) for row in review.rows] == [(50, 49), (34, None)]
    assert [(kept.guesses, kept.seconds) for kept in store] == [("[50, 34]", 1), ("[]", 1)]
    assert store[0].date == "2026-01-01T09:05:00-03:30"


@pytest.mark.parametrize(
    ("mode", "lines"),
    [
        ("bite42", ["10", "y", "x"]),
        ("classic", ["hard", "25", "50", "75"]),
        ("numberex", ["Al", "1000", "1", "1", "l"]),
        ("dodge", ["50", "give up"]),
    ],
)
def test_a_seed_or_an_rng_gives_the_same_conversation_twice(mode, lines):
    for source in (lambda n: {"seed": str(n)}, lambda n: {"rng": Random(n)}):
        first, again = (
            [converse(*lines, mode=mode, **source(n)) for n in range(12)] for _ in range(2)
        )
        assert first == again
        assert any(said != first[0] for said in first)


def test_a_mode_hands_nothing_on_to_the_next():
    store = ListStore()
    lines = ["2", "easy", "give up", "m", "3", "Al", "2", "give up", "c", "m", "4", "2", "c"]
    converse(*lines, seed="monday", store=store)
    assert [(kept.mode, kept.difficulty, kept.name) for kept in store] == [
        ("classic", "easy", None),
        ("numberex", None, "Al"),
        ("numberex", None, "Al"),
        ("ai", None, None),
    ]


def test_the_computers_guesses_follow_the_seed():
    few = {"limit": 10**9, "max_guesses": 1}
    first, again, other = (converse(mode="ai", seed=seed, **few) for seed in "aab")
    assert first == again != other


def test_a_duel_is_reviewed_on_both_sides():
    said = converse("Al", "2", "1", "2", "c", "r", mode="numberex", seed="monday")
    assert sum(isinstance(item, ReviewPicture) for item in said) == 2


def test_only_a_duel_can_skip_the_computers_turn():
    store = ListStore()
    converse("", "skip", "c", mode="ai", store=store)
    assert [kept.outcome for kept in store] == ["won"]


def test_a_byte_order_mark_is_no_part_of_an_answer():
    assert converse("\ufeff", "\ufeffc", mode="ai") == converse("", "c", mode="ai")
