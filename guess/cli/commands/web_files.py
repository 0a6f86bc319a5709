"""Makes the pages' files. It reads guess/web as text, and never imports it.

All of a page's own parts go into its one HTML file. Then no host can give one of them the wrong
type, and no browser can mix a part from its cache with a newer one.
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
    """Return each file's bytes by its path. `runtime` holds Pyodide's files, to copy in."""
    files = {}
    if runtime is None:
        sizes = {name: file.size for name, file in RUNTIME_FILES.items()}
        data = {"runtime": CDN, "packed": False, "sizes": sizes}
    else:
        sizes = {name: len(content) for name, content in runtime.items()}
        data = {"runtime": "pyodide/", "packed": True, "sizes": sizes}
        for name, content in runtime.items():
            # Many hosts compress nothing, so we do. download.js unpacks them.
            files[f"pyodide/{name}.gz"] = gzip.compress(content, compresslevel=6, mtime=0)
    data["sources"] = _python_sources()
    for name in PAGES:
        files[name] = _page(name, data).encode()
    return files


def _with_its_parts(name: str) -> str:
    """A file of web/parts, with each other part put where its name stands in double braces."""
    text = (_PARTS / name).read_text("utf-8")
    for part in re.findall(r"\{\{([\w/]+\.\w+)\}\}", text):
        text = text.replace("{{" + part + "}}", _with_its_parts(part))
    return text


def _page(name: str, data: dict[str, object]) -> str:
    html = _with_its_parts(name)
    # A browser must find no tag in the JSON, and JSON has another way to write "<".
    return html.replace("{{data}}", json.dumps(data).replace("<", r"\u003c"))


def _python_sources() -> dict[str, str]:
    sources = {}
    for path in sorted(_PACKAGE.rglob("*.py")):
        inside = path.relative_to(_PACKAGE).as_posix()
        if not inside.startswith(_ONLY_FOR_THE_TERMINAL):
            sources[f"guess/{inside}"] = path.read_text("utf-8")
    return sources
