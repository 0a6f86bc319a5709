"""The page in headless Chromium, as a phone and as a desktop: pytest -m browser."""

import re
import time
from urllib.parse import urlencode

import pytest
from pages import DESKTOP, LANDSCAPE, LARGE_TEXT, PAUSE, PHONE, SMALL_PHONE
from programs import in_order
from tabs import Tab

from guess.talk.pictures import NumberLine

pytestmark = pytest.mark.browser

TOUR = in_order(
    {
        "Bite 42, with help": ["1", "10", "help", "give up", "r", "m"],
        "Classic, with a hint": ["2", "medium", "?", "1", "99", "100", "50", "34", "r", "m"],
        "Numberex, on the widest numbers": ["3", "Zoë", str(10**18), "2", "5" * 17, "7" * 17],
        "its own turn, opened again": ["h", "l", "1", "r", "u", "skip", "m"],
        "AI guesses, with a clash": ["4", "10", "h", "h", "h", "u 2", "c", "m"],
        "Dodge": ["5", "50", "give up", "m"],
        "Liar, zoomed in": ["6", "1000000", *"hlhlhlhlhlhl", "c", "r", "m"],
        "Liar, with a long clash": ["6", "100", *"hhllhlllll", "r", "m"],
        "the statistics": ["s"],
    }
)
FAULTS = """() => {
    const shown = [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility());
    const box = (one) => one.getBoundingClientRect();
    const buttons = shown.filter((one) => one.matches("button:not(#keep-reading)"));
    const isMenu = buttons.some((one) => one.textContent.includes("Bite 42"));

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
    const focused = document.activeElement;
    const centre = [box(focused).x + box(focused).width / 2, box(focused).y + 20];
    const isFocusInView = focused.matches("button, input")
        && focused.contains(document.elementFromPoint(...centre));
    const faults = {
        wide: shown.filter((one) => box(one).right > innerWidth + 0.5 || box(one).left < -0.5
            || (one.matches("main, #controls, button") && one.scrollWidth > one.clientWidth + 1)),
        small: shown.filter((one) => parseFloat(getComputedStyle(one).fontSize) < 16),
        cramped: shown.filter((one) => one.matches("button, input")
            && Math.min(box(one).width, box(one).height) < 44),
        crowded: buttons.length > 6 && !isMenu ? buttons : [],
        broken: brokenWords,
        lostFocus: isFocusInView ? [] : [focused],
        scrolledPast: box(firstNew).top < box(scroller).top - 1 ? [firstNew] : [],
        unseen: box(firstNew).top > innerHeight - 40 ? [firstNew] : [],
    };
    return Object.entries(faults).flatMap(([kind, all]) => all.map((one) => kind + one.outerHTML));
}"""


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
    assert (len(tab.texts(".review")), len(tab.texts("table"))) == (6, 2)
    assert "middle" not in tab.texts(".review")[0]  # Bite 42 keeps it a secret.
    assert "middle" in tab.texts(".review .key")[1]
    _, zoomed_in, _ = NumberLine(range(1000), range(1)).zoom_labels
    assert any(zoomed_in in text for text in tab.texts(".range"))
    terminal = iter(re.sub(r"\d+\.\d", "", play("--seed monday", *TOUR).out).splitlines())
    only_on_the_page = Tab("mode=bite42").type("help").texts()[-1]
    for line in tab.texts(".line"):
        if line != only_on_the_page:
            assert re.sub(r"\d+\.\d", "", line) in terminal
    assert len(tab.texts("h1, h2")) == 1


def test_a_phone_plays_by_tapping_with_a_keypad_for_numbers(visit):
    tab = visit("seed=monday")
    keypad = "document.activeElement.inputMode === 'numeric'"
    assert not tab.page.is_visible("#typed")
    tab.tap("Classic", "Hard")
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
    assert tab.buttons() == ["Back", "Give up", "Help", "Menu", "Quit", "Start again"]
    assert tab.violations() == []
    tab.tap("Give up", "More", "Menu", "AI guesses", "100")
    before = tab.button("Too low").bounding_box()
    tab.tap("Too low")
    assert tab.button("Too low").bounding_box() == pytest.approx(before, abs=1)
    assert not tab.page.is_visible("#typed")
    tab.tap("Undo", "Correct", "No")
    assert tab.buttons() == ["Start again"]
    assert tab.violations() == []
    tab.tap("Start again")
    assert tab.texts(".question") == Tab().texts("question")


# Whether the top of the line can be seen, with nothing drawn over it.
IS_UNCOVERED = """(line) => {
    const { x, y } = line.getBoundingClientRect();
    return line.contains(document.elementFromPoint(x + 5, y + 10));
}"""


