"""The examples in the README and the manual are true."""

import doctest
import json
import re
import subprocess
import sys
from unittest.mock import ANY, patch
from urllib.parse import parse_qsl

import pytest
from programs import ROOT
from pupils import write_files, zipped
from test_transcripts import played_again

import guess
from guess.talk.modes import table
from guess.talk.modes.classic import DIFFICULTIES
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
    assert not failed


def test_the_readmes_review(play):
    (block,) = blocks(README, "console")
    command, picture = block.removeprefix("$ python3 run.py ").split("\n...\n")
    out = play(command, *re.findall(r"(\d+) (?:too|correct)", picture), "r").out
    assert picture in out, f"Copy the picture into README.md from:\n{out}"


@pytest.mark.parametrize("page", ["playing.md", "history.md"])
def test_commands_start(play, page):
    commands = re.findall(r"python3 run\.py(.*)", "".join(blocks(DOCS / page, "sh")))
    assert {play(command).status for command in commands} == {0}


def test_the_json_example(play):
    example = json.loads(*blocks(DOCS / "history.md", "json"))
    example["modes"][0]["high_score"]["date"] = ANY
    play("classic --difficulty medium", *"12345", "y", "50", "34", secret=34)
    assert json.loads(play("stats --json").out) == example, "Update the JSON in docs/history.md"


def test_the_difficulties_are_the_games():
    row = re.search(r"\| `classic` \|(.*)", (DOCS / "playing.md").read_text("utf-8"))[1]
    given = [int(number) for number in re.findall(r"\d+", row)[2:]]
    assert given == list(DIFFICULTIES.values()), "Update docs/playing.md, and the README's odds"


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


def test_the_library_page_lists_every_public_name():
    names = re.search(
        r"\| Names in `guess` .*?\n\n", (DOCS / "library.md").read_text("utf-8"), re.S
    )
    assert set(re.findall(r"`(\w+)`", names[0])) == {"guess", *guess.__all__}


def test_the_recipe_for_pytest(tmp_path):
    (tmp_path / "test_recipe.py").write_text(blocks(DOCS / "library.md", "python")[1], "utf-8")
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
    early = play("bite42 --secret 20", "help", *"12345", "r").out + results[2].out
    assert "50.5" in early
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
