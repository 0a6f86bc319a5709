"""The coach and the review's notes follow the rules in docs/playing.md, worked out by counting.

tests/transcripts/coach.txt has the words.
"""

import random
import re
from functools import cache

import pytest
from cases import exhaustive
from conversations import is_in_percent, middle_of, your_rounds
from players import at_random, counts_up, every_round, halver, takes_thirds
from programs import numbers_in

from guess import DodgeGame, Game, score, win_chance
from guess.checks import LARGEST
from guess.talk.coach import WELL_PLAYED, closing
from guess.talk.pictures import ReviewPicture
from guess.talk.review import picture_of

many_rounds = pytest.mark.parametrize("count", [600, *exhaustive([5000])])


class Move:
    """One guess of a round, judged by what was known before it."""

    def __init__(self, round_, turn):
        self.left, self.guess, verdict = round_.moves[turn]
        self.middle = middle_of(self.left)
        self.hit = verdict == "correct"
        self.ruled_out = self.guess not in self.left
        self.waste = max(self.sides(self.guess)) - max(self.sides(self.middle))
        leaves_most = 3 * max(self.sides(self.guess)) > 2 * len(self.left)
        self.far = self.ruled_out or (leaves_most and self.waste >= 2)
        self.lucky = self.hit and len(self.left) >= 10 and self.waste > 0
        self.last_try = turn + 1 == round_.lives and not self.ruled_out

        reach = 2 ** (round_.lives - turn - 1) - 1  # The later guesses can find so many numbers.
        found, best = (
            sum(min(side, reach) for side in self.sides(guess)) + (guess in self.left)
            for guess in (self.guess, self.middle)
        )
        self.costly = found < best and (round_.mode != "dodge" or best == len(self.left))

    def sides(self, guess):
        return sum(n < guess for n in self.left), sum(n > guess for n in self.left)

    def tip(self):
        if self.ruled_out:
            edge = self.left[0] - 1 if self.guess < self.left[0] else self.left[-1] + 1
            return "tip: ruled out", [self.guess, edge, self.middle]
        risks = [max(self.sides(self.guess)), max(self.sides(self.middle))]
        return "tip: risky", [self.guess, risks[0], self.middle, risks[1]]


class Judged:
    """A round's moves, its misses that can be judged, and the faults among those."""

    def __init__(self, round_):
        self.moves = [Move(round_, turn) for turn in range(len(round_.moves))]
        self.misses = [move for move in self.moves if not move.hit and not move.last_try]
        self.lost = round_.over and not round_.won
        self.par = len(f"{round_.high:b}")
        self.faults = [move for move in self.misses if (move.costly if self.lost else move.far)]
        if round_.won and not self.faults and len(self.moves) > self.par:
            self.faults = [move for move in self.misses if move.waste > 0]
        self.worst = max(self.faults, key=lambda move: move.waste, default=None)


