"""The page in headless Chromium, as a phone and as a desktop: pytest -m browser."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from pages import PACKAGES, chromium, serving, write_site
from programs import in_order

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
TOUR = in_order(
    {
        "Bite 42, with help": ["1", "10", "help", "give up", "r", "m"],
        "Classic, with a hint": ["2", "medium", "?", "1", "99", "100", "50", "34", "r", "m"],
        "Numberex, on the widest numbers": ["3", "Zoë", str(10**18), "2", "5" * 17, "7" * 17],
        "its own turn, opened again": ["h", "l", "1", "r", "u", "skip", "m"],
        "AI guesses, with a clash": ["4", "10", "h", "h", "h", "u 2", "c", "m"],
        "Dodge": ["5", "50", "give up", "m"],
        "Liar, zoomed in": ["6", "1000000", *"hlhlhlhlhlhl", "c", "r", "m"],
        "the statistics": ["s"],
    }
)
FAULTS = """() => {
    const shown = [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility());
    const box = (one) => one.getBoundingClientRect();
    const question = box(document.querySelector("#log > .question:last-child"));
    const faults = {
        wide: shown.filter((one) => box(one).right > innerWidth + 0.5 || box(one).left < -0.5
            || (one.matches("main, section, form") && one.scrollWidth > one.clientWidth)),
        small: shown.filter((one) => parseFloat(getComputedStyle(one).fontSize) < 16),
        cramped: shown.filter((one) => one.matches("button, input")
            && Math.min(box(one).width, box(one).height) < 44),
        hidden: question.top < 0 || question.bottom > visualViewport.height ? [log.lastChild] : [],
    };
    return Object.entries(faults).flatMap(([kind, all]) => all.map((one) => kind + one.outerHTML));
}"""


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
            self.page.fill("#typed", answer)
            self.page.keyboard.press("Enter")

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label).tap()

    def texts(self, selector=".lines > *"):
        return self.page.locator(selector).all_text_contents()

    def violations(self):
        self.page.evaluate((PACKAGES / "axe-core" / "axe.min.js").read_text("utf-8"))
        return self.page.evaluate("axe.run().then((found) => found.violations)")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("page") / "site")


@pytest.fixture(scope="module")
def origin(site):
    with serving(site.parent) as address:
        yield f"{address}/site/"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def visit(browser, origin):
    """Open a tab. All of a test's tabs share one storage, and may ask only our server."""
    contexts, errors, asked = [], [], []

    def open_tab(query="", device=PHONE, script=None, **settings):
        if not contexts:
            contexts.append(browser.new_context(**device, **settings))
            contexts[0].on("weberror", lambda error: errors.append(error.error))
            contexts[0].on("request", lambda request: asked.append(request.url))
        page = contexts[0].new_page()
        if script:
            page.add_init_script(script)
        page.goto(f"{origin}?{query}")
        return Tab(page)

    yield open_tab
    contexts[0].close()
    assert errors == []
    assert [url for url in asked if not url.startswith(origin)] == []


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_mode_fits_is_accessible_and_says_what_the_terminal_says(visit, play, device, scheme):
    tab = visit("seed=monday", device, color_scheme=scheme)
    for answer in TOUR:
        tab.type(answer)
        assert tab.page.evaluate(FAULTS) == []
        if answer in ("r", "s", "?"):
            assert tab.violations() == []
    paper = tab.page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    assert (int(re.search(r"\d+", paper)[0]) < 128) == (scheme == "dark")
    assert (len(tab.texts(".review")), len(tab.texts("table"))) == (5, 1)
    assert any("zoomed in" in text for text in tab.texts(".range"))
    terminal = iter(re.sub(r"[\d.]+ seconds", "", play("--seed monday", *TOUR).out).splitlines())
    for line in tab.texts(".line, .keys"):
        assert re.sub(r"[\d.]+ seconds", "", line) in terminal


def test_a_phone_plays_by_tapping_with_a_keypad_for_numbers(visit):
    tab = visit("seed=monday")
    keypad = "document.activeElement.inputMode === 'numeric'"
    assert tab.page.evaluate("document.activeElement.id") != "typed"
    tab.tap("Classic", "Hard")
    tab.page.set_viewport_size({"width": 360, "height": 300})  # what a keyboard leaves
    tab.tap("Hint")
    tab.page.keyboard.type("50")
    tab.tap("Go")
    assert tab.page.evaluate(keypad)
    assert tab.page.evaluate(FAULTS) == []
    assert tab.texts(".too_high") == ["50 is too high"]
    bar, part = (tab.page.locator(name).bounding_box() for name in (".bar", ".sure"))
    assert part["width"] / bar["width"] == pytest.approx(0.49, abs=0.01)
    for label in ("Hint", "Give up", "Menu"):
        assert tab.page.get_by_role("button", name=label).bounding_box()["y"] <= 300 - 44
    tab.page.set_viewport_size(PHONE["viewport"])
    tab.tap("Give up", "Menu", "AI guesses", "Up to 100")
    before = tab.page.get_by_role("button", name="Too low").bounding_box()
    tab.tap("Too low")
    assert tab.page.get_by_role("button", name="Too low").bounding_box() == before
    assert not tab.page.evaluate(keypad)
    tab.tap("Undo", "Correct", "No")
    assert tab.texts()[-1] == "Goodbye!"
    assert tab.violations() == []
    tab.tap("Start again")
    assert tab.texts(".question") == ["Choose a game:"]


