"""Tests what the game says while the player guesses, in many rounds with random settings."""

import json
import re

import pytest
from cases import exhaustive
from conversations import is_in_percent, your_rounds
from players import middle_of, verdict_on
from programs import numbers_in

from guess import win_chance
from guess.talk.pictures import NumberLine

pytestmark = pytest.mark.parametrize("count", [120, *exhaustive([1000])])


def test_the_opening_gives_the_guesses_allowed_and_the_chance_unless_a_win_is_certain(count):
    for round_ in your_rounds(count, but=["bite42"]):
        figures = round_.player.numbers_by_line[-1]
        chance = win_chance(round_.high, round_.lives)
        if chance == 1:
            assert figures == [round_.lives]
        else:
            lives, percentage = figures
            assert lives == round_.lives
            assert is_in_percent(percentage, chance)


def test_every_verdict_and_every_hint_of_direction_agrees_with_the_secret(count):
    for round_ in your_rounds(count):
        while not round_.over:
            assert numbers_in(round_.player.question.text) == [1, round_.high]
            assert round_.player.question.numbers == round_.numbers
            _, guess, verdict = round_.guess()
            line = round_.player.shown[0]
            assert line.tone == (None if round_.mode == "bite42" else verdict)
            if round_.mode != "numberex":
                assert line.text.startswith(f"{guess} is {verdict}")
            elif round_.over:
                assert numbers_in(line.text) == [round_.secret]
                assert line.text.startswith("Well done") == round_.won
            else:
                assert line.text.endswith("higher!" if guess < round_.secret else "lower!")
        assert round_.player.question.after_round


def test_a_miss_is_followed_by_any_warning_the_guesses_remaining_and_the_numbers_left(count):
    for round_ in your_rounds(count, but=["bite42"]):
        while not round_.over:
            before, guess, _ = round_.guess()
            lines = round_.player.lines[1:]
            if guess not in before:  # The nearest earlier answer is what ruled it out.
                edge = before[0] - 1 if guess < before[0] else before[-1] + 1
                assert numbers_in(lines[0]) == [guess, edge]
                assert verdict_on(edge, before[0]) in lines.pop(0)
            if round_.over:
                assert round_.player.of_kind(NumberLine) == []
            else:
                assert lines == [f"Guesses remaining: {round_.lives - len(round_.moves)}"]
                (picture,) = round_.player.of_kind(NumberLine)
                assert (picture.numbers, list(picture.clean)) == (round_.numbers, round_.left)


def test_a_hint_is_the_middle_and_says_if_dodge_can_no_longer_be_won(count):
    for round_ in your_rounds(count, but=["bite42"]):
        while not round_.over:
            assert {"?", "give up"} <= set(round_.player.offered)
            *warning, hint = round_.player.type("?").lines
            ends = [round_.left[0], round_.left[-1]] if len(round_.left) > 1 else []
            assert numbers_in(hint) == [middle_of(round_.left), *ends]
            is_sure = win_chance(len(round_.left), round_.lives - len(round_.moves)) == 1
            is_hopeless = round_.mode == "dodge" and not is_sure
            assert len(warning) == (1 if is_hopeless else 0)
            round_.guess()


def test_bad_input_costs_no_turn_and_the_saved_round_is_the_one_that_was_played(count):
    for round_ in your_rounds(count):
        player = round_.player
        mistakes = ["", "1X", 0, round_.high + 1, "1.5"]
        refusals = [player.type(mistake).said for mistake in mistakes]
        _, not_a_number, too_small, too_large, not_whole = refusals
        assert too_small == too_large
        assert len({not_a_number, too_small, not_whole}) == 3
        round_.guess()
        if not round_.over:
            assert player.type(round_.guesses[0]).said not in refusals
        (saved,) = round_.play().player.saved
        assert (saved.mode, saved.guesser) == (round_.mode, "player")
        assert (saved.low, saved.high, saved.max_guesses) == (1, round_.high, round_.lives)
        assert (json.loads(saved.guesses), saved.guess_count) == (
            round_.guesses,
            len(round_.guesses),
        )
        assert saved.outcome == ("won" if round_.won else "lost")
        assert saved.seconds == len(player.typed)


def closing_lines(round_):
    """Return the lines that end the round, without those that are about the last guess."""
    lines = round_.player.lines
    if not round_.over:  # The player gave up.
        return lines
    before, guess, _ = round_.moves[-1]
    if guess in before or round_.mode == "bite42":
        return lines[1:]
    return lines[2:]  # After the verdict, a line says that the guess was already ruled out.


def test_the_ending_has_the_count_of_a_win_and_the_number_after_a_loss(count):
    wordings_after_losing = set()
    wordings_after_giving_up = set()
    for round_ in your_rounds(count):
        player = round_.play().player
        took = len(round_.moves)
        if round_.over and round_.mode == "numberex":
            if round_.won:
                spare = round_.lives - took
                assert numbers_in(player.lines[1]) == ([spare] if spare else [])
            continue

        ending, *remarks = closing_lines(round_)
        if round_.mode == "bite42":
            assert numbers_in(ending) == ([took] if round_.won else [took, round_.secret])
        elif round_.won:
            seconds = len(player.typed)
            assert numbers_in(ending) == [took, seconds]
        else:
            (revealed,) = numbers_in(ending)
            assert revealed in round_.left
            assert round_.secret in (revealed, None)  # Dodge has no fixed secret.
            wording = re.sub(r"[\d,]+", "", ending)
            if round_.over:
                wordings_after_losing.add(wording)
            else:
                assert remarks == []
                wordings_after_giving_up.add(wording)
    assert wordings_after_losing.isdisjoint(wordings_after_giving_up)
