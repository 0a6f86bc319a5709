#!/usr/bin/env python3
"""Starts the game from a clone, with nothing installed. Use it as `python run.py`."""

from guess.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
