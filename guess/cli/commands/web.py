"""guess web: writes the game as a static page."""

import sys
from argparse import Namespace
from pathlib import Path

from guess.cli import exit_status
from guess.cli.commands.web_files import page_files
from guess.cli.screen import Screen
from guess.cli.web_folder import write_folder
from guess.formatting import harmless


def write_page(arguments: Namespace, screen: Screen) -> int:
    """Write the page, say what to do with it, and return the exit status."""
    try:
        if arguments.folder == "":  # as from a shell variable that was never set
            raise ValueError("the folder needs a name")
        write_folder(Path(arguments.folder), page_files(arguments.runtime))
    except OSError as error:
        screen.warn(
            f"cannot write the page: {error.filename or arguments.folder}: {error.strerror}"
        )
        return exit_status.FAILED
    except ValueError as error:
        screen.warn(f"cannot write the page: {error}")
        return exit_status.FAILED

    folder = harmless(arguments.folder)
    python = "python" if sys.platform == "win32" else "python3"
    screen.say(f"The page is in {folder}. To look at it, run")
    screen.write(f'  {python} -m http.server --bind 127.0.0.1 --directory "{folder}"\n')
    screen.say("and open http://127.0.0.1:8000")
    screen.say("To publish it, copy the folder to any static web host.")
    if arguments.runtime is None:
        screen.say("Players' browsers will load Pyodide from its CDN; --runtime avoids that.")
    return exit_status.OK
