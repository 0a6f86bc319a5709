"""The examples in the README and the manual are true."""

import doctest
import json
import re
import subprocess
import sys
from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest
from programs import ROOT, numbers_in
from pupils import write_files, zipped
from test_transcripts import played_again

import guess
from guess.checks import LARGEST
from guess.cli.commands.compare import command as compare
from guess.cli.commands.compare import zips
from guess.cli.streams import LONGEST_LINE
from guess.compare import USUAL_SECONDS, scoring, source
from guess.guesser import PLEASE_SAY
from guess.history.records import Record
from guess.history.saving import History
from guess.strategy import MOST_NUMBERS
from guess.talk import judgement
from guess.talk.modes import classic, dodge, numberex, table
from guess.talk.reading import readers
from guess.web.address import read_address

README, DOCS = ROOT / "README.md", ROOT / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
    assert found
    return found


@pytest.mark.parametrize("name", ["README.md", "docs/library.md", "docs/architecture.md"])
def test_python_examples(name):
    page = ROOT / name
    failed, tried = doctest.testfile(str(page), False, encoding="utf-8", verbose=False)
    assert tried
    assert not failed, f"Update the >>> examples in {name}."


def test_the_readmes_review(play):
    (block,) = blocks(README, "console")
    command, picture = block.removeprefix("$ python3 run.py ").split("\n...\n")
    out = play(command, *re.findall(r"(\d+) (?:too|correct)", picture), "r", marks="«»").out
    assert picture in out, f"Copy the picture into README.md from:\n{out}"


@pytest.mark.parametrize("page", ["playing.md", "history.md"])
def test_commands_start(play, page):
    commands = re.findall(r"python3 run\.py(.*)", "".join(blocks(DOCS / page, "sh")))
    assert {play(command).status for command in commands} == {0}


def test_the_json_example(play):
    example = json.loads(*blocks(DOCS / "history.md", "json"))
    terms = ("2026-12-25T09:30:00+01:00", "classic", "player", "medium", 1, 100, 5)
    history = History(print)
    history.save(Record(*terms, 5, "[1, 2, 3, 4, 5]", "lost", 5.0, None, 0))
    history.save(Record(*terms, 2, "[50, 34]", "won", 2.0, None, 0))
    assert json.loads(play("stats --json").out) == example, "Update the JSON in docs/history.md."


# Each is a page, the start of the line in it that gives some rules, and those rules.
RULES = [
    ("playing.md", "| 1 | `bite42`", [guess.START, guess.END, guess.MAX_GUESSES]),
    ("playing.md", "| 2 | `classic`", [1, classic.HIGH, *classic.DIFFICULTIES.values()]),
    ("playing.md", "| 3 | `numberex`", [numberex._USUAL_GUESSES]),
    ("playing.md", "| 5 | `dodge`", [1, dodge._USUAL_LIMIT]),
    ("playing.md", "lucky if", [judgement._MANY_NUMBERS]),
    ("playing.md", "| Upper limit", [readers.ALLOWED_LIMITS[0], 10, len(str(LARGEST)) - 1]),
    ("playing.md", "| Guesses allowed", [1, readers.ALLOWED_GUESS_COUNTS[-1]]),
    ("playing.md", "| Name", [readers._LONGEST_NAME]),
    ("playing.md", "| Piped answers", [LONGEST_LINE]),
    ("compare.md", "| `--limit`", [compare._USUAL_LIMIT, MOST_NUMBERS]),
    ("compare.md", "| `--timeout`", [USUAL_SECONDS]),
    ("compare.md", "| Uses chance", [scoring._MANY_ROUNDS]),
    ("compare.md", "| Size", [source.MOST_MEGABYTES, source.MOST_MEGABYTES_OF_A_NOTEBOOK]),
    ("compare.md", "| All zips", [zips.MOST_MEGABYTES, zips.MOST_FILES]),
    ("compare.md", "| Depth", [zips.MOST_ZIPS_DEEP, zips.MOST_FOLDERS_DEEP]),
]


