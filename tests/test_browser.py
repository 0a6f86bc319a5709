"""The command in docs/browser.md, played in headless Chromium: pytest -m browser (Linux)."""

import re
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from programs import ROOT

pytestmark = pytest.mark.browser

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SCREEN = """() => {
    const lines = window.term?.buffer.active;
    return Array.from({length: lines?.length}, (_, y) => lines.getLine(y).translateToString(true))
        .join("\\n").trimEnd();
}"""


class Server(NamedTuple):
    pid: int
    port: int

    def games(self):
        """The ids of the processes that it has started."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return {pid for children in lists for pid in children.read_text().split()}


class Visitor:
    def __init__(self, page):
        self.page = page
        wait_until(lambda: self.screen.endswith("Choose a game:"))

    @property
    def screen(self):
        return self.page.evaluate(SCREEN)

    def answer(self, text):
        """Type a line, wait for the next prompt, and return what appeared in between."""
        before = self.screen
        self.page.keyboard.type(f"{text}\n")
        wait_until(lambda: re.search(r"\n.*:\Z", self.screen[len(before) :]))
        return self.screen[len(before) :]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def listens(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


@pytest.fixture
def server():
    (command,) = re.findall(r"^ttyd .*", (ROOT / "docs" / "browser.md").read_text("utf-8"), re.M)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(shlex.split(command.replace("7681", str(port))), cwd=ROOT) as ttyd:
        try:
            wait_until(lambda: listens("127.0.0.1", port))
            yield Server(ttyd.pid, port)
        finally:
            ttyd.kill()


@pytest.fixture
def visit(server):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"

    def open_tab():
        page = browser.new_page(viewport={"width": 1000, "height": 1000})
        page.goto(f"http://127.0.0.1:{server.port}")
        return Visitor(page)

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=QUIET) as browser,
    ):
        yield open_tab


def test_a_round_to_its_end_saves_nothing(visit, history_file):
    visitor = visit()
    visitor.answer("bite")
    low, high, reply = 1, 20, ""
    while "Play again?" not in reply:
        guess = (low + high) // 2
        reply = visitor.answer(guess)
        low, high = (guess + 1, high) if "too low" in reply else (low, guess - 1)
    assert f"{guess} is correct!\nIt took you" in reply
    assert not history_file.parent.exists()


def test_two_visitors_do_not_see_each_other(visit):
    ada, ben = visit(), visit()
    ada.answer("numberex")
    ben.answer("numberex")
    assert "Welcome to Numberex, Ada!" in ada.answer("Ada")
    assert "Welcome to Numberex, Ben!" in ben.answer("Ben")
    assert "between 1 and 10:" in ada.answer(10)
    assert "between 1 and 20:" in ben.answer(20)
    assert "Ben" not in ada.screen
    assert "Ada" not in ben.screen


def test_closing_a_tab_ends_its_game_and_no_other(server, visit):
    leaving = visit()
    (first,) = server.games()
    staying = visit()
    (second,) = server.games() - {first}
    leaving.page.close()
    wait_until(lambda: not Path("/proc", first).exists())
    assert "Guess a number" in staying.answer("bite")
    staying.page.close()
    wait_until(lambda: not Path("/proc", second).exists())
    assert not server.games()


def test_the_server_is_guarded(server):
    host = f"127.0.0.1:{server.port}"

    def admits(origin):
        client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        client.sendall(
            f"GET /ws HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{origin}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: tty\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        return client.recv(4096).startswith(b"HTTP/1.1 101")

    assert not listens("127.0.0.2", server.port)  # as it would, if bound to every address
    with ExitStack() as clients:
        assert not admits("elsewhere.invalid")
        assert [admits(host) for _ in range(31)] == [True] * 30 + [False]
