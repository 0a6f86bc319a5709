"""Writes the real web pages, serves them from this computer and drives them in Chromium."""

import shutil
import threading
import time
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
    """Write the pages and a copy of Pyodide into the folder with `guess web`, and return it."""
    result = run_game("web", folder, "--runtime", PACKAGES / "pyodide")
    assert result.returncode == 0, result.stderr
    return folder


class Host(SimpleHTTPRequestHandler):
    """A request handler that serves files uncompressed, and logs nothing."""

    def log_message(self, *arguments):
        pass


class CarelessHost(Host):
    """A Host that sends the wrong content type for every file except the HTML."""

    def guess_type(self, path):
        return "text/html" if path.endswith(".html") else "text/plain"


@contextmanager
def serving(folder, host=Host):
    """Serve the folder on a free local port during a `with` block, and yield its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def chromium():
    """Run Chromium during a `with` block, and yield the browser. It cannot look up other hosts."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    assert program, "chromium is not on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=ONLY_LOOPBACK) as browser,
    ):
        yield browser


PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
LANDSCAPE = {**PHONE, "viewport": {"width": 640, "height": 320}}
LARGE_TEXT = (
    "addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '32px')"
)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PAUSE = 0.8  # After this many seconds, the page no longer ignores a tap as a double tap.


class Tab:
    """Drives the game in a real browser tab. For a tab without a browser, see tabs.py."""

    def __init__(self, page):
        self.page = page
        self.ready()

    def ready(self):
        """Wait until the game has loaded."""
        self.page.wait_for_selector("#loading", state="detached", timeout=60_000)

    def reload(self):
        """Reload the page, and wait until the game has loaded again."""
        self.page.reload()
        self.ready()

    def type(self, *answers):
        """Type each answer on the keyboard, followed by Enter."""
        for answer in answers:
            if answer == "":
                time.sleep(PAUSE)
            self.page.keyboard.type(answer + "\n")

    def button(self, label):
        """Return the first button with this label."""
        return self.page.get_by_role("button", name=label).first

    def tap(self, *labels):
        """Tap each of these buttons, slowly enough that no tap counts as a double tap."""
        for label in labels:
            time.sleep(PAUSE)
            self.button(label).tap()

    def tap_again_and_again(self, label, taps=2, apart=0.12):
        """Tap the spot where a button is several times, `apart` seconds apart.

        Each tap carries its own timestamp, so a busy machine cannot lengthen the gaps.
        """
        time.sleep(PAUSE)
        self.button(label).scroll_into_view_if_needed()
        box = self.button(label).bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools = self.page.context.new_cdp_session(self.page)
        now = time.time()
        for tap in range(taps):
            for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": now + tap * apart}
                devtools.send("Input.dispatchTouchEvent", touch)
            time.sleep(apart)
        time.sleep(PAUSE)

    def press(self, *keys):
        """Press each of these keys."""
        for key in keys:
            if key == "Enter":
                time.sleep(PAUSE)
            self.page.keyboard.press(key)

    def focus(self):
        """Return the label or the id of the element that has the keyboard focus."""
        return self.page.evaluate(
            "document.activeElement.dataset.label ?? document.activeElement.id"
        )

    def buttons(self):
        """Return the text of every button."""
        return self.page.get_by_role("button").all_inner_texts()

    def texts(self, selector=".lines > *"):
        """Return the text of each element that matches the selector."""
        return self.page.locator(selector).all_text_contents()

    def violations(self):
        """Return the accessibility problems that axe-core finds on the page."""
        self.page.evaluate((PACKAGES / "axe-core" / "axe.min.js").read_text("utf-8"))
        return self.page.evaluate("axe.run().then((found) => found.violations)")
