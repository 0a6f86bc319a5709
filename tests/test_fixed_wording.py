"""Tests the messages that other people's scripts read, and that must therefore never change.

They are spelt out here because recording a transcript again would accept any change.
"""

import re

TO_UPDATE = "Scripts rely on this. Change it only with an upgrade step in docs/changelog.md."
BITE_42 = """\
Guess a number between 1 and 20: 5
5 is too low
Guess a number between 1 and 20: ?
Should be a number
Guess a number between 1 and 20: \n\
Please enter a number
Guess a number between 1 and 20: 21
Number not in range
Guess a number between 1 and 20: 5
Already guessed
Guess a number between 1 and 20: 7
7 is too high
Guess a number between 1 and 20: 6
6 is correct!
It took you 3 guesses
"""
NUMBEREX = [
    "Enter your name:",
    "Please choose an upper limit",
    "Please select a valid number",
    "Make a guess at a number between 1 and 1000:",
    "Sorry, Al, that is not a number!",
    "Please choose a number between 1 and 1000",
    "Sorry Al, guess a little higher!",
    "Guesses remaining: 1",
    "Well done, you guessed the correct number: 1000",
    "too high (H), too low (L)",
    "correct (C)",
    "What was your number?",
    "I think you are cheating",
    "I win!",
    "Do you want to restart the game? [Y/N]",
    "Welcome back, Al!",
    "Sorry Al, guess a little lower!",
    "Sorry, you ran out of guesses, my number was: 1",
    "Thank you for playing Numberex!",
]


def test_the_fixed_wording(play):
    out = play("bite42 --secret 6", 5, "?", "", 21, 5, 7, 6).out
    assert out.startswith(BITE_42), TO_UPDATE
    assert out.removeprefix(BITE_42).count("\n") == 1, "Bite 42 must say nothing unasked."
    out = play("bite42 --secret 6", *"12345", marks="«»").out
    assert "\nGuessed 5 times, answer was 6\n" in out, TO_UPDATE

    out = play("classic --difficulty easy --secret 6", 5, 7, 6).out
    verdicts = re.findall(r"(?m)^\d is .*", out)
    assert verdicts == ["5 is too low", "7 is too high", "6 is correct!"], TO_UPDATE

    first = ["Al", 1, 1000, "x", 1001, 1, 1000, "l", "l", 1, "y"]
    out = play("numberex --lives 2 --secret 1000", *first, 1000, 3, 2, "q", secret=1).out
    all_in_order = ".*".join(re.escape(message) for message in NUMBEREX)
    assert re.search(all_in_order, out, re.S), TO_UPDATE

    out = play("ai --limit 1999", "c").out
    assert re.search(r"\nIs your number 1000\? .*\nI guessed 1000 .*I win!\n", out, re.S), TO_UPDATE
