#!/usr/bin/env python3
"""Play from a clone, with nothing installed: python run.py"""

from guess.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
