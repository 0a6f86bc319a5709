"""Starts the game when the package is run with `python -m guess`."""

from guess.cli import main

raise SystemExit(main())
