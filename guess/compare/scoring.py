"""Scores a strategy on what it does when each round starts from a fresh run of its file.

Playing every secret in that way is right for any strategy, but is slow on a large range. A strategy
that depends on `low` and `high` alone can be scored in one run, as the library's `score` does it.

One that answers a question in two ways gives itself away. If it does so in fresh rounds, it uses
chance, and gets an estimate. If it does so only in one long run, it remembers. Chance also shows
as a change in the state of the random module, however rarely it changes a guess.
"""

import random
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from guess.compare.pupil_file import PupilFile
from guess.compare.result import Result
from guess.ranges import halving_total
from guess.strategy import ask_for_guess, guesses_to_find, turns_taken

MOST_GUESSES_KEPT = 20

_ANSWERS_WATCHED = 20_000
_CALLS_OF_A_FIRST_LOOK = 5_000
_SECONDS_OF_A_FIRST_LOOK = 0.2
_FEW_ROUNDS = 100
_MANY_ROUNDS = 10_000  # These get a random guesser's average on 1 to 100 to within about 0.05.


class FailedRoundError(Exception):
    """The strategy raised `error`, after the guesses in `so_far`."""

    def __init__(self, error: BaseException, so_far: Result) -> None:
        self.error = error
        self.so_far = so_far


class TooSlowError(Exception):
    """Too few rounds were played in time."""


def score_fairly(pupil_file: PupilFile, limit: int, deadline: float, uses_chance: bool) -> Result:
    """Score it on 1 to `limit`. `uses_chance` says whether it is known to, as it loads."""
    player = Player(pupil_file, limit, uses_chance)
    secrets = _shuffled_secrets(limit)

    # Up to a limit of 100, this first look usually plays every secret.
    rounds = [player.play_afresh(next(secrets))]
    stop_at = perf_counter() + _SECONDS_OF_A_FIRST_LOOK
    while len(rounds) < _FEW_ROUNDS and player.calls < _CALLS_OF_A_FIRST_LOOK:
        if perf_counter() > stop_at:
            break
        rounds.append(player.play_afresh(next(secrets)))

    if len(rounds) < limit and not player.varies:
        result = _score_in_one_run(player, deadline)
        if result is not None:
            return result

    can_play_every_secret = limit <= _MANY_ROUNDS
    needed = limit if can_play_every_secret else _FEW_ROUNDS
    stop_at = _after_share_of_time_left(0.5, deadline)
    give_up_at = _after_share_of_time_left(0.8, deadline)
    while len(rounds) < needed:
        if perf_counter() > give_up_at:
            played = f"{len(rounds):,} of the {needed:,} rounds"
            raise TooSlowError(f"it was too slow: it played {played} needed.")
        rounds.append(player.play_afresh(next(secrets)))
    is_exact = can_play_every_secret and not player.varies
    while not is_exact and len(rounds) < _MANY_ROUNDS and perf_counter() < stop_at:
        rounds.append(player.play_afresh(next(secrets)))

    if can_play_every_secret:  # Each secret must count as much as any other.
        rounds = rounds[: len(rounds) - len(rounds) % limit]
    average = sum(one.worst for one in rounds) / len(rounds)
    slowest = max(rounds, key=lambda one: (one.worst, -one.secret))
    if is_exact:
        return slowest._replace(average=average)
    # No strategy can truly do better than halving, so an estimate that does was only lucky.
    average = max(average, halving_total(limit) / limit)
    return slowest._replace(average=average, estimated_from=len(rounds))


def _after_share_of_time_left(share: float, deadline: float) -> float:
    now = perf_counter()
    return now + share * (deadline - now)


def _shuffled_secrets(limit: int) -> Iterator[int]:
    """All the secrets, or a sample of a large range, again and again. Every file gets the same."""
    rng = random.Random(1)
    while True:
        yield from rng.sample(range(1, limit + 1), min(limit, _MANY_ROUNDS))


class Player:
    """Asks the strategy for its guesses, and notices if it `varies`."""

    def __init__(self, pupil_file: PupilFile, limit: int, varies: bool) -> None:
        self.pupil_file = pupil_file
        self.limit = limit
        self.varies = varies
        self.first_answers: dict[tuple[int, int], int] = {}
        self.calls = 0
        self.latest_low = 1

    def ask(self, low: int, high: int) -> int:
        self.calls += 1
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
        random.Random(1).shuffle(questions)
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
        self.pupil_file.run()
        if self.varies:
            return self.play(secret)
        state_before = random.getstate()
        round_ = self.play(secret)
        state_after = random.getstate()
        if state_after != state_before:
            # That is chance, unless the file has set a seed and so ends in this state every time.
            self.pupil_file.run()
            self.play(secret)
            self.varies = self.varies or random.getstate() != state_after
        return round_


def _round(secret: int, guesses: list[int]) -> Result:
    return Result(secret=secret, worst=len(guesses), guesses=guesses[:MOST_GUESSES_KEPT])


def _score_in_one_run(fresh: Player, deadline: float) -> Result | None:
    """Go on with the latest run. Returns None if the strategy remembers, or draws a number."""
    player = Player(fresh.pupil_file, fresh.limit, varies=False)
    player.first_answers = dict(fresh.first_answers)
    a_little_later = partial(_after_share_of_time_left, 0.05, deadline)
    state = random.getstate()

    def ask_in_time(low: int, high: int) -> int:
        if perf_counter() > deadline:
            raise TooSlowError(f"it was too slow to play all {player.limit:,} secrets.")
        return player.ask(low, high)

    try:
        player.ask_again_out_of_order(stop_at=a_little_later())
        if player.varies:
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
    if player.varies or random.getstate() != state:
        return None
    return slowest._replace(average=sum(turns) / player.limit)
