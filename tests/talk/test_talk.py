"""Tests what is common to a whole run: changing modes, help, the statistics and the goodbye."""

import random
import re

import pytest
from cases import exhaustive
from conversations import Player
from programs import numbers_in
from seeded import seeds

from guess.talk.modes.table import MODES
from guess.talk.values import Table


def test_a_modes_settings_do_not_carry_over_to_the_next_mode():
    lines = ["2", "easy", "give up", "m", "3", "Al", "2", "give up", "c", "m", "4", "2", "c"]
    saved = Player(*lines, seed="monday").saved
    assert [(kept.mode, kept.difficulty, kept.name) for kept in saved] == [
        ("classic", "easy", None),
        ("numberex", None, "Al"),
        ("numberex", None, "Al"),
        ("ai", None, None),
    ]
    assert saved[0].date == "2026-01-01T09:05:00-03:30"


# Each round is (the guesser, the outcome, the lines that play it from the menu).
ROUNDS = [
    ("player", "won", ["numberex", 2, 1, "skip", "m"]),
    ("player", "lost", ["bite42", "give up", "m"]),
    ("computer", "won", ["ai", 2, "c", "m"]),
    ("computer", "cheated", ["ai", 2, "h", "m"]),
    ("computer", "cheated", ["ai", 2, "c", "u", "h", "m"]),
]


def figures_of_the_goodbye(played):
    """Return the numbers that each line of the goodbye should have, after these of ROUNDS."""
    yours = [outcome for guesser, outcome, _ in played if guesser == "player"]
    mine = [outcome for guesser, outcome, _ in played if guesser == "computer"]
    figures = []
    for outcomes in (yours, mine):
        if len(outcomes) > 1:
            figures.append([outcomes.count("won"), len(outcomes)])
    if "cheated" in mine and len(mine) > 1:
        figures.append([mine.count("cheated")])
    return figures


@pytest.mark.parametrize("count", [60, *exhaustive([600])])
def test_the_goodbye_and_the_statistics_count_the_runs_rounds(count, monkeypatch):
    monkeypatch.setattr("random.randint", lambda low, high: low)  # Every secret is 1.
    for seed in seeds(count):
        rng = random.Random(seed)
        player = Player(name="Al")
        played = rng.choices(ROUNDS, k=rng.randint(0, 4))
        for _, _, lines in played:
            player.type(*lines)

        counted = 0
        for table in player.type("stats").of_kind(Table):
            counted += sum(int(row["Played"]) for row in table.rows)
        assert counted == len(played)

        goodbye = [numbers_in(line) for line in player.type("q").lines]
        assert goodbye == figures_of_the_goodbye(played)
        assert player.question is None


def check_that_help_lists_the_buttons(player):
    question = player.question
    offered = player.offered
    assert len(set(offered)) == len(offered)
    assert {"help", "q"} <= set(offered)
    how_to_play, _, rest = player.type("help").said.partition("You can type")
    listed = rest.splitlines()[0]
    assert how_to_play.strip()
    for typed in set(offered) - {"help", "menu", "q"}:
        word = "hint" if typed == "?" else typed
        is_a_number = question.numbers and typed in ("", "10")
        assert is_a_number or re.search(f'[ "]{re.escape(word)}[ "]', listed)
    if question.numbers:
        assert numbers_in(listed)[-2:] == [question.numbers[0], question.numbers[-1]]
    assert player.question == question


def check_that_a_random_answer_is_accepted(player, rng):
    answers = [typed for typed in player.offered if typed not in ("help", "q", "n")]
    if player.question.numbers:
        answers.append(player.question.numbers[1])
    refusal = player.type("xyzzy").lines[:1]
    assert player.type(rng.choice(answers)).lines[:1] != refusal


def test_every_button_is_an_answer_that_help_lists():
    modes = [None, *MODES] * 3
    for seed in seeds(len(modes)):
        rng = random.Random(seed)
        player = Player(mode=modes[seed], seed="x")
        for _ in range(12):
            if player.question.any_text:
                assert player.offered == ["q"]
                player.type("Al")
            else:
                check_that_help_lists_the_buttons(player)
                check_that_a_random_answer_is_accepted(player, rng)


@pytest.mark.parametrize("typed", ["q", "Quit"])
def test_the_player_can_quit_when_asked_for_a_name(typed):
    assert Player(typed, mode="numberex").question is None


@pytest.mark.parametrize("typed", ["stats", "s", "Stats"])
@pytest.mark.parametrize("lines", [["bite42", "give up"], ["ai", 2, "c"], ["ai", 2, "h"]])
def test_stats_after_a_round_shows_the_statistics_and_asks_again(lines, typed):
    player = Player(*lines)
    question = player.question
    (table,) = player.type(typed).of_kind(Table)
    assert (table.rows[0]["Played"], player.question) == ("1", question)
    unsaved = Player(*lines, no_save=True)
    assert "s" not in unsaved.offered
    assert "--no-save" in unsaved.type(typed).said
