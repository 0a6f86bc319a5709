"""The real program, in a process of its own, and answers to type into it."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME = [sys.executable, str(ROOT / "run.py")]
# A limit of 2 and one life: "c" wins the round and "y" starts the next.
QUICK_ROUNDS = ["ai", "--limit", "2", "--lives", "1"]


def run_game(*arguments, typed=b"", **settings):
    return subprocess.run(
        [*GAME, *arguments], input=typed, capture_output=True, timeout=120, **settings
    )


def run_python(code, *options):
    command = [sys.executable, *options, "-c", code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def saved_rounds():
    result = run_game("stats", "--json")
    assert (result.returncode, result.stderr) == (0, b"")
    return json.loads(result.stdout)["rounds"]


def in_order(labelled_answers):
    """One list of answers, from a dict whose keys say what each part of it is for."""
    return [answer for answers in labelled_answers.values() for answer in answers]


def numbers_in(text):
    """A test can check a sentence's figures with this, and leave its words to a transcript."""
    found = [number.replace(",", "") for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]
    return [float(number) if "." in number else int(number) for number in found]
