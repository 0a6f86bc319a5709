"""Runs a worker process for each file, a few at a time, and stops those that take too long."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from guess.compare.scoring import Result

_MOST_AT_ONCE = 8
_PAUSE = 0.003  # seconds between two looks at the workers
_NO_WINDOW = 0x08000000  # Windows' CREATE_NO_WINDOW: a console of its own, which nobody sees

# The worker has to import this very package, even if it is not installed.
_PACKAGE_PARENT = str(Path(__file__).resolve().parents[2])
_START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from guess.compare.worker import main; main(*sys.argv[2:])"
)


def score_files(
    paths: list[str], limit: int, timeout: float
) -> Generator[tuple[str, Result], None, None]:
    """Yield each path with its result, as soon as that is known. Closing it stops the workers."""
    # With more workers than cores, an endless loop would use up another file's time.
    at_once = min(max(2, os.cpu_count() or 2), _MOST_AT_ONCE)
    waiting = list(paths)
    running: list[_Worker] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            while waiting or running:
                while waiting and len(running) < at_once:
                    result_file = Path(folder, f"{len(waiting)}.json")
                    running.append(_Worker(waiting.pop(0), limit, timeout, result_file))
                time.sleep(_PAUSE)
                for worker in list(running):
                    result = worker.result()
                    if result is not None:
                        worker.stop()
                        running.remove(worker)
                        yield worker.path, result
        finally:
            for worker in running:
                worker.stop()


class _Worker:
    """A process that scores one file, and writes what it finds to `result_file`."""

    def __init__(self, path: str, limit: int, timeout: float, result_file: Path) -> None:
        self.path = path
        self._timeout = timeout
        self._result_file = result_file
        self._deadline = time.perf_counter() + timeout
        arguments = [_PACKAGE_PARENT, path, str(limit), str(timeout), str(result_file)]
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START_WORKER, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # no terminal, and a group for it and all that it starts
            creationflags=_NO_WINDOW if sys.platform == "win32" else 0,
        )

    def result(self) -> Result | None:
        """None while it is still at work, and has time left."""
        status = self._process.poll()
        if status is not None:
            with suppress(OSError, ValueError):  # it may have ended before it wrote anything
                return Result(*json.loads(self._result_file.read_text("utf-8")))
        if time.perf_counter() > self._deadline:
            return Result(f"timed out after {self._timeout:g} s. Is there a loop that never ends?")
        if status is None:
            return None
        if 0 <= status <= 255:  # anything else is the system's way to report a crash
            return Result("ended Python before it was scored. Does it call os._exit?")
        return Result("crashed Python. Does a function call itself without end?")

    def stop(self) -> None:
        """End the process, and all that it has started. On Windows, windows_job.py does that."""
        if sys.platform != "win32":
            with suppress(OSError):  # they may all have ended already
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
