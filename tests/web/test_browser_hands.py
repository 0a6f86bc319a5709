"""The page under fingers and keys, and in the next pupil's hands: pytest -m browser."""

import json
import re
import time

import pytest
from pages import DESKTOP, PAUSE, PHONE, SMALL_PHONE
from tabs import Tab

from guess import Answer, Verdict

pytestmark = pytest.mark.browser

MONDAY = "mode=classic&difficulty=easy&seed=monday"
CHOOSE_A_DIFFICULTY, _, PLAY_AGAIN = Tab("mode=classic").type("easy", "give up").texts("question")
RUNS_OF_TAPS = [(2, 0.45), (3, 0.22), (6, 0.3)]


def test_a_double_tap_acts_once_and_typing_is_never_held_up(visit):
    tab = visit("mode=ai&limit=100&seed=monday")
    for label in ("Too high", "Too high", "Undo", "Correct", "Undo", "Correct", "More", "Menu"):
        tab.tap_again_and_again(label)
    assert tab.texts(".answer") == ["Too high"] * 2 + ["Undo", "Correct"] * 2 + ["Menu"]
    tab.type("2", "easy", "give up")
    tab.tap_again_and_again("Yes")
    assert tab.texts()[-1] == CHOOSE_A_DIFFICULTY
    tab.tap("Easy")
    tab.type("1", "2")
    tab.page.keyboard.type("3")
    tab.tap_again_and_again("Go")
    assert tab.texts(".answer")[-3:] == ["1", "2", "3"]


def test_a_run_of_taps_answers_only_the_question_that_was_seen(visit):
    tab = visit("mode=classic&seed=monday")
    for (taps, apart), secret in zip(RUNS_OF_TAPS, ["34", "13", "?"], strict=True):
        tab.type("easy")
        if secret == "?":
            tab.type("give up")
        else:
            tab.page.keyboard.type(secret)
            tab.tap_again_and_again("Go", taps, apart)
        assert (tab.texts()[-1], tab.texts(".review")) == (PLAY_AGAIN, [])
        tab.tap_again_and_again("Yes", taps, apart)
        assert tab.texts()[-1] == CHOOSE_A_DIFFICULTY
        assert tab.focus() == "Easy"
    tab.type("hard", "give up")
    tab.tap_again_and_again("No", 3, 0.45)
    assert (tab.texts(".answer")[-1], tab.focus()) == ("No", "again")


def test_one_who_means_to_say_too_high_twice_can(visit):
    tab = visit("mode=ai&limit=100")
    tab.tap_again_and_again("Too high", 3, 0.6)
    assert tab.texts(".answer") == ["Too high"] * 3


@pytest.mark.parametrize("guess", ["50", "34"], ids=["a miss", "the win"])
def test_quick_presses_of_go_answer_one_question(visit, guess):
    tab = visit(MONDAY)
    tab.page.keyboard.type(f"{guess}\n\n\n")
    assert (tab.texts(".answer"), len(tab.texts(".question"))) == ([guess], 2)
    time.sleep(PAUSE)
    tab.page.keyboard.press("Enter")
    assert len(tab.texts(".question")) == 3


@pytest.mark.parametrize("keys", [["Space"] * 3, ["Enter", "Space"], ["Space", "Enter"]])
def test_quick_presses_of_any_key_on_a_button_answer_one_question(visit, keys):
    tab = visit("mode=ai&limit=100", DESKTOP)
    for times in (1, 2):
        for key in keys:
            tab.page.keyboard.press(key)
        assert tab.texts(".answer") == ["Too high"] * times
        time.sleep(PAUSE)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_held_down_answers_once(visit, key):
    tab = visit("mode=ai&limit=100", DESKTOP)
    for _ in range(3):
        tab.page.keyboard.down(key)
        time.sleep(PAUSE)
    tab.page.keyboard.up(key)
    assert tab.texts(".answer") == ["Too high"]


def test_the_focus_stays_on_the_same_answer_and_has_a_ring(visit):
    tab = visit("mode=ai&limit=100&seed=monday", DESKTOP)
    tab.press("Tab", "Enter", "Enter", "Enter")
    assert tab.texts(".answer") == ["Too low"] * 3
    assert (tab.focus(), tab.texts(":focus-visible")) == ("Too low", ["l Too low"])
    tab.type("c", "m", "2", "easy")
    tab.press("Tab", "Tab", "Enter")
    assert (tab.texts(".answer")[-1], tab.focus()) == ("Hint", "Hint")
    tab.type("50", "")
    assert (tab.texts(".answer")[-1], tab.focus()) == ("50", "typed")


def test_what_more_opens_follows_it_and_escape_closes_it(visit):
    tab = visit(MONDAY, DESKTOP)
    tab.press("Tab", "Tab", "Tab", "Enter", "Tab")
    assert tab.focus() == "Give up"
    tab.press("Escape")
    assert (tab.focus(), tab.buttons()) == ("more", ["Go", "? Hint", "More"])


def test_after_a_clash_undo_is_the_main_button(visit):
    tab = visit("mode=ai&limit=3")
    tab.tap("Too low", "Too high")
    assert tab.texts("#controls .large:visible") == [f"u Undo {Answer(3, Verdict.TOO_HIGH)}"]
    assert len(tab.buttons()) == 6
    tab.tap("Undo")
    assert tab.texts()[-1] == "Is your number 3?"


