"""Each mode from its first line to its last, through a mocked input."""

import re

import pytest

import guess
from guess.cli import get_difficulty, start_game

AGAIN = "Play again? y=yes, n=no, m=menu, r=review, q=quit:"
RESTART = "Do you want to restart the game? [Y/N] (m=menu, r=review, q=quit):"
ASK = "My guess is too high (H), too low (L), correct (C):"


def test_bite42_prints_only_its_fixed_lines(play):
    answers = [5, "?", None, 21, 5, 4, 6, "y", 1, 2, 3, 4, 20, "n"]
    assert play("bite42 --no-save", *answers, secret=6) == (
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
That was 2 rounds. You won 1 of 2.
""",
        "",
    )


def test_classic(play):
    answers = ["", "h", 50, "?", 60, 25, "r", "y", "", 50, 25, 37, "q"]
    difficulties = """\
Difficulties, with the best odds to win:
  1 Easy   10 chances  100%
  2 Medium  5 chances   31%
  3 Hard    3 chances    7%"""
    assert (
        play("classic", *answers, secret=37).out
        == f"""\
Welcome to the Number Guessing Game!
I am thinking of a number from 1 to 100. Guess it before your chances run out.
Type ? for a hint, or q to quit.
{difficulties}
Choose a difficulty (q quits):{" "}
Please choose 1, 2 or 3
Choose a difficulty (q quits): h
Hard: you have 3 chances. Best odds to win: 7%.
Guess a number between 1 and 100: 50
50 is too high
2 chances left.
[████████████████████····················] 1 to 49, 49 left
Guess a number between 1 and 100: ?
Try 25: it is the middle of 1 to 49, so a miss leaves at most 24 numbers.
Guess a number between 1 and 100: 60
60 is too high
That was ruled out: 50 was too high. 1 chance left.
[████████████████████····················] 1 to 49, 49 left
Guess a number between 1 and 100: 25
25 is too low
No chances left. My number was 37.
Lost (par is 7). Guessing 60 cut your chance from 6% to 2%; 25 was better. (Assisted by a hint.)
{AGAIN} r
Your guesses:
Guess    Answer  Left  Chance  Best  Better
   50  too high   100      7%    7%
  *60  too high    49      2%    6%      25
   25   too low    49      2%    2%
Left: numbers open before the guess
Chance: the odds with that guess
Best: the odds with the best guess
*: a guess that was already ruled out
{AGAIN} y

{difficulties}
Choose a difficulty (Enter keeps Hard):{" "}
Hard: you have 3 chances. Best odds to win: 7%.
Guess a number between 1 and 100: 50
50 is too high
2 chances left.
[████████████████████····················] 1 to 49, 49 left
Guess a number between 1 and 100: 25
25 is too low
1 chance left.
[··········██████████····················] 26 to 49, 24 left
Guess a number between 1 and 100: 37
37 is correct!
You got it in 3 attempts and 3.0 seconds.
Won in 3 (par is 7). Skill and luck: every guess was best, but the chance was 7%. New high score!
{AGAIN} q
That was 2 rounds. You won 1 of 2.
"""
    )


def test_numberex(play):
    first = [" ", " aDa ", "1", 10, "x", 11, 5, 5, 8, 7, "h", "c", "y"]
    second = [100, 0, 1, 50, "skip", "n"]
    assert (
        play("numberex --plain --no-save", *first, *second, secret=7).out
        == f"""\
Numberex
Enter your name:{"  "}
A name cannot be blank
Enter your name:  aDa{" "}
Welcome to Numberex, aDa!
You guess my number, from 1 to a limit. Each guess costs a life. \
Then I guess yours, with the same lives. Fewer guesses wins.
Type ? for a hint, or q to quit.
Please choose an upper limit (such as 10): 1
Please select a valid number. Number not in range: choose from 2 to 1,000,000,000,000,000,000
Please choose an upper limit (such as 10): 10
You have 5 lives. Best odds to win: 100%.
Make a guess at a number between 1 and 10: x
Sorry, aDa, that is not a number!
Make a guess at a number between 1 and 10: 11
Please choose a number between 1 and 10
Make a guess at a number between 1 and 10: 5
Sorry aDa, guess a little higher!
Guesses remaining: 4
Still open: 6 to 10, 5 numbers left.
Make a guess at a number between 1 and 10: 5
Already guessed
Make a guess at a number between 1 and 10: 8
Sorry aDa, guess a little lower!
Guesses remaining: 3
Still open: 6 to 7, 2 numbers left.
Make a guess at a number between 1 and 10: 7
Well done, you guessed the correct number: 7
Guesses remaining: 2
Won in 3 (par is 4). Every guess was sound, and luck made it quick.

My turn!
Think of a number from 1 to 10. I need at most 4 guesses.
Type u to take an answer back, skip to leave my turn out, or q to quit.
Is your number 5? {ASK} h
So 5 is too high: your number is lower.
Guesses remaining: 4
Still open: 1 to 4, 4 numbers left.
Is your number 2? {ASK} c
I guessed 2 in 2 guesses. I win!
Guesses remaining: 3
Par is 4: halving never needs more.
The duel goes to me, aDa: you took 3 guesses, I took 2.
{RESTART} y

Welcome back, aDa!
Please choose an upper limit (Enter keeps 10): 100
With 5 lives your best chance is 31%. 7 lives would guarantee a win.
How many lives? (Enter keeps 5): 0
Please select a valid number. Number not in range: choose from 1 to 1,000
How many lives? (Enter keeps 5): 1
You have 1 life. Best odds to win: 1%.
Make a guess at a number between 1 and 100: 50
Sorry, you ran out of guesses, my number was: 7
Guesses remaining: 0
Lost (par is 7). Bad luck: every guess was best, but the chance was 1%.

My turn!
Think of a number from 1 to 100. I need 7 guesses to be sure but have 1, so my chance is 1%.
Type u to take an answer back, skip to leave my turn out, or q to quit.
Is your number 8? {ASK} skip
{RESTART} n
That was 3 rounds. You won 1 of 2. I found your number in 1 of 1.
Thank you for playing Numberex!
"""
    )


def test_ai(play):
    answers = [10, "u", "no", "higher", "u", "H", "too low", "lower", "r", "n"]
    assert (
        play("ai", *answers).out
        == f"""\
I will guess your number. How high may it go? (Enter is 100, q quits): 10
Think of a number from 1 to 10. I need at most 4 guesses.
Type u to take an answer back, or q to quit.
Is your number 5? {ASK} u
There is no answer to take back yet.
Is your number 5? {ASK} no
Please say what my guess was: too high (H), too low (L), correct (C).
Is your number 5? {ASK} higher
So 5 is too low: your number is higher.
Guesses remaining: 3
[····················████████████████████] 6 to 10, 5 left
Is your number 8? {ASK} u
Taken back: 5 was too low.
Guesses remaining: 4
[████████████████████████████████████████] 1 to 10, 10 left
Is your number 5? {ASK} H
So 5 is too high: your number is lower.
Guesses remaining: 3
[████████████████························] 1 to 4, 4 left
Is your number 2? {ASK} too low
So 2 is too low: your number is higher.
Guesses remaining: 2
[········████████························] 3 to 4, 2 left
Is your number 3? {ASK} lower
I think you are cheating. You said 2 was too low and 3 was too high, but no number lies between.
{AGAIN} r
My guesses:
Guess    Answer  Left  Chance  Best  Better
    5  too high    10    100%  100%
    2   too low     4    100%  100%
Left: numbers open before the guess
Chance: the odds with that guess
Best: the odds with the best guess
{AGAIN} n
"""
    )


def test_dodge(play):
    assert (
        play("dodge --plain", 50, 55, "hint", 78, 89, 95, 98, 99, "r", "n", secret=0).out
        == f"""\
Dodge: find my number, from 1 to 100, in 7 guesses.
My number moves to escape you, but every answer stays true.
It is all or nothing: luck never wins, and good halving always does.
Type ? for a hint, or q to quit.
Guess a number between 1 and 100: 50
50 is too low
6 chances left.
Still open: 51 to 100, 50 numbers left.
Guess a number between 1 and 100: 55
55 is too low
5 chances left.
Still open: 56 to 100, 45 numbers left.
Guess a number between 1 and 100: hint
Try 78: it is the middle of 56 to 100, so a miss leaves at most 22 numbers. \
But the sure win is gone, and luck cannot win Dodge.
Guess a number between 1 and 100: 78
78 is too low
4 chances left.
Still open: 79 to 100, 22 numbers left.
Guess a number between 1 and 100: 89
89 is too low
3 chances left.
Still open: 90 to 100, 11 numbers left.
Guess a number between 1 and 100: 95
95 is too low
2 chances left.
Still open: 96 to 100, 5 numbers left.
Guess a number between 1 and 100: 98
98 is too low
1 chance left.
Still open: 99 to 100, 2 numbers left.
Guess a number between 1 and 100: 99
99 is too low
No chances left. I got away: 100 fits every answer.
Lost (par is 7). Guessing 55 gave the sure win away; 75 would have kept it. (Assisted by a hint.)
{AGAIN} r
Your guesses:
Guess   Answer  Left  Chance  Best  Better
   50  too low   100    100%  100%
   55  too low    50      0%  100%      75
   78  too low    45      0%    0%
   89  too low    22      0%    0%
   95  too low    11      0%    0%
   98  too low     5      0%    0%
   99  too low     2      0%    0%
Left: numbers open before the guess
Chance: the odds with that guess
Best: the odds with the best guess
In Dodge a chance is all or nothing.
{AGAIN} n
"""
    )


def test_liar(play):
    assert (
        play("liar --limit 3", "h", "l", "l", "c", "r", "y", "c", "n").out
        == f"""\
Think of a number from 1 to 3. You may lie once, even by denying a right guess. \
I need at most 4 guesses.
Type u to take an answer back, or q to quit.
Is your number 2? {ASK} h
So 2 is too high: your number is lower, unless that was a lie.
With no lie: 1. Guesses remaining: 3
[█████████████▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒] 1 to 3, 3 left
Is your number 2? {ASK} l
So 2 is too low: your number is higher, unless that was a lie.
You have used your lie. Guesses remaining: 2
[▒▒▒▒▒▒▒▒▒▒▒▒▒·············▒▒▒▒▒▒▒▒▒▒▒▒▒] 1 to 3, 2 left
Is your number 1? {ASK} l
So 1 is too low: your number is higher.
You have used your lie. Guesses remaining: 1
[··························▒▒▒▒▒▒▒▒▒▒▒▒▒] 3 to 3, 1 left
Is your number 3? {ASK} c
I guessed 3 in 4 guesses. I win!
Guesses remaining: 0
Your lie was answer 1, when you said 2 was too high.
{AGAIN} r
My guesses:
Guess    Answer  Left  Lie
    2  too high     3  yes
    2   too low     3
    1   too low     2
    3   correct     1
Left: numbers open before the guess
{AGAIN} y

Think of a number from 1 to 3. You may lie once, even by denying a right guess. \
I need at most 4 guesses.
Type u to take an answer back, or q to quit.
Is your number 2? {ASK} c
I guessed 2 in 1 guess. I win!
Guesses remaining: 3
You told no lie.
{AGAIN} n
That was 2 rounds. I found your number in 2 of 2.
"""
    )


@pytest.mark.parametrize(
    ("understood", "words"),
    [
        ("So 50 is too high", ["h", "H ", "high", "Too  High", "lower", "SMALLER", "ｈ"]),
        ("So 50 is too low", ["l", "L", "low", "too low", "higher", "bigger"]),
        ("I guessed 50", ["c", "C", "correct", "y", "Yes"]),
    ],
)
def test_words_for_a_verdict(play, understood, words):
    for word in words:
        assert understood in play("ai --no-save", "", word).out


@pytest.mark.parametrize(
    ("answers", "ending"),
    [
        (["x", 101, 90], "90 fits all your answers. You win!\nPar is 7. Bad luck for me"),
        ([3], "I think you are cheating. You said 50 was too low, so it cannot be 3."),
        (["u", "c"], "I win!\nGuesses remaining: 0\nPar is 7. I was lucky: my chance was 1%."),
    ],
)
def test_out_of_lives_it_asks_for_the_number(play, answers, ending):
    out = play("ai --limit 100 --lives 1", "l", *answers, "n", secret=49).out
    assert f"What was your number? {answers[0]}\n" in out
    assert ending in out


def test_cheating_at_once_is_summed_up_and_leaves_nothing_to_review(play):
    out = play("ai --limit 2", "h", "r", "y", "h", "n").out
    assert "I have no answered guess to review." in out
    assert out.endswith("I found your number in 0 of 2. I caught you cheating 2 times.\n")


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        ([7, "l", "c"], "goes to you, Al: you took 1 guess, I took 2."),
        ([7, "c"], "is a draw, Al: 1 guess each."),
        ([7, "l", "l", 100], "goes to you, Al: only you found the number."),
        ([1, 2, "c"], "goes to me, Al: only I found the number."),
        ([1, 2, "l", "l", 100], "is a draw, Al: neither of us found the number."),
        ([7, "l", "l", 1], "goes to me, Al: your answers did not add up."),
    ],
)
def test_how_the_duel_went(play, answers, result):
    out = play("numberex --name Al --limit 100 --lives 2", *answers, "n", secret=7).out
    assert f"\nThe duel {result}\n{RESTART}" in out


def test_enter_keeps_the_last_limit_and_five_lives(play):
    out = play("numberex --name Al --solo", 32, "", 7, "y", "", "", 7, "n", secret=7).out
    assert out.count("You have 5 lives") == out.count("between 1 and 32") == 2
    assert "My turn" not in out
    assert "How many lives" not in play("numberex --name Al", 31).out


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


def test_5000_rounds_in_one_run(play):
    out = play("bite42 --no-save", *[1, "y"] * 5000, secret=1).out
    assert out.endswith("That was 5000 rounds. You won 5000 of 5000.\n")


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
    assert (won.won, won.guesses, won.max_guesses) == (True, (50, 42), 5)
    assert (lost.won, lost.over, lost.high) == (False, True, 100)
    assert not history_file.parent.exists()
    with pytest.raises(SystemExit) as leaving:
        start_game()
    assert leaving.value.code == 0
    with pytest.raises(ValueError, match="difficulty must be"):
        start_game("extreme")
