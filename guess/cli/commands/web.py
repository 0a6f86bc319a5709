"""guess web: writes the page into a folder. If that fails, the page that was there still works."""

import json
import os
import shutil
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from guess.cli import exit_status
from guess.cli.commands.web_files import PAGES, page_files
from guess.cli.commands.web_runtime import RUNTIME_FILES, read_runtime
from guess.cli.screen import Screen
from guess.formatting import harmless

_LIST = "guess-files.json"  # It names the files that we wrote, and so may replace.
_HIDDEN_BY_WINDOWS = ("desktop.ini", "thumbs.db")
_WAITING_ROOM = ".guess-new"  # New files stay here until all of them have been written.


def write_page(arguments: Namespace, screen: Screen) -> int:
    """Write the page, say what to do with it, and return the exit status."""
    try:
        if arguments.folder == "":  # A shell variable that was never set gives this.
            raise ValueError("the folder needs a name")
        runtime = None
        if arguments.runtime is not None:
            runtime = read_runtime(Path(arguments.runtime))
        write_folder(Path(arguments.folder), page_files(runtime))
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
    screen.say("The game is index.html, and pupils write strategies on strategy.html.")
    screen.say("To publish it, copy the folder to any static web host.")
    if arguments.runtime is None:
        screen.say("Players' browsers will load Pyodide from its CDN; --runtime avoids that.")
    return exit_status.OK


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Raises OSError, or ValueError if that would touch a file that is not ours."""
    old_names = _written_before(folder)
    for name in files:
        if name not in old_names and os.path.lexists(folder / name):
            raise ValueError(f"{folder / name} is not a file that I wrote")

    waiting_room = folder / _WAITING_ROOM
    try:
        # Only this first step needs room on the disk.
        for name, data in files.items():
            _write(waiting_room / name, data)
        _write(waiting_room / "old and new", json.dumps(sorted({*old_names, *files})).encode())
        _write(waiting_room / "new", json.dumps(list(files)).encode())

        # Wherever this is broken off, the list names every file of ours, so a second try works.
        (waiting_room / "old and new").replace(folder / _LIST)
        for name in files:  # The pages come last, when all that they need is in place.
            (folder / name).parent.mkdir(exist_ok=True)
            (waiting_room / name).replace(folder / name)
        for name in old_names - set(files):
            (folder / name).unlink(missing_ok=True)
        (waiting_room / "new").replace(folder / _LIST)
    finally:
        shutil.rmtree(waiting_room, ignore_errors=True)
    with suppress(OSError):  # It goes only if it is empty.
        (folder / "pyodide").rmdir()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _written_before(folder: Path) -> set[str]:
    """Raises ValueError if the folder is someone else's. Hidden files, such as .git, may stay."""
    if not os.path.lexists(folder):
        return set()
    if all(_is_hidden(name) for name in os.listdir(folder)):
        return set()
    try:
        text = (folder / _LIST).read_text("utf-8")
        listed = set(json.loads(text or "[]"))  # A full disk may have left the list empty.
    except (OSError, TypeError, ValueError):
        raise ValueError(f"{folder} holds other files; choose a new or empty folder") from None
    # The list could have been edited, and must not make us delete anything else.
    return listed & {*PAGES, *(f"pyodide/{name}.gz" for name in RUNTIME_FILES)}


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _HIDDEN_BY_WINDOWS
