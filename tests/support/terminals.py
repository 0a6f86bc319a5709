"""A fake terminal, for tests that run the program in their own process."""

import io


class Shell(io.StringIO):
    """A stream that claims to be a terminal but has no file descriptor, as IDLE's streams do."""

    def isatty(self):
        return True
