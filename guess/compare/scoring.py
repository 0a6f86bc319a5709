"""Scores a strategy fairly, whether or not it depends on `low` and `high` alone.

The library's `score` is exact and quick, but it asks its questions in an order that no real round
has. That gives a wrong score to a strategy that remembers earlier calls, or that uses chance. Such
a strategy gives itself away by answering one question in two ways, and is scored on real rounds.
"""

import random
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from guess.answers import judge, narrow
from guess.strategy import Strategy, ask_for_guess, turns_taken

MOST_GUESSES_KEPT = 20

_CALLS_WATCHED = 5_000
_REAL_ROUNDS = 10_000  # These get a random guesser's average on 1 to 100 to within about 0.05.


class Result(NamedTuple):
    """Either an `error`, or the figures. It goes from one process to the other as a JSON list."""

    error: str | None = None
    average: float = 0.0
    worst: int = 0
    exact: bool = True  # This is False if the figures are from real rounds.
    slowest_secret: int = 0  # This secret took `worst` guesses.
    slowest_guesses: Sequence[int] = ()  # Only the first MOST_GUESSES_KEPT are here.


def score_fairly(strategy: Strategy, limit: int, deadline: float) -> Result:
    """Score it on 1 to `limit`. A slow strategy gets fewer rounds, to end before `deadline`."""
    watched = _WatchedStrategy(strategy)
    rounds = _RealRounds(watched, limit)

    # Real rounds come first, while nothing has confused a strategy that remembers.
    stop_at = _after_share_of_time_left(0.1, deadline)
    rounds.play_one()
    while watched.calls < _CALLS_WATCHED and perf_counter() < stop_at:
        rounds.play_one()

    if watched.is_consistent:
        watched.ask_again_out_of_order(stop_at=_after_share_of_time_left(0.1, deadline))
    if watched.is_consistent:
        result = _exact_result(watched, limit)
        if watched.is_consistent:  # It might have given itself away only now.
            return result

    stop_at = _after_share_of_time_left(0.5, deadline)
    while not rounds.are_enough and perf_counter() < stop_at:
        rounds.play_one()
    return rounds.result()


def _after_share_of_time_left(share: float, deadline: float) -> float:
    now = perf_counter()
    return now + share * (deadline - now)


class _WatchedStrategy:
    """Asks a strategy, checks its guess, and notices if it answers a question in a second way."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._first_answers: dict[tuple[int, int], int] = {}
        self.calls = 0
        self.is_consistent = True

    def ask(self, low: int, high: int) -> int:
        guess = ask_for_guess(self._strategy, low, high)
        self.calls += 1
        if (low, high) in self._first_answers:
            if guess != self._first_answers[low, high]:
                self.is_consistent = False
        elif self.calls <= _CALLS_WATCHED:
            self._first_answers[low, high] = guess
        return guess

    def ask_again_out_of_order(self, stop_at: float) -> None:
        questions = list(self._first_answers)
        random.Random(1).shuffle(questions)
        for low, high in questions:
            try:
                self.ask(low, high)
            except Exception:  # It had a good answer to this before.
                self.is_consistent = False
            if not self.is_consistent or perf_counter() > stop_at:
                return


def _play_round(watched: _WatchedStrategy, limit: int, secret: int) -> tuple[int, list[int]]:
    """How many guesses it takes, and the first few of them."""
    candidates = range(1, limit + 1)
    guesses = []
    while True:
        guess = watched.ask(candidates[0], candidates[-1])
        guesses.append(guess)
        if guess == secret:
            return len(guesses), guesses[:MOST_GUESSES_KEPT]
        candidates = narrow(candidates, guess, judge(guess, secret))


def _exact_result(watched: _WatchedStrategy, limit: int) -> Result:
    turns = turns_taken(watched.ask, range(1, limit + 1))
    worst = max(turns)
    slowest_secret = turns.index(worst) + 1
    _, guesses = _play_round(watched, limit, slowest_secret)
    return Result(
        average=sum(turns) / limit,
        worst=worst,
        slowest_secret=slowest_secret,
        slowest_guesses=guesses,
    )


class _RealRounds:
    """Plays one round after another, and keeps the figures."""

    def __init__(self, watched: _WatchedStrategy, limit: int) -> None:
        self._watched = watched
        self._limit = limit
        self._secrets = _shuffled_secrets(limit)
        self._played = 0
        self._total = 0
        self._slowest = Result(exact=False)

    @property
    def are_enough(self) -> bool:
        """Where the range is small enough, every secret must have had as many rounds."""
        if self._played < _REAL_ROUNDS:
            return False
        return self._limit > _REAL_ROUNDS or self._played % self._limit == 0

    def play_one(self) -> None:
        secret = next(self._secrets)
        count, guesses = _play_round(self._watched, self._limit, secret)
        self._played += 1
        self._total += count
        if count > self._slowest.worst:
            self._slowest = Result(
                worst=count, exact=False, slowest_secret=secret, slowest_guesses=guesses
            )

    def result(self) -> Result:
        return self._slowest._replace(average=self._total / self._played)


def _shuffled_secrets(limit: int) -> Iterator[int]:
    """All the secrets, or a sample of a large range, again and again. Every file gets the same."""
    rng = random.Random(1)
    while True:
        yield from rng.sample(range(1, limit + 1), min(limit, _REAL_ROUNDS))
