"""Tests that the game installs into an empty environment and plays. Run: pytest -m install"""

import re
import subprocess
import sys
import tarfile
import venv

import pytest
from programs import ROOT

import guess

DOCS = ROOT / "docs"
pytestmark = pytest.mark.install


def wheel(folder):
    """Build a wheel from the source archive, so that a file missing from either is noticed."""
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    with tarfile.open(*folder.glob("*.tar.gz")) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert packed >= {
        "run.py",
        "tests/conftest.py",
        *(path.relative_to(ROOT).as_posix() for path in DOCS.rglob("*.*")),
    }
    (built,) = folder.glob("*.whl")
    return built


def last_commit(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, last_commit])
def test_an_installed_game_plays(source, tmp_path):
    def run(program, *arguments, typed=""):
        command = [tmp_path / "env" / "bin" / program, *arguments]
        result = subprocess.run(command, cwd=elsewhere, input=typed, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    venv.create(tmp_path / "env", with_pip=True)
    run("pip", "install", source(tmp_path))

    out = run("guess", typed="ai\n\nh\nc\nn\n")
    assert "|___/" in out  # the title in large letters: pyfiglet came along
    assert re.search("I guessed 25 .* I win!", out)
    assert re.search("AI guesses, 1-100 +1 +1", run("guess", "stats"))
    assert run("python", "-m", "guess", "--version") == f"guess {guess.__version__}\n"
    assert "guess/py.typed" in run("pip", "show", "--files", "exact-guess")
    run("guess", "web", tmp_path / "site")
    assert "guess/talk/menu.py" in (tmp_path / "site" / "index.html").read_text()
    assert not list(elsewhere.iterdir())
