"""What the package promises as a whole: its names, a quiet import and a pure core."""

import ast
import re

import pytest
from programs import ROOT, run_python

import guess
import guess.cli

RULES = [
    "parse",
    "rules",
    "words",
    "engine",
    "solver",
    "dodge",
    "liar",
    "liar_plan",
    "coach",
    "stats",
]
HARMLESS = {
    *("abc", "collections", "collections.abc", "contextlib", "enum", "fractions", "functools"),
    *("itertools", "math", "operator", "random", "re", "typing", "unicodedata"),
}
SOURCE = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in (ROOT / "guess").rglob("*.py")
}
CORE = {f"guess.{name}" for name in RULES}
TALK = {module for module in SOURCE if module.startswith("guess.talk")}


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def imports(tree):
    plain = {alias.name for node in nodes(tree, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes(tree, ast.ImportFrom)}


def uses(name):
    """The module of each use of a name."""
    return sorted(
        module
        for module, tree in SOURCE.items()
        for node in nodes(tree, ast.Name)
        if node.id == name
    )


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
    heavy = {"pyfiglet", "sqlite3", "readline"}
    code = f"""
import sys
before = set(sys.modules)
import guess, guess.cli
print((set(sys.modules) - before) & {heavy})
"""
    assert run_python(code) == "set()\n"
    assert not history_file.parent.exists()


@pytest.mark.parametrize("module", sorted(CORE | TALK))
def test_a_pure_module_stays_pure(module):
    tree = SOURCE[module]
    assert imports(tree) <= HARMLESS | CORE | (TALK if module in TALK else set())
    for name in ("print", "input", "open", "eval", "exec", "__import__", "SystemExit"):
        assert module not in uses(name)
    chance = {n.attr for n in nodes(tree, ast.Attribute) if getattr(n.value, "id", "") == "random"}
    for node in nodes(tree, ast.ImportFrom):
        chance |= {alias.name for alias in node.names if node.module == "random"}
    assert chance <= {"Random"}  # chance is handed in


def test_one_loop_reads_and_one_screen_prints():
    assert uses("input") == ["guess.bite42", "guess.cli.loop"]
    assert set(uses("print")) == {"guess.bite42", "guess.cli.screen"}


@pytest.mark.parametrize("module", sorted(SOURCE))
def test_only_what_may_be_missing_is_imported_late(module):
    for function in nodes(SOURCE[module], ast.FunctionDef):
        assert imports(function) <= {"pyfiglet", "sqlite3", "readline"}


@pytest.mark.parametrize("module", sorted(SOURCE))
def test_nothing_asks_which_opponent_it_has(module):
    for call in nodes(SOURCE[module], ast.Call):
        if getattr(call.func, "id", "") == "isinstance":
            assert not re.search("Game|Solver|Guesser", ast.unparse(call.args[1]))
