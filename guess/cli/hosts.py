"""Tells our own command line from that of a program that hosts us, such as pytest or a notebook.

Under `pytest -k classic`, a test that calls main() would find "-k classic" in sys.argv. Those
words are not meant for the game.
"""

import os
import re
import sys

from guess.cli.arguments import is_command_or_flag

_HOSTS = (
    "pytest",
    "py.test",
    "unittest",
    "ipython",
    "ipykernel",
    "ipykernel_launcher",
    "colab_kernel_launcher",
    "_jb_pytest_runner",  # This and the next are PyCharm's.
    "_jb_unittest_runner",
    "run_pytest_script",  # This is VS Code's.
)


def program_arguments() -> list[str]:
    """The words after the program's name, or none if they are meant for a host."""
    arguments = sys.argv[1:]
    if not arguments or _program_name(sys.argv[0]) not in _HOSTS:
        return arguments
    if is_command_or_flag(arguments[0]) or _were_replaced(arguments):
        return arguments
    return []


def _program_name(program: str) -> str:
    """The bare name, such as pytest for /bin/pytest-3, pytest.exe or pytest/__main__.py."""
    name = os.path.basename(program)
    if name == "__main__.py":
        name = os.path.basename(os.path.dirname(program))
    if " -m " in name:  # unittest writes its own name that way.
        name = name.split(" -m ")[-1]
    name = re.sub(r"(-script)?\.(py|exe)$", "", name)
    return name.rstrip("-.0123456789")


def _were_replaced(arguments: list[str]) -> bool:
    """Whether a test has put its own words in sys.argv, in place of the host's."""
    host_is_running = sys.argv[0] == getattr(sys.modules["__main__"], "__file__", None)
    original = sys.orig_argv[-len(arguments) :]
    return host_is_running and original != arguments
