"""Tests guess.Game as the Bite 42 exercise uses it: through input(), print() and private names."""

from unittest.mock import patch

import pytest

import guess
from guess import Game, GameOverError, InvalidGuessError, Verdict


def test_the_exercises_constants_and_get_random_number():
    rules = (guess.START, guess.END, guess.MAX_GUESSES)
    assert rules == (1, 20, 5), "The exercise has these rules. To leave them, change them here too."
    with patch("random.randint", return_value=13) as randint:
        assert guess.get_random_number() == 13
    randint.assert_called_once_with(1, 20)


@pytest.mark.parametrize("secret", range(1, 21))
def test_guess_records_without_judging_whatever_the_secret(secret, capsys):
    game = Game(low=1, high=20, max_guesses=5, secret=secret)
    answers = [3, "18", "ten", 18, 0, 21, None, 9, 10, 11, 12]
    with patch("builtins.input", side_effect=answers) as fake_input:
        assert [game.guess(), game.guess()] == [3, 18]
        for refusal in ("NOT_A_NUMBER", "REPEATED", "OUT_OF_RANGE", "OUT_OF_RANGE", "BLANK"):
            with pytest.raises(guess.InvalidGuessError) as error:
                game.guess()
            assert error.value.refusal.name == refusal
        assert [game.guess() for _ in range(4)] == [9, 10, 11, 12]
    fake_input.assert_called_with("Guess a number between 1 and 20: ")
    assert (game._guesses, game.guesses_left) == ({3, 18, 9, 10, 11, 12}, 0)
    assert capsys.readouterr().out == ""


def test_validate_guess_prints_and_records_nothing(capsys):
    game = Game()
    game._answer = 8
    assert game._validate_guess(7) is False
    assert game._validate_guess(9) is False
    assert game._validate_guess(8) is True
    assert capsys.readouterr().out == "7 is too low\n9 is too high\n8 is correct!\n"
    assert (game._answer, game._guesses) == (8, set())
    assert not game._win


@pytest.mark.parametrize(
    ("answers", "won", "printed"),
    [
        ([16], True, "16 is correct!\nIt took you 1 guess\n"),
        (
            [2, "q", 2, 16],
            True,
            "2 is too low\nShould be a number\nAlready guessed\n16 is correct!\n"
            "It took you 2 guesses\n",
        ),
        (
            [1, 2, 3, 4, 20],
            False,
            "1 is too low\n2 is too low\n3 is too low\n4 is too low\n20 is too high\n"
            "Guessed 5 times, answer was 16\n",
        ),
    ],
)
def test_calling_the_game_plays_one_round(answers, won, printed, capsys, history_file):
    game = Game(high=20, max_guesses=5, secret=16)
    with patch("builtins.input", side_effect=answers):
        game()
    assert game._win is won
    assert capsys.readouterr().out == printed
    assert not history_file.parent.exists()
    with pytest.raises(GameOverError):
        game()


def test_setting_the_answer_judges_the_earlier_guesses_again(capsys):
    game = Game(low=1, high=20, secret=15)
    assert game.submit(10) is Verdict.TOO_LOW
    game._answer = 5
    assert (game.secret, game.guesses, game.candidates) == (5, (10,), range(1, 10))
    assert capsys.readouterr().out == ""
    with pytest.raises(ValueError, match="20"):
        game._answer = 21


def test_guess_with_a_number_points_to_submit():
    game = Game()
    with pytest.raises(TypeError, match=r"submit\(5\)"):
        game.guess(5)
    assert game.guesses == ()


def test_console_play_goes_through_a_subclasss_submit(capsys):
    class EvenOnly(Game):
        def submit(self, guess):
            submitted.append(guess)
            if guess % 2 == 1:
                raise InvalidGuessError("Even numbers only")
            return super().submit(guess)

    submitted = []
    game = EvenOnly(secret=8)
    with patch("builtins.input", side_effect=["3", "x", "4", "4", "8", "9"]):
        game()
        assert game.guess() == 9  # after the end, which `submit` would refuse
    assert submitted == [3, 4, 4, 8]
    assert capsys.readouterr().out.splitlines() == [
        "Even numbers only",
        "Should be a number",
        "4 is too low",
        "Already guessed",
        "8 is correct!",
        "It took you 2 guesses",
    ]
