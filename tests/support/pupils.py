"""Builds the kinds of file that pupils hand in, and scores them in the test's own process."""

import builtins
import gc
import io
import json
import os
import random
import struct
import subprocess  # noqa: F401  (It loads _posixsubprocess or msvcrt, which a worker changes.)
import sys
import time
import zipfile
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from guess.cli.commands.compare.zips import MOST_FOLDERS_DEEP
from guess.compare.worker import score_file

HALVING = "def strategy(low, high):\n    return (low + high) // 2  # Zoë\n"
COUNTING = "def strategy(low, high):\n    return low\n"
RANDOM = "import random\ndef strategy(low, high):\n    return random.randint(low, high)\n"
REMEMBERS = """
step = 0
def strategy(low, high):
    global step
    if (low, high) == (1, 100):
        step = 0
    step += 1
    return (low + high) // 2 if step <= 3 else low
"""


def counts_up_at_first(guesses):
    """Return the source of a strategy that counts up for so many guesses, then takes the middle."""
    return f"""
turn = 0
def strategy(low, high):
    global turn
    turn += 1
    return low if turn <= {guesses} else (low + high) // 2
"""


def write_files(sources):
    """Create files, and their folders, from a dict that maps each path to text or bytes."""
    for name, source in sources.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())


hooks = []


def call_the_hooks(event, arguments):
    """Pass an audit event on to each hook that a worker has added to `hooks`."""
    for hook in hooks:
        hook(event, arguments)


call_the_hooks.__cantrace__ = True  # Otherwise coverage would not see inside a hook.
sys.addaudithook(call_the_hooks)


@contextmanager
def as_a_worker():
    """Let a `with` block run a scoring worker in this process, and undo its changes afterwards.

    A worker patches several modules for the rest of the process. It also adds an audit hook, which
    Python cannot remove, so the hook is diverted into the `hooks` list.
    """
    modules = [builtins, os, random, sys, time]
    modules += [sys.modules[name] for name in ("_posixsubprocess", "msvcrt") if name in sys.modules]
    if find_spec("numpy"):  # It can be loaded only once, and does not run under Wine at all.
        modules.append(import_module("numpy.random"))
    saved = {module: dict(vars(module)) for module in modules}
    folder = os.getcwd()
    sys.addaudithook = hooks.append
    sys.meta_path = list(sys.meta_path)
    sys.path_importer_cache = {}
    try:
        with patch.dict(sys.modules), patch.object(random.Random, "seed", random.Random.seed):
            yield
    finally:
        hooks.clear()
        gc.unfreeze()
        os.chdir(folder)
        for module, names in saved.items():
            vars(module).update(names)


@contextmanager
def simulated_clock():
    """Make time stand still for the scorer, except when the pupil's code calls spend(seconds)."""
    now = 0.0

    def spend(seconds):
        nonlocal now
        now += seconds

    with ExitStack() as stack:
        stack.enter_context(patch.object(builtins, "spend", spend, create=True))
        for module in ("pupil_file", "rounds", "scoring", "shortcut", "worker"):
            stack.enter_context(patch(f"guess.compare.{module}.perf_counter", lambda: now))
        yield


def result_of(source, limit=100, seconds=60, name="s.py", **helpers):
    """Write a pupil's file into the current folder, score it and return the Result.

    Each extra keyword argument is the name and source of a module to put beside the file. The
    clock is simulated, so the result does not depend on the speed of this computer.
    """
    write_files({name: source})
    write_files({f"{helper}.py": text for helper, text in helpers.items()})
    with simulated_clock(), as_a_worker():
        return score_file(name, limit, seconds)


def tell(source):
    """Print what the pupil is told about this file, for a transcript."""
    result = result_of(source)
    print(f"{result.error} {result.remarks}".strip())


def with_body(*lines):
    """Return the source of a `strategy` function that has these lines as its body."""
    return "\n    ".join(["def strategy(low, high):", *lines])


def zipped(sources):
    """Return the bytes of a zip file, from a dict that maps each name to its contents."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in sources.items():
            archive.writestr(name, source)
    return data.getvalue()


def patched(data, offset, layout, value):
    """Return the zip with one field changed in the first entry of its list of files."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


def odd_zips(others):
    """Return a dict of named zips, each with a faulty file from Ben followed by the `others`."""

    def with_bens(name):
        return zipped({f"Ben/{name}": HALVING * 50, **others})

    sound = with_bens("s.py")
    return {
        "scrambled.zip": sound[:44] + b"\xff" * 20 + sound[64:],
        "locked.zip": patched(sound, 8, "<H", 1),
        "huge.zip": patched(sound, 24, "<I", 10**9 + 1),
        "larger than it says.zip": patched(sound, 24, "<I", 10),
        "bzip2.zip": patched(sound, 10, "<H", zipfile.ZIP_BZIP2),
        "deep.zip": with_bens("a/" * MOST_FOLDERS_DEEP + "s.py"),
        "false zip.zip": with_bens("s.zip"),
        "huge zip.zip": patched(with_bens("s.zip"), 24, "<I", 4 * 10**9),
        "film.zip": patched(with_bens("a.mp4"), 24, "<I", 1010 * 10**6),
    }


def notebook(*code_cells, **about):
    """Return the JSON of a Jupyter notebook that has a text cell and then these code cells."""
    cells = [{"cell_type": "markdown", "source": ["It's *my* strategy!"], "metadata": {}}]
    for code in code_cells:
        lines = code.splitlines(keepends=True)
        cells.append({"cell_type": "code", "execution_count": None, "source": lines})
    return json.dumps({"cells": cells, "nbformat": 4, **about}, indent=1)
