"""Tests the package's layers: imports run one way, and the two lower layers are pure.

A pure module does no input or output, and is given its clock and its random numbers.
"""

import ast

import pytest
from programs import ROOT

# The standard modules that a pure module may import. None of them does input or output.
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
    """Return a dict that maps the name of each module in the package to its syntax tree."""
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
    """Return the names of the modules that this module imports."""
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
def test_the_conversation_imports_no_front_end(module):
    assert imports(module) <= PURE_LIBRARY | RULES | TALK


def test_neither_front_end_imports_the_other():
    for module in TERMINAL:
        assert not imports(module) & PAGE
    for module in PAGE:
        assert not imports(module) & TERMINAL


def test_the_scoring_code_imports_no_front_end():
    for module in SCORING:
        assert not imports(module) & (TERMINAL | PAGE)


@pytest.mark.parametrize("module", sorted(RULES | TALK))
def test_a_pure_module_uses_no_input_output_clock_or_unseeded_randomness(module):
    used = {ast.unparse(node) for node in nodes(module, ast.Name | ast.Attribute)}
    assert not used & IMPURE_CALLS
    # Only `pick_at_random` falls back on the random module. Elsewhere an rng is passed in.
    from_random = {name for name in used if name.startswith("random.")}
    if module != "guess.ranges":
        assert from_random <= {"random.Random", "random.SystemRandom"}
    for call in nodes(module, ast.Call):
        assert "SystemRandom" not in ast.unparse(call.func)
        if ast.unparse(call.func).endswith("Random"):
            assert call.args, "a Random that is made here needs a seed"
