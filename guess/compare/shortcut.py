"""Saves time by dropping slow top-level statements that make no difference to the guesses.

Many pupils end their file with a loop that tests the strategy, which is too slow to run before
each of thousands of rounds. But a slow statement may just as well fill a table that the strategy
reads. The only way to tell is to play with and without the statement, and compare the guesses.
"""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from guess.compare.rounds import OutOfTimeError, Referee, Round
from guess.compare.statements import Statement

_SHARE_FOR_LOADING = 0.5  # Nothing is dropped if the loads fit into this share of the time left.
_SHARE_WORTH_DROPPING = 0.05  # A statement with a smaller share of a load's time is left alone.
_SHARE_FOR_ROUNDS_TO_COMPARE = 0.5


def drop_slow_statements(referee: Referee, rounds_wanted: int, is_pure: bool) -> None:
    """Speed up scoring, by leaving out slow lines of a pupil's file that affect no guess.

    Nothing is dropped if there is time to play `rounds_wanted` rounds with the whole file.
    """
    statements = _statements_worth_dropping(referee, rounds_wanted)
    if not statements:
        return

    # A statement that draws random numbers may matter in only a few rounds, so play many.
    now = perf_counter()
    stop_at = now + _SHARE_FOR_ROUNDS_TO_COMPARE * (referee.deadline - now)
    referee.play_up_to(rounds_wanted, stop_at)

    # Those rounds ask only some of the questions. A long run after a single load costs little, and
    # reaches every question that a strategy without randomness can be asked.
    long_run: Callable[[], object]
    if is_pure and not referee.has_seen_randomness:
        long_run = partial(_ask_every_question, referee)
    else:
        long_run = partial(_play_without_reloading, referee, rounds_wanted)
    try:
        expected = long_run()
    except BaseException as error:  # There is nothing to compare with, so nothing is dropped.
        referee.pupil_file.free_memory_after(error)
        return

    for statement in statements:
        if statement in _statements_worth_dropping(referee, rounds_wanted):
            referee.pupil_file.try_dropping(
                statement, check=lambda: _replays_match(referee) and long_run() == expected
            )


def _statements_worth_dropping(referee: Referee, rounds_wanted: int) -> list[Statement]:
    """Pick the slow lines of a pupil's file to try omitting, if scoring would be too slow."""
    times = referee.pupil_file.seconds_by_statement()
    seconds_per_load = referee.pupil_file.seconds_per_load()
    seconds_needed = seconds_per_load * (rounds_wanted - len(referee.rounds))
    if seconds_needed <= _SHARE_FOR_LOADING * (referee.deadline - perf_counter()):
        return []
    slow = [one for one in times if times[one] > _SHARE_WORTH_DROPPING * seconds_per_load]
    return sorted(slow, key=lambda one: times[one], reverse=True)


def _replays_match(referee: Referee) -> bool:
    """Check that a slow line of a pupil's file is safe to omit, by replaying rounds without it."""
    for number, played in enumerate(referee.rounds):
        _load_if_there_is_time(referee, number)
        if referee.new_questioner().play(played.secret) != played:
            return False
    return True


def _ask_every_question(referee: Referee) -> list[int]:
    _load_if_there_is_time(referee, len(referee.rounds))
    return referee.new_questioner().count_guesses_for_every_secret()


def _play_without_reloading(referee: Referee, count: int) -> list[Round]:
    _load_if_there_is_time(referee, len(referee.rounds))
    questioner = referee.new_questioner()
    return [questioner.play(referee.secret_of(number)) for number in range(count)]


def _load_if_there_is_time(referee: Referee, round_number: int) -> None:
    if not referee.has_time_to_load():
        raise OutOfTimeError
    referee.pupil_file.load(round_number)
