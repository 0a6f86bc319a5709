"""Tests start_game and get_difficulty, which let a script play Classic at the console."""

import pytest

import guess
from guess.cli import get_difficulty, start_game
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.modes.classic import DIFFICULTIES, HIGH


@pytest.mark.parametrize(
    ("typed", "difficulty"), [(1, "easy"), (" MED ", "medium"), ("３", "hard"), ("Hard", "hard")]
)
def test_get_difficulty(type_in, typed, difficulty):
    type_in("0", "extreme", None, typed)
    assert get_difficulty() == difficulty


def test_start_game_returns_its_game_and_saves_nothing(type_in, monkeypatch, history_file):
    monkeypatch.setattr("random.randint", lambda low, high: 42)
    type_in("medium", 50, 42, *range(1, 11))
    won = start_game()
    lost = start_game("Hard")
    assert isinstance(won, guess.Game)
    assert won.won
    assert (won.guesses, won.max_guesses) == ((50, 42), DIFFICULTIES["medium"])
    assert lost.over
    assert not lost.won
    assert lost.high == HIGH
    assert not history_file.parent.exists()
    type_in()
    with pytest.raises(SystemExit) as leaving:
        start_game()
    assert leaving.value.code == 0
    with pytest.raises(ValueError, match=r"easy.*medium.*hard"):
        start_game("extreme")


def test_start_game_with_a_chosen_secret(type_in):
    for secret in (1, HIGH):
        type_in("easy", secret)
        assert start_game(secret=secret).won
    for secret in (0, HIGH + 1, "42"):
        with pytest.raises(ValueError, match="secret"):
            start_game(secret=secret)


def test_a_script_has_help_but_no_menu_so_menu_leaves(type_in, capsys):
    type_in("help", "menu")
    with pytest.raises(SystemExit) as leaving:
        start_game("easy")
    assert leaving.value.code == 0
    assert MIDDLE_IS_BEST in capsys.readouterr().out


def test_q_in_start_game_raises_system_exit(type_in):
    type_in(1, "q")
    with pytest.raises(SystemExit):
        start_game("easy", secret=7)
