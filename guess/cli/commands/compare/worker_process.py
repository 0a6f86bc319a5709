"""The program that processes.py starts for each file. It sets the limits on time and memory."""

import faulthandler
import json
import os
import sys
from contextlib import suppress

from guess.compare.worker import score_file

_MOST_MEGABYTES = 1_000


def main(path: str, limit: str, timeout: str) -> None:
    """Write the Result to stdout, as JSON. The arguments come from a command line."""
    exit_at_once = os._exit  # An ordinary exit would wait for any thread that the file has started.
    answer = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # This ends the worker even inside one huge sum, and even if `compare` itself has been killed.
    faulthandler.dump_traceback_later(float(timeout), exit=True, file=answer)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would reserve memory for every core.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit may be set already.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEGABYTES * 10**6,) * 2)

    result = score_file(path, int(limit), float(timeout))
    with open(answer, "w", encoding="ascii") as file:
        file.write("\n" + json.dumps(result))
    exit_at_once(0)
