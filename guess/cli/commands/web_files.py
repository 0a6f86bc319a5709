"""Builds the files of the website from guess/web, which it reads as text and never imports.

Each page's scripts, styles and Python code all go into its one HTML file. That way a web host
cannot serve one of them with the wrong content type, and a browser cannot mix a cached part with a
newer one.
"""

import gzip
import json
import re
from pathlib import Path

from guess.cli.commands.web_runtime import CDN, RUNTIME_FILES

PAGES = ("strategy.html", "index.html")

_PACKAGE = Path(__file__).resolve().parents[2]
_PARTS = _PACKAGE / "web" / "parts"
_ONLY_FOR_THE_TERMINAL = ("cli/", "__main__.py", "history/saving.py", "history/database.py")


def page_files(runtime: dict[str, bytes] | None) -> dict[str, bytes]:
    """Build the website, and return the contents of each file by its path.

    `runtime` holds the Pyodide files to include. If it is None, the pages use Pyodide's CDN.
    """
    files = {}
    if runtime is None:
        sizes = {name: file.size for name, file in RUNTIME_FILES.items()}
        data = {"runtime": CDN, "packed": False, "sizes": sizes}
    else:
        sizes = {name: len(content) for name, content in runtime.items()}
        data = {"runtime": "pyodide/", "packed": True, "sizes": sizes}
        for name, content in runtime.items():
            # Many web hosts do not compress files, so we do. download.js unpacks them.
            files[f"pyodide/{name}.gz"] = gzip.compress(content, compresslevel=6, mtime=0)
    data["sources"] = _python_sources()
    for name in PAGES:
        files[name] = _page(name, data).encode()
    return files


def _expand_includes(name: str) -> str:
    """Assemble a web page, by replacing each {{file name}} in it with that file's text."""
    text = (_PARTS / name).read_text("utf-8")
    for part in re.findall(r"\{\{([\w/]+\.\w+)\}\}", text):
        text = text.replace("{{" + part + "}}", _expand_includes(part))
    return text


def _page(name: str, data: dict[str, object]) -> str:
    html = _expand_includes(name)
    # Escape "<", so that the browser cannot mistake any of the JSON for an HTML tag.
    return html.replace("{{data}}", json.dumps(data).replace("<", r"\u003c"))


def _python_sources() -> dict[str, str]:
    """Return the source code of each module that the pages need, by its path."""
    sources = {}
    for path in sorted(_PACKAGE.rglob("*.py")):
        inside = path.relative_to(_PACKAGE).as_posix()
        if not inside.startswith(_ONLY_FOR_THE_TERMINAL):
            sources[f"guess/{inside}"] = path.read_text("utf-8")
    return sources
