"""Plays rounds against a pupil's strategy, and records its guesses."""

import io
import math
from contextlib import redirect_stdout
from time import perf_counter
from typing import NamedTuple

from guess.compare.pupil_file import NoStrategyError, PupilFile
from guess.compare.result import Result
from guess.strategy import check_guess, guesses_to_find, turns_taken

_MOST_GUESSES_KEPT = 20
_MOST_ANSWERS_KEPT = 20_000
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


class Round(NamedTuple):
    """The record of one round that a pupil's strategy played: the secret and the guesses."""

    secret: int
    guess_count: int
    first_guesses: list[int]  # A round can have a million guesses, so only the start is kept.
    checksum: int  # A hash of all the guesses, so that two long rounds can be compared.

    def as_result(self, average: float = 0.0) -> Result:
        """Return a Result that shows this round. Without an `average`, the Result has no score."""
        return Result(
            average=average, secret=self.secret, worst=self.guess_count, guesses=self.first_guesses
        )


class FailedRoundError(Exception):
    """Raised when a strategy fails during a round.

    `error` is the original exception, and `so_far` holds the guesses that were made before it.
    """

    def __init__(self, error: BaseException, so_far: Round) -> None:
        self.error = error
        self.so_far = so_far


class OutOfTimeError(Exception):
    """Raised when a file's time limit runs out before it can be given a score."""


class Questioner:
    """Asks a pupil's strategy for guesses, and notices if its answers are inconsistent.

    It never reloads the pupil's file.

    Attributes:
        answers: The first guess that the strategy gave for each (low, high).
        saw_two_answers: Whether the strategy has given different guesses for the same range.
        latest_low: The `low` of the latest question.
    """

    def __init__(self, pupil_file: PupilFile, limit: int, deadline: float) -> None:
        self._pupil_file = pupil_file
        self._numbers = range(1, limit + 1)
        self._deadline = deadline
        self.answers: dict[tuple[int, int], int] = {}
        self.saw_two_answers = False
        self.latest_low = 1

    def ask(self, low: int, high: int) -> int:
        """Return the strategy's guess for this range. Raises OutOfTimeError after the deadline."""
        if perf_counter() > self._deadline:
            raise OutOfTimeError
        self.latest_low = low
        guess = self._call_strategy(low, high)
        if (low, high) in self.answers:
            if guess != self.answers[low, high]:
                self.saw_two_answers = True
        elif len(self.answers) < _MOST_ANSWERS_KEPT:
            self.answers[low, high] = guess
        return guess

    def _call_strategy(self, low: int, high: int) -> int:
        strategy = self._pupil_file.strategy
        assert strategy is not None
        returned = self._pupil_file.guard.call(strategy, low, high)
        if type(returned) is int and low <= returned <= high:
            return returned
        # check_guess may make trial calls, and what those print would confuse the pupil.
        with redirect_stdout(io.StringIO()):
            return self._pupil_file.guard.call(check_guess, returned, strategy, low, high)

    def play(self, secret: int) -> Round:
        """Play one round against the strategy. Raises FailedRoundError if the strategy fails."""
        guesses = []
        try:
            for guess in guesses_to_find(secret, self.ask, self._numbers):
                guesses.append(guess)
        except OutOfTimeError:
            raise
        except BaseException as error:
            self._pupil_file.free_memory_after(error)
            raise FailedRoundError(error, _round_of(secret, guesses)) from None
        return _round_of(secret, guesses)

    def count_guesses_for_every_secret(self) -> list[int]:
        """Return a list of how many guesses the strategy needs to find each secret.

        The strategy is called only once for each range. This is much quicker than playing every
        round, but is right only for a pure strategy.
        """
        return turns_taken(self.ask, self._numbers)


def _round_of(secret: int, guesses: list[int]) -> Round:
    return Round(secret, len(guesses), guesses[:_MOST_GUESSES_KEPT], hash(tuple(guesses)))


class Referee:
    """Plays a fixed series of rounds against a strategy, reloading its file before each one.

    A round's number decides its secret and its random numbers. So a file plays the same rounds
    on every computer, and a slow computer only stops earlier in the series.

    Attributes:
        rounds: The rounds that have been played, in order.
        first_printed: What the file printed in the first round.
    """

    def __init__(self, pupil_file: PupilFile, limit: int, deadline: float) -> None:
        self.pupil_file = pupil_file
        self.limit = limit
        self.deadline = deadline
        self.rounds: list[Round] = []
        self.first_printed = ""
        self.questioner = self.new_questioner()
        self._rounds_before_dropping = 0

        # Steps of about 62% of the range spread the secrets evenly, wherever the series stops.
        # A step that shares no factor with the limit visits every secret before it repeats one.
        self._step = int(limit / _GOLDEN_RATIO)
        while math.gcd(self._step, limit) != 1:
            self._step += 1

    @property
    def has_seen_randomness(self) -> bool:
        """Whether the pupil's strategy has proved to be random, so its score must be estimated."""
        return self.pupil_file.randomness.used_while_playing or self.questioner.saw_two_answers

    def new_questioner(self) -> Questioner:
        """Return a separate Questioner, to try the strategy without affecting its score.

        Its answers do not count towards `has_seen_randomness`.
        """
        return Questioner(self.pupil_file, self.limit, self.deadline)

    def secret_of(self, round_number: int) -> int:
        """Return the secret number for a given round, which is the same for every pupil.

        The first round is number 0.
        """
        return (round_number + 1) * self._step % self.limit + 1

    def has_time_to_load(self, stop_at: float = math.inf) -> bool:
        """Return whether there is enough time left to run the pupil's file once more."""
        return perf_counter() + self.pupil_file.seconds_per_load() <= min(stop_at, self.deadline)

    def play_up_to(self, count: int, stop_at: float = math.inf, until_random: bool = False) -> None:
        """Play rounds against the pupil's strategy until there are `count`, or time runs out.

        Time runs out at `stop_at` or at the deadline, whichever comes first. With `until_random`,
        also stop as soon as the strategy is seen to be random.
        """
        while len(self.rounds) < count:
            if until_random and self.has_seen_randomness:
                return
            if self.rounds and not self.has_time_to_load(stop_at):
                return
            try:
                self._play_next_round()
            except OutOfTimeError:
                return

    def play_fresh_round(self, secret: int, round_number: int) -> Round:
        """Run the pupil's file afresh, and play one round against its strategy."""
        self.pupil_file.load(round_number)
        played = self.questioner.play(secret)
        self.pupil_file.randomness.finish_playing()
        return played

    def _play_next_round(self) -> None:
        number = len(self.rounds)
        secret = self.secret_of(number)
        try:
            self.rounds.append(self.play_fresh_round(secret, number))
        except (FailedRoundError, NoStrategyError):
            if not self.pupil_file.dropped:
                raise
            # If the whole file fails too, the mistake is the pupil's. If it does not, a dropped
            # statement mattered after all, and no round that was played without it counts.
            self.pupil_file.dropped = set()
            del self.rounds[self._rounds_before_dropping :]
            self.play_fresh_round(secret, number)
            return
        if len(self.rounds) == 1:
            self.first_printed = self.pupil_file.printed()
        if not self.pupil_file.dropped:
            self._rounds_before_dropping = len(self.rounds)
