"""The examples in the README and the manual are true."""

import doctest
import json
import re
import subprocess
import sys
from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest
from programs import ROOT
from pupils import HALVING, RANDOM, with_body, write_files, zipped
from test_transcripts import TRANSCRIPTS, played_again

import guess
from guess.checks import LARGEST
from guess.cli import main
from guess.cli.commands.compare import command as compare
from guess.cli.commands.compare import zips
from guess.cli.streams import LONGEST_LINE
from guess.compare import DEFAULT_TIMEOUT, scoring, source
from guess.guesser import PLEASE_SAY
from guess.history.records import Record
from guess.history.saving import History
from guess.strategy import MOST_NUMBERS
from guess.talk import judgement
from guess.talk.modes import classic, dodge, numberex, table
from guess.talk.reading import readers
from guess.web.address import read_address

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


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


def console_examples():
    """Return a pytest case for each command in the manual that is shown with its output."""
    cases = []
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S):
            command, _, shown = block.removeprefix("$ python3 run.py ").partition("\n")
            cases.append(pytest.param(command, shown, id=f"{page.name}: {command}"))
    return cases


@pytest.fixture
def files_in_the_examples(in_an_empty_folder):
    """Create the pupils' files and the history that the manual's examples use."""
    ada = blocks(DOCS / "compare.md", "python")[0]
    hand_ins = {"ada.py": ada, "ben.py": HALVING, "cy.py": RANDOM, "di.py": with_body("low + 1")}
    write_files({"ada.py": ada, "class.zip": zipped(hand_ins)})
    terms = ("2026-12-25T09:30:00+01:00", "classic", "player", "medium", 1, 100, 5)
    history = History(print)
    history.save(Record(*terms, 5, "[1, 2, 3, 4, 5]", "lost", 5.0, None, 0))
    history.save(Record(*terms, 2, "[50, 34]", "won", 2.0, None, 0))


@pytest.mark.parametrize(("command", "shown"), console_examples())
def test_console_examples(
    command, shown, files_in_the_examples, at_a_terminal, monkeypatch, capsys
):
    """Type what the example types. A line of three dots stands for any number of lines."""
    unread = iter(shown.splitlines())

    def type_as_shown(prompt):
        for line in unread:
            if line.startswith(prompt):
                print(line)
                return line.removeprefix(prompt)
        raise EOFError

    monkeypatch.setattr("builtins.input", type_as_shown)
    monkeypatch.setenv("NO_COLOR", "1")
    winning_guess = re.search(r"(\d+) is correct!", shown)
    if winning_guess:
        monkeypatch.setattr("random.randint", lambda low, high: int(winning_guess[1]))
    main(command.split())

    out = capsys.readouterr().out.rpartition("\r")[2]  # A count of progress is wiped away.
    parts = [re.escape(without_seconds(part)) for part in re.split(r"(?m)^\.\.\.\n", shown)]
    assert re.fullmatch(".*".join(parts), without_seconds(out), re.S), f"It now prints:\n{out}"


def without_seconds(text):
    return re.sub(r"[\d.]+ seconds", "some seconds", text)


def test_the_readmes_review(play):
    (chart,) = blocks(README, "text")
    guesses = re.findall(r"(\d+) was (?:too|correct)", chart)
    out = play(f"classic --difficulty easy --secret {guesses[-1]}", *guesses, "r").out
    assert chart in out, f"Copy the chart into README.md from:\n{out}"


@pytest.mark.parametrize("page", ["playing.md", "history.md", "compare.md"])
def test_commands_run(play, page, files_in_the_examples):
    commands = re.findall(r"python3 run\.py([^>\n]*)", "".join(blocks(DOCS / page, "sh")))
    expected = 1 if page == "compare.md" else 0  # One of the pupils has made a mistake.
    assert {play(command).status for command in commands} == {expected}


def test_the_json_example(play, files_in_the_examples):
    example = json.loads(*blocks(DOCS / "history.md", "json"))
    assert json.loads(play("stats --json").out) == example, "Update the JSON in docs/history.md."


