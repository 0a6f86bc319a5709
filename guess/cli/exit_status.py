"""The numbers with which the program ends. docs/playing.md lists them."""

OK = 0
FAILED = 1
BAD_USAGE = 2
INTERRUPTED = 130  # what a shell reports after Ctrl-C
NO_OUTPUT = 141  # what a shell reports after a closed pipe