def test_a_desktop_needs_only_the_keyboard_and_each_line_is_announced_once(visit):
    tab = visit("mode=classic&difficulty=hard&seed=monday", DESKTOP)
    first = tab.texts()
    tab.page.evaluate("""() => {
        window.heard = [];
        const hear = (change) => heard.push(...[...change.addedNodes].map((one) => one.textContent),
            ...[...change.removedNodes].map(() => "removed"));
        const everything = {childList: true, subtree: true};
        new MutationObserver((changes) => changes.forEach(hear)).observe(log, everything);
    }""")
    tab.page.keyboard.type("50\n34\nyeah\n13\nbye\n")
    assert tab.texts(".correct") == ["34 is correct!", "13 is correct!"]
    assert first + tab.page.evaluate("heard") == tab.texts("[role=log] > *")
    assert tab.page.locator("[role=log], [role=alert], [aria-live]").count() == 1
    tab.page.keyboard.press("Enter")
    assert tab.texts() == first


def test_a_reload_resumes_and_two_tabs_keep_each_others_rounds(visit):
    one, two = visit("mode=bite42"), visit("mode=ai&limit=9")
    one.type("give up", "y", "10")
    two.type("c", "u", "l", "c")
    before = one.texts()
    one.reload()
    assert one.texts() == before
    assert one.texts("[role=log] > *")[0] == "10"
    one.type("give up", "m", "s")
    assert "Your record: 3 rounds" in one.texts()


def test_a_copied_result_leads_to_the_same_game(visit):
    tab = visit(
        "mode=numberex&name=Al&limit=1000000&lives=2&solo",
        permissions=["clipboard-read", "clipboard-write"],
    )
    tab.type("give up")
    secret = next(text for text in tab.texts() if "My number was" in text)
    tab.tap("Copy result")
    tab.page.wait_for_selector(".copied")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    friend = visit(copied.partition("?")[2])
    friend.type("Ben", "give up")
    assert secret in friend.texts()
    friend.page.evaluate("delete Navigator.prototype.clipboard")  # as on a plain http address
    friend.tap("Copy result")
    assert friend.page.text_content(".copied") == f"Copy this:{copied}"


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "for (let n = 1 << 22; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}",
        "localStorage['exact-guess/round/1'] ??= '{damaged'",
    ],
    ids=["blocked", "full", "damaged"],
)
def test_play_goes_on_without_storage(visit, script):
    tab = visit("mode=bite42", script=script)
    stored = "(() => { try { return Object.entries(localStorage) } catch { return [] } })()"
    before = tab.page.evaluate(stored)
    tab.type("give up", "y", "give up", "m", "s")
    assert len(tab.texts(".notice")) == 1
    assert "Your record: 2 rounds" in tab.texts()
    after = tab.page.evaluate(stored)
    assert all(entry in after for entry in before)


def test_text_stays_text(visit):
    markup = "<img src=x onerror=alert(1)>"
    tab = visit(urlencode({"mode": "numberex", "name": markup, "seed": markup, "limit": 9}))
    tab.type(markup)
    assert sum(markup in text for text in tab.texts()) == 4
    assert tab.page.locator("img").count() == 0


def test_loading_shows_progress_and_a_file_says_what_to_do(browser, site, origin):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        assert "python -m http.server" in page.inner_text("#failure")
        held = []
        page.route("**/python_stdlib.zip", lambda route: held.append(route))
        page.goto(origin)
        page.wait_for_function("progress.value > 0.5")
        assert (page.is_visible("#progress"), page.inner_text("#failure").strip()) == (True, "")
        held[0].continue_()
        page.wait_for_selector(".question", timeout=60_000)


@pytest.mark.parametrize(
    ("name", "damaged"),
    [
        ("pyodide/pyodide.mjs", False),
        ("pyodide/pyodide.asm.wasm", False),
        ("pyodide/pyodide.asm.wasm", True),
        ("pyodide/python_stdlib.zip", True),
        ("game.json", False),
    ],
)
def test_a_runtime_that_does_not_load_says_so(browser, site, tmp_path, name, damaged):
    broken = shutil.copytree(site, tmp_path / "site") / name
    broken.write_text("garbage") if damaged else broken.unlink()
    with serving(tmp_path / "site") as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("#not-loaded", timeout=25_000)
        assert not page.is_visible("#progress")
