"""The shape of the package: imports run one way, and the two lower layers are pure."""

import ast

import pytest
from programs import ROOT

# What a pure module may import of Python's own. None of these reaches outside the program.
PURE_LIBRARY = {
    "abc",
    "codecs",
    "collections",
    "collections.abc",
    "copy",
    "datetime",
    "enum",
    "fractions",
    "functools",
    "itertools",
    "math",
    "operator",
    "random",
    "re",
    "reprlib",
    "types",
    "typing",
    "unicodedata",
}
IMPURE_CALLS = {"print", "input", "open", "eval", "exec", "__import__", "SystemExit"}
IMPURE_CALLS |= {"datetime.now", "datetime.today"}


def read_package():
    """From each module's name to its syntax tree."""
    trees = {}
    for path in (ROOT / "guess").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        trees[name] = ast.parse(path.read_text("utf-8"))
    return trees


TREES = read_package()
TALK = {name for name in TREES if name.startswith("guess.talk")}
TERMINAL = {name for name in TREES if name.startswith("guess.cli")}
TERMINAL |= {"guess.__main__", "guess.history.saving", "guess.history.database"}
PAGE = {name for name in TREES if name.startswith("guess.web")}
SCORING = {name for name in TREES if name.startswith("guess.compare")}
RULES = set(TREES) - SCORING - TALK - TERMINAL - PAGE - {"guess", "guess.bite42"}


def nodes(module, kind):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, kind)]


def imports(module):
    found = set()
    for node in nodes(module, ast.Import):
        found.update(alias.name for alias in node.names)
    for node in nodes(module, ast.ImportFrom):
        for alias in node.names:
            submodule = f"{node.module}.{alias.name}"
            found.add(submodule if submodule in TREES else node.module)
    return found


@pytest.mark.parametrize("module", sorted(RULES))
def test_the_rules_import_only_the_rules(module):
    assert imports(module) <= PURE_LIBRARY | RULES


@pytest.mark.parametrize("module", sorted(TALK))
def test_the_conversation_imports_no_front(module):
    assert imports(module) <= PURE_LIBRARY | RULES | TALK


def test_neither_front_imports_the_other():
    for module in TERMINAL:
        assert not imports(module) & PAGE
    for module in PAGE:
        assert not imports(module) & TERMINAL


def test_what_both_fronts_score_files_with_imports_neither():
    for module in SCORING:
        assert not imports(module) & (TERMINAL | PAGE)


@pytest.mark.parametrize("module", sorted(RULES | TALK))
def test_a_pure_module_does_not_reach_outside(module):
    used = {ast.unparse(node) for node in nodes(module, ast.Name | ast.Attribute)}
    assert not used & IMPURE_CALLS
    # Only `pick_at_random` falls back on the random module. Elsewhere an rng is handed in.
    from_random = {name for name in used if name.startswith("random.")}
    if module != "guess.ranges":
        assert from_random <= {"random.Random", "random.SystemRandom"}
    for call in nodes(module, ast.Call):
        assert "SystemRandom" not in ast.unparse(call.func)
        if ast.unparse(call.func).endswith("Random"):
            assert call.args, "a Random that is made here needs a seed"
