"""Whole conversations, word for word. docs/architecture.md explains the files."""

import re
import shlex

import pytest
from programs import ROOT

TRANSCRIPTS = sorted((ROOT / "tests" / "transcripts").glob("*.txt"))
THE_MENU = re.compile(r"^  1 Bite 42 .*\n(  \w+ .*\n)+", re.M)


def check_transcript(play, transcript):
    runs = re.split(r"^\$ guess", transcript, flags=re.M)[1:]
    assert runs
    for run in runs:
        line, _, expected = run.partition("\n")
        command, _, secret = line.partition("# secret")
        answers = re.findall("«(.*)»", expected)
        status, out, err = play(
            shlex.split(command), *answers, secret=int(secret) if secret else None
        )
        if "(the menu)" in expected:
            out = THE_MENU.sub("(the menu)\n", out)
        assert out == re.sub("[«»]", "", expected)
        assert (status, err) == (0, "")


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(play, path):
    check_transcript(play, path.read_text("utf-8"))
