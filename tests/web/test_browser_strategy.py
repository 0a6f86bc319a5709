"""strategy.html in Chromium: pytest -m browser."""

import csv
import json
import time
import zipfile
from pathlib import Path

import pytest
from pages import DESKTOP, LARGE_TEXT, PAUSE, PHONE, SMALL_PHONE, Tab
from programs import ROOT, numbers_in
from pupils import COUNTING, HALVING, RANDOM, REMEMBERS
from tabs import report_on

from guess.compare import DEFAULT_TIMEOUT
from guess.compare.explaining import CRASHED_PYTHON, OUT_OF_MEMORY, timed_out
from guess.compare.guard import CHANGED_A_FILE

pytestmark = pytest.mark.browser

BEST = report_on(average=5.8)["score"]
BEST_ON_1000 = report_on(1000, average=8.987)["score"]


class StrategyTab(Tab):
    def ready(self):
        self.page.wait_for_selector("#loading", state="hidden", timeout=60_000)

    def start_run(self, code):
        self.page.fill("#code", code)
        self.button("Run").click()

    def answer(self):
        self.page.wait_for_function("!isRunWanted && python !== 'running'", timeout=60_000)
        return " ".join(self.texts("#error, #score p")).strip()

    def run(self, code):
        self.start_run(code)
        return self.answer()

    def code(self):
        return self.page.input_value("#code")


@pytest.fixture
def open_page(open_address):
    """Gives a page that has started to load."""

    def open_it(device=PHONE, script=None, query="", **settings):
        return open_address(f"strategy.html{query}", device, script, **settings)

    return open_it


@pytest.fixture
def tab(open_page):
    return StrategyTab(open_page())


def test_the_game_links_to_it_from_its_menu_and_it_links_back(visit):
    game = visit()
    game.tap("Dodge")
    assert not game.page.is_visible("#other-page")
    game.type("menu")
    time.sleep(PAUSE)
    game.page.get_by_role("link", name="Write a strategy").tap()
    assert StrategyTab(game.page).code() == COUNTING
    assert "middle" not in game.page.inner_text("body")
    game.page.get_by_role("link", name="Play the game").tap()
    game.page.wait_for_selector(".question")


def test_a_pupil_types_and_presses_run_while_python_is_still_loading(open_page):
    page, held = open_page(query="?code=1/0#1/0"), []
    page.route("**/python_stdlib.zip.gz", lambda route: held.append(route))
    page.reload()
    assert page.input_value("#code") == COUNTING
    page.fill("#code", HALVING)
    page.click("#run")
    assert page.inner_text("#status") == "Your code will run as soon as Python is ready."
    assert page.is_visible("#progress")
    held[0].continue_()
    assert StrategyTab(page).answer().endswith(BEST)


def test_enter_keeps_the_indent_undo_works_and_tab_leaves(open_page):
    page = open_page(DESKTOP)
    page.fill("#code", "")
    page.keyboard.type("def f():\nif x:  # why\ny = 1  # note:\n")
    assert (
        page.input_value("#code") == "def f():\n    if x:  # why\n        y = 1  # note:\n        "
    )
    page.keyboard.press("Control+z")
    assert not page.input_value("#code").endswith("\n        ")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.name") == "limit"
    for attribute, value in (
        ("autocapitalize", "off"),
        ("autocorrect", "off"),
        ("spellcheck", "false"),
    ):
        assert page.get_attribute("#code", attribute) == value


@pytest.mark.parametrize(
    ("typed", "indent"),
    [
        ("x = 1", 8),
        ("if x == '#':  # why", 12),
        ("x = ':'  # note:", 8),
        ("returned = 1", 8),
        *[(word, 4) for word in ("return low", "pass", "break", "continue", "raise Oops")],
    ],
)
def test_the_indent_after_enter_and_nothing_else_changes_what_is_typed(open_page, typed, indent):
    page = open_page(DESKTOP)
    page.fill("#code", " " * 8)
    page.keyboard.type(f"{typed}\n    else:")
    assert page.input_value("#code") == f"{' ' * 8}{typed}\n{' ' * indent}    else:"


