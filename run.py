#!/usr/bin/env python3
"""Play from a clone, with nothing installed: python run.py"""

import gc

gc.set_threshold(50000)  # starting up makes no garbage, so do not keep stopping to look for some

from guess.cli import main  # noqa: E402

if __name__ == "__main__":
    raise SystemExit(main())
