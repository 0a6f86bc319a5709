"""How the page loads, and what it says when it cannot: pytest -m browser."""

import gzip
import os
import re
import shutil
import socket
import struct
import threading
import time
from html import escape

import pytest
from pages import PACKAGES, CarelessHost, Host, serving, write_site
from programs import ROOT, run_game
from tabs import Tab

from guess.cli.commands.web_runtime import RUNTIME_FILES

pytestmark = pytest.mark.browser


class UnpackingHost(Host):
    """As some hosts do, it has the browser unpack a .gz file on the way."""

    def end_headers(self):
        if self.path.endswith(".gz"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


def wait_until_it_shows(page, selector):
    """The page's clock runs on, a minute at a time."""
    for _ in range(100):
        page.clock.fast_forward("01:00")
        if page.is_visible(selector):
            return
        time.sleep(0.1)
    pytest.fail(f"{selector} never showed")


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
    assert page.is_visible("text=Bite 42")


@pytest.mark.parametrize("name", RUNTIME_FILES)
def test_whichever_file_is_lost_it_says_so_and_can_try_again(page, own_site, name):
    lost = own_site / "pyodide" / f"{name}.gz"
    data = lost.read_bytes()
    lost.unlink()
    with serving(own_site) as address:
        page.goto(address)
        page.wait_for_selector("#not-loaded")
        assert page.inner_text("main").split("\n\n") == [
            "The page did not finish loading. Check that you are online, and try again.",
            "Try again\nFor the owner of this page",
        ]
        assert f"{name}.gz: the server returned status 404" in page.text_content("details")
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
        assert page.inner_text("[role=alert]") == ""
        wait_until_it_shows(page, "#try-again")
        assert "The download seems to be stuck" in page.inner_text("[role=alert]")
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


@pytest.mark.parametrize(
    "after", [b"<progress", b"function isRecent", b"function drawRange", b"engine.py"]
)
@pytest.mark.parametrize("linger", [0, 1], ids=["closed", "reset"])
def test_a_connection_that_breaks_while_the_page_arrives_says_so(page, site, after, linger):
    class BreakingHost(Host):
        def copyfile(self, source, outputfile):
            html = source.read()
            outputfile.write(html[: html.index(after) + len(after)])
            time.sleep(0.3)
            self.connection.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", linger, 0)
            )
            self.connection.close()

    page.clock.install()
    with serving(site, BreakingHost) as address:
        page.goto(address, wait_until="commit")
        wait_until_it_shows(page, ".notice:visible")
        assert "heck that you are online" in page.inner_text("main")
        assert "Loading" not in page.inner_text("main")


@pytest.mark.parametrize("name", ["/", "/pyodide/pyodide.asm.wasm.gz"])
def test_try_again_is_not_offered_while_anything_arrives(page, site, name):
    may_send = threading.Semaphore()

    class SlowHost(Host):
        def copyfile(self, source, outputfile):
            content = source.read()
            piece = len(content) // 8 + 1
            for start in range(0, len(content), piece):
                if self.path == name:
                    may_send.acquire()
                outputfile.write(content[start : start + piece])

    page.clock.install()
    with serving(site, SlowHost) as address:
        page.goto(address, wait_until="commit")
        for _ in range(6):
            may_send.release()
            time.sleep(0.7)
            page.clock.fast_forward(6000)
            assert not page.is_visible("#try-again")
        assert page.is_visible("#slow")
        may_send.release()
        page.wait_for_selector(".question")


def host_with_policy(policy):
    class StrictHost(Host):
        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

    return StrictHost


def the_manuals_policy():
    """Return the manual's policy for a site that has its own copy of Pyodide."""
    manual = (ROOT / "docs" / "browser.md").read_text("utf-8")
    policy = " ".join(re.search(r"Content-Security-Policy:(.*?)```", manual, re.S)[1].split())
    return policy.replace(" https://cdn.jsdelivr.net", "")


def test_the_policy_in_the_manual_is_enough(page, site):
    refusals = []
    page.on("console", lambda message: refusals.append(message.text))
    with serving(site, host_with_policy(the_manuals_policy())) as address:
        page.goto(address)
        page.wait_for_selector(".question")
    assert refusals == []


