"""The review's picture."""

import random
import re

import pytest
from players import PLAYERS_AND_LEVELS, Expected, every_round

from guess import Game
from guess.cli.review_drawing import review
from guess.talk.pictures import ReviewPicture
from guess.talk.review import rows_with_advice


def drawn(game, width):
    return review(ReviewPicture(rows_with_advice(game)), width).splitlines()


def on_the_screen(play, command, *answers):
    out = play(command, *answers, "r").out
    return re.search(r"guesses:\n(.*?\n)(The middle would|Play again|If it was|Do you)", out, re.S)[
        1
    ]


@pytest.mark.parametrize(
    ("flags", "width", "picture"),
    [
        (
            "",
            80,
            """\
--- numbers left, | middle, o guess
1 -o--------|---------- 100   7  too low   93 left  the middle was 50
8 ----------|---------o 100  99  too high  91 left  the middle was 54
8 ----------|---o------ 98   73  correct
""",
        ),
        (
            "",
            40,
            """\
--- numbers left, | middle, o guess
7 too low: the middle was 50
      1 -o--------|---------- 100
99 too high: the middle was 54
      8 ----------|---------o 100
73 correct
      8 ----------|---o------ 98
""",
        ),
        (
            "--plain",
            80,
            """\
With 1 to 100 left, 7 was too low, leaving 93 (the middle was 50).
With 8 to 100 left, 99 was too high, leaving 91 (the middle was 54).
With 8 to 98 left, 73 was correct.
""",
        ),
    ],
)
def test_one_round_wide_narrow_and_plain(play, monkeypatch, flags, width, picture):
    monkeypatch.setenv("COLUMNS", str(width))
    assert (
        on_the_screen(play, f"classic --difficulty hard --secret 73 {flags}", 7, 99, 73) == picture
    )


@pytest.mark.parametrize(("player", "level"), PLAYERS_AND_LEVELS)
def test_only_the_three_most_wasteful_of_the_faults_get_a_note(player, level):
    for game in every_round(player, level):
        expected = Expected(game)
        notes = {row.answer.guess: row.note for row in rows_with_advice(game) if row.note}
        wasteful = [guess for guess in expected.given if expected.waste[guess] > 0]
        assert set(notes) == set(sorted(wasteful, key=lambda guess: -expected.waste[guess])[:3])
        assert expected.named is None or expected.named in notes
        for guess, note in notes.items():
            numbers = expected.open_before[guess]
            if guess in numbers:
                assert note == f"the middle was {numbers[(len(numbers) - 1) // 2]}"
            else:
                assert note == "already ruled out"


ADVICE = "Guess the middle of what is left: whatever the answer, that rules out half."
FOR_73 = "The middle would have gone 50, 75, 62, 68, 71, 73: 6 guesses."
EASY = "classic --difficulty easy --secret 73"
SOLO = "numberex --name Al --solo --lives 60"


@pytest.mark.parametrize(
    ("command", "answers", "advice"),
    [
        (EASY, range(1, 11), [ADVICE, FOR_73]),
        (EASY, [50, "give up"], [ADVICE, FOR_73]),
        (EASY, ["give up"], [ADVICE, FOR_73]),
        (EASY, [1, 73], [ADVICE, FOR_73, "You took no more, but that was luck."]),
        (EASY, [50, 75, 62, 68, 71, 73], []),
        ("classic --difficulty medium --secret 73", range(1, 6), [ADVICE]),
        ("classic --difficulty medium --secret 73", [50, 75, 62, 68, 71], []),
        ("dodge --limit 3", [1, 2], [ADVICE]),
        ("bite42 --secret 5", [1, 2, 5], [ADVICE, "The middle would have gone 10, 5: 2 guesses."]),
        (
            f"{SOLO} --limit 4000 --secret 1000",
            ["give up"],
            [ADVICE, "The middle would have gone 2,000; 1,000: 2 guesses."],
        ),
        (
            f"{SOLO} --limit {2**21 - 1} --secret 1",
            ["give up"],
            [ADVICE, "The middle would have gone 1,048,576; 524,288; 262,144; ...; 1: 21 guesses."],
        ),
    ],
)
def test_a_poor_round_has_advice_around_its_picture(play, command, answers, advice):
    lines = play(f"{command} --plain", *answers, "r").out.partition(": r\n")[2].splitlines()
    picture = ("Your guesses:", "With ", "There were none.", "Play again", "Do you", "Thank you")
    assert [line for line in lines if not line.startswith(picture)] == advice
    assert lines[0] == (ADVICE if advice else "Your guesses:")


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("limit", [2, 10, 100, 1000, 10**6])
def test_it_fits_and_each_mark_is_on_the_right_side_of_the_middle(width, limit):
    rng = random.Random(limit)
    for _ in range(30):
        game = Game(high=limit, max_guesses=8, rng=rng)
        before = []
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, limit)])
            if guess not in game.guesses:
                before.append(game.candidates)
                game.submit(guess)
        lines = drawn(game, width)
        assert max(len(line) for line in lines) <= width
        strips = [re.search(r"([\d,]+) ([-|o]+) ([\d,]+)", line) for line in lines]
        strips = [strip for strip in strips if strip]
        middles = set()
        for strip, guess, numbers in zip(strips, game.guesses, before, strict=True):
            assert (strip[1], strip[3]) == (f"{numbers[0]:,}", f"{numbers[-1]:,}")
            mark = re.search(r"(?<![a-z])o(?![a-z])", strip.string).start()
            middle = strip.string.find("|") if "|" in strip[2] else mark
            assert (mark - middle) * (guess - (numbers[0] + numbers[-1]) // 2) >= 0
            assert ("o" in strip[2]) == (guess in numbers)
            middles.add(middle)
        assert len(middles) == 1


@pytest.mark.parametrize("limit", [3, 100, 10**6, 10**18])
def test_good_play_is_a_straight_line(limit):
    game = Game(high=limit, max_guesses=None, secret=limit)
    while not game.over:
        game.submit(game.hint())
    strips = [line for line in drawn(game, 80)[1:] if re.search(r"\d [-o]+ \d", line)]
    assert len(strips) == len(game.guesses)
    assert len({line.index("o") for line in strips}) == 1


def test_numbers_too_long_for_a_picture_get_sentences():
    game = Game(high=10**18, secret=1)
    game.submit(1)
    assert drawn(game, 20) == ["With 1 to 1,000,000,000,000,000,000 left, 1 was correct."]


def test_bite42_is_reviewed_on_request(play):
    picture = on_the_screen(play, "bite42 --secret 6", 20, 6)
    assert "20  too high  19 left  the middle was 10\n" in picture


@pytest.mark.parametrize(("rest", "is_marked"), [([5, 6], True), (["give up"], False)])
def test_a_near_guess_is_marked_only_if_the_closing_named_it(play, rest, is_marked):
    command = "numberex --name Al --solo --limit 7 --lives 3 --secret 7"
    picture = on_the_screen(play, command, 3, *rest)
    assert ("the middle was 4" in picture) == is_marked


def test_the_computer_gets_no_advice(play):
    picture = on_the_screen(play, "ai --limit 100 --lives 2 --seed 1 --plain", "l", "c")
    assert len(picture.splitlines()) == 2
    assert "(" not in picture
