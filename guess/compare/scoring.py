"""Works out what a strategy scores when its file is loaded afresh for every round.

There are three kinds of strategy, and each has its own way of being scored:

- A *pure* strategy depends only on `low` and `high`. One load is enough to score it exactly.
- A strategy that *keeps state* between calls needs a fresh load for each secret.
- A *random* strategy gets an estimate from many fresh rounds.

A strategy that gives two different guesses for the same range is not pure. If it does so in two
fresh rounds, it is random. If it does so only when the file is not reloaded, it keeps state.
"""

import math
from contextlib import suppress
from time import perf_counter

from guess.compare.pupil_file import PupilFile
from guess.compare.result import Result
from guess.compare.rounds import OutOfTimeError, Questioner, Referee, Round
from guess.compare.shortcut import drop_slow_statements
from guess.ranges import binary_search_total

FEWEST_ROUNDS = 100  # An estimate from fewer rounds would be too rough to mark a pupil by.
MOST_ROUNDS = 10_000
GUESSES_FOR_AN_ESTIMATE = 12_000  # On 1 to 100, this puts a random guesser within about 0.1.
# Random numbers that change no guess in this many rounds do not count.
ROUNDS_TO_SEE_RANDOMNESS = 1_000

_SECONDS_FOR_A_FIRST_LOOK = 1
_SHARE_FOR_A_FIRST_LOOK = 0.1


def score_strategy(pupil_file: PupilFile, limit: int, deadline: float) -> Result:
    """Score a pupil's strategy on the secrets 1 to `limit`, exactly or else by an estimate.

    Raises NoStrategyError, FailedRoundError or OutOfTimeError if it cannot be scored.
    """
    referee = Referee(pupil_file, limit, deadline)
    _take_a_first_look(referee)
    pure_score = None
    if not referee.has_seen_randomness:
        pure_score = _score_if_pure(referee)
    is_certain = _look_for_random_setup(referee, is_pure=pure_score is not None)

    if referee.has_seen_randomness:
        result = _score_random(referee)
    elif pure_score is None:
        result = _score_stateful(referee)
    else:
        result = pure_score

    if not is_certain and not result.is_estimate:
        result = result._replace(estimated_from=limit)
    return result._replace(printed=referee.first_printed)


def _take_a_first_look(referee: Referee) -> None:
    """Play a few rounds before scoring, to reveal mistakes and whether the strategy is random."""
    now = perf_counter()
    seconds = min(_SECONDS_FOR_A_FIRST_LOOK, _SHARE_FOR_A_FIRST_LOOK * (referee.deadline - now))
    count = min(referee.limit, ROUNDS_TO_SEE_RANDOMNESS)
    referee.play_up_to(count, stop_at=now + seconds, until_random=True)
    if not referee.rounds:
        raise OutOfTimeError


def _look_for_random_setup(referee: Referee, is_pure: bool) -> bool:
    """Check whether random numbers at the top of a pupil's file make its strategy random too.

    Nothing is played unless the file's top-level code uses random numbers. Return False if time
    runs out before the answer is known.
    """
    if referee.has_seen_randomness or not referee.pupil_file.randomness.used_while_loading:
        return True
    drop_slow_statements(referee, ROUNDS_TO_SEE_RANDOMNESS, is_pure)
    referee.play_up_to(ROUNDS_TO_SEE_RANDOMNESS, until_random=True)
    return len(referee.rounds) >= ROUNDS_TO_SEE_RANDOMNESS


