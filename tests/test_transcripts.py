"""Whole conversations, word for word. In tests/transcripts, «this» is what the player types."""

import re
import shlex

import pytest
from programs import ROOT

TRANSCRIPTS = sorted((ROOT / "tests" / "transcripts").glob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(play, path):
    runs = re.split(r"^\$ guess", path.read_text("utf-8"), flags=re.M)[1:]
    assert runs
    for run in runs:
        line, _, expected = run.partition("\n")
        command, _, secret = line.partition("# secret")
        answers = re.findall("«(.*)»", expected)
        result = play(shlex.split(command), *answers, secret=int(secret) if secret else None)
        assert result == (0, re.sub("[«»]", "", expected), "")
