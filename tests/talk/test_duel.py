"""Seeded evenings of Numberex duels, with a score and a history that the test keeps by itself."""

import random
from collections import Counter

import pytest
from cases import exhaustive
from conversations import Player
from players import verdict_on
from programs import numbers_in

from guess.talk.pictures import ReviewPicture

LIMIT = 7


def your_half(player, rng):
    """Guess at random. Returns the outcome and the count of guesses."""
    count = 0
    for guess in rng.sample(range(1, LIMIT + 1), LIMIT):
        count += 1
        player.type(guess)
        if player.question.text.startswith("Is your number"):
            break
    return "won" if player.said.startswith("Well done") else "lost", count


def my_half(player, rng, answers):
    """Answer on after `answers`, and add to them. Returns the outcome, or None after a skip."""
    left = [n for n in range(1, LIMIT + 1) if all(verdict_on(g, n) == v for g, v in answers)]
    secret = rng.choice(left)
    while True:
        assert "skip" in player.offered
        if rng.random() < 0.1:
            player.type("skip")
            return None
        if player.question.numbers is not None:  # It is out of guesses.
            if rng.random() < 0.3:
                player.type(answers[0][0])
                return "cheated"
            player.type(secret)
            return "lost"
        (guess,) = numbers_in(player.question.text)
        if guess == secret == left[-1] and rng.random() < 0.3:
            player.type("too low")
            return "cheated"
        player.type(verdict_on(guess, secret))
        answers.append((guess, verdict_on(guess, secret)))
        left = [number for number in left if verdict_on(guess, number) == answers[-1][1]]
        if guess == secret:
            return "won"


def winner_of(yours, mine):
    """Fewer guesses win. Not to find the number is worse than any count, and cheating is worst."""
    your_count = yours[1] if yours[0] == "won" else 99
    my_count = {"won": mine[1], "lost": 99, "cheated": 0}[mine[0]]
    if your_count == my_count:
        return "draws"
    return "you" if your_count < my_count else "me"


def figures(score):
    return [score["you"], score["me"], score["draws"]][: 3 if score["draws"] else 2]


def check_the_result(player, yours, mine, score):
    winner = winner_of(yours, mine)
    lines = player.lines[:3] if mine[0] == "cheated" else player.lines  # Ways back follow those.
    *before, result, running = lines
    assert result.endswith("You win!") == (winner == "you")
    assert result.endswith("I win!") == (winner == "me")
    assert not any("win!" in line for line in before)
    assert "Al" in result
    counts = [yours[1], mine[1]] if yours[0] == mine[0] == "won" else []
    assert numbers_in(result) == list(dict.fromkeys(counts))
    assert numbers_in(running) == figures(score + Counter([winner]))
    return result


@pytest.mark.parametrize("evenings", [30, *exhaustive([500])])
def test_the_winner_the_score_and_the_history_follow_from_the_two_counts(evenings):
    reasons = {}
    for seed in range(evenings):
        rng = random.Random(seed)
        lives = rng.choice([1, 2, 3])
        player = Player(mode="numberex", name="Al", limit=LIMIT, max_guesses=lives, rng=rng)
        score = Counter()
        history = []
        for _ in range(6):
            yours = your_half(player, rng)
            history.append(yours)
            answers = []
            had_a_result = False
            while True:
                outcome = my_half(player, rng, answers)
                mine = [(outcome, len(answers))] if outcome else []
                assert [(kept.outcome, kept.guess_count) for kept in player.saved] == history + mine
                if outcome:
                    result = check_the_result(player, yours, mine[0], score)
                    reasons.setdefault(result, set()).add((yours[0], outcome))
                    had_a_result = True
                else:  # The score is told again only if a result has been taken out of it.
                    assert numbers_in(player.said) == (figures(score) if had_a_result else [])
                if outcome == "won":
                    assert player.shown[0].tone == "correct"
                    assert numbers_in(player.lines[0])[1:] == [len(answers), lives - len(answers)]
                pictures = player.type("r").of_kind(ReviewPicture)
                assert len(pictures) == (2 if outcome else 1)
                if rng.random() < 0.6:
                    break

                # Undoing leaves the score and the history as they were before the result.
                player.type("u")
                assert [(kept.outcome, kept.guess_count) for kept in player.saved] == history
                if outcome:
                    assert numbers_in(player.lines[0]) == figures(score)
                if outcome == "won":
                    answers.pop()
            if outcome:
                score[winner_of(yours, mine[0])] += 1
                history += mine
            player.type("y")

    # One reason serves one pair of outcomes, except that after cheating yours does not matter.
    assert len(set.union(*reasons.values())) == 6
    for pairs in reasons.values():
        assert len(pairs) == 1 or {mine for _, mine in pairs} == {"cheated"}


def test_the_score_is_the_players_own():
    player = Player()
    scores = []
    for name in ("Ada", "Ben", "ADA"):
        player.type("numberex", name, 3, "give up", "c")
        scores.append(numbers_in(player.lines[-1]))
        player.type("m")
    assert scores == [[0, 1], [0, 1], [0, 2]]
