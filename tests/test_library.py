"""Tests the public API as a whole: its names, docstrings, errors, copying and importing."""

import copy
import doctest
import inspect
import json
import pickle
import random
import sys
from functools import partial

import pytest
from programs import run_python

import guess
import guess.cli

PUBLIC = [getattr(guess, name) for name in guess.__all__]
PUBLIC += [getattr(guess.cli, name) for name in guess.cli.__all__]
PUBLIC.append(guess.engine.Game)


def test_public_names():
    assert set(guess.__all__) == {
        "Answer",
        "Refusal",
        "Verdict",
        "Game",
        "DodgeGame",
        "Solver",
        "LiarSolver",
        "Step",
        "Score",
        "score",
        "InvalidGuessError",
        "GameOverError",
        "CheatingError",
        "win_chance",
        "review",
        "get_number",
        "get_random_number",
        "DIFFICULTIES",
        "START",
        "END",
        "MAX_GUESSES",
    }
    assert set(guess.cli.__all__) == {"main", "get_difficulty", "start_game"}


def test_the_exported_types_are_the_ones_that_a_game_returns():
    game = guess.Game(secret=7)
    game.submit(3)
    assert isinstance(game.answers[0], guess.Answer)
    with pytest.raises(guess.InvalidGuessError) as error:
        game.submit(3)
    assert error.value.refusal is guess.Refusal.REPEATED


def functions_of(thing):
    """Return a class's public methods and properties, or a list of just the given function."""
    if inspect.isfunction(thing):
        return [thing]
    members = []
    for name, member in inspect.getmembers(thing):
        if name in ("__init__", "__call__") or not name.startswith("_"):
            members.append(member.fget if isinstance(member, property) else member)
    return [one for one in members if inspect.isfunction(one) and "guess" in one.__module__]


@pytest.mark.parametrize("thing", [one for one in PUBLIC if callable(one)])
def test_help_explains_every_public_name_and_its_arguments(thing):
    assert thing.__doc__
    for field in getattr(thing, "_fields", []):
        assert f"{field}:" in thing.__doc__
    for function in functions_of(thing):
        assert function.__doc__, function
        arguments = inspect.getfullargspec(function)
        for name in {*arguments.args, *arguments.kwonlyargs} - {"self"}:
            assert name in function.__doc__, function


