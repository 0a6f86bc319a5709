"""Runs a worker process for each file, a few at a time, and stops those that take too long."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from guess.compare.explaining import CRASHED_PYTHON, ENDED_PYTHON, timed_out
from guess.compare.result import Result

_MOST_AT_ONCE = 8
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_NO_WINDOW = 0x08000000  # Windows then gives it a console of its own, which nobody sees.

# The worker has to import this very package, even if it is not installed. It must not import from
# the current folder, which stands in sys.path as "". Importing leaves no garbage, so Python is told
# not to look for any, which saves a twentieth of a quick file's time.
_PACKAGE_PARENT = str(Path(__file__).resolve().parents[2])
_START_WORKER = """
import gc, sys
sys.path = [sys.argv[1]] + [folder for folder in sys.path if folder != ""]
gc.disable()
from guess.compare.worker import main
gc.freeze()
gc.enable()
del sys.path[0]
main(*sys.argv[2:])
"""


def score_files(
    paths: list[str], limit: int, timeout: float
) -> Generator[tuple[str, Result], None, None]:
    """Yield each path with its result, as soon as that is known. Closing it stops the workers."""
    # With more workers than cores, an endless loop would use up another file's time.
    at_once = min(max(2, _usable_cores()), _MOST_AT_ONCE)
    workers = [_Worker(path, limit, timeout) for path in paths]
    with ThreadPoolExecutor(at_once) as pool:
        try:
            unfinished = {pool.submit(worker.run): worker.path for worker in workers}
            while unfinished:
                # Windows notices Ctrl-C only between two waits, so no wait is long.
                finished, _ = wait(unfinished, timeout=0.5, return_when=FIRST_COMPLETED)
                for future in finished:
                    yield unfinished.pop(future), future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.stop()


def _usable_cores() -> int:
    """A container may be kept to some of the machine's cores, or to a share of their time."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):  # With no limit, the quota is "max".
        quota, period = _CPU_QUOTA.read_text("ascii").split()
        cores = min(cores, int(quota) // int(period))
    return cores


class _Worker:
    """A process that scores one file. One thread waits in `run`, and any other may `stop` it."""

    def __init__(self, path: str, limit: int, timeout: float) -> None:
        self.path = path
        self._limit = limit
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._was_stopped = False

    def run(self) -> Result:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            result_file = Path(folder, "result.json")
            status = self._start_and_wait(result_file)
            with suppress(OSError, ValueError):  # It may have ended before it wrote anything.
                return Result(*json.loads(result_file.read_text("utf-8")))
        if self._was_stopped:
            return Result(timed_out(self._timeout), needs_more_time=True)
        if 0 <= status <= 255:  # Anything else is the system's way to report a crash.
            return Result(ENDED_PYTHON)
        return Result(CRASHED_PYTHON)

    def stop(self) -> None:
        self._was_stopped = True
        process = self._process
        if process is not None:
            _kill(process)

    def _start_and_wait(self, result_file: Path) -> int:
        """Return the exit status of the process."""
        arguments = [_PACKAGE_PARENT, self.path, self._limit, self._timeout, result_file]
        process = subprocess.Popen(
            [sys.executable, "-c", _START_WORKER, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # It gets no terminal, and shares a group with its children.
            creationflags=_NO_WINDOW if sys.platform == "win32" else 0,
        )
        self._process = process
        # Popen's own timeout sleeps between looks at the process, which would slow every file.
        # Ctrl-C may have come while the process was starting, and then it gets no time at all.
        timer = threading.Timer(0 if self._was_stopped else self._timeout, self.stop)
        timer.start()
        status = process.wait()
        timer.cancel()
        self._process = None
        _kill(process)  # It may have left programs running.
        return status


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process, and all that it has started. On Windows, windows_job.py does the rest."""
    if sys.platform != "win32":
        with suppress(OSError):  # They may all have ended already.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
