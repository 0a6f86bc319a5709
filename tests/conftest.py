import builtins
import random
import sys
from functools import cache
from typing import NamedTuple
from unittest.mock import Mock

import pyfiglet
import pytest
from pages import PHONE, Tab, chromium, serving, write_site

from guess.cli import main

# pyfiglet reads its font anew for each title, and the tests start hundreds of games.
pyfiglet.figlet_format = cache(pyfiglet.figlet_format)


class Result(NamedTuple):
    status: int
    out: str
    err: str


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="write the transcripts anew")


@pytest.fixture(autouse=True)
def history_file(tmp_path, monkeypatch):
    """Every test, and every program it starts, has a history and a screen of its own."""
    for name in ("NO_COLOR", "PYTHONIOENCODING", "PYTHONUNBUFFERED", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("GUESS_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data" / "history.sqlite3"


@pytest.fixture
def type_in(monkeypatch):
    """Mock input() with these answers, echoed as a terminal would. An exception is raised."""

    def install(*answers, marks=("", "")):
        waiting = list(reversed(answers))

        def fake_input(prompt):
            answer = waiting.pop() if waiting else EOFError()
            print(prompt, end="")
            if isinstance(answer, BaseException):
                raise answer
            print(marks[0], answer, marks[1], sep="")
            return answer

        monkeypatch.setattr(builtins, "input", fake_input)
        return waiting

    return install


@pytest.fixture
def play(type_in, monkeypatch, capsys):
    """Run the program on these answers, all of which it must ask for. Each takes a second.

    `secret` fixes what the random module draws, as far as the range allows.
    """

    def run(command, *answers, secret=None, marks=("", "")):
        waiting = type_in(*answers, marks=marks)
        with monkeypatch.context() as during:
            during.setattr("time.monotonic", lambda: -float(len(waiting)))
            if secret is not None:
                during.setattr(random, "randint", lambda low, high: min(max(secret, low), high))
            status = main(command.split() if isinstance(command, str) else command)
        if marks[0]:  # A recording keeps every typed line.
            while waiting:
                print("(never asked for) ", marks[0], waiting.pop(), marks[1], sep="")
        assert not waiting, "the game left answers unread"
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def at_a_terminal(capsys, monkeypatch):
    """What is printed is still captured, but seems to go to a terminal that has colour."""
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: True)
    monkeypatch.setattr(type(sys.stdout), "fileno", lambda stream: 1)
    monkeypatch.setattr("os.isatty", lambda descriptor: True)
    monkeypatch.setattr("ctypes.windll", Mock(), raising=False)


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fewer_rounds(monkeypatch):
    """A pupil's file gets 200 rounds where it would get thousands, and so a rougher estimate."""
    monkeypatch.setattr("guess.compare.scoring._ENOUGH_ROUNDS", 200)
    monkeypatch.setattr("guess.compare.scoring._MANY_ROUNDS", 200)


@pytest.fixture
def hurried(monkeypatch):
    """A pupil's file is scored as on a very slow computer, which has to take every shortcut."""
    monkeypatch.setattr("guess.compare.scoring._SECONDS_OF_A_FIRST_LOOK", 0)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """For the browser tests: the page, with its own copy of Pyodide."""
    return write_site(tmp_path_factory.mktemp("page") / "site")


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def origin(site):
    with serving(site.parent) as address:
        yield f"{address}/site/"


@pytest.fixture
def open_address(browser, origin):
    """Start to load a page. All of a test's tabs share one storage, and may ask only our server."""
    contexts, errors, asked = [], [], []

    def open_tab(address, device, script, **settings):
        if not contexts:
            contexts.append(browser.new_context(**device, **settings))
            contexts[0].on("weberror", lambda error: errors.append(error.error))
            contexts[0].on("request", lambda request: asked.append(request.url))
        page = contexts[0].new_page()
        if script:
            page.add_init_script(script)
        page.goto(origin + address)
        return page

    yield open_tab
    contexts[0].close()
    assert errors == []
    assert [url for url in asked if not url.startswith((origin, "blob:"))] == []


@pytest.fixture
def visit(open_address):
    """Open the game in a tab, and wait until it has loaded."""

    def open_game(query="", device=PHONE, script=None, **settings):
        return Tab(open_address(f"?{query}", device, script, **settings))

    return open_game
