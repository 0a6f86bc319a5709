"""Tests the Python behind the game's web page, without a browser.

The journal is the list of typed lines from which the page restores a game after a reload.
"""

import json
import re
from unittest.mock import Mock, patch
from urllib.parse import urlencode

import pytest
from programs import ROOT, in_order, numbers_in
from tabs import Storage, Tab

from guess import END
from guess.talk.messages import NEW_HIGH_SCORE
from guess.talk.modes.table import MODES, Mode
from guess.talk.reading.asking import ToMenu
from guess.talk.values import Bar

VERSION_1 = json.loads((ROOT / "tests" / "fixtures" / "browser-1.json").read_text("utf-8"))


def mondays_secrets():
    """Return the secrets of the first two rounds of Classic with the seed "monday"."""
    tab = Tab("mode=classic&difficulty=hard&seed=monday")
    return [tab.type("give up").secret(), tab.type("y", "give up").secret()]


def test_a_seed_in_a_link_gives_the_same_secrets_as_in_the_terminal(play):
    first, second = mondays_secrets()
    out = play("classic --difficulty hard --seed monday", first, "y", second).out
    assert out.count("is correct!") == 2


def test_a_verdict_has_its_tone_and_its_chart():
    tab = Tab("mode=Numberex&name=Al&limit=100&lives=2&secret=34&fbclid=x").type("50", "34")
    assert [item["tone"] for item in tab.drawn if item.get("tone")] == ["too_high", "correct"]
    (picture,) = (item for item in tab.drawn if item["kind"] == "range")
    assert picture["parts"] == [{"start": 0, "width": 0.49, "sure": True}]


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("mode=chess", "mode"),
        ("mode=classic&difficulty=extreme", "difficulty"),
        ("mode=ai&limit=1.000", "limit"),
        ("mode=dodge&lives=3", "lives"),
        ("limit=5", "limit"),
        ("mode=dodge&round=0", "round"),
        (f"mode=bite42&secret={END + 1}", "secret"),
        ("mode=numberex&solo=perhaps", "solo"),
        ("name=", "name"),
    ],
)
def test_a_bad_key_is_named_and_the_good_ones_are_kept(query, key):
    tab = Tab(f"{query}&seed=monday&no-save")
    (notice,) = tab.texts("notice")
    assert f'"{key}"' in notice
    has_a_mode = query.startswith("mode=") and query != "mode=chess"
    shows_the_menu = tab.texts("question") == Tab().texts("question")
    assert shows_the_menu != has_a_mode
    if "numberex" in query:
        tab.type("Al")
    tab.type("menu", "classic", "easy", "give up")
    assert tab.secret() == mondays_secrets()[0]
    assert tab.storage == {}


def test_each_bad_key_is_named():
    notices = Tab("mode=ai&limit=x&lives=0&round=2").texts("notice")
    assert [re.search(r"limit|lives|round", text)[0] for text in notices] == [
        "limit",
        "lives",
        "round",
    ]


@pytest.mark.parametrize(
    ("query", "lines", "index"),
    [
        ("seed=monday&round=2", ["classic", "easy"], 1),
        ("seed=monday&round=2&mode=classic", ["easy"], 1),
        ("seed=monday&round=2&mode=bite42", ["menu", "classic", "easy"], 0),
    ],
)
def test_round_goes_with_the_links_mode_or_else_with_every_mode(query, lines, index):
    assert Tab(query).type(*lines, "give up").secret() == mondays_secrets()[index]


def test_switches_in_the_address():
    duel = "mode=numberex&name=Al&limit=1,000&lives=2"
    for query, solo in (("solo", True), ("solo=1", True), ("solo=false", False)):
        question = Tab(f"{duel}&{query}").type("give up").texts("question")[-1]
        assert question.startswith("Is your number") != solo
    assert Tab("mode=bite42&no-save").type("give up").storage == {}


def reply_in_a_copy(tab, typed):
    """Type a line into a copy of the tab, and return the texts of its echo and of the reply."""
    copy = Tab(tab.query, journal=tab.reply["journal"]).type(typed)
    return [item.get("text", "") for item in copy.reply["items"]]


def test_every_offer_is_an_answer_and_only_numbers_get_the_keypad():
    tab = Tab("seed=x")
    keyboards = []
    for answer in ("3", "Al", "100", "1", "1", "l", "1", "m", "2", "1", "menu", "4", "", "h", "c"):
        controls = tab.reply["controls"]
        keyboards.append(controls["keyboard"])
        _, *refusal = reply_in_a_copy(tab, "x" * 99)
        for offer in controls["offers"] + controls["extras"] + controls["more"]:
            echo, *said = reply_in_a_copy(tab, offer["typed"])
            assert echo == offer["label"]
            assert said[:1] != refusal[:1]
        tab.type(answer)
    assert keyboards[:8] == [None, "text", "numeric", "numeric", "numeric", None, "numeric", None]


