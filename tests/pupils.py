"""Files such as pupils hand in."""

import io
import json
import math
import zipfile
from pathlib import Path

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


def write_files(sources):
    for name, source in sources.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())


def result_of(source, limit=100, **helpers):
    """Score it in this process, and in the current folder."""
    write_files({"s.py": source})
    write_files({f"{name}.py": text for name, text in helpers.items()})
    return score_file("s.py", limit, deadline=math.inf)


def zipped(sources):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in sources.items():
            archive.writestr(name, source)
    return data.getvalue()


def notebook(*code_cells):
    cells = [{"cell_type": "markdown", "source": ["It's *my* strategy!"], "metadata": {}}]
    for code in code_cells:
        lines = code.splitlines(keepends=True)
        cells.append({"cell_type": "code", "execution_count": None, "source": lines})
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)
