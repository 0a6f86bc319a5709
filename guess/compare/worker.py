"""Scores one file from start to finish, for the terminal and for the strategy page.

The terminal calls `score_file` in a separate process, and the page calls it in a Web Worker.
"""

import os
from time import perf_counter

from guess.compare.explaining import Mistake, explain, place_of
from guess.compare.guard import ASKED_FOR_INPUT
from guess.compare.program import Program
from guess.compare.pupil_file import NoStrategyError, PupilFile, Skip
from guess.compare.remarks import (
    FIXED_SEED,
    describe_skips,
    describe_surprises,
    explain_missing_strategy,
    explain_slowness,
    lines_of,
)
from guess.compare.result import Result
from guess.compare.rounds import FailedRoundError, OutOfTimeError
from guess.compare.scoring import score_strategy
from guess.compare.source import NoProgramError

_SHARE_FOR_ONE_CALL = 0.3  # One statement, or one guess, may take this share of the file's time.
_SHARE_FOR_SCORING = 0.9  # The rest is for reporting the result before the worker is stopped.


def score_file(path: str, limit: int, seconds: float) -> Result:
    """Score the strategy in a file on the secrets from 1 to `limit`, within `seconds`.

    The guard that this installs stays for the rest of the process.
    """
    deadline = perf_counter() + _SHARE_FOR_SCORING * seconds
    try:
        program = Program(os.path.abspath(path))
    except NoProgramError as error:
        return Result(str(error))
    except (MemoryError, RecursionError) as error:
        return Result(str(explain(error)))
    if not program.defines_strategy(program.path):
        return _with_mistake(Result(), explain_missing_strategy(program))

    pupil_file = PupilFile(program, _SHARE_FOR_ONE_CALL * seconds)
    result, mistake = _try_to_score(pupil_file, limit, seconds, deadline)
    mistake = _mistake_to_report(pupil_file, mistake)

    result = result._replace(
        remarks=_remarks(pupil_file, result, mistake),
        helpers=[file for file in program.files if not program.defines_strategy(file)],
    )
    if not result.has_score:  # The round that went wrong is the one to debug.
        result = result._replace(printed=pupil_file.printed())
    return result if mistake is None else _with_mistake(result, mistake)


def _remarks(pupil_file: PupilFile, result: Result, mistake: Mistake | None) -> str:
    """Return a line of remarks on the strategy, and a line for each reason for skipping code."""
    on_strategy = describe_surprises(pupil_file.program.statements, pupil_file.strategy)
    if result.has_score and pupil_file.randomness.has_fixed_seed:
        on_strategy.append(FIXED_SEED)

    skips = list(pupil_file.skipped.values())
    if not result.has_score and any(_is_a_syntax_error(skip) for skip in skips):
        # The syntax error must be fixed first, and it may well have caused the other errors.
        skips = [skip for skip in skips if not skip.is_an_error]
    lines = [" ".join(on_strategy), *describe_skips(skips, mistake)]
    return "\n".join(line for line in lines if line)


def _is_a_syntax_error(skip: Skip) -> bool:
    return skip.is_an_error and isinstance(skip.statement.code, SyntaxError)


def _try_to_score(
    pupil_file: PupilFile, limit: int, seconds: float, deadline: float
) -> tuple[Result, Mistake | None]:
    """Score a pupil's strategy, turning any failure into an error message for the pupil."""
    try:
        return score_strategy(pupil_file, limit, deadline), None
    except OutOfTimeError:
        return Result(), explain_slowness(pupil_file, seconds)
    except NoStrategyError as error:
        return Result(), _root_cause(error, pupil_file)
    except FailedRoundError as failed:
        return failed.so_far.as_result(), _root_cause(failed.error, pupil_file)


def _root_cause(error: BaseException, pupil_file: PupilFile) -> Mistake:
    """Explain a strategy's error to the pupil, naming the skipped line if one caused it."""
    skip = pupil_file.skip_that_caused(error)
    if skip is None and isinstance(error, NoStrategyError):
        return explain_missing_strategy(pupil_file.program)
    if skip is None:
        return explain(error, pupil_file.strategy)
    skip = skip.cause or skip
    lines = lines_of(skip.statement)
    name = getattr(error, "name", None)
    if name is None:
        message = f"The strategy depends on {lines}, which had to be skipped."
    else:
        how = "without asking for input" if skip.reason == ASKED_FOR_INPUT else "in another way"
        message = f"`{name}` has no value, because {lines} had to be skipped. Set `{name}` {how}."
    return skip.mistake or Mistake(message, place_of(error))


def _mistake_to_report(pupil_file: PupilFile, in_scoring: Mistake | None) -> Mistake | None:
    """Choose the one mistake that the pupil should fix first."""
    errors = [skip for skip in pupil_file.skipped.values() if skip.is_an_error]
    for skip in errors:
        # Python would have shown a SyntaxError first, and it may well have caused the others.
        if _is_a_syntax_error(skip):
            return skip.mistake
    if in_scoring is None and errors:
        return errors[0].mistake
    return in_scoring


def _with_mistake(result: Result, mistake: Mistake) -> Result:
    place = mistake.place
    line = place.line if place is not None and place.part == "" else 0
    return result._replace(error=str(mistake), line=line, needs_more_time=mistake.needs_more_time)
