"""What the package promises as a whole: its names, a quiet import and a pure core."""

import ast
import copy
import pickle
import random
import re
from functools import partial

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
    "strategy",
    "stats",
]
HARMLESS = {
    *(
        "abc",
        "collections",
        "collections.abc",
        "contextlib",
        "copy",
        "enum",
        "fractions",
        "functools",
    ),
    *("itertools", "math", "operator", "random", "re", "types", "typing", "unicodedata"),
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
        *("Verdict", "Game", "DodgeGame", "Solver", "LiarSolver", "Step", "Score", "score"),
        *("InvalidGuessError", "GameOverError", "CheatingError"),
        *("win_chance", "review", "get_number", "get_random_number", "START", "END", "MAX_GUESSES"),
    }
    assert set(guess.cli.__all__) == {"main", "get_difficulty", "start_game"}


@pytest.mark.parametrize("kind", [guess.Game, guess.DodgeGame, guess.Solver, guess.LiarSolver])
def test_constructor_arguments_are_keyword_only(kind):
    with pytest.raises(TypeError):
        kind(1, 20)


def move(round_):
    if hasattr(round_, "submit"):
        return round_.submit(round_.hint())
    return round_.answer(guess.Verdict.TOO_LOW)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize(
    "new",
    [
        lambda: guess.Game(high=1023, secret=1),
        lambda: guess.engine.Game(high=1023, secret=1),
        lambda: guess.DodgeGame(high=1023, rng=random.Random(1)),
        lambda: guess.Solver(high=1000, max_guesses=5, rng=random.Random(1)),
        lambda: guess.Solver(high=1000, unpredictable=True, rng=random.Random(1)),
        lambda: guess.LiarSolver(high=1000),
    ],
)
def test_a_copy_goes_its_own_way_and_leaves_the_original_on_its(new, clone):
    original, untouched = new(), new()
    move(original), move(untouched)
    twin = clone(original)
    for round_ in (twin, original, untouched):
        assert len(round_.answers) == 1
        for _ in range(4):
            move(round_)
    assert type(twin) is type(original)
    assert twin.answers == original.answers == untouched.answers


@pytest.mark.parametrize("rng", [random, random.SystemRandom()])
def test_chance_with_no_state_does_not_stop_a_copy(rng):
    game = guess.DodgeGame(rng=rng)
    assert copy.copy(game).submit(1) is pickle.loads(pickle.dumps(game)).submit(1)
    assert game.answers == ()


class Integer:
    """All that NumPy's integers promise."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_any_integer_is_stored_as_a_plain_one():
    low, high, three = Integer(1), Integer(100), Integer(3)
    game = guess.Game(low=low, high=high, max_guesses=three, secret=three)
    game._answer = Integer(4)
    game.submit(three)
    numbers = [game.low, game.high, game.max_guesses, game.secret, *game.guesses, game.par]
    numbers += [guess.get_number(three, three), guess.DodgeGame(low=three, high=three).hint()]
    numbers += [guess.Solver(low=three, high=three, max_guesses=three).next_guess()]
    numbers += [guess.LiarSolver(low=three, high=three).next_guess()]
    numbers += [guess.score(lambda low, _: Integer(low), low=low, high=three).worst]
    assert numbers == [1, 100, 3, 4, 3, 7, 3, 3, 3, 3, 3]
    assert {type(number) for number in numbers} == {int}
    assert guess.win_chance(high, three) * 100 == 7


@pytest.mark.parametrize(
    "new",
    [guess.Game, partial(guess.Game, secret=1), guess.DodgeGame, guess.Solver, guess.get_number],
)
def test_a_seed_in_place_of_an_rng_is_explained(new):
    for rng, seed in ((7, "7"), ("monday", "'monday'"), (random.Random, "42")):
        with pytest.raises(ValueError, match=rf"a random\.Random, .* rng=random\.Random\({seed}\)"):
            new(rng=rng)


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
    assert chance <= {"Random", "SystemRandom"}  # chance is handed in: these are only its types
    made = [call for call in nodes(tree, ast.Call) if ast.unparse(call.func).endswith("Random")]
    assert all(call.args and "System" not in ast.unparse(call.func) for call in made)


def test_neither_front_knows_the_other():
    for front, other in (("guess.cli", "guess.web"), ("guess.web", "guess.cli")):
        for module in (module for module in SOURCE if module.startswith(front)):
            assert not any(name.startswith(other) for name in imports(SOURCE[module]))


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