@pytest.mark.parametrize(("page", "start", "rules"), RULES)
def test_the_manual_gives_todays_rules(page, start, rules):
    """The other tests read each rule from the source, so this is the one that a change fails."""
    rest = (DOCS / page).read_text("utf-8").partition(f"\n{start}")[2]
    given = numbers_in(rest)[: len(rules)]
    assert given == rules, f"Update '{start}' in docs/{page}, and any page that repeats it."


def test_adding_a_mode(play, monkeypatch, in_an_empty_folder):
    page = DOCS / "architecture.md"
    (new_file,) = blocks(page, "python")
    (new_row,) = blocks(page, "text")
    names = dict(vars(table))
    exec(new_file, names)
    new_modes = eval("{" + new_row + "}", names)
    with patch.dict(table.MODES, new_modes):
        assert "250 is correct!" in played_again(blocks(page, "transcript")[0], play, monkeypatch)
        out = play("", "s").out
    assert re.search(r"\n  \d Thousand ", out)
    assert re.search(r"\nThousand, 1-1,000 +1 +1 ", out)


def test_links_lead_to_pages_and_every_page_has_one():
    pages = [README, *DOCS.iterdir()]
    targets = {
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([\w/]+\.md)", page.read_text("utf-8"))
    }
    assert targets == set(DOCS.iterdir())


def test_the_librarys_first_game(type_in, monkeypatch, capsys):
    monkeypatch.setattr("random.randint", lambda low, high: 34)
    type_in("50", "x", "34")
    exec(blocks(DOCS / "library.md", "python")[0], {})
    said = [line for line in capsys.readouterr().out.splitlines() if "Your guess" not in line]
    assert said == ["That is too high", "Should be a number", "That is correct", "You win!"]


def test_the_librarys_game_for_the_computer_catches_a_cheat(type_in, capsys):
    type_in("what?", *"LLLLLL", "too low", "c")
    exec(blocks(DOCS / "library.md", "python")[1], {})
    said = [line for line in capsys.readouterr().out.splitlines() if "Is it" not in line]
    assert [line[:6] for line in said] == [PLEASE_SAY[:6], "Caught", "I win!"]


def test_the_library_page_lists_every_public_name():
    names = re.search(
        r"\| Names in `guess` .*?\n\n", (DOCS / "library.md").read_text("utf-8"), re.S
    )
    assert set(re.findall(r"`(\w+)`", names[0])) == {"guess", *guess.__all__}


def test_the_recipe_for_pytest(tmp_path):
    (tmp_path / "test_recipe.py").write_text(blocks(DOCS / "library.md", "python")[2], "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath='{ROOT}'", "test_recipe.py"]
    assert b"3 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout


def test_the_lesson(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = DOCS / "teaching.md"
    starter = re.sub("(?m)^> ?", "", blocks(lesson, "python")[0])
    assert starter in (ROOT / "guess/web/parts/strategy.html").read_text("utf-8")
    write_files({"ada.py": starter, "ben.py": starter, "class.zip": zipped({"ada.py": starter})})
    commands = re.findall(r"python3 run\.py([^>\n]*)", "".join(blocks(lesson, "sh")))
    results = [play(command) for command in commands]
    assert {result.status for result in results} == {0}

    # Nothing that is shown before step 4 gives the answer away.
    early = play("bite42 --secret 7", "help", 1, "give up", "r").out + results[2].out
    assert "50.5" in early, "The lesson counts on 1 to 100. Give its commands a --limit."
    assert not re.search("middle|halv", early), "The lesson keeps that a secret until step 4."


def test_the_lessons_links_and_minutes():
    lesson = (DOCS / "teaching.md").read_text("utf-8")
    queries = re.findall(r"/guess/\?([^`]+)`", lesson)
    assert [read_address(dict(parse_qsl(query)))[1] for query in queries] == [[], [], []]
    assert sum(int(minutes) for minutes in re.findall(r"\((\d+) minutes\)", lesson)) == 40


def test_compares_example(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files({"ada.py": blocks(DOCS / "compare.md", "python")[0]})
    (example,) = blocks(DOCS / "compare.md", "console")
    command, _, shown = example.removeprefix("$ python3 run.py").partition("\n")
    assert play(command).out.startswith(shown.removesuffix("...\n")), "Update docs/compare.md"