@pytest.mark.parametrize(
    ("device", "script"),
    [
        ({**PHONE, "viewport": {"width": 320, "height": 400}}, None),
        (SMALL_PHONE, LARGE_TEXT),
        (LANDSCAPE, None),
    ],
    ids=["small phone", "large text", "landscape"],
)
def test_a_question_is_not_shown_before_the_lines_that_lead_up_to_it(visit, device, script):
    tab = visit("mode=numberex&name=Al&limit=10&secret=10&seed=monday", device, script)
    tab.type("1", "2", "3", "4", "5")
    lines = tab.page.locator("#log > :nth-last-child(1 of .answer) ~ *").all()
    texts = [line.text_content() for line in lines]
    assert any("Think of a number" in text for text in texts)

    seen = []
    for _ in range(10):
        for line in lines:
            if line.evaluate(IS_UNCOVERED) and line.text_content() not in seen:
                seen.append(line.text_content())
        if tab.page.is_visible("#keep-reading"):
            tab.tap("Keep reading")
    assert seen == texts
    assert tab.focus() == "Too high"
    assert tab.button("Too high").evaluate(IS_UNCOVERED)


def test_keep_reading_stays_until_every_answer_is_in_view(visit):
    tab = visit("mode=numberex&name=Al&limit=10&secret=10&seed=monday", SMALL_PHONE)
    tab.type("1", "2", "3", "4", "5")
    for height in range(400, 700, 20):
        tab.page.set_viewport_size({"width": 320, "height": height})
        tab.page.wait_for_function("(px) => document.body.offsetHeight === px", arg=height)
        box = tab.button("Correct").bounding_box()
        is_cut_off = box["y"] + box["height"] >= height + 1
        assert tab.page.is_visible("#keep-reading") == is_cut_off


@pytest.mark.parametrize("how", ["scrolling", "closing the keyboard"])
def test_keep_reading_goes_away_once_the_buttons_are_in_view(visit, how):
    tab = visit("mode=numberex&name=Al&limit=10&secret=10&seed=monday")
    tab.page.set_viewport_size({"width": 360, "height": 260})
    tab.type("1", "2", "3", "4", "5")
    assert tab.focus() == "keep-reading"
    assert tab.violations() == []
    if how == "scrolling":
        tab.page.evaluate("scroller.scrollBy(0, 2000)")
    else:
        tab.page.set_viewport_size({"width": 360, "height": 900})
    tab.page.wait_for_selector("#keep-reading", state="hidden")
    assert tab.focus() == "Too high"


@pytest.mark.parametrize("ampersand", ["&amp;", "&amp;amp;", "&AMP%3B", "&#038;", "&#x26;"])
def test_a_link_whose_ampersands_were_escaped_keeps_its_seed(visit, ampersand):
    tab = visit(ampersand.join(["mode=classic", "difficulty=easy", "seed=monday#top"]))
    tab.type("34")
    assert tab.texts(".correct") == ["34 is correct!"]


def test_a_reload_resumes_and_two_tabs_keep_each_others_rounds(visit):
    one, two = visit("mode=bite42"), visit("mode=ai&limit=9")
    one.type("give up", "y", "10")
    two.type("c", "u", "l", "c")
    before = one.texts()
    one.reload()
    one.tap("Carry on")
    assert one.texts() == before
    assert one.texts("[role=log] > *")[0] == "10"
    one.type("give up", "m", "s")
    assert one.texts("td[data-name=Played]") == ["2", "1"]


def test_copy_result_leaves_one_note_and_warns_of_a_chosen_secret(visit):
    tab = visit("mode=bite42&secret=7")
    tab.type("7")
    tab.tap("Copy result", "Copy result", "Copy result")
    time.sleep(PAUSE)
    (note,) = tab.texts(".copied")
    assert note.endswith(
        Tab("mode=bite42&secret=7").type("7").reply["controls"]["result"]["warning"]
    )


def test_a_copied_result_leads_to_the_same_game(visit):
    tab = visit(
        "mode=numberex&name=Al&limit=1000000&lives=2&solo",
        permissions=["clipboard-read", "clipboard-write"],
    )
    tab.type("give up")
    secret = tab.texts(".line")[-1]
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
    assert tab.texts("td[data-name=Played]") == ["2"]
    after = tab.page.evaluate(stored)
    assert all(entry in after for entry in before)


def test_a_reload_resumes_where_storage_is_blocked(visit):
    blocked = "Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('no') }})"
    tab = visit("mode=dodge", script=blocked)
    tab.type("50")
    before = tab.texts()
    tab.reload()
    tab.tap("Carry on")
    assert tab.texts() == before


def test_text_stays_text(visit):
    markup = "<img src=x onerror=alert(1)>"
    tab = visit(urlencode({"mode": "numberex", "name": markup, "seed": markup, "limit": 9}))
    tab.type(markup)
    assert sum(markup in text for text in tab.texts()) == 4
    assert tab.page.locator("img").count() == 0
