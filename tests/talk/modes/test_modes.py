"""Each mode's corners, through a mocked input. tests/transcripts has whole conversations."""

import re

import pytest

import guess
from guess.cli import get_difficulty, start_game

AGAIN = "Play again? y=yes, n=no, m=menu, r=review:"


def test_bite42_prints_only_its_fixed_lines(play):
    answers = [5, "?", None, 21, 5, 4, 6, "y", 1, 2, 3, 4, 20, "n"]
    assert play("bite42", *answers, secret=6) == (
        0,
        f"""\
Guess a number between 1 and 20: 5
5 is too low
Guess a number between 1 and 20: ?
Should be a number
Guess a number between 1 and 20: None
Please enter a number
Guess a number between 1 and 20: 21
Number not in range
Guess a number between 1 and 20: 5
Already guessed
Guess a number between 1 and 20: 4
4 is too low
Guess a number between 1 and 20: 6
6 is correct!
It took you 3 guesses
{AGAIN} y

Guess a number between 1 and 20: 1
1 is too low
Guess a number between 1 and 20: 2
2 is too low
Guess a number between 1 and 20: 3
3 is too low
Guess a number between 1 and 20: 4
4 is too low
Guess a number between 1 and 20: 20
20 is too high
Guessed 5 times, answer was 6
{AGAIN} n
That was 2 rounds.
You won 1 of 2.
""",
        "",
    )


@pytest.mark.parametrize(
    ("answers", "ending"),
    [
        (["x", 101, 90], "90 fits all your answers. You win!\nBad luck for me"),
        ([3], "I think you are cheating. You said 50 was too low, so it cannot be 3."),
        (["u", "c"], "I win!\nI was lucky: my chance was 1%."),
    ],
)
def test_out_of_lives_it_asks_for_the_number(play, answers, ending):
    out = play("ai --limit 100 --lives 1", "l", *answers, "n", secret=49).out
    assert f"What was your number? {answers[0]}\n" in out
    assert ending in out


def test_cheating_at_once_is_reviewed_and_summed_up(play):
    out = play("ai --limit 2", "h", "r", "y", "h", "n").out
    assert "1  too high  0 left  this answer clashes\n" in out
    assert out.endswith("I found your number in 0 of 2.\nI caught you cheating 2 times.\n")


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        ([7, "l", "c"], "goes to you, Al: you took 1 guess, I took 2. You win!"),
        ([7, "c"], "is a draw, Al: 1 guess each."),
        ([7, "l", "l", 100], "goes to you, Al: only you found the number. You win!"),
        ([1, 2, "c"], "goes to me, Al: only I found the number. I win!"),
        ([1, 2, "l", "l", 100], "is a draw, Al: neither of us found the number."),
        ([7, "l", "l", 1], "goes to me, Al: your answers did not add up. I win!"),
    ],
)
def test_how_the_duel_went(play, answers, result):
    out = play("numberex --name Al --limit 100 --lives 2", *answers, "n", secret=7).out
    assert f"\nThe duel {result}\n" in out
    winners = r"I win|You win|You won"
    assert re.findall(winners, out) == re.findall(winners, result)


def test_whoever_finds_the_number_is_told_how_many_guesses_were_left(play):
    out = play("numberex --name Al --limit 10 --secret 7", 1, 2, 3, 4, 7, "c").out
    assert "number: 7\nYou had 0 guesses left.\n" in out
    assert "I have 5 guesses, and I need at most 4.\n" in out
    assert " in 1 guess. I had 4 guesses left.\n" in out


def test_the_score_is_the_players_own(play):
    def a_lost_duel(name):
        return ["numberex", name, 9, "give up", "c", "m"]

    out = play("", *a_lost_duel("Ada"), *a_lost_duel("Ben"), *a_lost_duel("ADA")).out
    assert re.findall(r"Score: you 0, me (\d)", out) == ["1", "1", "2"]


@pytest.mark.parametrize("typed", ["60?", "60 ?", "60!", "６０？", "60?!"])
def test_a_mark_after_a_number_changes_nothing(play, typed):
    assert "\n60 is too high\n" in play("classic --difficulty easy --secret 7", typed).out