def test_a_long_clash_has_six_buttons_in_view_and_every_way_back(visit):
    tab = visit("mode=liar&limit=100", SMALL_PHONE)
    tab.type(*"hhllhlllll")
    boxes = [one.bounding_box() for one in tab.page.get_by_role("button").all()]
    assert len(boxes) == 6
    assert max(box["y"] + box["height"] for box in boxes) <= 568
    tab.tap("Undo an earlier answer")
    assert len(set(tab.buttons())) == 4
    assert tab.violations() == []
    tab.tap(str(Answer(31, Verdict.TOO_HIGH)))
    assert tab.texts()[-1] == "Is your number 31?"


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
    tab.press("Enter")
    assert tab.texts() == first


def go_offline_and_reload(tab):
    tab.page.route("**/*", lambda route: route.abort("internetdisconnected"))
    with pytest.raises(Exception, match="ERR_INTERNET_DISCONNECTED"):
        tab.page.reload()
    tab.page.wait_for_url("chrome-error://**")
    tab.page.unroute("**/*")


def open_the_link_again(tab, link):
    tab.page.goto(link)


def go_away_and_back(tab, link):
    tab.page.goto("about:blank")
    tab.page.go_back()


def come_back_from_the_browsers_memory(tab, link):
    shown = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
    assert not tab.page.evaluate(f"{shown}, controls.contains(document.activeElement)")


def reload_twice_and_once_offline(tab, link):
    go_offline_and_reload(tab)
    tab.page.reload()


@pytest.mark.parametrize(
    ("query", "lines", "come_back"),
    [
        (MONDAY, ["34", "menu"], open_the_link_again),
        (MONDAY, ["34", "yes"], go_away_and_back),
        (MONDAY, ["34"], reload_twice_and_once_offline),
        (MONDAY, ["50"], open_the_link_again),
        ("mode=bite42&secret=7", ["6", "8"], go_away_and_back),
        ("mode=numberex", ["Al 34"], open_the_link_again),
        (MONDAY, ["34"], come_back_from_the_browsers_memory),
        (
            "mode=numberex&name=Al&limit=100&lives=5&secret=34&seed=x",
            ["34", "h"],
            open_the_link_again,
        ),
    ],
)
def test_the_next_pupil_is_shown_nothing_of_a_run(visit, query, lines, come_back):
    tab = visit(query)
    link, first = tab.page.url, tab.texts()
    tab.type(*lines)
    played = tab.texts()
    for choice, shown in (("Carry on", played), ("Start again", first)):
        come_back(tab, link)
        tab.ready()
        tab.page.keyboard.type("\n ")
        assert (tab.texts(), tab.buttons()) == ([], ["Carry on", "Start again"])
        assert "34" not in tab.page.text_content("main")
        assert tab.violations() == []
        tab.tap(choice)
        assert tab.texts() == shown


def test_a_run_with_nothing_typed_opens_at_once_and_an_ended_one_starts_afresh(visit):
    tab = visit(MONDAY)
    first = tab.texts()
    tab.reload()
    assert tab.texts() == first
    tab.type("34", "no")
    tab.reload()
    assert tab.texts() == first


def test_a_wait_before_a_reload_is_no_part_of_the_round(visit):
    tab = visit("mode=classic&difficulty=easy&secret=7")
    tab.page.clock.set_fixed_time(time.time() + 60)
    tab.reload()
    tab.type("7")
    (saved,) = tab.page.evaluate("Object.values(localStorage)")
    assert json.loads(saved)["seconds"] < 1


@pytest.mark.parametrize("size", [(320, 568), (375, 667), (390, 844)])
def test_the_menu_covers_no_row_of_the_record(visit, size):
    tab = visit("", {**PHONE, "viewport": {"width": size[0], "height": size[1]}})
    for limit in range(2, 8):
        tab.type("4", str(limit), "c", "m")
    tab.type("1", "give up", "m")
    tab.tap("Stats")
    last_row, menu = (tab.page.locator(one).last.bounding_box() for one in ("tr", "#controls"))
    assert last_row["y"] + last_row["height"] <= menu["y"]


def test_only_a_note_on_a_fault_has_the_colour_of_one(visit):
    tab = visit("mode=classic&difficulty=easy&secret=35")
    tab.type("80", "90", "35", "r")  # 80 is only far from the middle, but 90 is ruled out.
    no_fault, fault = tab.page.locator(".note").all()
    colour = "(one) => getComputedStyle(one).color"
    assert fault.evaluate(colour) == tab.page.locator(".too_high").first.evaluate(colour)
    assert no_fault.evaluate(colour) == tab.page.locator(".key").evaluate(colour)


def test_the_header_shows_the_round_even_of_a_long_seed(visit):
    tab = visit("mode=bite42&seed=" + "monday" * 50, SMALL_PHONE)
    tab.type("give up", "y")
    assert re.search("Round 2 .*monday", tab.page.inner_text("header"))
    assert tab.page.locator("header").bounding_box()["height"] < 120