RULES = {
    "playing.md": [
        f"from {guess.START} to {guess.END}, and you have {guess.MAX_GUESSES} guesses",
        f"picks a number from 1 to {classic.HIGH},",
        "{easy} guesses on Easy, {medium} on Medium and {hard} on Hard".format(
            **guess.DIFFICULTIES
        ),
        f"each side gets {numberex._DEFAULT_GUESSES} guesses",
        f"from 1 to {dodge._DEFAULT_LIMIT}, but it moves",
        f"From {readers.ALLOWED_LIMITS[0]} to 10^{len(str(LARGEST)) - 1} ",
        f"From 1 to {readers.ALLOWED_GUESS_COUNTS[-1]:,} ",
        f"Up to {readers._LONGEST_NAME} characters",
        f"up to {LONGEST_LINE:,} characters",
    ],
    "mathematics.md": [f"lucky if at least {judgement.MANY_NUMBERS} numbers"],
    "compare.md": [
        f"default is {compare._DEFAULT_LIMIT}, and the maximum is {MOST_NUMBERS:,}.",
        f"may take. The default is {DEFAULT_TIMEOUT}.",
        f"you set `--limit` above {scoring.MOST_ROUNDS:,},",
        f"at least {scoring.FEWEST_ROUNDS} rounds",
        f"{source.MOST_MEGABYTES} MB, or {source.MOST_MEGABYTES_OF_A_NOTEBOOK} MB for a notebook",
        f"{zips.MOST_MEGABYTES // 2:,} MB and {zips.MOST_FILES // 2:,} files",  # for the first zip
        f"Zips inside zips | {zips.MOST_ZIPS_DEEP} levels",
        f"Folders inside a zip | {zips.MOST_FOLDERS_DEEP} levels",
    ],
}


@pytest.mark.parametrize("page", RULES)
def test_the_manual_gives_todays_rules(page):
    """The other tests read each rule from the source, so this is the one that a change fails."""
    text = " ".join((DOCS / page).read_text("utf-8").split())
    missing = [rule for rule in RULES[page] if rule not in text]
    assert not missing, f"Update docs/{page}, and any page that repeats the rule."


def test_the_common_problems_quote_real_messages():
    problems = (DOCS / "compare.md").read_text("utf-8").split("## Common problems")[1]
    quotes = re.findall(r"(?m)^\| `+(.*?)`+ \|", problems.split("## Reference")[0])
    recorded = "".join(path.read_text("utf-8") for path in TRANSCRIPTS)
    assert quotes
    assert [quote for quote in quotes if quote.strip(". ") not in recorded] == []


def test_a_variable_from_a_skipped_line_does_not_keep_its_earlier_value(play, in_an_empty_folder):
    start = "step = 10\n" + blocks(DOCS / "compare.md", "python")[1]
    write_files({"eve.py": start + with_body("return min(low + step, high)")})
    result = play("compare eve.py")
    assert result.status == 1
    assert "has no value, because line 2 had to be skipped" in " ".join(result.out.split())
    assert "on average" not in result.out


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
    assert re.search(r"\n  \d\. Thousand ", out)
    assert re.search(r"\nThousand, 1 to 1,000 +1 +1 ", out)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_has_a_target_and_every_page_and_image_has_a_link():
    targets = set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = (page.parent / path).resolve() if path else page
            assert target.is_file(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name} links to #{anchor}"
            targets.add(target)
    assert targets >= set(DOCS.rglob("*.*"))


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


def test_the_library_reference_describes_every_public_name():
    reference = (DOCS / "library.md").read_text("utf-8").split("## Reference")[1]
    assert set(re.findall(r"`(\w+)", reference)) >= {*guess.__all__, *guess.cli.__all__}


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
    assert not re.search("middle|halv|binary", early), (
        "The lesson keeps that a secret until step 4."
    )


def test_the_lessons_links_and_minutes():
    lesson = (DOCS / "teaching.md").read_text("utf-8")
    queries = re.findall(r"/guess/\?([^`]+)`", lesson)
    assert [read_address(dict(parse_qsl(query)))[1] for query in queries] == [[], [], [], []]
    assert sum(int(minutes) for minutes in re.findall(r"\((\d+) minutes\)", lesson)) == 40
