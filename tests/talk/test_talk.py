"""A whole run, from mode to mode."""

import random
import re
from unittest.mock import Mock

import pytest
from cases import exhaustive
from conversations import Player
from programs import numbers_in

from guess.history.records import HistoryError
from guess.talk.modes.table import MODES
from guess.talk.values import ErrorMessage, Table


@pytest.mark.parametrize(
    ("mode", "lines"),
    [
        ("bite42", ["give up"]),
        ("classic", ["hard", "give up"]),
        ("numberex", ["Al", "1000", "1", "1", "l"]),
        ("dodge", ["50", "give up"]),
    ],
)
def test_a_seed_or_an_rng_gives_the_same_conversation_twice(mode, lines):
    for source in (lambda n: {"seed": str(n)}, lambda n: {"rng": random.Random(n)}):
        first, again = (
            [Player(*lines, mode=mode, **source(n)).everything for n in range(12)] for _ in range(2)
        )
        assert first == again
        assert len({str(said[-4:]) for said in first}) > 1


def test_a_mode_hands_nothing_on_to_the_next():
    lines = ["2", "easy", "give up", "m", "3", "Al", "2", "give up", "c", "m", "4", "2", "c"]
    saved = Player(*lines, seed="monday").saved
    assert [(kept.mode, kept.difficulty, kept.name) for kept in saved] == [
        ("classic", "easy", None),
        ("numberex", None, "Al"),
        ("numberex", None, "Al"),
        ("ai", None, None),
    ]
    assert saved[0].date == "2026-01-01T09:05:00-03:30"


def test_only_a_duel_can_skip_the_computers_turn():
    assert [kept.outcome for kept in Player("", "skip", "c", mode="ai").saved] == ["won"]


def test_a_byte_order_mark_is_no_part_of_an_answer():
    marked, clean = Player("\ufeff", "\ufeffc", mode="ai"), Player("", "c", mode="ai")
    assert marked.everything == clean.everything


# Each is the guesser, the outcome, and the lines that play such a round from the menu.
ROUNDS = [
    ("player", "won", ["numberex", 2, 1, "skip", "m"]),
    ("player", "lost", ["bite42", "give up", "m"]),
    ("computer", "won", ["ai", 2, "c", "m"]),
    ("computer", "cheated", ["ai", 2, "h", "m"]),
    ("computer", "cheated", ["ai", 2, "c", "u", "h", "m"]),
]


@pytest.mark.parametrize("count", [60, *exhaustive([600])])
def test_the_goodbye_and_the_record_count_the_runs_rounds(count, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: low)
    rng = random.Random(39)
    for _ in range(count):
        player = Player(name="Al")
        played = rng.choices(ROUNDS, k=rng.randint(0, 4))
        for _, _, lines in played:
            player.type(*lines)
        tables = player.type("stats").of_kind(Table)
        assert sum(int(row["Played"]) for table in tables for row in table.rows) == len(played)

        yours = [outcome for guesser, outcome, _ in played if guesser == "player"]
        mine = [outcome for guesser, outcome, _ in played if guesser == "computer"]
        expected = [[len(played)]]
        for outcomes in (yours, mine):
            if outcomes:
                expected.append([outcomes.count("won"), len(outcomes)])
        if "cheated" in mine:
            expected.append([mine.count("cheated")])
        goodbye = [numbers_in(line) for line in player.type("q").lines]
        assert goodbye == (expected if len(played) > 1 else [])
        assert player.question is None


def test_every_button_is_an_answer_that_help_lists():
    rng = random.Random(39)
    for mode in [None, *MODES] * 3:
        player = Player(mode=mode, seed="x")
        for _ in range(12):
            question = player.question
            if question.any_text:
                assert player.offered == ["q"]
                player.type("Al")
                continue
            offered = player.offered
            assert len(set(offered)) == len(offered)
            assert {"help", "q"} <= set(offered)
            *how_to_play, listed, _, _ = player.type("help").lines
            assert how_to_play
            for typed in set(offered) - {"help", "menu", "q"}:
                assert f" {typed or 'Enter'}" in listed
            assert player.question == question
            refusal = player.type("xyzzy").lines[:1]
            answers = [typed for typed in offered if typed not in ("help", "q", "n")]
            if question.numbers:
                assert numbers_in(listed)[:2] == [question.numbers[0], question.numbers[-1]]
                answers.append(question.numbers[1])
            assert player.type(rng.choice(answers)).lines[:1] != refusal


@pytest.mark.parametrize("typed", ["q", "Quit"])
def test_the_question_for_a_name_can_be_left(typed):
    assert Player(typed, mode="numberex").question is None


def test_each_mode_counts_its_own_rounds_under_a_seed():
    player = Player(mode="dodge", seed="x", first_round=4)
    numbers = re.findall(r" x, .* (\S+)", player.said)
    for mode in ("dodge", "classic", "classic", "dodge"):
        player.type("give up", "m", mode, *["easy"] * (mode == "classic"))
        numbers += re.findall(r" x, .* (\S+)", player.said)
    assert numbers == ["4", "5", "1", "2", "6"]
    assert len(Player(mode="dodge").lines) == len(Player(mode="dodge", seed="x").lines) - 1


def test_made_up_seeds_do_not_repeat():
    flags = {"name": "Al", "solo": True, "limit": 10**9, "max_guesses": 1}
    player = Player(mode="numberex", rng=random.Random(1), **flags)
    secrets = set()
    for _ in range(50):
        secrets.add(player.type("give up").said)
        player.type("y")
    assert len(secrets) == 50


def test_the_menu_suggests_its_first_game_and_offers_stats_where_rounds_are_saved():
    player = Player()
    assert player.question.offers[0].label in player.said
    assert "s" in player.offered
    assert "s" not in Player(no_save=True).offered


def test_a_history_that_cannot_be_read_is_named_and_the_menu_goes_on():
    player = Player()
    error = HistoryError("its place", "its fault")
    player.saved.read = Mock(side_effect=error)
    assert player.type("s").of_kind(ErrorMessage) == [ErrorMessage(str(error))]
    assert re.search("its place.*its fault", str(error))
    assert "s" in player.offered