def _score_if_pure(referee: Referee) -> Result | None:
    """Take the fast route to an exact score, if the strategy uses only `low` and `high`.

    Such a strategy can be scored on every secret after a single load. Return None for any other
    kind of strategy.
    """
    pupil_file = referee.pupil_file
    questioner = referee.new_questioner()
    questioner.answers = dict(referee.questioner.answers)
    pupil_file.load(round_number=len(referee.rounds))
    try:
        _repeat_questions(questioner)
        if questioner.saw_two_answers:
            return None
        counts = questioner.count_guesses_for_every_secret()
        slowest = questioner.play(secret=counts.index(max(counts)) + 1)
        with suppress(OutOfTimeError):
            _repeat_questions(questioner)
    except OutOfTimeError:  # The fresh rounds so far may still be enough for an estimate.
        return None
    except BaseException as error:
        # The mistake is the pupil's only if it happens in a fresh round too, which then raises it.
        pupil_file.free_memory_after(error)
        referee.play_fresh_round(questioner.latest_low, round_number=len(referee.rounds))
        return None
    used_random_numbers = pupil_file.randomness.finish_playing()
    if used_random_numbers or questioner.saw_two_answers:
        return None
    return slowest.as_result(sum(counts) / referee.limit)


def _repeat_questions(questioner: Questioner) -> None:
    """Detect a strategy that keeps state, by seeing whether it repeats its earlier guesses.

    The widest ranges come first, because a range of one number has only one valid guess.
    """
    for low, high in sorted(questioner.answers, key=lambda question: question[0] - question[1]):
        if questioner.saw_two_answers:
            return
        questioner.ask(low, high)


def _score_stateful(referee: Referee) -> Result:
    """Score a strategy that keeps state between calls, by reloading its file for every secret.

    If there are too many secrets for that, the score is an estimate.
    """
    limit = referee.limit
    if limit > MOST_ROUNDS:
        return _score_random(referee)
    drop_slow_statements(referee, limit, is_pure=False)
    referee.play_up_to(limit, until_random=True)
    if referee.has_seen_randomness:  # It is random only for a few of the later secrets.
        return _score_random(referee)
    if len(referee.rounds) < limit:
        return _estimate(referee.rounds, limit)
    rounds = referee.rounds[:limit]
    return _slowest(rounds).as_result(_average(rounds))


def _score_random(referee: Referee) -> Result:
    """Estimate a random strategy's score by playing many rounds.

    The number of rounds does not depend on the computer's speed, unless time runs out.
    """
    drop_slow_statements(referee, _rounds_for_an_estimate(referee), is_pure=False)
    referee.play_up_to(FEWEST_ROUNDS)
    count = _rounds_for_an_estimate(referee)
    referee.play_up_to(count)
    return _estimate(referee.rounds[:count], referee.limit)


def _rounds_for_an_estimate(referee: Referee) -> int:
    """Return how many rounds to sample when a random strategy's score has to be estimated.

    The aim is about GUESSES_FOR_AN_ESTIMATE guesses in all, judging by the first rounds.
    """
    count = min(MOST_ROUNDS, GUESSES_FOR_AN_ESTIMATE / _average(referee.rounds[:FEWEST_ROUNDS]))
    count = math.ceil(count / FEWEST_ROUNDS) * FEWEST_ROUNDS
    if count > referee.limit:  # Every secret must be played equally often.
        return math.ceil(count / referee.limit) * referee.limit
    return count


def _estimate(rounds: list[Round], limit: int) -> Result:
    if len(rounds) < FEWEST_ROUNDS:
        raise OutOfTimeError
    # If time ran out, the last pass over the secrets is incomplete, and is better left out.
    in_whole_passes = len(rounds) - len(rounds) % limit
    if in_whole_passes >= FEWEST_ROUNDS:
        rounds = rounds[:in_whole_passes]
    # No strategy can really beat binary search, so an estimate that does was only lucky.
    average = max(_average(rounds), binary_search_total(limit) / limit)
    return _slowest(rounds).as_result(average)._replace(estimated_from=len(rounds))


def _average(rounds: list[Round]) -> float:
    return sum(one.guess_count for one in rounds) / len(rounds)


def _slowest(rounds: list[Round]) -> Round:
    """Return the round with the most guesses, to report as the strategy's worst case.

    In a tie, take the lowest secret.
    """
    return max(rounds, key=lambda one: (one.guess_count, -one.secret))
