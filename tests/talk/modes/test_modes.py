"""Tests special cases in single modes. tests/transcripts has a whole conversation for each mode."""

import csv
import re
from unittest.mock import Mock

import pytest
from programs import numbers_in

from guess import DodgeGame, Solver
from guess.checks import LARGEST


@pytest.mark.exhaustive
def test_5000_rounds_in_one_run(play):
    out = play("bite42 --no-save", *[1, "y"] * 5000, secret=1).out
    assert numbers_in(out.splitlines()[-1]) == [5000, 5000]


def test_only_the_duels_computer_varies_its_opening(play):
    def openings(command, *answers):
        outs = [play(f"{command} --limit 100 --lives 7 --seed {n}", *answers).out for n in range(9)]
        return {re.search(r"Is your number (\d+)", out)[1] for out in outs}

    assert openings("ai") == {"50"}
    assert len(openings("numberex --name Al", "give up")) > 3


def test_numberex_says_goodbye_once_on_the_way_to_the_menu(play):
    out = play("numberex --name Al --limit 2 --solo", 1, "menu", "q", secret=1).out
    assert out.count("Thank you for playing Numberex!") == 1


@pytest.mark.parametrize("limit", [2, 3, 64, 1000, LARGEST])
def test_dodge_allows_just_enough_guesses_for_any_limit(play, limit):
    # Both here and in `play`, each random choice is the lowest, so the verdicts are the same.
    game = DodgeGame(high=limit, max_guesses=None, rng=Mock(randint=min))
    solver = Solver(high=limit)
    while not game.over:
        solver.answer(game.submit(solver.next_guess()))
    play(f"dodge --limit {limit}", *game.guesses, secret=0)
    (saved,) = csv.DictReader(play("stats --csv").out.splitlines())
    assert (saved["outcome"], saved["lives"]) == ("won", str(len(game.guesses)))
