"""The `guess web` command, which writes the web pages into a folder.

If writing fails, the pages that were already there still work.
"""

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
from guess.formatting import sanitize

_MANIFEST = "guess-files.json"  # This lists the files that we wrote, and so may replace.
_HIDDEN_BY_WINDOWS = ("desktop.ini", "thumbs.db")
_STAGING_FOLDER = ".guess-new"  # New files stay here until all of them have been written.


def write_page(arguments: Namespace, screen: Screen) -> int:
    """Run `guess web`: write the pages, say how to publish them, and return the exit status."""
    try:
        if arguments.folder == "":  # An unset shell variable expands to this.
            raise ValueError("you did not give a folder name")
        runtime = None
        if arguments.runtime is not None:
            runtime = read_runtime(Path(arguments.runtime))
        write_folder(Path(arguments.folder), page_files(runtime))
    except OSError as error:
        screen.warn(
            f"cannot write the pages: {error.filename or arguments.folder}: {error.strerror}"
        )
        return exit_status.FAILED
    except ValueError as error:
        screen.warn(f"cannot write the pages: {error}")
        return exit_status.FAILED

    folder = sanitize(arguments.folder)
    python = "python" if sys.platform == "win32" else "python3"
    screen.say(f"The pages are ready in the folder '{folder}'. To try them out, run")
    screen.write(f'  {python} -m http.server --bind 127.0.0.1 --directory "{folder}"\n')
    screen.say("and open http://127.0.0.1:8000")
    screen.say("index.html is the game, and strategy.html is where pupils write strategies.")
    screen.say("To publish them, copy the folder to any static web host.")
    if arguments.runtime is None:
        screen.say(
            "The pages download Pyodide (Python for browsers) from another website. "
            "To include your own copy of Pyodide instead, use --runtime."
        )
    return exit_status.OK


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Write `files` into `folder`, replacing those from an earlier `guess web`.

    Raises ValueError if the folder belongs to something else, or if a file that this command did
    not create would be overwritten. Raises OSError if writing fails.
    """
    old_names = _written_before(folder)
    for name in files:
        if name not in old_names and os.path.lexists(folder / name):
            raise ValueError(
                f"{folder / name} already exists. Move that file, or choose another folder"
            )

    staging = folder / _STAGING_FOLDER
    try:
        # Only this first step needs room on the disk.
        for name, data in files.items():
            _write(staging / name, data)
        _write(staging / "old and new", json.dumps(sorted({*old_names, *files})).encode())
        _write(staging / "new", json.dumps(list(files)).encode())

        # If this is interrupted at any point, the manifest still lists all our files, so a second
        # try works.
        (staging / "old and new").replace(folder / _MANIFEST)
        for name in files:  # The pages come last, after the files that they need.
            (folder / name).parent.mkdir(exist_ok=True)
            (staging / name).replace(folder / name)
        for name in old_names - set(files):
            (folder / name).unlink(missing_ok=True)
        (staging / "new").replace(folder / _MANIFEST)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    with suppress(OSError):  # This removes the folder only if it is empty.
        (folder / "pyodide").rmdir()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _written_before(folder: Path) -> set[str]:
    """List the files from an earlier `guess web`, which are the only ones it may replace.

    Raises ValueError if the folder has files in it but no manifest. Hidden files, such as .git, do
    not count.
    """
    if not os.path.lexists(folder):
        return set()
    if all(_is_hidden(name) for name in os.listdir(folder)):
        return set()
    try:
        text = (folder / _MANIFEST).read_text("utf-8")
        listed = set(json.loads(text or "[]"))  # A full disk may have left it empty.
    except (OSError, TypeError, ValueError):
        raise ValueError(
            f"the folder '{folder}' already has other files in it. Choose a new or empty folder"
        ) from None
    # The manifest could have been edited, and must not make us delete any other file.
    return listed & {*PAGES, *(f"pyodide/{name}.gz" for name in RUNTIME_FILES)}


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _HIDDEN_BY_WINDOWS
