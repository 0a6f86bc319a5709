"""Tests Numberex duels: who wins, the running score, and which rounds are saved.

As in the game, "your" half is the one in which the player guesses, and "my" half is the computer's.
"""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

import pytest
from cases import exhaustive
from conversations import Player
from players import numbers_that_fit, verdict_on
from programs import numbers_and_ordinals_in, numbers_in
from seeded import seeds

from guess.talk.pictures import ReviewChart

LIMIT = 7


class Half(NamedTuple):
    """How one half of a duel ended for the side that was guessing."""

    outcome: str
    guess_count: int


def your_half(player, rng):
    """Guess at random until it is the computer's turn, and return the Half."""
    count = 0
    for guess in rng.sample(range(1, LIMIT + 1), LIMIT):
        count += 1
        player.type(guess)
        if player.question.text.startswith("Is your number"):
            break
    outcome = "won" if player.said.startswith("Well done") else "lost"
    return Half(outcome, count)


def my_half(player, rng, answers):
    """Answer the computer's guesses, and sometimes cheat or skip. Return the Half, or None.

    None means that the half was skipped. `answers` holds the (guess, verdict) pairs that have been
    given so far, and this function adds to it.
    """
    left = range(1, LIMIT + 1)
    for guess, verdict in answers:
        left = numbers_that_fit(left, guess, verdict)
    secret = rng.choice(left)
    while True:
        assert "skip" in player.offered
        if rng.random() < 0.1:
            player.type("skip")
            return None
        if player.question.numbers is not None:  # The computer has lost, and asks for the number.
            if rng.random() < 0.3:
                first_guess, _ = answers[0]
                player.type(first_guess)
                return Half("cheated", len(answers))
            player.type(secret)
            return Half("lost", len(answers))
        (guess,) = numbers_in(player.question.text)
        if guess == secret == left[-1] and rng.random() < 0.3:
            player.type("too low")  # No higher number is possible.
            return Half("cheated", len(answers))
        verdict = verdict_on(guess, secret)
        player.type(verdict)
        answers.append((guess, verdict))
        left = numbers_that_fit(left, guess, verdict)
        if guess == secret:
            return Half("won", len(answers))


def winner_of(yours, mine):
    """Return "you", "me" or "draws". The fewest guesses win, and a player who cheats loses."""
    if mine.outcome == "cheated":
        return "me"
    your_count = yours.guess_count if yours.outcome == "won" else 99
    my_count = mine.guess_count if mine.outcome == "won" else 99
    if your_count == my_count:
        return "draws"
    return "you" if your_count < my_count else "me"


def figures(score):
    """Return the numbers that the line with the running score should have."""
    if score["draws"]:
        return [score["you"], score["me"], score["draws"]]
    return [score["you"], score["me"]]


class Evening:
    """Plays a series of duels, and checks the game against its own score and history.

    Attributes:
        score: How many of the finished duels each side has won, and how many were draws.
        history: The halves that should have been saved, apart from one that can still be undone.
        results: Each sentence that announced a result, with the two outcomes that led to it.
    """

    def __init__(self, seed):
        self.rng = random.Random(seed)
        lives = self.rng.choice([1, 2, 3])
        self.player = Player(
            mode="numberex", name="Al", limit=LIMIT, max_guesses=lives, rng_seed=seed
        )
        self.score = Counter()
        self.history = []
        self.results = []

    def play_a_duel(self):
        """Play both halves. The end of the computer's half may be undone and played again."""
        yours = your_half(self.player, self.rng)
        self.history.append(yours)
        answers = []
        had_a_result = False
        while True:
            mine = my_half(self.player, self.rng, answers)
            if mine is None:
                self.check_the_skip(had_a_result)
            else:
                self.check_the_result(yours, mine, answers)
                had_a_result = True
            reviews = self.player.type("r").of_kind(ReviewChart)
            assert len(reviews) == (1 if mine is None else 2)
            if self.rng.random() < 0.6:
                break
            self.undo(mine, answers)
        if mine is not None:
            self.score[winner_of(yours, mine)] += 1
            self.history.append(mine)
        self.player.type("y")

    def saved(self):
        return [Half(record.outcome, record.guess_count) for record in self.player.saved]

    def check_the_skip(self, had_a_result):
        assert self.saved() == self.history
        # The score is repeated only if an undone result has been taken out of it.
        assert numbers_in(self.player.said) == (figures(self.score) if had_a_result else [])

    def check_the_result(self, yours, mine, answers):
        assert self.saved() == [*self.history, mine]
        lines = self.player.lines
        if mine.outcome == "cheated":
            lines = lines[:3]  # The other lines explain how to undo.
        if mine.outcome == "won":
            last_guess, _ = answers[-1]
            assert self.player.shown[0].tone == "correct"
            assert numbers_and_ordinals_in(lines[0])[:2] == [last_guess, mine.guess_count]

        winner = winner_of(yours, mine)
        *before, result, running_score = lines
        assert result.endswith("You win!") == (winner == "you")
        assert result.endswith("I win!") == (winner == "me")
        assert not any("win!" in line for line in before)
        assert "Al" in result
        both_found_it = yours.outcome == mine.outcome == "won"
        assert numbers_in(result) == ([yours.guess_count] if both_found_it else [])
        assert numbers_in(running_score) == figures(self.score + Counter([winner]))
        self.results.append((result, yours.outcome, mine.outcome))

    def undo(self, mine, answers):
        """Undo the last reply, and check that the score and the history are as they were."""
        self.player.type("u")
        assert self.saved() == self.history
        if mine is not None:
            assert numbers_in(self.player.lines[0]) == figures(self.score)
            if mine.outcome == "won":
                answers.pop()


@pytest.mark.parametrize("evenings", [30, *exhaustive([500])])
def test_the_winner_the_score_and_the_history_follow_from_the_two_counts(evenings):
    outcomes_by_sentence = defaultdict(set)
    for seed in seeds(evenings):
        evening = Evening(seed)
        for _ in range(6):
            evening.play_a_duel()
        for sentence, yours, mine in evening.results:
            outcomes_by_sentence[sentence].add((yours, mine))

    all_pairs = set.union(*outcomes_by_sentence.values())
    assert len(all_pairs) == 6  # Your half has two possible outcomes, and the computer's has three.
    # Each sentence is for one pair of outcomes, except that yours does not matter after cheating.
    for pairs in outcomes_by_sentence.values():
        assert len(pairs) == 1 or {mine for _, mine in pairs} == {"cheated"}


def test_each_player_has_a_separate_score():
    player = Player()
    scores = []
    for name in ("Ada", "Ben", "ADA"):
        player.type("numberex", name, 3, "give up", "c")
        scores.append(numbers_in(player.lines[-1]))
        player.type("m")
    assert scores == [[0, 1], [0, 1], [0, 2]]


def test_only_a_duel_can_skip_the_computers_turn():
    assert [kept.outcome for kept in Player("", "skip", "c", mode="ai").saved] == ["won"]


def test_one_duel_is_not_summed_up_as_two_rounds():
    player = Player("give up", "c", "n", mode="numberex", name="Al", limit=2)
    assert player.lines == ["Thank you for playing Numberex!"]
