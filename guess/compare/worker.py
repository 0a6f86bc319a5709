"""The program that scores one file. processes.py starts it, with no input and no screen."""

import faulthandler
import io
import json
import os
import sys
import time

from guess.compare.explaining import explain
from guess.compare.pupil_file import UnusableFileError, load_strategy
from guess.compare.scoring import Result, score_fairly
from guess.compare.windows_job import join_a_job_of_our_own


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
    path = os.path.abspath(path)
    strategy = None
    try:
        strategy = load_strategy(path)
        return score_fairly(strategy, limit, deadline)
    except UnusableFileError as error:
        return Result(str(error))
    except BaseException as error:  # This takes in exit() too.
        return Result(explain(error, path, strategy))
