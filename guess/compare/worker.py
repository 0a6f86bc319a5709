"""The program that scores one file. processes.py starts it, with no input and no screen."""

import faulthandler
import io
import json
import os
import sys
import time

from guess.compare.explaining import explain, remark_on
from guess.compare.pupil_file import PupilFile
from guess.compare.result import Result
from guess.compare.scoring import FailedRoundError, Round, TooSlowError, score_fairly
from guess.compare.source import Program, read_program
from guess.compare.windows_job import join_a_job_of_our_own
from guess.strategy import Strategy


def main(path: str, limit: str, timeout: str, result_path: str) -> None:
    """The arguments come from a command line, so they are all text."""
    # Should `compare` itself be killed, nobody would stop an endless loop. This timer does.
    faulthandler.dump_traceback_later(float(timeout) + 1, exit=True)
    join_a_job_of_our_own()
    # What the file prints goes nowhere, and no letter in it may be an error.
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(errors="replace")

    result = score_file(path, int(limit), deadline=time.perf_counter() + float(timeout))
    with open(result_path, "w", encoding="utf-8") as file:
        json.dump(result, file)
    os._exit(0)  # An ordinary exit would wait for any thread that the file has started.


def score_file(path: str, limit: int, deadline: float) -> Result:
    """The page calls this too."""
    try:
        program = read_program(os.path.abspath(path))
    except OSError as error:
        return Result(f"cannot be read: {error.strerror}")
    try:
        pupil_file = PupilFile(program)
    except Exception as error:
        return _failure(error, program, None, Round())
    try:
        figures = score_fairly(pupil_file.run, pupil_file.may_use_chance, limit, deadline)
    except FailedRoundError as failed:
        return _failure(failed.error, program, pupil_file.strategy, failed.so_far)
    except BaseException as error:  # This takes in exit() too.
        return _failure(error, program, pupil_file.strategy, Round())
    return Result(
        average=figures.average,
        secret=figures.slowest.secret,
        worst=figures.slowest.length,
        guesses=figures.slowest.guesses,
        estimated_from=figures.estimated_from,
        remark=remark_on(pupil_file.strategy),
    )


def _failure(
    error: BaseException, program: Program, strategy: Strategy | None, so_far: Round
) -> Result:
    text, line = explain(error, program, strategy)
    return Result(
        f"{text} {remark_on(strategy)}".strip(),
        secret=so_far.secret,
        worst=so_far.length,
        guesses=so_far.guesses,
        line=line,
        needs_more_time=isinstance(error, TooSlowError),
    )
