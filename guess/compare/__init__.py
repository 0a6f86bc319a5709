"""Scores pupils' files, for `guess compare` and for the strategy page.

Start reading at `score_file` in worker.py. docs/architecture.md describes the other modules in
the order in which a file passes through them.
"""

DEFAULT_TIMEOUT = 10  # The time limit for one file, unless --timeout sets another.
