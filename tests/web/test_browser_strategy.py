"""strategy.html in Chromium: pytest -m browser."""

import csv
import time
import zipfile
from pathlib import Path

import pytest
from pages import DESKTOP, LARGE_TEXT, PAUSE, PHONE, SMALL_PHONE, Tab
from pupils import COUNTING, HALVING, RANDOM, REMEMBERS

pytestmark = pytest.mark.browser

TIMED_OUT = "Your code: it timed out after 10 s."
BEST = "which is the best possible."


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


def test_scores_add_up_to_a_short_list_and_all_of_it_survives_a_reload(tab):
    for share in range(9, 1, -1):
        tab.run(f"def strategy(low, high):\n    return low + (high - low) // {share}")
    tab.page.get_by_label("1 to 1,000").check()
    assert "from before your change" in tab.page.inner_text("#status")
    tab.tap_again_and_again("Run", taps=3, apart=0.6)
    assert tab.answer() == f"On 1 to 1,000, it takes 8.99 guesses on average, {BEST}"
    assert tab.page.inner_text("#status") == ""
    scores, code = tab.texts("#scores li"), tab.code()
    assert scores[:3] == [
        "1 to 1,000: average 8.99, worst 10",
        "1 to 100: average 5.80, worst 7",
        "1 to 100: average 6.28, worst 11",
    ]
    assert len(scores) == 6
    tab.page.reload()
    assert (tab.texts("#scores li"), tab.code()) == (scores, code)
    assert tab.page.get_by_label("1 to 1,000").is_checked()


def test_the_code_survives_a_reload_where_storage_is_blocked(open_page):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"
    page = open_page(script=blocked)
    page.fill("#code", HALVING)
    page.reload()
    assert page.input_value("#code") == HALVING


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
    assert answer.startswith(f"Your code: line 3: ValueError: {html} On 1 to 100, it takes 5.80")
    assert tab.page.inner_text("#printed") == html + "\n"
    assert tab.page.locator("img").count() == 0
    assert tab.page.evaluate("box.style.getPropertyValue('--line')") == "3"
    assert tab.page.evaluate("box.value.slice(0, box.selectionStart).split('\\n').length") == 3
    assert tab.page.get_attribute("#code", "aria-invalid") == "true"
    tab.page.type("#code", "#")
    assert tab.page.get_attribute("#code", "aria-invalid") == "false"


def test_no_run_depends_on_an_earlier_one(tab):
    tab.run(
        "import random, math, builtins\nrandom.randint = math.fsum = builtins.left = 5\n" + HALVING
    )
    assert tab.answer().endswith(BEST)
    assert "it takes about 7." in tab.run(RANDOM)
    assert "NameError" in tab.run("left\n" + HALVING)
    assert "would write" in tab.run("open('notes', 'w')\n" + HALVING)
    tab.run("import os\nwhile True:\n    os.open('.', 0)\n" + HALVING)
    assert "FileNotFoundError" in tab.run("open('notes')\n" + HALVING)

    draws = set()
    for _ in range(2):
        tab.run("import random\nprint(random.random())\n" + HALVING)
        draws.add(tab.page.inner_text("#printed"))
    assert len(draws) == 2
    assert "ImportError" in tab.run("from js import localStorage\n" + HALVING)


def test_an_endless_loop_is_named_and_python_need_not_start_again(tab):
    answer = tab.run("def strategy(low, high):\n    while True:\n        print('x')")
    assert answer.startswith("Your code: line 2: it timed out here.")
    assert tab.page.text_content("#printed").startswith("x\n" * 20)
    assert (tab.page.inner_text("#status"), tab.page.evaluate("python")) == ("", "ready")


def test_one_huge_sum_is_stopped_and_the_next_run_works(tab):
    tab.page.clock.install()
    tab.start_run("10**10**10\n" + HALVING)
    time.sleep(1)
    assert tab.page.inner_text("#status") == "Running..."
    tab.page.clock.fast_forward(10_000)
    assert tab.answer() == TIMED_OUT
    assert tab.page.inner_text("#status").startswith("Python is starting again.")
    assert tab.run(HALVING).endswith(BEST)


def test_what_fills_the_memory_or_ends_python_is_survived(tab):
    for item in ("bytes(10**6)", "[0] * 9999"):
        assert "too much memory" in tab.run(f"x = []\nwhile True: x.append({item})\n{HALVING}")
    assert "crashed Python" in tab.run("import os\nos.abort()\n" + HALVING)
    assert tab.run(HALVING).endswith(BEST)


def test_compare_gives_the_downloads_the_scores_and_words_that_the_page_gave(tab, play, tmp_path):
    tab.tap("Download")
    assert tab.focus() == "name"
    pupils = {
        "Zoë O'Neil": ("Zoë O'Neil.py", REMEMBERS),
        " ../.Ben/9b.PY ": ("Ben 9b.py", HALVING.replace("//", "/")),
        "random": ("random.py", "import random\n" + HALVING),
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
    out = play(["compare", "--csv", str(tmp_path / "class.zip")]).out
    ben, random, zoe = (row["note"] for row in csv.DictReader(out.splitlines()))
    assert [zoe, ben.replace("No score", "Your code"), random] == answers


@pytest.mark.parametrize(
    "script", ["", "delete Navigator.prototype.clipboard"], ids=["https", "http"]
)
def test_copy(open_page, script):
    page = open_page(DESKTOP, script, permissions=["clipboard-write"])
    page.fill("#code", "# Zoë")
    page.click("#copy")
    page.wait_for_selector("text=Your code is copied.")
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