@pytest.mark.parametrize("thing", [guess.Game, guess.Solver, guess.score, guess.review])
def test_the_example_in_the_help_runs(thing):
    names = dict(vars(sys.modules[thing.__module__]))
    example = doctest.DocTestParser().get_doctest(thing.__doc__, names, thing.__name__, None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(example)
    assert tried
    assert not failed, f"Update the example in the docstring of {thing.__name__}."


@pytest.mark.parametrize(
    ("kind", "count"),
    [(guess.Game, 4), (guess.DodgeGame, 3), (guess.Solver, 3), (guess.LiarSolver, 2)],
)
def test_constructor_arguments_are_keyword_only(kind, count):
    settings = ", ".join(["low=1", "high=2", "max_guesses=3", "secret=4"][:count])
    with pytest.raises(TypeError, match=rf" {kind.__name__}\({settings}\)$"):
        kind(*range(1, count + 1))
    with pytest.raises(TypeError, match=rf" {kind.__name__}\(low=1, high=20\)$"):
        kind(1, 20)
    with pytest.raises(TypeError, match=rf" {kind.__name__}\(high=100\)$"):
        kind(100)


def test_the_defaults_are_1_to_100_with_enough_guesses(monkeypatch):
    for kind, guesses in ((guess.DodgeGame, 7), (guess.Solver, None), (guess.LiarSolver, 10)):
        round_ = kind()
        assert (round_.low, round_.high, round_.max_guesses) == (1, 100, guesses)
        assert kind.__name__ in repr(round_)
    monkeypatch.setattr("random.randint", lambda low, high: (low, high))
    assert guess.get_number() == (1, 100)


def test_the_difficulties_can_be_read_but_not_changed():
    assert guess.DIFFICULTIES == {"easy": 10, "medium": 5, "hard": 3}
    with pytest.raises(TypeError):
        guess.DIFFICULTIES["easy"] = 99


def won(solver):
    solver.answer("correct")
    return solver


@pytest.mark.parametrize(
    ("mistake", "facts"),
    [
        (lambda: guess.Game(low=30), r"^low \(30\) .* high \(20\)"),
        (lambda: guess.Game(low=10**19), f"^low .* {10**18:,}"),
        (lambda: guess.Game(low=5, secret=4), "^secret .* low=5 .* high=20"),
        (lambda: guess.Game(secret=21), "^secret .* low=1 .* high=20"),
        (lambda: guess.Game(high=9.0), "^high .* float"),
        (lambda: guess.Game(rng=7), "^rng .* int"),
        (lambda: guess.win_chance(0, 1), "^count .* 1"),
        (lambda: guess.win_chance(1, -1), "^guesses_left .* 0"),
        (lambda: guess.Solver().check(101), "1 to 100"),
        (lambda: won(guess.Solver()).check(7), "50 .* 7"),
        (lambda: won(guess.Solver()).next_guess(), "over"),
        (lambda: guess.Solver().undo(), "answer"),
    ],
)
def test_an_error_message_has_the_values_at_fault(mistake, facts):
    with pytest.raises((ValueError, guess.GameOverError, IndexError), match=facts):
        mistake()


def test_a_verdict_equals_its_words_and_prints_as_them():
    verdict = guess.Game(secret=7).submit(7)
    assert verdict == "correct"
    assert verdict != "too low"
    assert {"correct": 1}[verdict] == 1
    assert json.dumps([verdict, guess.Answer(7, verdict)]) == '["correct", [7, "correct"]]'
    assert str(verdict) == f"{verdict}" == "correct"
    assert f"{verdict:>8}" == " correct"
    assert repr(verdict) == "<Verdict.CORRECT: 'correct'>"


@pytest.mark.parametrize("kind", [guess.Solver, guess.LiarSolver])
def test_a_solver_takes_a_verdicts_words_or_its_letter(kind):
    for words, letter in {"too high": "h", "too low": "l", "correct": "c"}.items():
        for typed in (words, letter, f" {words.upper()}\n", f"\t{letter.upper()} "):
            solver = kind()
            solver.answer(typed)
            assert solver.answers[0].verdict is guess.Verdict(words)
    solver = kind()
    for typed in ("", "t", "higher", "50", "too"):
        with pytest.raises(ValueError, match="too high") as error:
            solver.answer(typed)
        assert not isinstance(error.value, guess.CheatingError)
    assert solver.answers == ()


@pytest.mark.parametrize("fixed", [-5, 1, 7, 10, 42])
def test_the_computer_plays_as_well_where_a_test_has_fixed_randint(monkeypatch, fixed):
    monkeypatch.setattr("random.randint", lambda low, high: fixed)
    found = 0
    for secret in range(1, 11):
        for max_guesses in (2, 4):
            solver = guess.Solver(high=10, max_guesses=max_guesses, unpredictable=True)
            game = guess.Game(low=1, high=10, secret=secret)
            while not solver.over:
                solver.answer(game.submit(solver.next_guess()))
            found += solver.won
    assert found == 3 + 10  # Two guesses find three of the secrets, and four find all ten.


def move(round_):
    """Play one more turn of a game or a solver."""
    if hasattr(round_, "submit"):
        return round_.submit(round_.hint())
    return round_.answer(guess.Verdict.TOO_LOW)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize(
    "new",
    [
        lambda: guess.Game(high=1023, max_guesses=5, secret=1),
        lambda: guess.engine.Game(high=1023, max_guesses=5, secret=1),
        lambda: guess.DodgeGame(high=1023, rng=random.Random(1)),
        lambda: guess.Solver(high=1000, max_guesses=5, rng=random.Random(1)),
        lambda: guess.Solver(high=1000, unpredictable=True, rng=random.Random(1)),
        lambda: guess.LiarSolver(high=1000),
    ],
)
def test_a_copy_and_its_original_do_not_affect_each_other(new, clone):
    original, untouched = new(), new()
    move(original)
    move(untouched)
    twin = clone(original)
    for round_ in (twin, original, untouched):
        assert len(round_.answers) == 1
        for _ in range(4):
            move(round_)
    assert type(twin) is type(original)
    assert twin.answers == original.answers == untouched.answers


@pytest.mark.parametrize("rng", [random, random.SystemRandom()])
def test_a_game_can_be_copied_even_if_its_rng_cannot(rng):
    game = guess.DodgeGame(rng=rng)
    assert copy.copy(game).submit(1) is pickle.loads(pickle.dumps(game)).submit(1)
    assert game.answers == ()


class Integer:
    """A stand-in for NumPy's integers, which are not ints but have an __index__ method."""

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
        with pytest.raises(ValueError, match=rf"rng=random\.Random\({seed}\)"):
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


def test_the_library_loads_no_conversation_and_no_front_end():
    loaded = run_python("import sys, guess; print(*sys.modules)").split()
    assert "guess.engine" in loaded
    assert not {"guess.talk", "guess.cli", "guess.web"} & set(loaded)
