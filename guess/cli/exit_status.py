"""The program's exit statuses. docs/playing.md lists them."""

OK = 0
FAILED = 1
BAD_USAGE = 2
INTERRUPTED = 130  # A shell reports this after Ctrl-C.
NO_OUTPUT = 141  # A shell reports this after a closed pipe.