@pytest.mark.parametrize(("before", "after"), [(0, 0), (2, 2), (4, 4), (6, 4), (12, 8)])
def test_the_step_back_after_return_stays_inside_the_function(open_page, before, after):
    page = open_page(DESKTOP)
    code = f"def strategy(low, high):\n{' ' * before}return low"
    page.fill("#code", code)
    page.keyboard.type("\nif")
    assert page.input_value("#code") == f"{code}\n{' ' * after}if"


# An Android keyboard may delete through Chromium's DeleteSurroundingText, which no test can call.
# It selects the character, deletes it, and then puts the caret where that character was.
SELECT_AS_ANDROID_DOES = """(caret) => {
    code.setSelectionRange(caret - 1, caret);
    let deletion = null;  // The page's own edit sends a second event, inside this one.
    addEventListener("input", (event) => { deletion ??= event }, {capture: true});
    addEventListener("input", (event) => {
        if (event === deletion) code.setSelectionRange(caret - 1, caret - 1);
    });
}"""


@pytest.mark.parametrize(
    ("before", "after"), [(" " * 8, " " * 4), (" " * 6, " " * 4), (" " * 4, ""), ("  x  ", "  x ")]
)
def test_backspace_on_a_keyboard_that_selects_the_character_first(open_page, before, after):
    page = open_page()
    page.fill("#code", f"pass\n{before}return low")
    page.evaluate(SELECT_AS_ANDROID_DOES, len(f"pass\n{before}"))
    page.keyboard.press("Backspace")
    assert page.input_value("#code") == f"pass\n{after}return low"
    page.wait_for_function("(caret) => code.selectionEnd === caret", arg=len(f"pass\n{after}"))


def test_backspace_deletes_only_a_longer_selection(open_page):
    page = open_page(DESKTOP)
    page.fill("#code", " " * 8)
    for key in ("Shift+ArrowLeft", "Shift+ArrowLeft", "Backspace"):
        page.keyboard.press(key)
    assert page.input_value("#code") == " " * 6


