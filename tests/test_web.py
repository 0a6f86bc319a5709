"""The page's Python, and the command that writes the page. Neither needs a browser."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY, Mock, patch
from urllib.parse import parse_qsl, urlencode

import pytest
from programs import ROOT

from guess.cli.web_command import PYODIDE
from guess.talk.asking import ToMenu
from guess.talk.modes.table import MODES, Mode
from guess.talk.values import Bar
from guess.web.page import Page

VERSION_1 = json.loads((ROOT / "tests" / "fixtures" / "browser-1.json").read_text("utf-8"))


class Storage(dict):
    def items(self):
        return json.dumps(dict(dict.items(self)))

    put, remove = dict.__setitem__, lambda self, key: self.pop(key, None)


class Tab:
    def __init__(self, query="", storage=None, journal=""):
        self.query, self.storage = query, Storage() if storage is None else storage
        address = json.dumps(parse_qsl(query, keep_blank_values=True))
        self.page, self.drawn = Page(address, journal, self.storage), []
        self.take(self.page.start())

    def take(self, reply):
        self.reply = json.loads(reply)
        self.drawn += self.reply["past"] + self.reply["items"]

    def type(self, *answers):
        for answer in answers:
            self.take(self.page.answer(answer))
        return self

    def reloaded(self):
        return Tab(self.query, self.storage, self.reply["journal"])

    def texts(self, kind="line"):
        return [item["text"] for item in self.drawn if item["kind"] == kind]

    def secret(self):
        return re.findall(r"was ([\d,]+)|([\d,]+) fits", " ".join(self.texts()))[-1]

    def played(self):
        (*_, table) = (item for item in self.type("menu", "s").drawn if item["kind"] == "table")
        return {row[0]: int(row[1]) for row in table["rows"]}


def test_the_address_draws_the_terminals_secrets():
    tab = Tab("mode=Classic&difficulty=HARD&seed=monday&fbclid=x").type("50", "34", "y", "13")
    assert [item["text"] for item in tab.drawn if item.get("tone")] == [
        "50 is too high",
        "34 is correct!",
        "13 is correct!",
    ]
    (picture,) = (item for item in tab.drawn if item["kind"] == "range")
    assert picture["parts"] == [{"start": 0, "width": 0.49, "sure": True}]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("mode=chess", "mode: invalid choice"),
        ("mode=classic&difficulty=extreme", "difficulty: invalid choice"),
        ("mode=ai&limit=1.000", "limit: 1.000 could mean 1 or 1000"),
        ("mode=dodge&lives=3", "lives: it does not go with this mode"),
        ("limit=5", "limit: it does not go"),
        ("mode=bite42&secret=21", "secret: Number not in range"),
        ("mode=numberex&solo=perhaps", "solo: invalid choice"),
        ("name=", "name: A name cannot be blank"),
    ],
)
def test_a_bad_address_gets_a_message_and_the_menu(query, reason):
    tab = Tab(query)
    (notice,) = tab.texts("notice")
    assert reason in notice
    assert tab.texts("question") == ["Choose a game:"]


def test_switches_in_the_address():
    duel = "mode=numberex&name=Al&limit=1,000&lives=2"
    for query, solo in (("solo", True), ("solo=1", True), ("solo=false", False)):
        assert ("My turn!" not in Tab(f"{duel}&{query}").type("give up").texts()) == solo
    assert Tab("mode=bite42&no-save").type("give up").storage == {}


def test_every_offer_is_an_answer_and_only_numbers_get_the_keypad():
    tab, keyboards = Tab("seed=x"), []
    for answer in ("3", "Al", "100", "1", "1", "l", "1", "m", "2", "1", "menu", "4", "", "h", "c"):
        controls = tab.reply["controls"]
        keyboards.append(controls["keyboard"])
        for offer in controls["offers"] + controls["extras"]:
            tried = Tab("seed=x", journal=tab.reply["journal"]).type(offer["typed"])
            echo, *said = (item.get("text", "") for item in tried.reply["items"])
            assert echo == offer["label"]
            assert not re.search("Please (choose [1y]|say|select)|not a number|Should", str(said))
        tab.type(answer)
    assert keyboards[:8] == [None, "text", "numeric", "numeric", "numeric", None, "numeric", None]


def test_the_review_is_bars_with_a_sentence_each():
    tab = Tab("mode=classic&difficulty=easy&secret=73").type("50", "10", "99", "100", "73", "r")
    (review,) = (item for item in tab.drawn if item["kind"] == "review")
    middle, below, far, above, _ = review["rows"]
    assert middle["guess"] == 0.5
    assert 0 < below["guess"] < below["start"] < 0.5 < above["stop"] < above["guess"] < 1
    assert 0.8 < far["guess"] < far["stop"]
    assert (far["ends"], far["note"]) == (["51", "100"], "far from the middle, 75")
    assert far["text"].startswith("With 51 to 100 open, 99 was too high")


def test_a_new_mode_needs_no_change_to_the_page():
    def chart(run):
        yield Bar("1", 2, 2, "two wins")
        raise ToMenu

    with patch.dict(MODES, chart=Mode("Chart", "a test", chart)):
        tab = Tab("mode=chart")
    assert "two wins" in tab.texts()
    assert {"typed": ANY, "label": "Chart", "about": "a test"} in tab.reply["controls"]["offers"]


def test_a_reload_after_any_line_changes_nothing():
    lines = ["3", "Al", "9", "give up", "c", "u", "skip", "m", "4", "2", "c", "u", "q"]
    tab = Tab()
    for line in lines:
        before = tab.type(line).drawn, dict(tab.storage)
        tab = tab.reloaded()
        assert (tab.drawn, tab.storage) == before
    assert (tab.texts()[-1], tab.reply["controls"]) == ("Goodbye!", None)
    assert tab.type("more").reply["items"] == []


def test_a_reload_keeps_the_secret_and_the_high_score_and_can_still_reopen():
    tab = Tab("mode=numberex&name=Al&limit=1000000000&lives=1")
    assert tab.reloaded().type("give up").secret() == tab.type("give up").secret()
    assert Tab(tab.query).type("give up").secret() != tab.secret()
    tab = Tab("mode=numberex&name=Al&limit=2")
    tab.type("1", "2", "c")
    assert "New high score!" in tab.reloaded().texts()
    assert tab.reloaded().type("u").played() == {"Numberex, 1-2": 1}


def test_a_high_score_has_to_beat_what_is_stored():
    storage = Storage(VERSION_1)
    for lines, best in ((["1", "2", "3"], False), (["3"], True)):
        with patch("guess.engine.get_number", return_value=3):
            tab = Tab("mode=classic&difficulty=medium", storage).type(*lines)
        assert ("New high score!" in tab.texts()) == best


@pytest.mark.parametrize("journal", ["{", "[]", "7", '["0.1", "x", 1, [["1", 1, "k", false]]]'])
def test_a_journal_that_cannot_be_trusted_starts_a_new_run(journal):
    assert Tab(journal=journal).texts("question") == ["Choose a game:"]


def test_lines_after_the_end_of_a_journal_are_passed_over():
    *start, lines = json.loads(Tab().type("q").reply["journal"])
    tab = Tab(journal=json.dumps([*start, lines + lines]))
    assert tab.texts("answer") == ["Quit"]


def test_playing_the_lines_again_does_not_touch_the_storage():
    tab = Tab("mode=ai&limit=9").type("c", "u", "c")
    untouched = Mock()
    Tab(tab.query, untouched, tab.reply["journal"])
    assert untouched.mock_calls == []


def test_a_clock_that_is_set_back_gives_no_negative_time():
    tab = Tab("mode=bite42")
    with patch("time.time", return_value=0):
        (stored,) = tab.type("give up").storage.values()
    assert json.loads(stored)["seconds"] == 0


def test_a_duplicated_tab_loses_no_round():
    tab = Tab("mode=bite42").type("give up", "y")
    twin = tab.reloaded()
    with patch("time.time", return_value=0):
        tab.type("give up")
        twin.type("give up")
    assert tab.played() == {"Bite 42, 1-20": 3}


def test_version_1_opens_and_is_what_is_written():
    tab = Tab(storage=Storage(VERSION_1))
    assert tab.played() == {"Classic, Medium": 1, "Numberex, 1-10^18": 1, "Numberex, 1-10^18*": 1}
    assert tab.texts("notice") == []
    (written,) = Tab("mode=bite42").type("give up").storage.values()
    assert [*json.loads(written)] == [*json.loads(next(iter(VERSION_1.values())))]


@pytest.mark.parametrize("change", ["{", "[]", "{}", "null", {"version": 2}, {"lives": "many"}])
def test_a_damaged_round_is_left_alone_with_one_notice(change):
    key, good = next(iter(VERSION_1.items()))
    bad = change if isinstance(change, str) else json.dumps(json.loads(good) | change)
    tab = Tab("mode=bite42", Storage({key: bad, "another program's": "{"}))
    assert tab.type("give up", "y", "give up").played() == {"Bite 42, 1-20": 2}
    assert (len(tab.texts("notice")), tab.storage[key]) == (1, bad)


@pytest.mark.parametrize("failing", [["put"], ["put", "items", "remove"]])
def test_rounds_wait_until_the_storage_works_again(failing):
    tab = Tab("mode=ai&limit=9")
    with patch.multiple(Storage, **dict.fromkeys(failing, Mock(side_effect=OSError))):
        assert tab.type("c", "u", "c", "y", "c").played() == {"AI guesses, 1-9*": 2}
    assert (len(tab.texts("notice")), len(tab.storage)) == (1, 0)
    assert len(tab.type("4", "c").storage) == 3


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("", ["2", "easy", "give up", "y", "hard", "give up"]),
        ("mode=bite42&seed=a%26b", ["give up", "y", "give up", "y", "give up"]),
        ("mode=dodge&limit=1000000000", ["give up"]),
        ("mode=numberex&name=Zelda&solo", ["1000000000", "3", "give up"]),
    ],
)
def test_a_result_links_to_the_same_game_and_keeps_its_number(query, lines):
    tab = Tab(query).type(*lines)
    text, flags = tab.reply["controls"]["result"]
    friend = Tab(urlencode(flags | {"name": "Ben"})).type("give up")
    assert friend.secret() == tab.secret()
    assert friend.reply["controls"]["result"] == [text, flags]
    assert set(flags) <= {"mode", "difficulty", "limit", "lives", "solo", "seed", "round"}
    assert re.fullmatch(r"Guess: [^\n]+\nI did not find the number\.", text)


def test_a_result_has_both_sides_of_a_duel_and_no_chosen_secret():
    tab = Tab("mode=numberex&name=Al&limit=9&secret=7&seed=x").type("1", "7", "c")
    assert tab.reply["controls"]["result"] == [
        "Guess: Numberex, 1-9\nI found the number in 2 guesses.\n"
        "The computer found my number in 1 guess.",
        {"mode": "numberex", "limit": "9", "lives": "5"},
    ]


@pytest.fixture
def runtime(tmp_path, monkeypatch):
    """As much of Pyodide as the command looks at."""
    monkeypatch.chdir(tmp_path)
    Path("runtime").mkdir()
    files = {"pyodide.asm.wasm": b"\0asm", "python_stdlib.zip": b"PK", "pyodide-lock.json": b"{}"}
    for name, data in {**files, "pyodide.mjs": b"//", "pyodide.asm.mjs": b"//"}.items():
        Path("runtime", name).write_bytes(data)


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_page_is_small_and_its_python_is_complete(play, runtime):
    status, out, _ = play("web new/site")
    assert (status, "-m http.server --bind 127.0.0.1" in out, "publish" in out) == (0, True, True)
    files = contents("new/site")
    assert sum(len(gzip.compress(data)) for data in files.values()) < 150_000
    assert f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/".encode() in files["index.html"]
    tested = json.loads((ROOT / ".ci" / "package.json").read_text())["devDependencies"]["pyodide"]
    assert tested == PYODIDE
    for path, source in json.loads(files["game.json"]).items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(source, "utf-8")
    code = "from guess.web.page import Page; print(Page('[]', '', None).start())"
    assert b"Choose a game" in subprocess.check_output([sys.executable, "-S", "-c", code])


def test_a_folder_that_it_wrote_is_updated_and_keeps_what_was_added(play, runtime):
    Path("site/.git").mkdir(parents=True)
    assert play("web site").status == 0
    Path("site/CNAME").write_text("mine")
    first = contents("site")
    Path("site/page.js").write_text("old")
    Path("site/page.css").unlink()
    assert play("--runtime runtime web site").status == 0
    assert play("web site --runtime site/pyodide").status == 0
    assert contents("site/pyodide") == contents("runtime")
    assert b"https:" not in Path("site/index.html").read_bytes()
    assert play("web site").status == 0
    assert contents("site") == first


@pytest.mark.parametrize(
    ("files", "command", "reason"),
    [
        ({"site/index.html": "mine"}, "web site", "holds other files"),
        ({"site/guess-files.json": "7"}, "web site", "holds other files"),
        ({"site": "a file"}, "web site", "site: "),
        ({"site/guess-files.json": "[]", "site/page.js": "mine"}, "web site", "not a file that I"),
        ({}, "web site --runtime nowhere", "nowhere is not Pyodide"),
        ({"runtime/pyodide.asm.wasm": "<html>"}, "web site --runtime runtime", "is not Pyodide"),
    ],
)
def test_it_refuses_before_it_writes_anything(play, runtime, files, command, reason):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    before = contents("."), sorted(os.listdir())
    status, out, err = play(command)
    assert (status, out, reason in err) == (1, "", True)
    assert (contents("."), sorted(os.listdir())) == before


def test_its_list_of_files_cannot_reach_outside(play, runtime):
    play("web site")
    listed = json.loads(Path("site/guess-files.json").read_text())
    Path("site/guess-files.json").write_text(json.dumps([*listed, "../runtime/pyodide.mjs"]))
    assert play("web site").status == 0
    assert Path("runtime/pyodide.mjs").exists()
