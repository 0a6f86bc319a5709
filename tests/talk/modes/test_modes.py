"""Each mode's corners, through a mocked input. tests/transcripts has whole conversations."""

import re

import pytest
from programs import numbers_in

import guess
from guess.cli import get_difficulty, start_game
from guess.talk.coach import MIDDLE_IS_BEST
from guess.talk.modes.classic import DIFFICULTIES, HIGH
from guess.talk.reading.readers import _LONGEST_NAME

RELEASED = "These secrets are released. Keep them, or change them here and in docs/changelog.md."


@pytest.mark.parametrize("typed", ["10?", "10 ?", "10!", "１０？", "10?!"])
def test_a_mark_after_a_number_changes_nothing(play, typed):
    assert "\n10 is too high\n" in play("classic --difficulty easy --secret 7", typed).out


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff 李雷 \r", "李雷"),
        ("\x1b[31mE\x07v\u202ee\x9b\u2066\ufffd", "[31mEve"),
        ("{name} %s", "{name} %s"),
        ("می\u200cنا", "می\u200cنا"),
        ("x" * _LONGEST_NAME, "x" * _LONGEST_NAME),
    ],
)
def test_a_name_stays_text(play, typed, name):
    out = play(
        "numberex --limit 9 --lives 5",
        "\u200d\u202e",
        "x" * (_LONGEST_NAME + 1),
        typed,
        1,
        secret=7,
    ).out
    assert f"\nSorry {name}, guess a little higher!\n" in out


def test_a_seed_gives_the_same_numbers_however_the_rounds_are_played(play):
    def secrets(command, *answers):
        return re.findall(r"my number was: (\d+)", play(command, *answers).out)

    flags = "--name Al --limit 1000000000 --lives 1"
    skipping = secrets(f"numberex {flags} --seed class", 1, "skip", "y", 1)
    assert len(set(skipping)) == 2
    assert secrets(f"--seed class numberex {flags} --solo", "?", 2, "y", 3) == skipping
    assert secrets(f"--seed other numberex {flags} --solo", 1, "y", 1) != skipping
    assert len(set(secrets(f"numberex {flags} --solo", 1, "y", 1))) == 2


@pytest.mark.parametrize(
    ("command", "secrets"),
    [
        ("classic --difficulty hard --seed monday", [34, 13]),
        ("bite42 --seed monday", [19, 18]),
        ("numberex --name Al --solo --limit 1000 --lives 3 --seed Zoë", [728, 406]),
        (
            "numberex --name Al --solo --limit 1000000000000000000 --lives 1 --seed 7",
            [547628075636560183, 813830723625859324],
        ),
    ],
)
def test_a_seed_keeps_the_secrets_on_a_printed_worksheet(play, command, secrets):
    out = play(command, secrets[0], "y", secrets[1], marks="«»").out
    assert len(re.findall("is correct!|guessed the correct number", out)) == len(secrets), RELEASED


@pytest.mark.parametrize(
    ("command", "answers", "drawn"),
    [
        ("dodge", [50, "give up"], " 88 "),
        ("ai --limit 1000 --lives 2", [], "Is your number 336?"),
        ("numberex --name Al --limit 1000 --lives 10", ["give up"], "Is your number 508?"),
    ],
)
def test_a_seed_keeps_the_computers_choices_too(play, command, answers, drawn):
    assert drawn in play(f"{command} --seed monday", *answers).out, RELEASED


@pytest.mark.exhaustive
def test_5000_rounds_in_one_run(play):
    out = play("bite42 --no-save", *[1, "y"] * 5000, secret=1).out
    assert numbers_in(out.splitlines()[-1]) == [5000, 5000]


@pytest.mark.parametrize(
    ("typed", "difficulty"), [(1, "easy"), (" MED ", "medium"), ("３", "hard"), ("Hard", "hard")]
)
def test_get_difficulty(type_in, typed, difficulty):
    type_in("0", "extreme", None, typed)
    assert get_difficulty() == difficulty


def test_start_game_returns_its_game_and_saves_nothing(type_in, monkeypatch, history_file):
    monkeypatch.setattr("random.randint", lambda low, high: 42)
    type_in("medium", 50, 42, *range(1, 11))
    won, lost = start_game(), start_game("Hard")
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


def test_a_seed_stays_text(play):
    assert " [2Jx" in play(["dodge", "--seed", "\x1b[2J\nx"]).out


def test_only_the_duels_computer_varies_its_opening(play):
    def openings(command, *answers):
        outs = [play(f"{command} --limit 100 --lives 7 --seed {n}", *answers).out for n in range(9)]
        return {re.search(r"Is your number (\d+)", out)[1] for out in outs}

    assert openings("ai") == {"50"}
    assert len(openings("numberex --name Al", "give up")) > 3


def test_start_game_with_a_chosen_secret(type_in):
    for secret in (1, HIGH):
        type_in("easy", secret)
        assert start_game(secret=secret).won
    for secret in (0, HIGH + 1, "42"):
        with pytest.raises(ValueError, match="secret"):
            start_game(secret=secret)