def test_backspace_and_a_pasted_tab(open_page):
    page = open_page(DESKTOP, permissions=["clipboard-write"])
    page.fill("#code", "")
    page.keyboard.type("def f():\nif x:\ny = 1\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("zz")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    page.keyboard.press("Backspace")
    page.evaluate("navigator.clipboard.writeText('\\tif z:\\r\\n\\t\\treturn')")
    page.keyboard.press("Control+v")
    code = "def f():\n    if x:\n        y = 1\n    z\n    if z:\n        return"
    assert page.input_value("#code") == open_page().input_value("#code") == code


@pytest.mark.parametrize("script", ["", LARGE_TEXT], ids=["phone", "large text"])
def test_long_lines_wrap_and_each_number_and_mark_stays_beside_its_line(open_page, script):
    tab = StrategyTab(open_page(SMALL_PHONE, script))
    lines = [f"# {'word ' * (7 * n % 13)}{'x' * (11 * n % 50)}" for n in range(30)]
    lines[20] = "else if " + "x or " * 12
    assert "line 21: " in tab.run("\n".join(lines))
    assert tab.page.evaluate("[code, editor].map((one) => one.scrollWidth - one.clientWidth)") == [
        0,
        0,
    ]
    assert tab.texts(".marked") == [lines[20]]

    # A click beside a number puts the caret at the start of that line of the box itself.
    for index in (0, 7, 20, 29):
        copy = tab.page.locator("#lines-behind div").nth(index)
        copy.evaluate("(line) => line.scrollIntoView()")
        box = copy.bounding_box()
        tab.page.mouse.click(box["x"] + 1, box["y"] + 8)
        before_the_caret = tab.page.evaluate("code.value.slice(0, code.selectionStart)")
        assert before_the_caret.split("\n") == [*lines[:index], ""]


@pytest.mark.parametrize("lines", [9, 100, 1000])
def test_the_last_line_number_is_not_clipped(open_page, lines):
    page = open_page(SMALL_PHONE)
    page.fill("#code", "\n" * (lines - 1))
    number = "getComputedStyle(byId('lines-behind').lastChild, '::before')"
    assert page.evaluate(f"parseFloat({number}.left)") >= 0


# Safari calls an iPad a Mac. This also counts the small modules that Pyodide compiles.
AS_A_MAC = """addEventListener("DOMContentLoaded", () => {
    byId("worker").textContent = `
        Object.defineProperty(navigator, "platform", {value: "MacIntel"});
        self.compiled = 0;
        const { compile, Instance } = WebAssembly;
        WebAssembly.compile = (bytes) => (self.compiled++, compile(bytes));
        WebAssembly.Instance = function (...all) { self.compiled++; return new Instance(...all) };
    ` + byId("worker").textContent;
    Object.defineProperty(navigator, "maxTouchPoints", {value: FINGERS});
})"""


def test_an_ipad_in_its_desktop_mode_is_kept_off_wasm_gc(open_page):
    compiled = []
    for fingers in ("0", "5"):
        tab = StrategyTab(open_page(DESKTOP, AS_A_MAC.replace("FINGERS", fingers)))
        compiled.append(tab.page.workers[0].evaluate("self.compiled"))
        assert tab.run(HALVING) == BEST
    on_a_mac, on_an_ipad = compiled
    assert on_a_mac - on_an_ipad == 2  # Each of Pyodide's two scripts has one such module.


def test_scores_add_up_to_a_short_list_and_all_of_it_survives_a_reload(tab):
    for share in range(9, 1, -1):
        tab.run(f"def strategy(low, high):\n    return low + (high - low) // {share}")
    tab.page.get_by_label("1 to 1,000").check()
    assert "out of date" in tab.page.inner_text("#status")
    tab.tap_again_and_again("Run", taps=3, apart=0.6)
    assert tab.answer() == BEST_ON_1000
    assert tab.page.inner_text("#status") == ""
    scores, code = tab.texts("#scores li"), tab.code()
    assert [numbers_in(score) for score in scores[:3]] == [
        [1, 1000, 8.99, 10],
        [1, 100, 5.8, 7],
        [1, 100, 6.28, 11],
    ]
    assert len(scores) == 6
    tab.page.reload()
    assert (tab.texts("#scores li"), tab.code()) == (scores, code)
    assert tab.page.get_by_label("1 to 1,000").is_checked()


def test_what_the_first_release_stored_opens_whole(open_page):
    stored = json.loads((ROOT / "tests/fixtures/strategy-page-1.json").read_text("utf-8"))
    work = json.loads(*stored.values())
    tab = StrategyTab(open_page(script=f"Object.assign(localStorage, {json.dumps(stored)})"))
    assert (tab.code(), tab.page.input_value("#name")) == (work["code"], work["name"])
    assert tab.texts("#scores li") == work["scores"]
    tab.tap("Run")
    assert "1 to 1,000" in tab.answer()
    latest, *earlier = tab.texts("#scores li")
    assert (numbers_in(latest), earlier) == (numbers_in(work["scores"][0]), work["scores"])


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})",
        "for (let n = 1 << 22; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_it_works_and_says_once_that_nothing_is_kept(open_page, script):
    tab = StrategyTab(open_page(script=script))
    tab.page.fill("#name", "Ada")
    assert tab.run(HALVING).endswith(BEST)
    assert (tab.page.locator(".notice:visible").count(), len(tab.texts("#scores li"))) == (1, 1)
    assert tab.page.is_visible("#not-kept")


def wait_for_code(tab, code):
    tab.page.wait_for_function("(code) => byId('code').value === code", arg=code)


def test_two_tabs_show_one_copy_and_neither_writes_old_code_over_it(tab, open_page):
    other = StrategyTab(open_page())
    other.run(COUNTING)
    tab.page.fill("#code", HALVING)
    wait_for_code(other, HALVING)
    assert other.answer() == ""
    other.page.fill("#name", "Ada")
    other.page.get_by_label("1 to 1,000").check()
    other.tap("Run")
    assert other.answer() == BEST_ON_1000
    with other.page.expect_download() as download:
        other.tap("Download")
    assert Path(download.value.path()).read_text("utf-8") == HALVING
    for _ in ("as it is", "after a reload"):
        assert (tab.code(), tab.page.input_value("#name")) == (HALVING, "Ada")
        assert tab.page.get_by_label("1 to 1,000").is_checked()
        assert len(tab.texts("#scores li")) == 2
        tab.page.reload()


