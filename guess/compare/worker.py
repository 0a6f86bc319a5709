"""Scores one file: for the command in a process of its own, and for the page in a Web Worker."""

import os
import time

from guess.compare.explaining import Mistake, explain, place_of
from guess.compare.helpers import Program
from guess.compare.pupil_file import NoStrategyError, PupilFile
from guess.compare.remarks import OWN_SEED, lines_of, surprises, what_was_left_out, why_no_strategy
from guess.compare.result import Result
from guess.compare.scoring import FailedRoundError, TooSlowError, score_fairly
from guess.compare.source import NoProgramError

_SHARE_FOR_ONE_CALL = 0.3  # One statement, or one guess, gets so much of the file's time.
_SHARE_FOR_SCORING = 0.95


def score_file(path: str, limit: int, seconds: float) -> Result:
    """It leaves this process guarded for good."""
    deadline = time.perf_counter() + _SHARE_FOR_SCORING * seconds
    try:
        program = Program(os.path.abspath(path))
    except NoProgramError as error:
        return Result(str(error))
    except (MemoryError, RecursionError) as error:
        return Result(str(explain(error)))
    if not program.binds_strategy(program.path):
        return _with_mistake(Result(), why_no_strategy(program))

    pupil_file = PupilFile(program, _SHARE_FOR_ONE_CALL * seconds)
    result, mistake = _score(pupil_file, limit, seconds, deadline)
    left_out = list(pupil_file.left_out.values())
    errors = [one for one in left_out if one.is_an_error]
    if mistake is not None:
        # Python would have shown a SyntaxError first, and it may well be behind the rest.
        unread = [one for one in errors if isinstance(one.statement.code, SyntaxError)]
        mistake = unread[0].mistake if unread else mistake
    elif errors:
        mistake = errors[0].mistake

    remarks = [what_was_left_out(left_out, mistake)]
    if result.has_score and pupil_file.chance.with_own_seed:
        remarks.append(OWN_SEED)
    remarks += surprises(program.statements, pupil_file.strategy)
    result = result._replace(
        remarks=" ".join(remarks).strip(),
        printed=pupil_file.printed(),
        helpers=[file for file in program.files if not program.binds_strategy(file)],
    )
    return result if mistake is None else _with_mistake(result, mistake)


def _score(
    pupil_file: PupilFile, limit: int, seconds: float, deadline: float
) -> tuple[Result, Mistake | None]:
    """The mistake is the one that has kept the file from a score, if one has."""
    try:
        return score_fairly(pupil_file, limit, seconds, deadline), None
    except TooSlowError as error:
        return Result(), Mistake(str(error), needs_more_time=True)
    except NoStrategyError as error:
        return Result(), _mistake_behind(error, pupil_file)
    except FailedRoundError as failed:
        return failed.so_far, _mistake_behind(failed.error, pupil_file)


def _mistake_behind(error: BaseException, pupil_file: PupilFile) -> Mistake:
    left_out = pupil_file.cause_of(error)
    if left_out is None and isinstance(error, NoStrategyError):
        return why_no_strategy(pupil_file.program)
    if left_out is None:
        return explain(error, pupil_file.strategy)
    left_out = left_out.cause or left_out
    lines = lines_of(left_out.statement)
    words = f"strategy needs {lines}, which had to be left out. Make it work without that."
    return left_out.mistake or Mistake(words, place_of(error))


def _with_mistake(result: Result, mistake: Mistake) -> Result:
    place = mistake.place
    line = place.line if place is not None and place.part == "" else 0
    return result._replace(error=str(mistake), line=line, needs_more_time=mistake.needs_more_time)
