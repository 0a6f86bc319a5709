"""Tests the coach's remarks and the review's notes, in named examples and in random rounds.

tests/transcripts/coach.txt has the exact words.
"""

import random
import re

import pytest
from cases import exhaustive
from conversations import Player, your_rounds
from players import at_random, binary_search, counts_up, every_round, middle_of, played
from programs import numbers_and_ordinals_in, numbers_in
from seeded import seeds, show_on_failure

from guess import DodgeGame, Game
from guess.checks import LARGEST
from guess.talk.coach import closing_remarks
from guess.talk.pictures import ReviewChart
from guess.talk.review import review_chart

many_rounds = pytest.mark.parametrize("count", [300, *exhaustive([5000])])

# These words tell each kind of remark from the others.
REMARKS = {
    "lucky": "lucky",
    "bad luck": "Bad luck",
    "praise": "Well played|played well",
    "slow": "never needs more",
    "ruled out": "Tip: .* ruled out",
    "risky": "Tip: .* (risky|more often)",
    "far": "Tip: .* (sooner|quicker)",
    "escape": "got away",
}
# In ROUNDS below, each of these letters stands for one kind of note in the review.
NOTES = {"-": "^$", "X": "ruled out", "R": "^risky", "F": "^far"}


def remarks(game, hinted=False):
    """Return the keys in REMARKS of the remarks that the coach makes after this game."""
    said = "\n".join(closing_remarks(game, hinted))
    return [kind for kind, words in REMARKS.items() if re.search(words, said)]


def guess_named_in(advice):
    """Return the guess that a line of advice is about."""
    return numbers_in(advice)[0]


def rows(game, with_middle=True):
    return review_chart(game, with_middle).rows


def notes(game):
    """Return a letter of NOTES for each guess."""
    letters = ""
    for row in rows(game):
        (letter,) = [letter for letter, words in NOTES.items() if re.search(words, row.note)]
        assert row.is_fault == (letter in "XR")
        letters += letter
    return letters


# Each round has its highest number, the guesses allowed, the secret and the guesses made. Then
# come the notes, the remarks, and the guess that the tip is about.
ROUNDS = {
    "binary search": (100, 10, 34, [50, 25, 37, 31, 34], "-----", ["praise"], None),
    "an early hit on the middle": (100, 10, 62, [50, 75, 62], "---", ["lucky", "praise"], None),
    "the middle at the first try": (100, 10, 50, [50], "-", ["lucky"], None),
    "a wild first try": (100, 10, 7, [7], "F", ["lucky", "far"], 7),
    "a first try among nine": (9, 5, 1, [1], "-", [], None),
    "a first try among ten": (10, 5, 1, [1], "F", ["lucky", "far"], 1),
    "leaving exactly two thirds": (12, 9, 2, [4, 2], "--", ["praise"], None),
    "leaving just over two thirds": (12, 9, 2, [3, 2], "F-", ["far"], 3),
    "slow, never far": (100, 10, 100, [50, 75, 87, 93, 96, 98, 99, 100], "-" * 8, ["slow"], None),
    "seven tries": (100, 10, 100, [50, 75, 88, 94, 97, 99, 100], "-" * 7, ["praise"], None),
    "counting on Easy": (100, 10, 73, range(1, 11), "FFFRRRRRR-", ["far"], 1),
    "5 and 10 on Hard, lost": (100, 3, 73, [5, 10, 11], "FF-", ["bad luck", "far"], 5),
    "5 and 10 on Hard, won": (100, 3, 11, [5, 10, 11], "FF-", ["lucky", "far"], 5),
    "perfect play on Hard": (100, 3, 73, [50, 75, 62], "---", ["bad luck"], None),
    "a last try that was ruled out": (100, 3, 73, [50, 75, 80], "--X", ["ruled out"], 80),
    "one off the middle, with none to spare": (7, 3, 7, [3, 5, 6], "R--", ["risky"], 3),
    "the same risk, in a win": (7, 3, 5, [3, 5], "R-", ["risky"], 3),
    "the later guess is worse": (100, 10, 40, [70, 1, 35, 40], "FF-F", ["lucky", "far"], 1),
}


@pytest.mark.parametrize("name", ROUNDS)
def test_a_named_round(name):
    high, allowed, secret, guesses, expected_notes, expected_remarks, blamed = ROUNDS[name]
    game = played(guesses, high=high, max_guesses=allowed, secret=secret)
    assert game.over
    assert notes(game) == expected_notes
    assert remarks(game) == expected_remarks
    tips = [guess_named_in(line) for line in closing_remarks(game, False) if line.startswith("Tip")]
    assert tips == ([] if blamed is None else [blamed])


