"""What the package promises as a whole: its names, a quiet import and a pure core."""

import ast

import pytest
from programs import ROOT, run_python

import guess
import guess.cli

PURE = ["parse", "rules", "words", "engine", "solver", "dodge", "liar", "liar_plan", "coach"]
HARMLESS = ["abc", "collections.abc", "enum", "fractions", "functools", "operator", "re", "typing"]


def test_public_names():
    assert set(guess.__all__) == {
        *("Verdict", "Game", "DodgeGame", "Solver", "LiarSolver", "Step"),
        *("InvalidGuessError", "GameOverError", "CheatingError"),
        *("win_chance", "review", "get_number", "get_random_number", "START", "END", "MAX_GUESSES"),
    }
    assert set(guess.cli.__all__) == {"main", "get_difficulty", "start_game"}


@pytest.mark.parametrize("kind", [guess.Game, guess.DodgeGame, guess.Solver, guess.LiarSolver])
def test_constructor_arguments_are_keyword_only(kind):
    with pytest.raises(TypeError):
        kind(1, 20)


def test_importing_is_quiet_and_light(history_file):
    heavy = {"pyfiglet", "sqlite3", "argparse", "readline", "fractions", "dataclasses"}
    code = f"""
import sys
before = set(sys.modules)
import guess, guess.cli
print((set(sys.modules) - before) & {heavy})
"""
    assert run_python(code) == "set()\n"
    assert not history_file.parent.exists()


@pytest.mark.parametrize("module", PURE)
def test_a_pure_module_stays_pure(module):
    allowed = {*HARMLESS, "random", *(f"guess.{name}" for name in PURE)}
    for node in ast.walk(ast.parse((ROOT / "guess" / f"{module}.py").read_text("utf-8"))):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= allowed
        elif isinstance(node, ast.ImportFrom):
            assert node.module in allowed - {"random"}
        elif isinstance(node, ast.Name):
            assert node.id not in ("print", "input", "open", "eval", "exec", "__import__")
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "random":
            assert node.attr == "Random"  # chance comes only through an `rng` argument


def test_only_the_console_reads_and_prints():
    for path in (ROOT / "guess").rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        speaks = any(isinstance(node, ast.Name) and node.id in ("input", "print") for node in nodes)
        assert speaks == (path.name in ("console.py", "bite42.py"))
