"""Tests the command line: its commands, flags, help and usage errors."""

import os
import re

import pytest
from programs import numbers_in, run_game

import guess
from guess.checks import LARGEST
from guess.strategy import MOST_NUMBERS
from guess.talk.modes.table import MODES


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("classic", ["--difficulty hard", "--seed ai"]),
        ("numberex", ["--name classic", "--limit=9", "--solo", "--lives 2", "--seed x"]),
        ("stats", ["--json", "--plain"]),
    ],
)
def test_a_flag_works_on_either_side_of_its_command(play, command, flags):
    results = set()
    for position in range(len(flags) + 1):
        words = [*flags[:position], command, *flags[position:]]
        results.add(play(" ".join(words)))
    assert [result.status for result in results] == [0]


def test_help_and_version(play):
    assert play("--version") == (0, f"guess {guess.__version__}\n", "")
    status, out, _ = play("--help")
    assert status == 0
    for command in [*MODES, "stats", "compare", "web"]:
        assert f"  {command} " in out
    examples = [line.split()[1:] for line in out.splitlines() if line.startswith("  guess")]
    assert len(examples) > 3
    assert set(guess.DIFFICULTIES.values()) <= set(numbers_in(play("classic --help").out))
    assert {play(example).status for example in examples} == {0}


def test_flags_stay_with_their_own_command_and_read_numbers_as_prompts_do(play):
    out = play(["ai", "--limit", "1 000", "--seed", "\udcff"], "c", "m", 6, 3, "menu", 4).out
    assert re.findall(r"Is your number (\d+)", out) == ["500", "2", "500"]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("chess", "chess"),
        ("--difficulty hard clasic", "clasic"),
        ("ai --limit=--", "--limit"),
        ("stats --mode=--", "--mode"),
        ("dodge --lives 5", "--lives"),
        ("--solo classic", "--solo"),
        ("stats --mode chess", "--mode"),
        (f"bite42 --secret {guess.END + 1}", "--secret"),
        ("classic --secret 0", "--secret"),
        (f"numberex --secret {LARGEST + 1}", "--secret"),
        (f"compare --limit {MOST_NUMBERS + 1}", "--limit"),
        ("compare --timeout soon", "--timeout"),
        ("compare --timeout nan", "--timeout"),
        ("compare --timeout 1e9", "--timeout"),
        ("web", "FOLDER"),
        ("--no", "--no"),
        ("bite42 \x1b[2J\udcff", r"\x1b[2J\udcff"),
    ],
)
def test_a_usage_error_names_the_argument_at_fault(play, command, named):
    status, out, err = play(command)
    assert (status, out) == (2, "")
    assert named in err
    assert "None" not in err


def test_the_lowest_and_the_highest_secret_can_be_chosen(play):
    for secret in (guess.START, guess.END):
        assert f"{secret} is correct!" in play(f"bite42 --secret {secret}", secret).out


@pytest.mark.parametrize("arguments", [["--help", "--plain"], ["classic", "--help"]])
def test_help_has_no_colour(arguments):
    result = run_game(*arguments, env={**os.environ, "FORCE_COLOR": "1"})
    assert b"--plain" in result.stdout
    assert b"\x1b" not in result.stdout
