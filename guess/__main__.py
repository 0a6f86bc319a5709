"""python -m guess"""

from guess.cli import main

raise SystemExit(main())
