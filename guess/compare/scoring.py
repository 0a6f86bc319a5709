"""Scores a strategy on what it does when each round starts from a fresh run of its file.

Playing every secret in that way is right for any strategy, but is slow on a large range. A strategy
that depends on `low` and `high` alone can be scored in one run, as the library's `score` does it.

What gives a strategy away is that it answers one question in two ways. If it does so in fresh
rounds, it uses chance, and gets an estimate. If it does so only in one long run, it remembers.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from guess.answers import judge, narrow
from guess.ranges import halving_total
from guess.strategy import Strategy, ask_for_guess, turns_taken

USUAL_SECONDS = 10  # A file gets this long, unless --timeout says otherwise.
MOST_GUESSES_KEPT = 20

_ANSWERS_WATCHED = 20_000
_CALLS_OF_A_FIRST_LOOK = 5_000
_SLOW_LOAD_SECONDS = 0.1
_FEW_ROUNDS = 100
_MANY_ROUNDS = 10_000  # These get a random guesser's average on 1 to 100 to within about 0.05.
_ROUNDS_TO_LOOK_FOR_CHANCE = 1_000
_FEWEST_ROUNDS_TO_RULE_CHANCE_OUT = 20


class Round(NamedTuple):
    secret: int = 0
    length: int = 0  # This is how many guesses were made.
    guesses: Sequence[int] = ()  # Only the first MOST_GUESSES_KEPT are here.


class Figures(NamedTuple):
    average: float
    slowest: Round
    estimated_from: int = 0  # This is a count of rounds, or 0 if the figures are exact.


class FailedRoundError(Exception):
    """The strategy raised `error`, after the guesses in `so_far`."""

    def __init__(self, error: BaseException, so_far: Round) -> None:
        self.error = error
        self.so_far = so_far


class TooSlowError(Exception):
    """Only `played` of the `needed` rounds were played in time."""

    def __init__(self, played: int, needed: int) -> None:
        self.played = played
        self.needed = needed


def score_fairly(
    run_file: Callable[[], Strategy], may_use_chance: bool, limit: int, deadline: float
) -> Figures:
    """Score it on 1 to `limit`, before `deadline`. `run_file` gives the strategy of a fresh run."""
    rounds = _FreshRounds(run_file, may_use_chance, limit)

    # Up to a limit of 100, this first look plays every secret.
    rounds.play_one()
    stop_at = _after_share_of_time_left(0.1, deadline)
    while rounds.played < _FEW_ROUNDS and rounds.are_cheap and perf_counter() < stop_at:
        rounds.play_one()

    if may_use_chance:
        stop_at = _after_share_of_time_left(0.5, deadline)
        while rounds.played < _ROUNDS_TO_LOOK_FOR_CHANCE and perf_counter() < stop_at:
            if not rounds.watch.is_consistent:
                break
            rounds.play_one()

    if rounds.rule_chance_out and rounds.played < limit:
        figures = _score_in_one_run(rounds, deadline)
        if figures is not None:
            return figures

    stop_at = _after_share_of_time_left(0.5, deadline)
    give_up_at = _after_share_of_time_left(0.8, deadline)
    while rounds.played < rounds.needed and perf_counter() < give_up_at:
        rounds.play_one()
    while rounds.played < rounds.wanted and perf_counter() < stop_at:
        rounds.play_one()
    return rounds.figures()


def _after_share_of_time_left(share: float, deadline: float) -> float:
    now = perf_counter()
    return now + share * (deadline - now)


class _Watch:
    """Asks a strategy, checks its guess, and notices if a question is answered in a second way."""

    strategy: Strategy  # Each run of the file puts its own in.

    def __init__(self, first_answers: dict[tuple[int, int], int]) -> None:
        self.first_answers = first_answers
        self.is_consistent = True
        self.latest_low = 1

    def ask(self, low: int, high: int) -> int:
        self.latest_low = low
        guess = ask_for_guess(self.strategy, low, high)
        if (low, high) in self.first_answers:
            if guess != self.first_answers[low, high]:
                self.is_consistent = False
        elif len(self.first_answers) < _ANSWERS_WATCHED:
            self.first_answers[low, high] = guess
        return guess

    def ask_again_out_of_order(self, stop_at: float) -> None:
        questions = list(self.first_answers)
        random.Random(1).shuffle(questions)
        for low, high in questions:
            self.ask(low, high)
            if not self.is_consistent or perf_counter() > stop_at:
                return


def _play_round(watch: _Watch, limit: int, secret: int) -> Round:
    """Raises FailedRoundError."""
    candidates = range(1, limit + 1)
    guesses: list[int] = []
    while True:
        try:
            guess = watch.ask(candidates[0], candidates[-1])
        except BaseException as error:
            so_far = Round(secret, len(guesses), guesses[:MOST_GUESSES_KEPT])
            raise FailedRoundError(error, so_far) from None
        guesses.append(guess)
        if guess == secret:
            return Round(secret, len(guesses), guesses[:MOST_GUESSES_KEPT])
        candidates = narrow(candidates, guess, judge(guess, secret))


class _FreshRounds:
    """Plays one round after another, each from a fresh run, and keeps the figures."""

    def __init__(self, run_file: Callable[[], Strategy], may_use_chance: bool, limit: int) -> None:
        self.limit = limit
        self.watch = _Watch({})
        self._run_file = run_file
        self._may_use_chance = may_use_chance
        self._can_play_every_secret = limit <= _MANY_ROUNDS
        self._secrets = _shuffled_secrets(limit)
        self._rounds: list[Round] = []
        self._calls = 0
        self._seconds_loading = 0.0

    def play(self, secret: int) -> Round:
        """Play a round that does not count."""
        started = perf_counter()
        self.watch.strategy = self._run_file()
        self._seconds_loading += perf_counter() - started
        return _play_round(self.watch, self.limit, secret)

    def play_one(self) -> None:
        self._rounds.append(self.play(next(self._secrets)))
        self._calls += self._rounds[-1].length

    @property
    def played(self) -> int:
        return len(self._rounds)

    @property
    def are_cheap(self) -> bool:
        return self._calls < _CALLS_OF_A_FIRST_LOOK and self._seconds_loading < _SLOW_LOAD_SECONDS

    @property
    def rule_chance_out(self) -> bool:
        """A file that tosses a coin as it loads can look steady for a few runs."""
        if self._may_use_chance and self.played < _FEWEST_ROUNDS_TO_RULE_CHANCE_OUT:
            return False
        return self.watch.is_consistent

    @property
    def needed(self) -> int:
        """Fewer rounds than this are no score."""
        return self.limit if self._can_play_every_secret else _FEW_ROUNDS

    @property
    def _are_exact(self) -> bool:
        return self._can_play_every_secret and self.rule_chance_out

    @property
    def wanted(self) -> int:
        return self.limit if self._are_exact else _MANY_ROUNDS

    def figures(self) -> Figures:
        """Raises TooSlowError."""
        if self.played < self.needed:
            raise TooSlowError(self.played, self.needed)
        rounds = self._rounds
        if self._can_play_every_secret:  # Each secret must count as much as any other.
            rounds = rounds[: self.played - self.played % self.limit]
        average = sum(one.length for one in rounds) / len(rounds)
        slowest = max(rounds, key=lambda one: (one.length, -one.secret))
        if self._are_exact:
            return Figures(average, slowest)
        # No strategy can truly do better than halving, so an estimate that does was only lucky.
        best = halving_total(self.limit) / self.limit
        return Figures(max(average, best), slowest, estimated_from=len(rounds))


def _shuffled_secrets(limit: int) -> Iterator[int]:
    """All the secrets, or a sample of a large range, again and again. Every file gets the same."""
    rng = random.Random(1)
    while True:
        yield from rng.sample(range(1, limit + 1), min(limit, _MANY_ROUNDS))


def _score_in_one_run(rounds: _FreshRounds, deadline: float) -> Figures | None:
    """Go on with the latest run. Returns None if the strategy turns out to remember."""
    limit = rounds.limit
    watch = _Watch(dict(rounds.watch.first_answers))
    watch.strategy = rounds.watch.strategy
    try:
        watch.ask_again_out_of_order(stop_at=_after_share_of_time_left(0.05, deadline))
        if not watch.is_consistent:
            return None
        turns = turns_taken(watch.ask, range(1, limit + 1))
        watch.ask_again_out_of_order(stop_at=_after_share_of_time_left(0.05, deadline))
        slowest = _play_round(watch, limit, turns.index(max(turns)) + 1)
    except BaseException:
        # The mistake is the pupil's only if a fresh round makes it too, and then this raises it.
        rounds.play(secret=watch.latest_low)
        return None
    if not watch.is_consistent:
        return None
    return Figures(sum(turns) / limit, slowest)