@cache
def halving_average(high):
    return score(lambda low, high: (low + high) // 2, high=high).average


def closing_of_a_win(round_, judged, hinted):
    hit, misses, worst = judged.moves[-1], judged.misses, judged.worst
    is_quick = len(judged.moves) <= halving_average(round_.high) - 1
    wasted = any(move.waste > 0 for move in misses)
    if worst and not worst.far:
        return [worst.tip(), ("too slow", [judged.par])]
    if hit.lucky:
        blamed = worst or (hit if hit.far and not hit.last_try else None)
        return [("lucky hit", [len(hit.left)]), *([blamed.tip()] if blamed else [])]
    if worst:
        return [("lucky", []), worst.tip()] if is_quick else [worst.tip()]
    if is_quick and len(misses) < 3 and (wasted or not misses):
        return [("lucky", [])]
    praise = "praise: near" if wasted else "praise: halved" if misses else "praise: no miss"
    return [(praise, []), ("hints", [])] if hinted else [(praise, [])]


def expected_closing(round_, hinted):
    """The kind and the figures of each line."""
    judged = Judged(round_)
    tips = [judged.worst.tip()] if judged.worst else []
    if round_.mode == "dodge" and judged.lost:
        return [("escape", [judged.worst.guess]), ("instead", [judged.worst.middle])]
    if round_.mode == "dodge":
        return [("hints" if hinted else "skill", []), *tips]
    if round_.won:
        return closing_of_a_win(round_, judged, hinted)
    if tips:
        return tips
    chance = win_chance(round_.high, round_.lives)
    bad_luck = ("bad luck: tiny" if chance < 0.005 else "bad luck", chance)
    return [bad_luck, ("quickest", [])] if any(move.far for move in judged.misses) else [bad_luck]


def expected_note(move, judged, mode):
    """Its kind, and whether it finds fault."""
    is_by_chance_alone = judged.lost and mode != "dodge"
    is_risky = move in judged.faults or (
        move.far and (move.lucky or not move.hit) and not (is_by_chance_alone or move.last_try)
    )
    if move.ruled_out:
        return "ruled out", True
    if mode == "bite42":
        return "", is_risky
    if move.lucky:
        return ("lucky, but risky" if is_risky else "lucky"), is_risky
    if is_risky:
        return "risky", True
    if move.far and move.last_try:
        return "last try", False
    return ("no cost" if move.far and is_by_chance_alone else ""), False


def wording(text):
    return re.sub(r"\d[\d,]*\b|too \w+", "", text)


def assert_each_kind_has_words_of_its_own(pairs, kinds):
    assert len({kind for kind, _ in pairs}) == len({words for _, words in pairs}) == kinds
    assert len(pairs) == kinds


@many_rounds
def test_the_closing_blames_the_worst_fault_or_else_gives_luck_or_skill_its_due(count):
    pairs = set()
    for one in your_rounds(count, but=["bite42"]):
        hinted = one.rng.random() < 0.3
        one.player.type(*["?"] * hinted)
        while not one.over:
            before, guess, _ = one.guess()
        ending = 1 if one.mode == "numberex" and not one.won else 2
        said = one.player.lines[ending + (guess not in before) :]
        for line, (kind, figures) in zip(said, expected_closing(one, hinted), strict=True):
            if kind.startswith("bad luck"):
                assert is_in_percent(*numbers_in(line), figures)
            else:
                assert numbers_in(line) == figures
            assert line.startswith(WELL_PLAYED) == kind.startswith("praise")
            assert ("halved" in line) == (kind == "praise: halved")
            pairs.add((kind, wording(line)))
    assert_each_kind_has_words_of_its_own(pairs, 15)


@many_rounds
def test_the_reviews_notes_agree_with_the_coach(count):
    pairs = set()
    for one in your_rounds(count):
        for picture in one.play().player.type("r").of_kind(ReviewPicture):
            judged = Judged(one)
            for row, move in zip(picture.rows, judged.moves, strict=True):
                kind, is_fault = expected_note(move, judged, one.mode)
                assert row.is_fault == is_fault
                assert numbers_in(row.note) == ([move.middle] if "risky" in kind else [])
                assert bool(row.note) == bool(kind)
                pairs.add((kind, wording(row.note)))
    assert_each_kind_has_words_of_its_own(pairs, 7)


@pytest.mark.parametrize(
    ("high", "guesses", "is_praised"),
    [(100, [45, 73, 59], False), (100, [45, 73, 59, 52], True), (11, [5, 8], False)],
)
def test_a_quick_win_beside_the_middle_is_luck_until_three_misses(high, guesses, is_praised):
    game = Game(high=high, max_guesses=10, secret=guesses[-1])  # On 11, the middle averages 3.
    for guess in guesses:
        game.submit(guess)
    assert (WELL_PLAYED in closing(game, hinted=False)[0]) == is_praised


@pytest.mark.parametrize("max_guesses", [3, 5, 10])
def test_one_who_halves_throughout_is_never_blamed(max_guesses):
    for game in every_round(halver, max_guesses):
        assert len(closing(game, hinted=False)) == 1
        assert not any(row.note for row in picture_of(game, with_middle=True).rows)


@pytest.mark.parametrize(
    ("player", "least", "most"),
    [(halver, 99, 99), (takes_thirds, 60, 74), (at_random, 0, 5), (counts_up, 0, 0)],
)
def test_who_is_praised(player, least, most):
    praised = [game for game in every_round(player, 10) if WELL_PLAYED in closing(game, False)[0]]
    assert least <= len(praised) <= most


@pytest.mark.parametrize("kind", [Game, DodgeGame])
def test_a_closing_is_short_on_the_widest_range_too(kind):
    rng = random.Random(3)
    for _ in range(40):
        game = kind(high=LARGEST, max_guesses=rng.choice([2, 3, 60]), rng=rng)
        while not game.over:
            guess = rng.choice([game.hint(), rng.choice(game.candidates), rng.randint(1, LARGEST)])
            game.submit(guess)
        assert len(" ".join(closing(game, hinted=True))) <= 400
