"""The coach is fair to every kind of player. tests/transcripts/coach.txt has its words."""

import random
import re

import pytest
from players import at_random, counts_up, every_round, forgetful, halver, takes_thirds
from programs import numbers_in

from guess import DodgeGame, Game, review
from guess.checks import LARGEST
from guess.talk.coach import WELL_PLAYED, closing
from guess.talk.judgement import judge_round
from guess.talk.review import picture_of


@pytest.mark.parametrize("max_guesses", [3, 5, 10])
def test_one_who_halves_throughout_is_never_blamed(max_guesses):
    for game in every_round(halver, max_guesses):
        assert judge_round(game).faults == []
        assert len(closing(game, hinted=False)) == 1
        assert not any(row.note for row in picture_of(game, with_middle=True).rows)


@pytest.mark.parametrize("guesses", [[50, 3], [50, 75, 90], [50, 25, 12, 11]])
def test_a_win_far_from_the_middle_is_luck_and_gets_no_praise(guesses):
    game = Game(high=100, max_guesses=10, secret=guesses[-1])
    for guess in guesses[:-1]:
        game.submit(guess)
    count = len(game.candidates)
    game.submit(guesses[-1])
    assert re.findall(r"\d+", closing(game, hinted=False)[0]) == [str(count)]


@pytest.mark.parametrize("secret", [51, 55])
def test_a_hit_among_a_few_numbers_is_not_lucky(secret):
    game = Game(high=100, max_guesses=10, secret=secret)
    for guess in (50, 75, 62, 56, secret):
        game.submit(guess)
    (said,) = closing(game, hinted=False)
    assert said.startswith(WELL_PLAYED)
    assert not any(row.note for row in picture_of(game, with_middle=True).rows)


def test_a_loss_is_blamed_only_on_a_guess_that_cost_some_chance():
    unlucky = 0
    for game in every_round(at_random, 3):
        if game.won:
            continue
        costly = [step.guess for step in review(game) if step.chance < step.best_chance]
        said = closing(game, hinted=False)
        rows = picture_of(game, with_middle=True).rows
        assert [row.answer.guess for row in rows if numbers_in(row.note)] == costly
        if costly:
            assert numbers_in(said[0])[0] in costly
        else:
            assert numbers_in(" ".join(said)) == [7]  # That is the best chance, in percent.
            unlucky += 1
    assert unlucky > 10


@pytest.mark.parametrize(
    ("player", "least", "most"),
    [(halver, 99, 99), (takes_thirds, 60, 74), (at_random, 0, 5), (counts_up, 0, 0)],
)
def test_who_is_praised(player, least, most):
    praised = [game for game in every_round(player, 10) if WELL_PLAYED in closing(game, False)[0]]
    assert least <= len(praised) <= most


@pytest.mark.parametrize("player", [at_random, forgetful, counts_up])
def test_the_figures_of_a_tip_are_what_counting_gives(player):
    tips = 0
    for game in every_round(player, 5):
        for step in judge_round(game).faults[:1]:
            numbers = list(step.candidates)
            if step.guess in numbers:
                could_leave = max(numbers.index(step.guess), numbers[::-1].index(step.guess))
                figures = {step.guess, could_leave, numbers[(len(numbers) - 1) // 2]}
                said = re.findall(r"\d+", closing(game, hinted=False)[-1])
                assert figures <= {int(number) for number in said}
                tips += 1
    assert tips > 10


@pytest.mark.parametrize("kind", [Game, DodgeGame])
def test_a_closing_is_short_on_the_widest_range_too(kind):
    rng = random.Random(3)
    for _ in range(200):
        game = kind(high=LARGEST, max_guesses=rng.choice([2, 3, 60]), rng=rng)
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, LARGEST)])
            game.submit(guess)
        assert len(" ".join(closing(game, hinted=True))) <= 400


@pytest.mark.parametrize(
    ("guesses", "is_praised"), [([45, 73, 59], False), ([45, 73, 59, 52], True)]
)
def test_a_quick_win_beside_the_middle_shows_skill_after_three_misses(guesses, is_praised):
    game = Game(low=1, high=100, max_guesses=10, secret=guesses[-1])
    for guess in guesses:
        game.submit(guess)
    praise = WELL_PLAYED in closing(game, hinted=False)[0]
    assert praise == is_praised, "Update these cases, if skill now takes more misses or fewer."
