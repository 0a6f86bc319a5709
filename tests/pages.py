"""The real page: written by the command, served on loopback and opened in Chromium."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from programs import ROOT, run_game

PACKAGES = ROOT / ".ci" / "node_modules"
ONLY_LOOPBACK = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def write_site(folder):
    result = run_game("web", folder, "--runtime", PACKAGES / "pyodide")
    assert result.returncode == 0, result.stderr
    return folder


class Host(SimpleHTTPRequestHandler):
    """It compresses nothing."""

    def log_message(self, *arguments):
        pass


class CarelessHost(Host):
    """It also gives every file but the HTML the wrong type."""

    def guess_type(self, path):
        return "text/html" if path.endswith(".html") else "text/plain"


@contextmanager
def serving(folder, host=Host):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    assert program, "chromium is not on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=ONLY_LOOPBACK) as browser,
    ):
        yield browser
