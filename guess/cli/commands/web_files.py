"""Makes the page's files. It reads guess/web as text, and never imports it.

All of the page's own parts go into one index.html. Then no host can give one of them the wrong
type, and no browser can mix a part from its cache with a newer one.
"""

import gzip
import hashlib
import json
import zlib
from pathlib import Path
from typing import NamedTuple


class RuntimeFile(NamedTuple):
    size: int  # The size is in bytes.
    sha256: str


PYODIDE = "314.0.8"
RUNTIME_FILES = {
    "pyodide.mjs": RuntimeFile(
        17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"
    ),
    "pyodide.asm.mjs": RuntimeFile(
        1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"
    ),
    "pyodide.asm.wasm": RuntimeFile(
        9_597_892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"
    ),
    "python_stdlib.zip": RuntimeFile(
        2_545_550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"
    ),
    "pyodide-lock.json": RuntimeFile(
        119_077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"
    ),
}

_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_PACKAGE = Path(__file__).resolve().parents[2]
_PARTS = _PACKAGE / "web" / "parts"
_ONLY_FOR_THE_TERMINAL = (
    "cli/",
    "compare/",
    "__main__.py",
    "history/saving.py",
    "history/database.py",
)


def page_files(runtime: str | None) -> dict[str, bytes]:
    """Return each file's bytes by its path. `runtime` is a folder with Pyodide, to copy in."""
    files = {}
    if runtime is not None:
        for name in RUNTIME_FILES:
            # Many hosts compress nothing, so we do. load.js unpacks them.
            data = _runtime_file(Path(runtime), name)
            files[f"pyodide/{name}.gz"] = gzip.compress(data, compresslevel=6, mtime=0)
    files["index.html"] = _index_html(has_runtime=runtime is not None).encode()
    return files


def _index_html(has_runtime: bool) -> str:
    """parts/index.html, with each part put where its name stands in double braces."""
    data = {
        "runtime": "pyodide/" if has_runtime else _CDN,
        "packed": has_runtime,
        "sizes": {name: file.size for name, file in RUNTIME_FILES.items()},
        "sources": _python_sources(),
    }
    html = (_PARTS / "index.html").read_text("utf-8")
    for part in _PARTS.iterdir():
        if part.suffix in (".css", ".js"):
            html = html.replace("{{" + part.name + "}}", part.read_text("utf-8"))
    # A browser must find no tag in the JSON, and JSON has another way to write "<".
    return html.replace("{{data}}", json.dumps(data).replace("<", r"\u003c"))


def _python_sources() -> dict[str, str]:
    sources = {}
    for path in sorted(_PACKAGE.rglob("*.py")):
        inside = path.relative_to(_PACKAGE).as_posix()
        if not inside.startswith(_ONLY_FOR_THE_TERMINAL):
            sources[f"guess/{inside}"] = path.read_text("utf-8")
    return sources


def _runtime_file(folder: Path, name: str) -> bytes:
    """The folder may be Pyodide's own, or the copy in a page that was written before."""
    not_pyodide = f"{folder} is not Pyodide {PYODIDE}"
    packed = folder / f"{name}.gz"
    if (folder / name).is_file():
        data = (folder / name).read_bytes()
    elif packed.is_file():
        try:
            data = gzip.decompress(packed.read_bytes())
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise ValueError(f"{not_pyodide}: its {packed.name} is damaged") from None
    else:
        raise ValueError(f"{not_pyodide}: it has no {name}")
    if hashlib.sha256(data).hexdigest() != RUNTIME_FILES[name].sha256:
        raise ValueError(f"{not_pyodide}: its {name} is cut short, or from another version")
    return data