@pytest.mark.parametrize(
    ("left_out", "cause"),
    [
        ("'wasm-unsafe-eval'", "must allow 'wasm-unsafe-eval' in script-src"),
        ("blob:", "must allow blob in script-src"),
        ("connect-src 'self';", ".gz in connect-src"),
    ],
)
def test_a_policy_that_forbids_something_is_named_as_the_cause(page, site, left_out, cause):
    with serving(site, host_with_policy(the_manuals_policy().replace(left_out, ""))) as address:
        page.goto(address)
        page.wait_for_selector("#forbidden")
    assert cause in page.text_content("#cause")


@pytest.mark.parametrize("frame", ["srcdoc", "sandbox"])
def test_it_plays_in_a_frame_of_a_schools_page(page, own_site, frame):
    attributes = 'src="index.html" sandbox="allow-scripts allow-same-origin"'
    if frame == "srcdoc":
        attributes = f'srcdoc="{escape((own_site / "index.html").read_text("utf-8"))}"'
    (own_site / "school.html").write_text(f"<iframe height=600 {attributes}></iframe>", "utf-8")
    with serving(own_site) as address:
        page.goto(f"{address}/school.html")
        game = page.frame_locator("iframe")
        game.get_by_role("button", name="Dodge").click()
        game.locator("#typed").fill("50")
        game.get_by_role("button", name="Go").click()
        page.keyboard.type("give up\n")
        time.sleep(1)
        game.get_by_role("button", name="Copy result").click()
        result = Tab("mode=dodge").type("give up").reply["controls"]["result"]["text"]
        assert result in game.locator(".copied").inner_text()
        assert game.locator(".answer").all_inner_texts() == ["Dodge", "50", "Give up"]


def the_manuals_frame(address):
    manual = (ROOT / "docs" / "browser.md").read_text("utf-8")
    frame = re.search(r"<iframe .*</iframe>", manual, re.S)[0]
    return re.sub(r'src="[^"]*"', f'src="{address}"', frame)


def test_in_the_manuals_frame_the_game_waits_to_be_touched_and_can_copy(page, site, tmp_path):
    with serving(site) as game_address, serving(tmp_path) as course_address:
        frame = the_manuals_frame(f"{game_address}/?mode=bite42")
        course = f'<input id="notes" autofocus><div style="height: 3000px"></div>{frame}'
        (tmp_path / "index.html").write_text(course, "utf-8")
        page.context.grant_permissions(["clipboard-write"])
        page.goto(course_address)
        game = page.frame_locator("iframe")
        for first_control in ("#typed", "#carry-on"):
            game.locator(first_control).wait_for(timeout=60_000)
            page.keyboard.type("mine")
            assert (page.input_value("#notes"), page.evaluate("scrollY")) == ("mine", 0)
            page.locator("iframe").scroll_into_view_if_needed()
            game.locator(first_control).click()
            page.keyboard.type("give up\n" if first_control == "#typed" else "")
            time.sleep(1)
            game.get_by_role("button", name="Copy result").click()
            assert game.locator(".copied").inner_text().startswith("Copied:")
            page.goto("about:blank")
            page.goto(course_address)


@pytest.mark.parametrize("name", ["index.html", "strategy.html"])
def test_a_frame_that_was_touched_and_left_takes_no_focus_and_scrolls_nothing(
    page, site, tmp_path, name
):
    with serving(site) as game_address, serving(tmp_path) as course_address:
        frame = the_manuals_frame(f"{game_address}/{name}")
        course = f'{frame}<div style="height: 3000px"></div><input id="notes">'
        (tmp_path / "index.html").write_text(course, "utf-8")
        held = []
        page.route("**/python_stdlib.zip.gz", lambda route: held.append(route))
        page.goto(course_address)
        inside = page.frame_locator("iframe")
        inside.locator("#run" if name == "strategy.html" else "h1").click()
        page.click("#notes")
        scrolled = page.evaluate("scrollY")
        held[0].continue_()
        inside.locator("#score p, .question").first.wait_for()
        time.sleep(0.5)  # The page around a frame scrolls a moment later.
        assert page.evaluate("scrollY") == scrolled
        page.keyboard.type("mine")
        assert page.input_value("#notes") == "mine"


