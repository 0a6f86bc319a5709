"""Whole conversations, word for word. docs/architecture.md explains the files."""

import re
import shlex

import pytest
from programs import ROOT
from pupils import write_files

TRANSCRIPTS = sorted((ROOT / "tests" / "transcripts").glob("*.txt"))
TO_UPDATE = "If that is meant, run pytest --record tests/test_transcripts.py and read git diff."


def played_again(transcript, play, monkeypatch):
    """The transcript that its commands and its typed lines give today."""
    about, *runs = re.split(r"^\$ ", transcript, flags=re.M)
    assert runs
    again = about
    for run in runs:
        line, _, shown = run.partition("\n")
        again += f"$ {line}\n"
        if line.startswith("cat > "):
            write_files({line.removeprefix("cat > "): shown})
            again += shown
            continue
        command, _, remark = line.removeprefix("guess").partition("  # ")
        settings = {name: int(value) for name, value in re.findall(r"(\w+) (\d+)", remark)}
        monkeypatch.setenv("COLUMNS", str(settings.get("columns", 80)))
        answers = re.findall("«(.*)»", shown)
        result = play(shlex.split(command), *answers, secret=settings.get("secret"), marks="«»")
        again += (result.out + result.err).replace("\r", "").replace("\ufeff", "")
        again = again.replace("\\", "/")  # Windows has the other slash in its paths.
        if result.status != 0:
            again += f"(exit status {result.status})\n"
    return again


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(play, monkeypatch, request, in_an_empty_folder, path):
    transcript = path.read_text("utf-8")
    today = played_again(transcript, play, monkeypatch)
    if request.config.getoption("--record"):
        path.write_text(today, "utf-8", newline="\n")
    else:
        assert today == transcript, f"The program no longer prints {path.name}. {TO_UPDATE}"
    assert "(never asked for)" not in today, f"Take those typed lines out of {path.name}."
