"""Files such as pupils hand in."""

from pathlib import Path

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
