"""Scores a strategy on what it does when each round starts from a fresh run of its file.

Playing every secret in that way is right for any strategy, and is tried first. Where it is slow, a
strategy that depends on `low` and `high` alone is scored in one run, as the library's `score` does.

One that answers a question in two ways gives itself away. If it does so in fresh rounds, it uses
chance, and gets an estimate. If it does so only in one long run, it remembers.
"""

import ast
import random
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from guess.compare.pupil_file import LeftOut, NoStrategyError, PupilFile
from guess.compare.result import Result
from guess.ranges import halving_total
from guess.strategy import ask_for_guess, guesses_to_find, turns_taken

MOST_GUESSES_KEPT = 20

_ANSWERS_WATCHED = 20_000
_SECONDS_OF_A_FIRST_LOOK = 1
_FEWEST_ROUNDS = 100
_ENOUGH_ROUNDS = 1_000  # Chance that changes no guess in so many does not count.
_MANY_ROUNDS = 10_000  # These get a random guesser's average on 1 to 100 to within about 0.05.


class FailedRoundError(Exception):
    """The strategy raised `error`, after the guesses in `so_far`."""

    def __init__(self, error: BaseException, so_far: Result) -> None:
        self.error = error
        self.so_far = so_far


class TooSlowError(Exception):
    """Too few rounds were played in time."""


def score_fairly(pupil_file: PupilFile, limit: int, seconds: float, deadline: float) -> Result:
    """Score it on 1 to `limit`. The file has `seconds` in all, which end at `deadline`."""
    player = Player(pupil_file, limit)
    every_secret = limit if limit <= _MANY_ROUNDS else _ENOUGH_ROUNDS
    player.play_the_next_round()
    player.play_up_to(every_secret, perf_counter() + min(_SECONDS_OF_A_FIRST_LOOK, seconds / 10))

    in_one_run = None
    if len(player.rounds) < limit and not player.varies:
        in_one_run = _score_in_one_run(player, deadline)

    if player.varies or player.draws_as_it_loads:
        needed = _ENOUGH_ROUNDS
    elif in_one_run is None:
        needed = min(limit, _ENOUGH_ROUNDS)
    else:
        return in_one_run
    seconds_for_one = seconds / 2 / needed
    if len(player.rounds) < needed and _leave_out_what_is_slow(pupil_file, limit, seconds_for_one):
        return score_fairly(pupil_file, limit, seconds, deadline)

    stop_at = _after_share_of_time_left(0.8, deadline)
    player.play_up_to(needed, stop_at)
    is_sure = len(player.rounds) >= needed
    if in_one_run is not None and not player.varies:
        return in_one_run._replace(estimated_from=0 if is_sure else limit)
    player.play_up_to(min(limit, _MANY_ROUNDS), stop_at)
    if player.varies:
        player.play_up_to(_MANY_ROUNDS, stop_at)
    is_exact = is_sure and len(player.rounds) >= limit and not player.varies
    return _score_of(player.rounds, limit, is_exact)


def _score_of(rounds: list[Result], limit: int, is_exact: bool) -> Result:
    fewest = min(limit, _FEWEST_ROUNDS)
    if len(rounds) < fewest:
        raise TooSlowError(
            f"it was too slow: it played {len(rounds)} of the {fewest} rounds needed."
        )
    if len(rounds) > limit:  # Each secret must count as much as any other.
        rounds = rounds[: len(rounds) - len(rounds) % limit]
    average = sum(one.worst for one in rounds) / len(rounds)
    slowest = max(rounds, key=lambda one: (one.worst, -one.secret))
    if is_exact:
        return slowest._replace(average=average)
    # No strategy can truly do better than halving, so an estimate that does was only lucky.
    average = max(average, halving_total(limit) / limit)
    return slowest._replace(average=average, estimated_from=len(rounds))


def _leave_out_what_is_slow(pupil_file: PupilFile, limit: int, most_seconds: float) -> bool:
    """If a run takes over `most_seconds`, leave its slowest statement out, and return True."""
    times = {}
    for statement, seconds in pupil_file.seconds_taken.items():
        # A library is slow to import only once, and a helper's statements are timed by themselves.
        is_an_import = isinstance(statement.tree, ast.Import | ast.ImportFrom)
        if not is_an_import and statement not in pupil_file.left_out:
            times[statement] = seconds
    if sum(times.values()) <= most_seconds:
        return False

    slowest = max(times, key=times.__getitem__)
    as_it_was = dict(pupil_file.left_out)
    pupil_file.left_out[slowest] = LeftOut(slowest, "it is too slow to run before every round")
    try:
        Player(pupil_file, limit).play_the_next_round()
    except (FailedRoundError, NoStrategyError):  # The strategy needs it, and so gets fewer rounds.
        pupil_file.left_out = as_it_was
        return False
    return True