def test_the_review_is_bars_with_a_sentence_each():
    tab = Tab("mode=numberex&name=Al&solo&limit=100&lives=10&secret=73")
    tab.type("50", "10", "99", "100", "73", "r")
    (review,) = (item for item in tab.drawn if item["kind"] == "review")
    (scale,) = review["scales"]
    middle, below, far, _, _ = scale["rows"]
    assert scale["ends"] == ["1", "100"]
    assert (middle["guess"], middle["middle"], middle["note"]) == (0.495, 0.495, "")
    assert (below["guess"], below["parts"]) == (0.095, [{"start": 0.5, "width": 0.5}])
    assert (far["guess"], far["middle"], numbers_in(far["note"])) == (0.985, 0.745, [75])
    assert re.findall(r"\d+", far["text"]) == ["99", "75", "51", "98"]


def test_a_new_mode_needs_no_change_to_the_page():
    def chart(run):
        yield Bar("1", 2, 2, "two wins")
        raise ToMenu

    with patch.dict(MODES, chart=Mode("Chart", "a test", chart)):
        tab = Tab("mode=chart")
    assert "two wins" in tab.texts()
    assert "Chart" in tab.labels("offers")


def test_a_reload_after_any_line_changes_nothing():
    lines = ["3", "Al", "9", "give up", "c", "u", "skip", "m", "4", "2", "c", "u"]
    tab = Tab()
    for line in lines:
        before = tab.type(line).drawn, dict(tab.storage)
        tab = tab.reloaded()
        assert (tab.drawn, tab.storage) == before


def test_a_run_with_nothing_typed_is_not_kept():
    assert Tab("mode=classic&difficulty=easy").reply["journal"] == ""


def test_a_run_that_has_ended_starts_afresh():
    tab = Tab("mode=bite42").type("give up", "q")
    assert tab.reply["controls"] is None
    assert tab.type("more").reply["items"] == []
    assert tab.reloaded().drawn == Tab("mode=bite42").drawn


def test_a_reload_keeps_the_secret_and_the_high_score_and_can_still_reopen():
    tab = Tab("mode=numberex&name=Al&limit=1000000000&lives=1").type("help")
    assert tab.reloaded().type("give up").secret() == tab.type("give up").secret()
    assert Tab(tab.query).type("give up").secret() != tab.secret()
    tab = Tab("mode=numberex&name=Al&limit=2")
    tab.type("1", "2", "c")
    assert tab.reloaded().type("u").played() == [1]
    with patch("random.Random.randint", return_value=3):
        tab = Tab("mode=classic&difficulty=easy").type("1", "3", "y", "3")
        assert tab.reloaded().texts().count(NEW_HIGH_SCORE) == 1


def test_a_high_score_has_to_beat_what_is_stored():
    storage = Storage(VERSION_1)
    for lines, best in ((["1", "2", "3"], False), (["3"], True)):
        with patch("random.Random.randint", return_value=3):
            tab = Tab("mode=classic&difficulty=medium", storage).type(*lines)
        assert (NEW_HIGH_SCORE in tab.texts()) == best


@pytest.mark.parametrize("journal", ["{", "[]", "7", '["0.1", "x", 1, [["1", 1, "k", false]]]'])
def test_a_journal_that_cannot_be_trusted_starts_a_new_run(journal):
    assert Tab(journal=journal).texts("question") == Tab().texts("question")


def test_lines_in_a_journal_after_quitting_are_ignored():
    *start, (line,) = json.loads(Tab().type("x").reply["journal"])
    quitting = ["q", *line[1:]]
    tab = Tab(journal=json.dumps([*start, [quitting, quitting]]))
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
    assert tab.played() == [3]


def test_version_1_opens_and_new_rounds_are_written_in_the_same_format():
    tab = Tab(storage=Storage(VERSION_1))
    assert tab.played() == [1, 1, 1]
    tables = [item for item in tab.reply["items"] if item["kind"] == "table"]
    settings = []
    for table in tables:
        names = [row[0] for row in table["rows"]]  # For example, "Classic, Medium".
        settings.append([name.split(", ")[-1] for name in names])
    widest = f"1 to {10**18:,}"
    assert settings == [["Medium", widest], [widest]]
    assert tab.texts("notice") == []
    (written,) = Tab("mode=bite42").type("give up").storage.values()
    released, *_ = VERSION_1.values()
    assert list(json.loads(written).keys()) == list(json.loads(released).keys())


@pytest.mark.parametrize("change", ["{", "[]", "{}", "null", {"version": 2}, {"lives": "many"}])
def test_a_damaged_round_is_left_alone_with_one_notice(change):
    key, good = next(iter(VERSION_1.items()))
    bad = change if isinstance(change, str) else json.dumps(json.loads(good) | change)
    tab = Tab("mode=bite42", Storage({key: bad, "another program's": "{"}))
    assert tab.type("give up", "y", "give up").played() == [2]
    assert (len(tab.texts("notice")), tab.storage[key]) == (1, bad)