def test_start_again_clears_every_tab_and_undo_and_back(tab, open_page):
    other, left = StrategyTab(open_page()), open_page()
    tab.page.type("#name", "Ada L")
    tab.press("Backspace")
    tab.page.type("#code", "print('Ada')\n#")
    tab.press("Backspace")
    tab.tap("Run")
    tab.answer()
    left.goto("about:blank")
    other.page.type("#code", "# Ada\n")
    other.press("Backspace")
    other.tap("Start again", "Yes")
    wait_for_code(tab, COUNTING)
    left.go_back()
    for page in (tab.page, other.page, left):
        for field in ("#code", "#name"):
            for keys in ["Control+z"] * 5 + ["Control+Shift+z"] * 2:
                page.press(field, keys)
                assert (page.input_value("#code"), page.input_value("#name")) == (COUNTING, "")
        assert not [word for word in ("Ada", "50.50") if word in page.inner_text("body")]


def test_copy_and_download_say_if_the_code_is_unchecked_or_failed(open_page):
    def warning(label):
        tab.page.evaluate("byId('handed-in').replaceChildren()")
        tab.tap(label)
        return tab.page.text_content("#handed-in b")

    tab = StrategyTab(open_page(permissions=["clipboard-write"]))
    tab.page.fill("#name", "Ada")
    assert "Run" in warning("Copy")
    tab.run(HALVING)
    assert warning("Copy") == warning("Download") == ""
    tab.page.fill("#code", "oops")
    assert "changed" in warning("Copy")
    tab.run("oops")
    tab.reload()
    with tab.page.expect_download():
        assert "mistake" in warning("Download")


def test_start_again_asks_and_then_leaves_nothing_for_the_next_pupil(tab, open_page):
    tab.run("print('Ada was here')\n" + HALVING)
    tab.page.fill("#name", "Ada")
    tab.tap_again_and_again("Start again", taps=3, apart=0.22)
    tab.tap("No, keep them")
    with open_page() as new_tab:
        assert new_tab.input_value("#code").endswith(HALVING)

    tab.start_run("while True: pass\nprint('Ada again')\n" + HALVING)
    tab.page.focus("#start-again")
    tab.press("Enter", "Tab", "Enter")
    assert tab.page.evaluate("python") == "running"
    assert tab.answer() == ""
    for page in (tab.page, open_page()):
        assert (page.input_value("#code"), page.input_value("#name")) == (COUNTING, "")
        assert not [word for word in ("Ada", "5.80") if word in page.inner_text("body")]


def test_an_error_points_at_its_line_and_all_stays_text(tab):
    html = "<img src=x onerror=alert(1)>"
    answer = tab.run(f"print('{html}')\n\nraise ValueError('{html}')\n" + HALVING)
    assert f"line 3: ValueError: {html} {BEST}" in answer
    assert tab.page.inner_text("#printed") == html + "\n"
    assert tab.page.locator("img").count() == 0
    assert tab.texts(".marked") == [f"raise ValueError('{html}')"]
    assert tab.page.evaluate("code.value.slice(0, code.selectionStart).split('\\n').length") == 3
    assert tab.page.get_attribute("#code", "aria-invalid") == "true"
    tab.page.type("#code", "#")
    assert tab.page.get_attribute("#code", "aria-invalid") == "false"


def test_no_run_depends_on_an_earlier_one(tab):
    tab.run(
        "import random, math, builtins\nrandom.randint = math.fsum = builtins.left = 5\n" + HALVING
    )
    assert tab.answer().endswith(BEST)
    assert " 7." in tab.run(RANDOM)
    assert "NameError" in tab.run("left\n" + HALVING)
    assert CHANGED_A_FILE in tab.run("open('notes', 'w')\n" + HALVING)
    tab.run("import os\nwhile True:\n    os.open('.', 0)\n" + HALVING)
    assert "FileNotFoundError" in tab.run("open('notes')\n" + HALVING)

    assert "ImportError" in tab.run("from js import localStorage\n" + HALVING)


def test_the_order_of_a_set_of_strings_is_the_same_on_every_load(tab):
    code = (
        "order = [int(text) for text in {str(number) for number in range(1, 101)}]\n"
        "print(order)\n"
        "def strategy(low, high):\n"
        "    return next(number for number in order if low <= number <= high)\n"
    )
    first = tab.run(code), tab.texts("#printed")
    assert len(tab.texts("#scores li")) == 1
    tab.reload()
    assert (tab.run(code), tab.texts("#printed")) == first


