"""Seeded rounds in which the player guesses, checked against what the test knows by itself."""

import json
import re

import pytest
from cases import exhaustive
from conversations import is_in_percent, middle_of, your_rounds
from players import verdict_on
from programs import numbers_in

from guess import win_chance
from guess.talk.pictures import NumberLine, ReviewPicture

pytestmark = pytest.mark.parametrize("count", [120, *exhaustive([1000])])


def test_the_opening_gives_the_guesses_and_any_chance_short_of_certain(count):
    for one in your_rounds(count, but=["bite42"]):
        lives, *chance = next(filter(None, map(numbers_in, reversed(one.opening))))
        assert lives == one.lives
        best = win_chance(one.high, one.lives)
        assert len(chance) == (best < 1)
        assert all(is_in_percent(figure, best) for figure in chance)


def test_every_verdict_and_every_hint_of_direction_agrees_with_the_secret(count):
    for one in your_rounds(count):
        while not one.over:
            assert numbers_in(one.player.question.text) == [1, one.high]
            assert one.player.question.numbers == one.numbers
            _, guess, verdict = one.guess()
            line = one.player.shown[0]
            assert line.tone == (None if one.mode == "bite42" else verdict)
            if one.mode != "numberex":
                assert line.text.startswith(f"{guess} is {verdict}")
            elif one.over:
                assert numbers_in(line.text) == [one.secret]
                assert line.text.startswith("Well done") == one.won
            else:
                assert line.text.endswith("higher!" if guess < one.secret else "lower!")
        assert one.player.question.after_round


def test_after_a_miss_come_its_flaw_the_guesses_remaining_and_the_numbers_left(count):
    for one in your_rounds(count, but=["bite42"]):
        while not one.over:
            before, guess, _ = one.guess()
            lines = one.player.lines[1:]
            if guess not in before:  # The nearest earlier answer is what ruled it out.
                edge = before[0] - 1 if guess < before[0] else before[-1] + 1
                assert numbers_in(lines[0]) == [guess, edge]
                assert verdict_on(edge, before[0]) in lines.pop(0)
            if one.over:
                assert one.player.of_kind(NumberLine) == []
            else:
                assert lines == [f"Guesses remaining: {one.lives - len(one.moves)}"]
                (picture,) = one.player.of_kind(NumberLine)
                assert (picture.numbers, list(picture.sure)) == (one.numbers, one.left)


def test_a_hint_is_the_middle_and_says_if_dodge_is_out_of_reach(count):
    for one in your_rounds(count, but=["bite42"]):
        while not one.over:
            assert {"?", "give up"} <= set(one.player.offered)
            hint, *warning = one.player.type("?").lines
            ends = [one.left[0], one.left[-1]] if len(one.left) > 1 else []
            assert numbers_in(hint) == [middle_of(one.left), *ends]
            is_sure = win_chance(len(one.left), one.lives - len(one.moves)) == 1
            assert len(warning) == (one.mode == "dodge" and not is_sure)
            one.guess()


def test_a_slip_costs_no_turn_and_the_saved_round_is_the_one_that_was_played(count):
    for one in your_rounds(count):
        player = one.player
        slips = ["", "1X", 0, one.high + 1, "1.5"]
        refusals = [player.type(slip).said for slip in slips]
        assert refusals[1] != refusals[2] == refusals[3] != refusals[4] != refusals[1]
        one.guess()
        if not one.over:
            assert player.type(one.guesses[0]).said not in refusals
        (saved,) = one.play().player.saved
        assert (saved.mode, saved.guesser) == (one.mode, "player")
        assert (saved.low, saved.high, saved.max_guesses) == (1, one.high, one.lives)
        assert (json.loads(saved.guesses), saved.guess_count) == (one.guesses, len(one.guesses))
        assert saved.outcome == ("won" if one.won else "lost")
        assert saved.seconds == len(player.typed)


def test_the_ending_has_the_count_of_a_win_and_the_number_after_a_loss(count):
    why_lost = {True: set(), False: set()}  # By whether it was played to its end.
    for one in your_rounds(count):
        lines = one.play().player.lines
        took = len(one.moves)
        if one.over and one.mode == "numberex":
            if one.won:
                assert numbers_in(lines[1]) == [one.lives - took]
            continue
        if one.over:  # Pass over the verdict, and what follows a guess that was ruled out.
            before, guess, _ = one.moves[-1]
            lines = lines[1:] if guess in before or one.mode == "bite42" else lines[2:]
        figures = numbers_in(lines[0])
        if one.won:
            assert figures == ([took] if one.mode == "bite42" else [took, len(one.player.typed)])
        elif one.mode == "bite42":
            assert figures == [took, one.secret]
        else:
            (shown,) = figures
            assert shown in one.left
            assert one.secret in (shown, None)
            assert one.over or len(lines) == 1  # One who gives up gets no remark.
            why_lost[one.over].add(re.sub(r"[\d,]+", "", lines[0]))
    assert why_lost[True].isdisjoint(why_lost[False])


def test_the_review_has_each_guess_with_the_numbers_before_it_and_after_it(count):
    for one in your_rounds(count):
        pictures = one.play().player.type("r").of_kind(ReviewPicture)
        assert len(pictures) == (len(one.moves) > 0)
        for picture in pictures:
            assert picture.with_middle == (one.mode != "bite42")
            for row, (before, guess, verdict) in zip(picture.rows, one.moves, strict=True):
                after = sum(verdict_on(guess, number) == verdict for number in before)
                assert (list(row.numbers), row.answer) == (before, (guess, verdict))
                assert row.left == (None if verdict == "correct" else after)


def test_a_poor_rounds_review_shows_how_the_middle_would_have_won(count):
    for one in your_rounds(count):
        player = one.play().player.type("r")
        rows = [row for picture in player.of_kind(ReviewPicture) for row in picture.rows]
        is_poor = not one.over or any(row.is_fault for row in rows)
        heading = player.shown.index(player.of_kind(ReviewPicture)[0]) - 1 if rows else 1
        after = player.shown[heading + 2 :]
        if one.mode == "bite42" or not is_poor:
            assert len(player.shown) == 2
            continue
        assert heading == 1  # The advice stands before it.

        left, halving = list(one.numbers), []
        while one.secret in left:
            halving.append(middle_of(left))
            verdict = verdict_on(halving[-1], one.secret)
            left = [n for n in left if n != halving[-1] and verdict_on(halving[-1], n) == verdict]
        if one.mode == "dodge" or len(halving) > one.lives:
            assert after == []
        else:
            assert numbers_in(after[0].text) == [*halving, len(halving)]
            assert len(after) == 1 + (one.won and len(one.moves) <= len(halving))