def test_a_tip_names_the_guess_and_the_middle():
    game = played([50, 95, 72], high=100, max_guesses=10, secret=72)
    luck, tip = closing_remarks(game, hinted=False)
    assert numbers_in(luck) == [44]
    assert numbers_in(tip) == [95, 51, 100, 75]
    for guesses, figures in (([3, 5], [1, 3, 4]), ([4, 2, 5], [2, 6])):
        (tip,) = closing_remarks(played(guesses, high=7, max_guesses=3, secret=5), hinted=False)
        assert numbers_and_ordinals_in(tip) == figures


def test_a_slow_win_is_told_what_binary_search_needs_and_no_guess_is_named():
    game = played([50, 75, 87, 93, 96, 98, 99, 100], high=100, max_guesses=10, secret=100)
    assert [numbers_in(line) for line in closing_remarks(game, hinted=False)] == [[7]]


def test_praise_mentions_the_hints_only_if_there_were_some():
    game = played([2, 1], high=3, secret=1)
    assert "hint" not in closing_remarks(game, hinted=False)[0]
    assert "hint" in closing_remarks(game, hinted=True)[0]


def test_a_loss_in_dodge_is_explained_by_the_first_guess_that_let_the_number_escape():
    # 40 leaves 60 numbers, which six guesses can still search. 65 leaves 35 for five guesses.
    game = DodgeGame()
    for guess in (40, 65, 66, 1, 2, 3, 4):
        game.submit(guess)
    assert remarks(game) == ["escape"]
    assert numbers_in(" ".join(closing_remarks(game, hinted=False))) == [65, 70]


@many_rounds
def test_a_note_never_depends_on_what_came_after_the_guess(count):
    for round_ in your_rounds(count, but=["dodge"]):
        if not round_.play().moves:
            continue
        (whole,) = round_.player.type("r").of_kind(ReviewChart)
        for turn, (left, _, _) in enumerate(round_.moves, start=1):
            # The round stops here, and the secret may be any that fits what was known.
            secret = round_.rng.choice(left)
            game = played(
                round_.guesses[:turn], high=round_.high, max_guesses=round_.lives, secret=secret
            )
            early = rows(game, whole.with_middle)[-1]
            late = whole.rows[turn - 1]
            assert (early.note, early.is_fault) == (late.note, late.is_fault)


@many_rounds
def test_a_note_names_the_middle_except_in_bite_42(count):
    for round_ in your_rounds(count):
        if not round_.play().moves:
            continue
        (picture,) = round_.player.type("r").of_kind(ReviewChart)
        for row, (left, guess, _) in zip(picture.rows, round_.moves, strict=True):
            if round_.mode == "bite42":
                assert not re.search(r"middle|\d", row.note)
            elif row.note and guess in left:
                assert numbers_in(row.note) == [middle_of(left)]


@many_rounds
def test_the_coach_gives_a_tip_exactly_when_the_review_has_a_note(count):
    for round_ in your_rounds(count, but=["bite42"]):
        while not round_.over:
            round_.guess()
        advice = [line for line in round_.player.lines if re.search("Tip:|got away", line)]
        if round_.mode == "dodge":
            assert "luck" not in round_.player.said
        (picture,) = round_.player.type("r").of_kind(ReviewChart)
        noted = [row.answer.guess for row in picture.rows if row.note]
        assert len(advice) == min(1, len(noted))
        assert all(guess_named_in(line) in noted for line in advice)


def test_a_round_that_is_given_up_gets_no_remarks():
    assert len(Player(1, "give up", mode="classic", difficulty="hard", secret=2).lines) == 1


@pytest.mark.parametrize("max_guesses", [3, 5, 10])
def test_binary_search_is_never_blamed(max_guesses):
    for game in every_round(binary_search, max_guesses):
        assert set(remarks(game)) <= {"lucky", "bad luck", "praise"}
        assert set(notes(game)) == {"-"}


@pytest.mark.parametrize(
    ("player", "least", "most"), [(binary_search, 99, 99), (at_random, 0, 5), (counts_up, 0, 0)]
)
def test_who_is_praised_on_easy(player, least, most):
    praised = [game for game in every_round(player, 10) if "praise" in remarks(game)]
    assert least <= len(praised) <= most


@pytest.mark.parametrize(("kind", "allowed"), [(Game, 2), (Game, 60), (DodgeGame, 60)])
def test_the_remarks_are_short_on_the_widest_range_too(kind, allowed):
    for seed in seeds(20):
        rng = random.Random(seed)
        game = kind(high=LARGEST, max_guesses=allowed, rng=rng)
        show_on_failure(game=game)
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, LARGEST)])
            game.submit(guess)
        lines = closing_remarks(game, hinted=True)
        assert len(lines) <= 2
        assert len(" ".join(lines)) <= 300
