"""The real page: written by the command, served on loopback and opened in Chromium."""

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


PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
LANDSCAPE = {**PHONE, "viewport": {"width": 640, "height": 320}}
LARGE_TEXT = (
    "addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '32px')"
)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PAUSE = 0.8  # After so many seconds, any tap counts.


class Tab:
    def __init__(self, page):
        self.page = page
        self.ready()

    def ready(self):
        self.page.wait_for_selector("#loading", state="detached", timeout=60_000)

    def reload(self):
        self.page.reload()
        self.ready()

    def type(self, *answers):
        for answer in answers:
            if answer == "":
                time.sleep(PAUSE)
            self.page.keyboard.type(answer + "\n")

    def button(self, label):
        return self.page.get_by_role("button", name=label).first

    def tap(self, *labels):
        for label in labels:
            time.sleep(PAUSE)
            self.button(label).tap()

    def tap_again_and_again(self, label, taps=2, apart=0.12):
        """Taps on one spot. They carry their own times, so a busy machine cannot part them."""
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
        for key in keys:
            if key == "Enter":
                time.sleep(PAUSE)
            self.page.keyboard.press(key)

    def focus(self):
        return self.page.evaluate(
            "document.activeElement.dataset.label ?? document.activeElement.id"
        )

    def buttons(self):
        return self.page.get_by_role("button").all_inner_texts()

    def texts(self, selector=".lines > *"):
        return self.page.locator(selector).all_text_contents()

    def violations(self):
        self.page.evaluate((PACKAGES / "axe-core" / "axe.min.js").read_text("utf-8"))
        return self.page.evaluate("axe.run().then((found) => found.violations)")
