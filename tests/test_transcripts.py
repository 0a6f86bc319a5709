"""Replays the recorded sessions in tests/transcripts, and compares the output word for word.

docs/architecture.md explains how to write and record a transcript.
"""

import io
import re
import shlex
from contextlib import redirect_stdout
from datetime import datetime

import pytest
from programs import ROOT
from pupils import write_files

TRANSCRIPTS = sorted((ROOT / "tests" / "transcripts").glob("*.txt"))
TO_UPDATE = "If that is meant, run pytest --record tests/test_transcripts.py and read git diff."


def played_again(transcript, play, monkeypatch):
    """Run a transcript's commands and typed lines, and return the transcript that they give now."""
    monkeypatch.setenv("GUESS_DATA_DIR", "data")
    monkeypatch.setattr("guess.cli._now", lambda: datetime(2026, 12, 29, 12).astimezone())
    about, *steps = re.split(r"^(?=\$ |>>> )", transcript, flags=re.M)
    assert steps
    again = about
    names = {}
    for step in steps:
        line, _, shown = step.partition("\n")
        if line.startswith("$ cat > "):
            write_files({line.removeprefix("$ cat > "): shown})
        elif line.startswith(">>> "):
            shown = shown_by_python(line.removeprefix(">>> "), names)
        else:
            shown = shown_by_the_game(line.removeprefix("$ guess"), shown, play, monkeypatch)
        again += f"{line}\n{shown}"
    return again


def shown_by_python(code, names):
    """Run one line of Python, and return what the interactive prompt would print."""
    with redirect_stdout(io.StringIO()) as out:
        try:
            exec(compile(code, "<transcript>", "single"), names)
        except Exception as error:
            print(f"{type(error).__name__}: {error}")
    return out.getvalue()


def shown_by_the_game(line, shown_before, play, monkeypatch):
    """Run one command with the answers that are marked in `shown_before`, and return its output."""
    command, _, remark = line.partition("  # ")
    settings = {name: int(value) for name, value in re.findall(r"(\w+) (\d+)", remark)}
    monkeypatch.setenv("COLUMNS", str(settings.get("columns", 80)))
    answers = re.findall("«(.*)»", shown_before)
    result = play(shlex.split(command), *answers, secret=settings.get("secret"), marks="«»")
    shown = (result.out + result.err).replace("\r", "").replace("\ufeff", "")
    # Windows writes paths with backslashes, and has another name for Python.
    shown = re.sub(r"(?<=[A-Za-z0-9])\\(?=[A-Za-z0-9])", "/", shown)
    shown = shown.replace("python -m", "python3 -m")
    if result.status != 0:
        shown += f"(exit status {result.status})\n"
    return shown


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(play, monkeypatch, request, in_an_empty_folder, path):
    transcript = path.read_text("utf-8")
    today = played_again(transcript, play, monkeypatch)
    if request.config.getoption("--record"):
        path.write_text(today, "utf-8", newline="\n")
    else:
        assert today == transcript, f"The program no longer prints {path.name}. {TO_UPDATE}"


def test_every_typed_line_is_asked_for():
    mark = "(never asked for)"
    names = [path.name for path in TRANSCRIPTS if mark in path.read_text("utf-8")]
    assert not names, f"Take the lines with {mark} out of {', '.join(names)}."