def _after_share_of_time_left(share: float, deadline: float) -> float:
    now = perf_counter()
    return now + share * (deadline - now)


def _shuffled_secrets(limit: int) -> Iterator[int]:
    """All the secrets, or a sample of a large range, again and again. Every file gets the same."""
    rng = random.Random(1)
    while True:
        yield from rng.sample(range(1, limit + 1), min(limit, _MANY_ROUNDS))


class Player:
    """Plays fresh rounds, and notices if the strategy `varies` from one to the next."""

    def __init__(self, pupil_file: PupilFile, limit: int) -> None:
        self.pupil_file = pupil_file
        self.limit = limit
        self.rounds: list[Result] = []
        self.varies = False
        self.draws_as_it_loads = False
        self.first_answers: dict[tuple[int, int], int] = {}
        self.latest_low = 1
        self._secrets = _shuffled_secrets(limit)

    def play_up_to(self, rounds: int, stop_at: float) -> None:
        while len(self.rounds) < rounds and perf_counter() < stop_at:
            self.play_the_next_round()

    def play_the_next_round(self) -> None:
        self.rounds.append(self.play_afresh(next(self._secrets)))

    def ask(self, low: int, high: int) -> int:
        self.latest_low = low
        guess = self.pupil_file.guard.call(ask_for_guess, self.pupil_file.strategy, low, high)
        if (low, high) in self.first_answers:
            if guess != self.first_answers[low, high]:
                self.varies = True
        elif len(self.first_answers) < _ANSWERS_WATCHED:
            self.first_answers[low, high] = guess
        return guess

    def ask_again_out_of_order(self, stop_at: float) -> None:
        questions = list(self.first_answers)
        questions.sort(key=hash)  # That mixes them, and uses none of the chance that is watched.
        for low, high in questions:
            if self.varies or perf_counter() > stop_at:
                return
            self.ask(low, high)

    def play(self, secret: int) -> Result:
        """Play one round in the latest run. Raises FailedRoundError."""
        guesses = []
        try:
            for guess in guesses_to_find(secret, self.ask, range(1, self.limit + 1)):
                guesses.append(guess)
        except BaseException as error:
            self.pupil_file.free_memory_after(error)
            raise FailedRoundError(error, _round(secret, guesses)) from None
        return _round(secret, guesses)

    def play_afresh(self, secret: int) -> Result:
        self.pupil_file.run(round_number=len(self.rounds))
        if self.varies:  # There is nothing more to find out, and looking takes time.
            return self.play(secret)
        chance = self.pupil_file.chance
        self.draws_as_it_loads = self.draws_as_it_loads or chance.is_used()
        before = chance.states()
        round_ = self.play(secret)
        if chance.used_since(before) - chance.with_own_seed:
            self.varies = True
        return round_


def _round(secret: int, guesses: list[int]) -> Result:
    return Result(secret=secret, worst=len(guesses), guesses=guesses[:MOST_GUESSES_KEPT])


def _score_in_one_run(fresh: Player, deadline: float) -> Result | None:
    """Go on with the latest run. Returns None if the strategy remembers, or draws a number."""
    player = Player(fresh.pupil_file, fresh.limit)
    player.first_answers = dict(fresh.first_answers)
    a_little_later = partial(_after_share_of_time_left, 0.05, deadline)
    chance = fresh.pupil_file.chance
    before = chance.states()

    def ask_in_time(low: int, high: int) -> int:
        if perf_counter() > deadline:
            raise TooSlowError(f"it was too slow to play all {player.limit:,} secrets.")
        return player.ask(low, high)

    try:
        player.ask_again_out_of_order(stop_at=a_little_later())
        if player.varies or chance.used_since(before):
            return None
        turns = turns_taken(ask_in_time, range(1, player.limit + 1))
        player.ask_again_out_of_order(stop_at=a_little_later())
        slowest = player.play(turns.index(max(turns)) + 1)
    except TooSlowError:
        raise
    except BaseException as error:
        # The mistake is the pupil's only if a fresh round makes it too, and then this raises it.
        player.pupil_file.free_memory_after(error)
        fresh.play_afresh(secret=player.latest_low)
        return None
    if player.varies or chance.used_since(before):
        return None
    return slowest._replace(average=sum(turns) / player.limit)
