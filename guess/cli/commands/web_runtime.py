"""Pins the version of Pyodide (Python for browsers), and reads and checks a copy of it."""

import gzip
import hashlib
import zlib
from pathlib import Path
from typing import NamedTuple


class RuntimeFile(NamedTuple):
    """The size and checksum that are used to verify a copy of one of Pyodide's files."""

    size: int
    sha256: str


# This version avoids wasm-gc on iPhones and iPads, where it has crashed the tab on iOS 18.3.
# Version 314.0.8 does not avoid it. See https://github.com/pyodide/pyodide/issues/5428
PYODIDE = "314.0.7"
RUNTIME_FILES = {
    "pyodide.mjs": RuntimeFile(
        17_931, "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109"
    ),
    "pyodide.asm.mjs": RuntimeFile(
        1_250_344, "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635"
    ),
    "pyodide.asm.wasm": RuntimeFile(
        9_598_218, "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6"
    ),
    "python_stdlib.zip": RuntimeFile(
        2_545_637, "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a"
    ),
    "pyodide-lock.json": RuntimeFile(
        119_077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"
    ),
}

CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"


def read_runtime(folder: Path) -> dict[str, bytes]:
    """Read a copy of Pyodide from `folder`, and return each file's contents by its name.

    Raises ValueError if a file is missing, damaged or from another version, and OSError if one
    cannot be read.
    """
    try:
        files = {name: _read_file(folder, name) for name in RUNTIME_FILES}
        for name, file in RUNTIME_FILES.items():
            if hashlib.sha256(files[name]).hexdigest() != file.sha256:
                raise ValueError(f"its {name} is incomplete, or is from another version")
    except ValueError as error:
        raise ValueError(
            f"the folder '{folder}' needs a complete copy of Pyodide {PYODIDE}, but {error}"
        ) from None
    return files


def _read_file(folder: Path, name: str) -> bytes:
    """Return the contents of one of Pyodide's files, unpacking it if it is gzipped.

    The files are plain in Pyodide's own folder, and gzipped in a site that `guess web` wrote.
    """
    packed = folder / f"{name}.gz"
    if (folder / name).is_file():
        return (folder / name).read_bytes()
    if not packed.is_file():
        raise ValueError(f"{name} is missing")
    try:
        return gzip.decompress(packed.read_bytes())
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise ValueError(f"its {packed.name} is damaged") from None