@pytest.mark.parametrize(
    ("code", "result"), [("strategy = min", "#bars"), ("oops(", "#error")], ids=["score", "error"]
)
def test_a_result_scrolls_its_own_frame_and_not_the_page_around_it(
    page, site, tmp_path, code, result
):
    with serving(site) as game_address, serving(tmp_path) as course_address:
        frame = the_manuals_frame(f"{game_address}/strategy.html").replace('"600"', '"300"')
        (tmp_path / "index.html").write_text(f'{frame}<div style="height: 3000px"></div>', "utf-8")
        held = []
        page.route("**/python_stdlib.zip.gz", lambda route: held.append(route))
        page.goto(course_address)
        inside = page.frame_locator("iframe")
        inside.locator("#code").fill(code)
        inside.locator("#run").evaluate("(run) => run.scrollIntoView(false)")
        inside.locator("#run").click()
        page.evaluate("scrollTo(0, 2000)")  # The frame still has the focus.
        held[0].continue_()
        inside.locator(result).wait_for()
        time.sleep(0.5)  # The page around a frame scrolls a moment later.
        assert page.evaluate("scrollY") == 2000
        box = inside.locator(result).evaluate("(one) => one.getBoundingClientRect().toJSON()")
        assert -1 <= box["top"] < box["bottom"] <= 301


def test_one_try_again_cures_an_old_page_in_the_browsers_cache(page, tmp_path):
    class CachingHost(Host):
        def end_headers(self):
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

    site = tmp_path / "site"
    write_site(site)
    size = b"%d" % RUNTIME_FILES["pyodide.mjs"].size  # The old page knows another Pyodide.
    index = site / "index.html"
    index.write_bytes(index.read_bytes().replace(b'.mjs": ' + size, b'.mjs": 1' + size))
    # The host compares whole seconds, so the old page must be dated well before the new one.
    yesterday = time.time() - 24 * 60 * 60
    os.utime(index, (yesterday, yesterday))
    with serving(site, CachingHost) as address:
        page.goto(address)
        page.wait_for_selector("#not-loaded")
        write_site(site)
        page.goto("about:blank")
        page.goto(address)
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector(".question")


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_the_pinned_pyodide_keeps_iphones_and_ipads_off_wasm_gc(site, name):
    assert b"iPad|iPhone" in gzip.decompress((site / "pyodide" / f"{name}.gz").read_bytes())


def test_the_strategy_page_runs_under_the_manuals_policy_and_is_under_7_mb(page, site):
    responses = []
    page.on("response", lambda response: responses.append(response))
    with serving(site, host_with_policy(the_manuals_policy())) as address:
        page.goto(f"{address}/strategy.html")
        page.click("#run")
        page.wait_for_selector("#bars table")
    sizes = [int(one.headers["content-length"]) for one in responses if one.url.startswith("http")]
    assert len(sizes) == 1 + len(RUNTIME_FILES)
    assert sum(sizes) <= 7_000_000


def test_the_strategy_page_names_a_policy_that_forbids_its_worker(page, site):
    policy = the_manuals_policy().replace("worker-src blob:", "worker-src 'none'")
    with serving(site, host_with_policy(policy)) as address:
        page.goto(f"{address}/strategy.html")
        page.wait_for_selector("#forbidden")
    assert "must allow blob in worker-src" in page.text_content("#cause")


def test_the_strategy_page_keeps_the_code_through_a_failed_load(page, own_site):
    lost = own_site / "pyodide" / "pyodide.asm.wasm.gz"
    away = lost.rename(own_site / "away")
    with serving(own_site) as address:
        page.goto(f"{address}/strategy.html")
        page.fill("#code", "strategy = max")
        page.wait_for_selector("#not-loaded")
        away.rename(lost)
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector("#loading", state="hidden")
    assert page.input_value("#code") == "strategy = max"


def test_a_run_is_not_promised_after_the_load_has_failed(page, site):
    held = []
    page.route("**/python_stdlib.zip.gz", lambda route: held.append(route))
    with serving(site) as address:
        page.goto(f"{address}/strategy.html")
        page.click("#run")
        assert "will run" in page.inner_text("#status")
        held[0].abort()
        page.wait_for_selector("#not-loaded")
        assert page.inner_text("#status") == ""
        page.click("#run", delay=100)
        assert page.inner_text("#status") == ""


def test_the_strategy_page_runs_and_downloads_in_a_frame(page, own_site):
    sandbox = "allow-scripts allow-same-origin allow-downloads"
    frame = f'<iframe height=600 src="strategy.html" sandbox="{sandbox}"></iframe>'
    (own_site / "school.html").write_text(frame, "utf-8")
    with serving(own_site) as address:
        page.goto(f"{address}/school.html")
        inside = page.frame_locator("iframe")
        inside.locator("#run").click()
        assert "50.50" in inside.locator("#bars table").inner_text()
        inside.locator("#name").fill("Ada")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
    assert download.value.suggested_filename == "Ada.py"