def test_an_endless_loop_is_named_and_python_need_not_start_again(tab):
    answer = tab.run("def strategy(low, high):\n    while True:\n        print('x')")
    assert "line 2: " in answer
    assert tab.page.text_content("#printed").startswith("x\n" * 20)
    assert (tab.page.inner_text("#status"), tab.page.evaluate("python")) == ("", "ready")


def test_a_print_shows_once_and_a_new_stdout_spoils_no_later_run(tab):
    assert tab.run("import sys\nsys.stdout = None\n" + HALVING).endswith(BEST)
    tab.run("print('hello')\n" + REMEMBERS)
    assert tab.page.text_content("#printed") == "hello\n"


def test_one_huge_sum_is_stopped_and_the_next_run_works(tab):
    tab.page.clock.install()
    tab.start_run("10**10**10\n" + HALVING)
    time.sleep(1)
    assert tab.page.inner_text("#status") == "Running..."
    tab.page.clock.fast_forward(DEFAULT_TIMEOUT * 1000)
    assert tab.answer().endswith(timed_out(DEFAULT_TIMEOUT))
    assert tab.page.inner_text("#status").startswith("Python is restarting.")
    assert tab.run(HALVING).endswith(BEST)


def test_what_fills_the_memory_or_ends_python_is_survived(tab):
    for item in ("bytes(10**6)", "[0] * 9999"):
        assert OUT_OF_MEMORY in tab.run(f"x = []\nwhile True: x.append({item})\n{HALVING}")
    assert CRASHED_PYTHON in tab.run("import os\nos.abort()\n" + HALVING)
    assert tab.run(HALVING).endswith(BEST)


def test_compare_gives_the_downloads_the_scores_and_words_that_the_page_gave(tab, play, tmp_path):
    tab.tap("Download")
    assert tab.focus() == "name"
    pupils = {
        "Zoë O'Neil": ("Zoë O'Neil.py", REMEMBERS),
        " ../.Ben/9b.PY ": ("Ben 9b.py", HALVING.replace("//", "/")),
        "random": ("random.py", RANDOM),
    }
    answers = []
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, (file_name, code) in pupils.items():
            answers.append(tab.run(code))
            tab.page.fill("#name", name)
            with tab.page.expect_download() as download:
                tab.tap("Download")
            assert download.value.suggested_filename == file_name
            assert Path(download.value.path()).read_bytes() == code.encode()
            archive.write(download.value.path(), file_name)
    out = play(["compare", "--csv", "--timeout", "60", str(tmp_path / "class.zip")]).out
    ben, random, zoe = (row["note"] for row in csv.DictReader(out.splitlines()))
    assert [zoe, random] == [answers[0], answers[2]]
    assert ben.endswith(answers[1].partition(": ")[2])


@pytest.mark.parametrize(
    "script", ["", "delete Navigator.prototype.clipboard"], ids=["https", "http"]
)
def test_copy(open_page, script):
    page = open_page(DESKTOP, script, permissions=["clipboard-write"])
    page.fill("#code", "# Zoë")
    page.click("#copy")
    page.wait_for_selector("text=Your code has been copied.")
    page.focus("#name")
    page.keyboard.press("Control+v")
    assert page.input_value("#name") == "# Zoë"


@pytest.mark.parametrize(
    ("device", "scheme", "script"),
    [(PHONE, "light", ""), (DESKTOP, "dark", ""), (SMALL_PHONE, "light", LARGE_TEXT)],
    ids=["phone", "desktop", "large text"],
)
def test_it_passes_the_accessibility_check_and_fits(open_page, device, scheme, script):
    tab = StrategyTab(open_page(device, script, color_scheme=scheme))
    tab.page.get_by_label("1 to 1,000").check()
    tab.button("Start again").click()
    for code in ("print('x' * 99)\n" + HALVING, COUNTING, COUNTING + "raise OSError('x' * 99)"):
        tab.run(code)
        assert tab.violations() == []
        assert (
            tab.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        )
