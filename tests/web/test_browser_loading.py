"""How the page loads, and what it says when it cannot: pytest -m browser."""

import gzip
import re
import shutil

import pytest
from pages import PACKAGES, CarelessHost, Host, serving
from programs import run_game

from guess.cli.commands.web_files import RUNTIME_FILES

pytestmark = pytest.mark.browser


class UnpackingHost(Host):
    """As some hosts do, it has the browser unpack a .gz file on the way."""

    def end_headers(self):
        if self.path.endswith(".gz"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


@pytest.fixture
def own_site(site, tmp_path):
    """A copy that a test may spoil."""
    return shutil.copytree(site, tmp_path / "site")


@pytest.mark.parametrize("host", [CarelessHost, UnpackingHost])
def test_it_loads_from_any_host_and_a_first_visit_is_under_7_mb(page, site, host):
    responses = []
    page.on("response", lambda response: responses.append(response))
    with serving(site, host) as address:
        page.goto(address)
        page.wait_for_selector(".question")
    sizes = [int(one.headers["content-length"]) for one in responses if one.url.startswith("http")]
    assert len(sizes) == 1 + len(RUNTIME_FILES)
    assert sum(sizes) <= 7_000_000


def test_it_loads_from_a_stand_in_for_the_cdn(page, tmp_path):
    def answer_from_our_copy(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(
            path=PACKAGES / "pyodide" / name, headers={"Access-Control-Allow-Origin": "*"}
        )

    assert run_game("web", tmp_path / "site").returncode == 0
    page.route(re.compile("^https://"), answer_from_our_copy)
    with serving(tmp_path / "site") as address:
        page.goto(address)
        page.wait_for_selector(".question")
    assert page.inner_text(".question") == "Choose a game:"


@pytest.mark.parametrize("name", RUNTIME_FILES)
def test_whichever_file_is_lost_it_says_so_and_can_try_again(page, own_site, name):
    lost = own_site / "pyodide" / f"{name}.gz"
    data = lost.read_bytes()
    lost.unlink()
    with serving(own_site) as address:
        page.goto(address)
        page.wait_for_selector("#not-loaded")
        assert page.inner_text("main").split("\n\n") == [
            "The game did not load. Check that you are online, and try again.",
            "Try again\nFor the owner of this page",
        ]
        assert f"{name}.gz: the host answered 404" in page.text_content("details")
        lost.write_bytes(data)
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector(".question")


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("index.html", lambda data: data[: len(data) // 2]),
        ("index.html", lambda data: data[: data.index(b"function drawRange") + 22]),
        ("pyodide/pyodide.asm.wasm.gz", lambda data: data[:-1000]),
        ("pyodide/pyodide.mjs.gz", lambda data: b"<html>Log in to the school's network</html>"),
        ("pyodide/python_stdlib.zip.gz", lambda data: gzip.compress(b"PK")),
    ],
)
def test_a_file_that_is_cut_short_or_is_another_says_so(page, own_site, name, spoil):
    (own_site / name).write_bytes(spoil((own_site / name).read_bytes()))
    with serving(own_site) as address:
        page.goto(address)
        page.wait_for_selector("#not-loaded")
    assert page.is_visible("#try-again")
    assert not page.is_visible("#progress")


def test_a_stalled_download_keeps_its_bar_and_is_still_waited_for(page, site):
    held = []
    page.route("**/python_stdlib.zip.gz", lambda route: held.append(route))
    page.clock.install()
    with serving(site) as address:
        page.goto(address)
        page.wait_for_function("progress.position > 0.5")
        assert not page.is_visible("#slow")
        page.clock.fast_forward("10:00")
        assert "still trying" in page.inner_text("[role=alert]")
        assert page.is_visible("#progress")
        assert not page.is_visible("#not-loaded")
        held[0].continue_()
        page.wait_for_selector(".question")


@pytest.mark.parametrize(
    "script",
    [
        "delete window.WebAssembly",
        "delete window.DecompressionStream",
        "WebAssembly.instantiateStreaming = async () => { throw new WebAssembly.CompileError() }",
    ],
)
def test_a_browser_that_lacks_something_is_told_that_it_is_too_old(page, site, script):
    page.add_init_script(script)
    with serving(site) as address:
        page.goto(address)
        page.wait_for_selector("#too-old")
    assert not page.is_visible("#try-again")


def test_so_is_one_that_cannot_read_the_newer_scripts(page, own_site):
    index = own_site / "index.html"
    index.write_bytes(index.read_bytes().replace(b"async function", b"unheard of function"))
    with serving(own_site) as address:
        page.goto(address)
    assert page.is_visible("#too-old")


def test_opened_as_a_file_it_says_what_to_do(page, site):
    page.goto((site / "index.html").as_uri())
    assert "python -m http.server" in page.inner_text("main")