def test_a_stored_round_with_an_unknown_outcome_still_opens():
    key, good = next(iter(VERSION_1.items()))
    tab = Tab("", Storage({key: json.dumps(json.loads(good) | {"outcome": "drawn"})}))
    assert (tab.played(), tab.texts("notice")) == ([1], [])


@pytest.mark.parametrize("failing", [["put"], ["put", "items", "remove"]])
def test_rounds_wait_until_the_storage_works_again(failing):
    tab = Tab("mode=ai&limit=9")
    with patch.multiple(Storage, **dict.fromkeys(failing, Mock(side_effect=OSError))):
        assert tab.type("c", "u", "c", "y", "c").played() == [2]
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
def test_a_result_links_to_the_same_game_and_does_not_reveal_the_secret(query, lines):
    tab = Tab(query).type(*lines)
    result = tab.reply["controls"]["result"]
    text, flags, warning = result.values()
    friend = Tab(urlencode(flags | {"name": "Ben"})).type("give up")
    assert friend.secret() == tab.secret()
    assert friend.reply["controls"]["result"] == result
    assert warning is None
    assert set(flags) <= {"mode", "difficulty", "limit", "lives", "solo", "seed", "round"}
    assert not re.search(r"\d", text.splitlines()[1])  # It does not give the number away.


def test_the_page_never_mentions_keys_to_type():
    lines = in_order(
        {
            "the menu": ["s"],
            "Classic": ["2", "1", "give up", "m"],
            "Numberex, with a clash": ["3", "Al", "2", "give up", "h", "h", "m"],
            "AI guesses": ["4", "9", "no", "c", "m"],
            "Dodge, Liar and Bite 42": ["5", "menu", "6", "", "l", "menu", "1"],
        }
    )
    tab = Tab("no-save&seed=x")
    for line in lines:
        tab.type(line)
        if tab.reply["controls"]["keyboard"] != "text":
            tab.type("help", "what")
    said = "\n".join(tab.texts() + tab.texts("question"))
    assert "I think you are cheating" in said
    assert re.findall(r".*(?:[Tt]ype |Y/N|\([HLC]\)|--|=|Enter (?!your)|choose \w,).*", said) == []


@pytest.mark.parametrize(
    ("mode", "a_round"),
    [
        ("bite42", ["give up"]),
        ("classic", ["easy", "give up"]),
        ("numberex&name=Al", ["9", "", "give up", "c"]),
        ("ai", ["9", "c"]),
        ("dodge", ["give up"]),
        ("liar", ["9", "c"]),
    ],
)
def test_the_heading_has_the_seeds_round_in_every_mode(mode, a_round):
    tab = Tab(f"mode={mode}&seed=monday&round=4")
    for number in (4, 5):
        for line in a_round:
            assert numbers_in(tab.reply["heading"]["round"]) == [number]
            tab.type(line)
        assert numbers_in(tab.reply["heading"]["round"]) == [number]
        tab.type("y")


def test_keys_are_read_in_any_letter_case_and_values_keep_theirs():
    tab = Tab("MODE=classic&Difficulty=EASY&Seed=monday")
    assert tab.type("give up").secret() == mondays_secrets()[0]
    assert "Monday" in Tab("mode=bite42&SEED=Monday").reply["heading"]["round"]
    assert "small" in Tab("mode=bite42&seed=small&Seed=large").reply["heading"]["round"]


def test_full_storage_with_a_damaged_entry_gives_both_notices():
    tab = Tab("mode=bite42", Storage({"exact-guess/round/1": "{"}))
    with patch.object(Storage, "put", side_effect=OSError):
        notices = tab.type("give up", "y", "give up").texts("notice")
    assert len(notices) == len(set(notices)) == 2


def test_undo_buttons_for_earlier_answers_are_folded_away_and_have_distinct_labels():
    tab = Tab("mode=liar&limit=100").type(*"hhllhlllll")
    controls = tab.reply["controls"]
    assert tab.labels("offers") == ["Undo", "Yes", "No", "Review"]
    ways = [controls["offers"][0], *controls["earlier"]]
    assert len({way["label"] for way in ways}) == len({way["about"] for way in ways}) == 4


def test_after_a_clash_undo_is_the_one_main_button():
    offers = Tab("mode=ai&limit=3").type("l", "h").reply["controls"]["offers"]
    assert [button["typed"] for button in offers if button["main"]] == ["u"]


def test_a_result_has_no_seed_for_a_chosen_secret():
    tab = Tab("mode=numberex&name=Al&limit=9&lives=4&secret=7&seed=x").type("7", "c")
    flags = tab.reply["controls"]["result"]["flags"]
    assert flags == {"mode": "numberex", "limit": "9", "lives": "4"}


def test_a_bare_enter_shows_what_it_chose_or_else_nothing():
    tab = Tab("mode=classic").type("medium", "give up", "y")
    assert tab.reply["controls"]["default"] == "Medium"
    assert tab.type("", "", " ").texts("answer") == ["medium", "Give up", "Yes", "Medium"]
