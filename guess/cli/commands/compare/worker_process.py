"""The process that scores one file, under limits on time and memory."""

import faulthandler
import json
import os
import sys
from contextlib import suppress

from guess.compare.worker import score_file

_MOST_MEGABYTES = 1_000


def main(path: str, limit: str, timeout: str) -> None:
    """Score one file, write the Result to stdout as JSON, and exit."""
    exit_at_once = os._exit  # An ordinary exit would wait for any thread that the file has started.
    result_descriptor = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # This ends the worker even inside one huge calculation, or after `compare` has been killed.
    faulthandler.dump_traceback_later(float(timeout), exit=True, file=result_descriptor)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would reserve memory for every core.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit may be set already.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEGABYTES * 10**6,) * 2)

    result = score_file(path, int(limit), float(timeout))
    with open(result_descriptor, "w", encoding="ascii") as file:
        file.write("\n" + json.dumps(result))
    exit_at_once(0)
