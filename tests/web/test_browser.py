"""The page in headless Chromium, as a phone and as a desktop: pytest -m browser."""

import re
import time
from urllib.parse import urlencode

import pytest
from pages import PACKAGES, serving
from programs import in_order

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
LANDSCAPE = {**PHONE, "viewport": {"width": 640, "height": 320}}
LARGE_TEXT = (
    "addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '32px')"
)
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
    const buttons = shown.filter((one) => one.matches("button"));
    const isMenu = buttons.some((one) => one.textContent.includes("Bite 42"));
    const isLongClash = document.querySelectorAll("#offers .main ~ .explained").length > 1;

    const brokenWords = [];
    const texts = document.createTreeWalker(scroller, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const words = text.parentNode.closest("button") ? /\\w+/g : /\\d[\\d,]*\\d/g;
        for (const word of text.data.matchAll(words)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) brokenWords.push(text.parentNode);
        }
    }

    const firstNew = [...log.querySelectorAll(".answer")].at(-1).nextElementSibling;
    const faults = {
        wide: shown.filter((one) => box(one).right > innerWidth + 0.5 || box(one).left < -0.5
            || (one.matches("main, form, button") && one.scrollWidth > one.clientWidth + 1)),
        small: shown.filter((one) => parseFloat(getComputedStyle(one).fontSize) < 16),
        cramped: shown.filter((one) => one.matches("button, input")
            && Math.min(box(one).width, box(one).height) < 44),
        crowded: buttons.length > 6 && !isMenu && !isLongClash ? buttons : [],
        broken: brokenWords,
        scrolledPast: box(firstNew).top < box(scroller).top - 1 ? [firstNew] : [],
        unseen: box(firstNew).top > innerHeight - 40 ? [firstNew] : [],
    };
    return Object.entries(faults).flatMap(([kind, all]) => all.map((one) => kind + one.outerHTML));
}"""
AFTER_A_DOUBLE_TAP = 0.45  # seconds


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
            self.page.keyboard.type(answer + "\n")

    def button(self, label):
        return self.page.get_by_role("button", name=label)

    def tap(self, *labels):
        for label in labels:
            time.sleep(AFTER_A_DOUBLE_TAP)
            self.button(label).tap()

    def double_tap(self, label):
        """Two taps on one spot. They carry their own times, so a busy machine cannot part them."""
        time.sleep(AFTER_A_DOUBLE_TAP)
        box = self.button(label).bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools = self.page.context.new_cdp_session(self.page)
        now = time.time()
        for at in (now, now + 0.12):
            for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                devtools.send("Input.dispatchTouchEvent", touch)
        time.sleep(AFTER_A_DOUBLE_TAP)

    def buttons(self):
        return self.page.get_by_role("button").all_inner_texts()

    def texts(self, selector=".lines > *"):
        return self.page.locator(selector).all_text_contents()

    def violations(self):
        self.page.evaluate((PACKAGES / "axe-core" / "axe.min.js").read_text("utf-8"))
        return self.page.evaluate("axe.run().then((found) => found.violations)")


@pytest.fixture(scope="module")
def origin(site):
    with serving(site.parent) as address:
        yield f"{address}/site/"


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
    assert [url for url in asked if not url.startswith((origin, "blob:"))] == []


@pytest.mark.parametrize(
    ("device", "scheme", "script"),
    [
        (PHONE, "light", None),
        (SMALL_PHONE, "dark", LARGE_TEXT),
        (LANDSCAPE, "light", None),
        (DESKTOP, "dark", None),
    ],
    ids=["phone", "large text", "landscape", "desktop"],
)
def test_every_mode_fits_is_accessible_and_says_what_the_terminal_says(
    visit, play, device, scheme, script
):
    tab = visit("seed=monday", device, script, color_scheme=scheme)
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
    for line in tab.texts(".line"):
        if not line.endswith("in the box."):
            assert re.sub(r"[\d.]+ seconds", "", line) in terminal
    assert len(tab.texts("h1, h2")) == 1


def test_a_phone_plays_by_tapping_with_a_keypad_for_numbers(visit):
    tab = visit("seed=monday")
    keypad = "document.activeElement.inputMode === 'numeric'"
    assert not tab.page.is_visible("#typed")
    tab.tap("Classic", "7%")
    tab.page.set_viewport_size({"width": 360, "height": 330})  # what a keyboard leaves
    tab.page.keyboard.type("5")
    tab.tap("Hint")
    tab.page.keyboard.type("0")
    tab.tap("Go")
    assert tab.page.evaluate(keypad)
    assert tab.page.evaluate(FAULTS) == []
    assert tab.texts(".too_high") == ["50 is too high"]
    bar, part = (tab.page.locator(name).bounding_box() for name in (".bar", ".sure"))
    assert part["width"] / bar["width"] == pytest.approx(0.49, abs=0.01)
    assert tab.buttons() == ["Go", "Hint", "More"]
    assert tab.button("More").bounding_box()["y"] <= 330 - 44

    tab.page.set_viewport_size(PHONE["viewport"])
    tab.tap("More")
    assert tab.buttons() == ["Give up", "Help", "Menu", "Quit", "Start again", "Back"]
    assert tab.violations() == []
    tab.tap("Give up", "More", "Menu", "AI guesses", "Up to 100")
    before = tab.button("Too low").bounding_box()
    tab.tap("Too low")
    assert tab.button("Too low").bounding_box() == pytest.approx(before, abs=1)
    assert not tab.page.is_visible("#typed")
    tab.tap("Undo", "Correct", "No")
    assert tab.texts()[-1] == "Goodbye!"
    assert tab.violations() == []
    tab.tap("Start again")
    assert tab.texts(".question") == ["Choose a game:"]


def test_a_double_tap_acts_once_and_typing_is_never_held_up(visit):
    tab = visit("mode=ai&limit=100&seed=monday")
    for label in ("Too high", "Too high", "Undo", "Correct", "Undo", "Correct", "More", "Menu"):
        tab.double_tap(label)
    assert tab.texts(".answer") == ["Too high"] * 2 + ["Undo", "Correct"] * 2 + ["Menu"]
    tab.type("2", "easy", "give up")
    tab.double_tap("Yes")
    assert tab.texts()[-1] == "Choose a difficulty"
    tab.tap("Easy")
    tab.type("1", "2")
    tab.page.keyboard.type("3")
    tab.double_tap("Go")
    assert tab.texts(".answer")[-3:] == ["1", "2", "3"]


def test_after_a_clash_taking_it_back_is_the_main_button(visit):
    tab = visit("mode=ai&limit=3")
    tab.tap("Too low", "Too high")
    assert tab.texts("#controls .large:visible") == ["u Take it back 3 was too high"]
    assert len(tab.buttons()) == 6
    tab.tap("Take it back")
    assert tab.texts()[-1] == "Is your number 3?"


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_typing_reaches_the_game_wherever_the_focus_is(visit, device):
    tab = visit("seed=monday", device)
    tab.type("classic", "easy")
    tab.page.click(".line")
    tab.type("34")
    tab.button("Copy result").click()
    tab.page.wait_for_selector(".copied")
    tab.type("y")
    tab.page.click("h1")
    tab.type("", "13")
    assert tab.texts(".correct") == ["34 is correct!", "13 is correct!"]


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


def test_a_reload_while_the_connection_is_down_loses_nothing(visit, origin):
    tab = visit("mode=classic&difficulty=easy")
    tab.type("?", "?")
    before = tab.texts()
    for come_back in (
        tab.page.reload,
        lambda: tab.page.goto(f"{origin}?mode=classic&difficulty=easy"),
    ):
        tab.page.route("**/*", lambda route: route.abort("internetdisconnected"))
        with pytest.raises(Exception, match="ERR_INTERNET_DISCONNECTED"):
            tab.page.reload()
        tab.page.wait_for_url("chrome-error://**")
        tab.page.unroute("**/*")
        come_back()
        tab.ready()
        assert tab.texts() == before


def test_the_next_pupil_is_not_shown_the_number(visit):
    tab = visit("mode=bite42&seed=monday")
    first = tab.texts()
    tab.type("give up")
    tab.reload()
    assert "Guessed 0 times, answer was 19" in tab.texts()
    tab.type("n")
    tab.reload()
    assert tab.texts() == first
    tab.type("give up")
    link = tab.page.url
    tab.page.goto("about:blank")
    tab.page.goto(link)
    tab.ready()
    assert tab.texts() == first


def test_copy_result_leaves_one_note_and_warns_of_a_chosen_secret(visit):
    tab = visit("mode=bite42&secret=7")
    tab.type("7")
    tab.tap("Copy result", "Copy result", "Copy result")
    time.sleep(AFTER_A_DOUBLE_TAP)
    (note,) = tab.texts(".copied")
    assert note.endswith("the link cannot pass it on.")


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


def test_a_reload_resumes_where_storage_is_blocked(visit):
    blocked = "Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('no') }})"
    tab = visit("mode=dodge", script=blocked)
    tab.type("50")
    before = tab.texts()
    tab.reload()
    assert tab.texts() == before


def test_text_stays_text(visit):
    markup = "<img src=x onerror=alert(1)>"
    tab = visit(urlencode({"mode": "numberex", "name": markup, "seed": markup, "limit": 9}))
    tab.type(markup)
    assert sum(markup in text for text in tab.texts()) == 4
    assert tab.page.locator("img").count() == 0
