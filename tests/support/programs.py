"""Runs the real program in a separate process, and helps to write its input and read its output."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAME = [sys.executable, str(ROOT / "run.py")]
# A limit of 2 and one life: "c" wins the round and "y" starts the next.
QUICK_ROUNDS = ["ai", "--limit", "2", "--lives", "1"]


def run_game(*arguments, typed=b"", **settings):
    """Run the game with these arguments and `typed` as its input. Return the finished process."""
    return subprocess.run(
        [*GAME, *arguments], input=typed, capture_output=True, timeout=120, **settings
    )


def run_python(code, *options):
    """Run the code in a new Python process, and return what it prints."""
    command = [sys.executable, *options, "-c", code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def saved_rounds():
    """Return how many rounds are in the history, according to `guess stats`."""
    result = run_game("stats", "--json")
    assert (result.returncode, result.stderr) == (0, b"")
    return json.loads(result.stdout)["rounds"]


def in_order(labelled_answers):
    """Join a dict's lists of answers into one list. The keys only explain them to the reader."""
    joined = []
    for answers in labelled_answers.values():
        joined += answers
    return joined


def numbers_in(text):
    """Return the numbers in the text, in order. For example, "1 to 1,000" gives [1, 1000].

    With this, a test can check the figures in a sentence and leave its wording to a transcript.
    """
    found = [number.replace(",", "") for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]
    return [float(number) if "." in number else int(number) for number in found]


def numbers_and_ordinals_in(text):
    """Return the numbers in the text like `numbers_in`, but also count "second" as 2, and so on."""
    words = "first second third fourth fifth sixth seventh eighth ninth tenth"
    for number, word in enumerate(words.split(), start=1):
        text = text.replace(word, str(number))
    return numbers_in(text)


# Answers that reach every kind of prompt, from the menu. The secret is 7.
EVERY_PROMPT = in_order(
    {
        "Classic: a difficulty, a guess, play again": [2, "easy", 7, "m"],
        "Numberex: a name, a limit, how many guesses, a guess": [3, "Al", 100, 1, 7],
        "its own turn: a verdict, your number, restart": ["l", 99, "r", "m"],
        "AI guesses: a limit, a verdict, play again": [4, "", "c", "m"],
        "Dodge: a guess, play again": [5, 1, "give up", "m"],
        "Liar: a limit, a verdict, play again": [6, "", "c", "m"],
        "Bite 42: a guess": [1, 7],
    }
)
