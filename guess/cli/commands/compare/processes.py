"""Scores pupils' files in parallel, each in a worker process of its own."""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import guess
from guess.compare.explaining import CRASHED_PYTHON, Mistake, timed_out
from guess.compare.guard import place_in
from guess.compare.result import Result

_MOST_AT_ONCE = 8
_NO_WINDOW = 0x08000000  # Windows' CREATE_NO_WINDOW, which gives a process a hidden console.

# The worker must import this same copy of the package, even if it is not installed. It must not
# import from the current folder, which appears in sys.path as "".
_PACKAGE_PARENT = str(Path(guess.__file__).resolve().parents[1])
_START_WORKER = """
import sys
sys.path = [sys.argv[1]] + [folder for folder in sys.path if folder != ""]
from guess.cli.commands.compare.worker_process import main
del sys.path[0]
main(*sys.argv[2:])
"""


def score_files(
    paths: list[str], limit: int, timeout: float
) -> Generator[tuple[str, Result], None, None]:
    """Score files in parallel, and yield each path with its result as soon as that is known.

    Closing the generator stops the workers.
    """
    workers = []
    is_closing = threading.Event()

    def score(path: str) -> Result:
        with subprocess.Popen(
            [sys.executable, "-c", _START_WORKER, _PACKAGE_PARENT, path, str(limit), str(timeout)],
            env={**os.environ, "PYTHONHASHSEED": "0"},  # This makes set order repeatable.
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # It gets no terminal, and so no Ctrl-C.
            creationflags=_NO_WINDOW if sys.platform == "win32" else 0,
        ) as worker:
            workers.append(worker)
            if is_closing.is_set():  # It was still starting when the others were stopped.
                worker.kill()
            output, _ = worker.communicate()
        return _result_from(output.decode("ascii", "replace"), timeout)

    # With more workers than cores, an endless loop would use up another file's time.
    with ThreadPoolExecutor(min(max(2, os.cpu_count() or 1), _MOST_AT_ONCE)) as pool:
        try:
            unfinished = {pool.submit(score, path): path for path in paths}
            while unfinished:
                # Windows notices Ctrl-C only between waits, so keep each wait short.
                finished, _ = wait(unfinished, timeout=0.5, return_when=FIRST_COMPLETED)
                for future in finished:
                    yield unfinished.pop(future), future.result()
        finally:
            is_closing.set()
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.kill()


def _result_from(output: str, timeout: float) -> Result:
    """Parse a worker's output into a Result, which is an error if it crashed or timed out."""
    with suppress(ValueError):
        return Result(*json.loads(output.split("\n")[-1]))
    if "Timeout" not in output:
        return Result(CRASHED_PYTHON)
    # The worker's own timer stopped it, and wrote a traceback of the code that was running.
    call = re.search(r'File "(<pupil .*>)", line (\d+)', output)
    place = place_in(call[1], int(call[2])) if call else None
    return Result(str(Mistake(timed_out(timeout), place)), needs_more_time=True)
