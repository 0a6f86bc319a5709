"""guess web: writes the static page. It copies guess/web as files, and never imports it."""

import json
import os
import sys
from argparse import Namespace

from guess.cli import exit_status
from guess.cli.screen import Screen
from guess.formatting import harmless

PYODIDE = "314.0.8"

_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_PAGE = ("index.html", "page.css", "page.js", "load.js")
_LIST = "guess-files.json"  # of what was written, and so may be written over
_RUNTIME = {  # each file, and how it starts
    "pyodide.mjs": b"",
    "pyodide.asm.mjs": b"",
    "pyodide.asm.wasm": b"\0asm",
    "python_stdlib.zip": b"PK",
    "pyodide-lock.json": b"{",
}


def write_page(arguments: Namespace, screen: Screen) -> int:
    """Write the page, say what to do with it, and return the exit status."""
    folder = arguments.folder
    try:
        _write(folder, _files(arguments.runtime))
    except (OSError, ValueError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        screen.warn(f"cannot write the page: {cause}")
        return exit_status.FAILED
    name = harmless(folder)
    python = "python" if sys.platform == "win32" else "python3"
    screen.say(f"The page is in {name}. To look at it, run")
    screen.write(f'  {python} -m http.server --bind 127.0.0.1 --directory "{name}"\n')
    screen.say("and open http://127.0.0.1:8000")
    screen.say("To publish it, copy the folder to any static web host.")
    if arguments.runtime is None:
        screen.say("Players' browsers will load Pyodide from its CDN; --runtime avoids that.")
    return exit_status.OK


def _files(runtime: str | None) -> dict[str, bytes]:
    files = {name: _read(_PACKAGE, "web", name) for name in _PAGE}
    address = _CDN if runtime is None else "pyodide/"
    files["index.html"] = files["index.html"].replace(b"{runtime}", address.encode())
    sources = {
        f"guess/{part}{name}": _read(_PACKAGE, part, name).decode()
        for part in ("", "talk/", "talk/modes/", "web/")
        for name in sorted(os.listdir(os.path.join(_PACKAGE, part)))
        if name.endswith(".py")
    }
    files["game.json"] = json.dumps(sources).encode()
    return files if runtime is None else files | _runtime_files(runtime)


def _runtime_files(runtime: str) -> dict[str, bytes]:
    files = {}
    for name, start in _RUNTIME.items():
        path = os.path.join(runtime, name)
        data = _read(path) if os.path.isfile(path) else b""
        if not data or not data.startswith(start):
            raise ValueError(f"{runtime} is not Pyodide {PYODIDE}: it has no working {name}")
        files[f"pyodide/{name}"] = data
    return files


def _write(folder: str, files: dict[str, bytes]) -> None:
    ours = _written_before(folder)
    for name in files:
        if name not in ours and os.path.lexists(os.path.join(folder, name)):
            raise ValueError(f"{os.path.join(folder, name)} is not a file that I wrote")
    os.makedirs(folder, exist_ok=True)
    for name in ours:  # and not written through, in case one has become a link
        if os.path.lexists(path := os.path.join(folder, name)):
            os.remove(path)
    for name, data in {_LIST: json.dumps(list(files)).encode(), **files}.items():
        os.makedirs(os.path.dirname(path := os.path.join(folder, name)), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)


def _written_before(folder: str) -> set[str]:
    """Raises ValueError if the folder has other contents. Hidden ones, such as .git, may stay."""
    if not os.path.lexists(folder) or all(name.startswith(".") for name in os.listdir(folder)):
        return set()
    try:
        listed = set(json.loads(_read(folder, _LIST)))
    except (OSError, TypeError, ValueError):
        raise ValueError(f"{folder} holds other files; choose a new or empty folder") from None
    return listed & {*_PAGE, "game.json", *(f"pyodide/{name}" for name in _RUNTIME)}


def _read(*path: str) -> bytes:
    with open(os.path.join(*path), "rb") as file:
        return file.read()