@pytest.mark.parametrize(
    ("command", "first_line", "middle"),
    [
        ("bite42", "Find my number, from 1 to 20. You have 5 guesses.", False),
        ("classic", "Find my number, from 1 to 100,", True),
        ("numberex --name Al", "You guess my number, then I guess yours.", True),
        ("numberex --name Al --solo", "Find my number before", True),
        ("dodge", "Catch my number", True),
        ("ai", "Think of a number.", False),
        ("liar", "Think of a number.", False),
        ("", "In each game", False),
    ],
)
def test_help_first_says_how_the_mode_is_played(play, command, first_line, middle):
    how, _, keys = play(command, "help").out.partition(" help\n")[2].partition("You can type")
    assert how.startswith(first_line)
    assert ("The best guess is the middle of what is left." in how) == middle
    assert "q to quit" in keys


def test_enter_keeps_the_last_limit_and_five_lives(play):
    out = play("numberex --name Al --solo", 32, "", 7, "y", "", "", 7, "n", secret=7).out
    assert out.count("You have 5 guesses") == out.count("between 1 and 32") == 2
    assert "My turn" not in out
    assert "How many guesses" not in play("numberex --name Al", 31).out


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff 李雷 \r", "李雷"),
        ("\x1b[31mE\x07v\u202ee\x9b\u2066\ufffd", "[31mEve"),
        ("{name} %s", "{name} %s"),
        ("می\u200cنا", "می\u200cنا"),
        ("x" * 40, "x" * 40),
    ],
)
def test_a_name_stays_text(play, typed, name):
    out = play("numberex --limit 9", "\u200d\u202e", "x" * 41, typed, 1, secret=7).out
    assert "A name cannot be blank\n" in out
    assert "A name can have at most 40 characters\n" in out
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
    out = play(command, *(answer for secret in secrets for answer in (secret, "y"))).out
    assert len(re.findall("is correct!|guessed the correct number", out)) == len(secrets)


@pytest.mark.exhaustive
def test_5000_rounds_in_one_run(play):
    out = play("bite42 --no-save", *[1, "y"] * 5000, secret=1).out
    assert out.endswith("That was 5,000 rounds.\nYou won 5,000 of 5,000.\n")


@pytest.mark.parametrize(
    ("typed", "difficulty"), [(1, "easy"), (" MED ", "medium"), ("３", "hard"), ("Hard", "hard")]
)
def test_get_difficulty(type_in, typed, difficulty):
    type_in("4", "extreme", None, typed)
    assert get_difficulty() == difficulty


def test_start_game_returns_its_game_and_saves_nothing(type_in, monkeypatch, history_file):
    monkeypatch.setattr("random.randint", lambda low, high: 42)
    type_in("medium", 50, 42, 1, 2, 3)
    won, lost = start_game(), start_game("Hard")
    assert isinstance(won, guess.Game)
    assert won.won
    assert (won.guesses, won.max_guesses) == ((50, 42), 5)
    assert lost.over
    assert not lost.won
    assert lost.high == 100
    assert not history_file.parent.exists()
    with pytest.raises(SystemExit) as leaving:
        start_game()
    assert leaving.value.code == 0
    with pytest.raises(ValueError, match="difficulty must be"):
        start_game("extreme")


def test_a_script_has_help_but_no_menu_so_menu_leaves(type_in, capsys):
    type_in("help", "menu")
    with pytest.raises(SystemExit) as leaving:
        start_game("easy")
    assert leaving.value.code == 0
    assert "The best guess is the middle" in capsys.readouterr().out


def test_a_seed_stays_text(play):
    assert "Seed [2Jx, round 1\n" in play(["dodge", "--seed", "\x1b[2J\nx"]).out


def test_only_the_duels_computer_varies_its_opening(play):
    def openings(command, *answers):
        outs = [play(f"{command} --limit 100 --lives 7 --seed {n}", *answers).out for n in range(9)]
        return {re.search(r"Is your number (\d+)", out)[1] for out in outs}

    assert openings("ai") == {"50"}
    assert len(openings("numberex --name Al", "give up")) > 3


def test_start_game_with_a_chosen_secret(type_in):
    type_in("easy", 42)
    assert start_game(secret=42).won
    for secret in (0, 101, "42"):
        with pytest.raises(ValueError, match="secret must be"):
            start_game(secret=secret)
