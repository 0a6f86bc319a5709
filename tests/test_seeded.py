"""Tests that a failure in a seeded loop is reported with enough detail to replay the round."""

import os
import subprocess
import sys

import pytest
from conversations import Player, YourRound
from programs import ROOT
from seeded import describe_the_round, seeds, show_on_failure

from guess import Game

FAILING_TESTS = """
from conversations import Player
from seeded import seeds

def test_fails_in_a_loop():
    for seed in seeds(5):
        Player(mode="dodge", rng_seed=seed).type(50 + seed)
        assert seed != 3

def test_fails_with_no_loop():
    assert False
"""


def test_only_the_current_round_is_described():
    for seed in seeds(2):
        game = Game(secret=7)
        show_on_failure(game=game)
        game.submit(seed + 1)
        assert describe_the_round().splitlines() == [
            f"seed = {seed}",
            f"game = {game!r}",
            f"game.answers = [({seed + 1}, 'too low')]",
        ]
    assert describe_the_round() == ""


def test_a_players_repr_replays_the_conversation():
    for seed in seeds(12):
        player = YourRound(seed).play().player
        replayed = eval(repr(player), {"Player": Player})
        assert replayed.everything == player.everything


@pytest.mark.exhaustive
def test_pytests_report_has_the_seed_and_the_typed_lines(tmp_path):
    (tmp_path / "test_failing.py").write_text(FAILING_TESTS)
    folders = [str(folder) for folder in (ROOT, ROOT / "tests", ROOT / "tests" / "support")]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "conftest"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
        text=True,
    )
    assert "2 failed" in result.stdout
    assert result.stdout.count("\nseed = ") == 1
    assert "\nseed = 3\nplayer = Player('53', rng_seed=3, mode='dodge')\n" in result.stdout
