"""Tests the rules of Game: its settings, its verdicts and the guesses that it refuses."""

import random

import pytest

from guess import GameOverError, InvalidGuessError, Refusal, Verdict, get_number
from guess.checks import LARGEST
from guess.engine import END, MAX_GUESSES, START, Game


def state(game):
    return game.guesses, game.guesses_left, game.candidates


def test_defaults():
    game = Game()
    assert (game.low, game.high, game.max_guesses) == (START, END, MAX_GUESSES)
    assert state(game) == ((), MAX_GUESSES, range(START, END + 1))
    assert not game.won
    assert not game.over


def test_verdicts_describe_the_guess_and_narrow_the_candidates():
    game = Game(low=1, high=20, max_guesses=5, secret=6)
    assert game.submit(3) is Verdict.TOO_LOW
    assert game.submit(" 15 ") is Verdict.TOO_HIGH
    assert game.submit(18) is Verdict.TOO_HIGH
    assert state(game) == ((3, 15, 18), 2, range(4, 15))
    assert not game.won
    assert not game.over
    assert (game.par, game.hint()) == (5, 9)
    assert game.submit(6) is Verdict.CORRECT
    assert state(game) == ((3, 15, 18, 6), 1, range(6, 7))
    assert game.won
    assert game.over
    assert [(answer.guess, answer.verdict.value) for answer in game.answers] == [
        (3, "too low"),
        (15, "too high"),
        (18, "too high"),
        (6, "correct"),
    ]


def test_an_error_says_which_refusal_it_is():
    game = Game(low=1, high=20, max_guesses=5, secret=6)
    game.submit(3)
    refusals = {
        "": "BLANK",
        "x": "NOT_A_NUMBER",
        "1.5": "NOT_WHOLE",
        "1.000": "AMBIGUOUS",
        "21": "OUT_OF_RANGE",
        "3": "REPEATED",
    }
    for typed, name in refusals.items():
        with pytest.raises(InvalidGuessError) as error:
            game.submit(typed)
        assert error.value.refusal.name == name
    assert InvalidGuessError("made by a script").refusal is None


@pytest.mark.parametrize(("last", "won"), [(6, True), (7, False)])
def test_the_last_guess_ends_the_game(last, won):
    game = Game(secret=6, max_guesses=1)
    game.submit(last)
    assert game.won == won
    assert game.over
    assert game.guesses_left == 0
    with pytest.raises(GameOverError) as error:
        game.submit("nonsense")
    assert not isinstance(error.value, ValueError)


@pytest.mark.parametrize(
    ("guess", "refusal"),
    [
        (None, Refusal.BLANK),
        ("x", Refusal.NOT_A_NUMBER),
        (True, Refusal.NOT_A_NUMBER),
        (0, Refusal.OUT_OF_RANGE),
        ("21", Refusal.OUT_OF_RANGE),
        pytest.param(10**5000, Refusal.OUT_OF_RANGE, id="huge"),
        ("03", Refusal.REPEATED),
    ],
)
def test_a_refused_guess_changes_nothing(guess, refusal):
    game = Game(low=1, high=20, max_guesses=5, secret=6)
    game.submit(3)
    before = state(game)
    with pytest.raises(InvalidGuessError) as error:
        game.submit(guess)
    assert error.value.refusal is refusal
    assert state(game) == before
    assert not game.won
    assert not game.over


@pytest.mark.parametrize(
    "settings",
    [
        {"low": END + 1},
        {"high": LARGEST + 1},
        {"low": -LARGEST - 1},
        {"high": 20.0},
        {"low": "1"},
        {"max_guesses": 0},
        {"max_guesses": True},
        {"secret": START - 1},
        {"secret": 2.5},
    ],
)
def test_impossible_settings(settings):
    (name,) = settings
    with pytest.raises(ValueError, match=name):
        Game(**settings)


def test_the_widest_range_and_any_count_of_guesses():
    for max_guesses, left in ((None, None), (10**100, 10**100 - 1)):
        game = Game(low=-LARGEST, high=LARGEST, max_guesses=max_guesses, secret=0)
        game.submit("−1")
        assert (game.candidates, game.guesses_left) == (range(LARGEST + 1), left)


def test_state_is_read_only_and_the_secret_stays_out_of_repr():
    game = Game(high=10**6, secret=654321)
    assert "654321" not in repr(game)
    settings = ["low", "high", "max_guesses", "secret"]
    for name in [*settings, "answers", "guesses", "guesses_left", "candidates", "won", "over"]:
        with pytest.raises(AttributeError):
            setattr(game, name, 1)


def test_secrets_cover_the_range_and_follow_the_rng():
    rng = random.Random(3)
    assert {get_number(-1, 3, rng) for _ in range(200)} == {-1, 0, 1, 2, 3}
    assert len({Game(high=10**9, rng=random.Random(4)).secret for _ in range(3)}) == 1
    with pytest.raises(ValueError, match="high"):
        get_number(5, 4)


def test_a_game_draws_through_get_number_so_that_a_test_can_patch_it(monkeypatch):
    monkeypatch.setattr("guess.engine.get_number", lambda *settings: 654321)
    assert Game(high=10**9).secret == 654321


@pytest.mark.parametrize("guess", [7.0, 7.5, float("nan")])
def test_a_float_is_refused_and_explained(guess):
    game = Game(secret=7)
    with pytest.raises(InvalidGuessError, match=rf"{guess}.*//") as error:
        game.submit(guess)
    assert error.value.refusal is Refusal.NOT_A_NUMBER
    assert game.guesses == ()
