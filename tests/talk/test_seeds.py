"""Tests that a --seed always gives the same rounds, and that other rounds are not repeated."""

import re

import pytest
from conversations import Player
from seeded import seeds

RELEASED = "These secrets are released. Keep them, or change them here and in docs/changelog.md."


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
        ("dodge", [50, "give up"], " 88."),
        ("ai --limit 1000 --lives 2", [], "Is your number 336?"),
        ("numberex --name Al --limit 1000 --lives 10", ["give up"], "Is your number 508?"),
    ],
)
def test_a_seed_keeps_the_computers_choices_too(play, command, answers, drawn):
    assert drawn in play(f"{command} --seed monday", *answers).out, RELEASED


def test_control_characters_in_a_seed_are_not_printed(play):
    assert '"[2Jx"' in play(["dodge", "--seed", "\x1b[2J\nx"]).out


@pytest.mark.parametrize(
    ("mode", "lines"),
    [
        ("bite42", ["give up"]),
        ("classic", ["hard", "give up"]),
        ("numberex", ["Al", "1000", "1", "1", "l"]),
        ("dodge", ["50", "give up"]),
    ],
)
def test_a_seed_or_an_rng_gives_the_same_conversation_twice(mode, lines):
    endings_with_a_seed = set()
    endings_with_an_rng = set()
    for seed in seeds(12):
        first = Player(*lines, mode=mode, seed=str(seed)).everything
        assert Player(*lines, mode=mode, seed=str(seed)).everything == first
        endings_with_a_seed.add(str(first[-4:]))

        first = Player(*lines, mode=mode, rng_seed=seed).everything
        assert Player(*lines, mode=mode, rng_seed=seed).everything == first
        endings_with_an_rng.add(str(first[-4:]))
    assert len(endings_with_a_seed) > 1
    assert len(endings_with_an_rng) > 1


def test_each_mode_counts_its_own_rounds_under_a_seed():
    player = Player(mode="dodge", seed="x", first_round=4)
    numbers = re.findall(r'Round (\S+) .*"x"', player.said)
    for mode in ("dodge", "classic", "classic", "dodge"):
        player.type("give up", "m", mode)
        if mode == "classic":
            player.type("easy")
        numbers += re.findall(r'Round (\S+) .*"x"', player.said)
    assert numbers == ["4", "5", "1", "2", "6"]
    assert len(Player(mode="dodge").lines) == len(Player(mode="dodge", seed="x").lines) - 2


def test_made_up_seeds_do_not_repeat():
    flags = {"name": "Al", "solo": True, "limit": 10**9, "max_guesses": 1}
    player = Player(mode="numberex", rng_seed=1, **flags)
    secrets = set()
    for _ in range(50):
        secrets.add(player.type("give up").said)
        player.type("y")
    assert len(secrets) == 50
