"""The fixtures and pytest hooks that all the tests share."""

import builtins
import random
import sys
from functools import cache
from typing import NamedTuple
from unittest.mock import Mock

import pyfiglet
import pytest
from pages import PHONE, Tab, chromium, serving, write_site
from seeded import describe_the_round, forget_the_round

from guess.cli import main

# pyfiglet reads its font again for each banner, and the tests start hundreds of games.
pyfiglet.figlet_format = cache(pyfiglet.figlet_format)


class Result(NamedTuple):
    """The exit status and the output of one run of the program."""

    status: int
    out: str
    err: str


def pytest_addoption(parser):
    """Add the --record option, which test_transcripts.py reads."""
    parser.addoption("--record", action="store_true", help="record the transcripts again")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """If a test fails inside a seeded loop, add the seed and what was typed to its report."""
    report = yield
    description = describe_the_round()
    if report.failed and description:
        report.sections.append(("The seeded round that failed", description))
    forget_the_round()
    return report


@pytest.fixture(autouse=True)
def history_file(tmp_path, monkeypatch):
    """Give each test its own history and screen settings, and return the history's path.

    The settings are environment variables, so programs that the test starts get them too.
    """
    for name in ("NO_COLOR", "PYTHONIOENCODING", "PYTHONUNBUFFERED", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("GUESS_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data" / "history.sqlite3"


@pytest.fixture
def type_in(monkeypatch):
    """Return a function that makes input() give the answers that are passed to it.

    Each answer is echoed as it would be in a terminal, between the two `marks`. An answer that is
    an exception is raised instead. The function returns the list of answers not yet read.
    """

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
    """Return a function that runs a command in this process, types answers and returns a Result.

    For example, `play("bite42", 5, 7, secret=7)`. The test fails if the program leaves an answer
    unread. On the program's clock, each answer takes one second. `secret` makes random.randint
    return that number, or the nearest one in its range.
    """

    def run(command, *answers, secret=None, marks=("", "")):
        waiting = type_in(*answers, marks=marks)
        with monkeypatch.context() as during:
            during.setattr("time.monotonic", lambda: -float(len(waiting)))
            if secret is not None:
                during.setattr(random, "randint", lambda low, high: min(max(secret, low), high))
            status = main(command.split() if isinstance(command, str) else command)
        if marks[0]:  # A transcript keeps every typed line, even one that was not read.
            while waiting:
                print("(never asked for) ", marks[0], waiting.pop(), marks[1], sep="")
        assert not waiting, "the game left answers unread"
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def at_a_terminal(capsys, monkeypatch):
    """Make the program think that it prints to a colour terminal. Output is still captured."""
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: True)
    monkeypatch.setattr(type(sys.stdout), "fileno", lambda stream: 1)
    monkeypatch.setattr("os.isatty", lambda descriptor: True)
    monkeypatch.setattr("ctypes.windll", Mock(), raising=False)


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    """Run the test with an empty temporary folder as the working directory."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fewer_rounds(monkeypatch):
    """Score a pupil's file on 200 rounds instead of thousands, which is quicker but rougher."""
    monkeypatch.setattr("guess.compare.scoring.ROUNDS_TO_SEE_RANDOMNESS", 200)
    monkeypatch.setattr("guess.compare.scoring.MOST_ROUNDS", 200)


@pytest.fixture
def hurried(monkeypatch):
    """Make the scorer classify a strategy after just one round, as on a very slow computer."""
    monkeypatch.setattr("guess.compare.scoring._SECONDS_FOR_A_FIRST_LOOK", -1)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Write the web pages, with their own copy of Pyodide, and return their folder."""
    return write_site(tmp_path_factory.mktemp("page") / "site")


@pytest.fixture(scope="module")
def browser():
    """Start one Chromium for all the tests in a module."""
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def origin(site):
    """Serve the web pages from this computer, and return their URL."""
    with serving(site.parent) as address:
        yield f"{address}/site/"


@pytest.fixture
def open_address(browser, origin):
    """Return a function that opens an address in a new tab, without waiting for Python to load.

    All of a test's tabs share one storage. The test fails if a page has a JavaScript error, or
    requests anything from a server other than ours.
    """
    contexts = []
    errors = []
    asked = []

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
    """Return a function that opens the game in a new tab and waits until it has loaded."""

    def open_game(query="", device=PHONE, script=None, **settings):
        return Tab(open_address(f"?{query}", device, script, **settings))

    return open_game
