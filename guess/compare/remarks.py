"""Writes feedback on a pupil's file as a whole, such as which lines were skipped."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from types import FunctionType

from guess.compare.explaining import Mistake, explain, parameters_of, place_of_def
from guess.compare.guard import CLOCK_CHECK, Place
from guess.compare.names import nodes_in_scope
from guess.compare.program import Program
from guess.compare.pupil_file import PupilFile, Skip
from guess.compare.scoring import FEWEST_ROUNDS
from guess.compare.statements import Statement
from guess.formatting import how_often, listed, shortened

NEEDS_A_STRATEGY = "The code needs a function that starts with `def strategy(low, high):`."
STILL_THE_STARTER = "This strategy is still the starter code, which just counts up."
FIXED_SEED = (
    "The code sets a fixed seed, so its random numbers are the same in every round. "
    "Remove the call to `seed` to get a fair score."
)

_SWAPPED_PARAMETERS = re.compile(
    "(hi|max|up|top|big|large|end|last|right).*,(lo|min|bot|small|start|first|left)", re.IGNORECASE
)
_FEWEST_FUNCTIONS_LISTED = 3


def lines_of(statement: Statement) -> str:
    """Say where some of a pupil's code is, for a message: "line 3" or "lines 3 to 7"."""
    if statement.last_line > statement.start.line:
        return f"{statement.start} to {statement.last_line}".replace("line ", "lines ")
    return str(statement.start)


def describe_skips(skips: Iterable[Skip], error: Mistake | None) -> list[str]:
    """Return sentences that tell the pupil which lines were skipped, and why.

    There is one sentence for each reason. Lines that `error` already reports are not repeated.
    """
    lines_by_reason: dict[str, list[str]] = defaultdict(list)
    for skip in skips:
        lines = lines_of(skip.statement)
        if not _is_covered_by(error, skip) and lines not in lines_by_reason[skip.reason]:
            lines_by_reason[skip.reason].append(lines)
    return [
        f"Skipped {listed(lines, 'and')}, which {reason}."
        for reason, lines in lines_by_reason.items()
    ]


def _is_covered_by(error: Mistake | None, skip: Skip) -> bool:
    """Return whether the error message already mentions a skipped line, to avoid repeating it."""
    if error is None or error.place is None or error.needs_more_time:
        return False
    statement = skip.statement
    points_into_it = (
        statement.start <= error.place <= Place(statement.start.part, statement.last_line)
    )
    if isinstance(statement.code, SyntaxError):
        return points_into_it or skip.mistake == error
    return points_into_it and skip.mistake == error


def describe_surprises(statements: list[Statement], strategy: object) -> list[str]:
    """Return warnings about likely mistakes in `strategy`, such as defining it twice."""
    if not isinstance(strategy, FunctionType):
        return []
    remarks = []
    functions = _functions_in(statements)
    versions = [one for one in functions if one.name == "strategy"]
    if len(versions) > 1:
        times = how_often(len(versions))
        place = place_of_def(strategy)
        remarks.append(f"`strategy` is defined {times}, and only the one on {place} is used.")
    elif versions and _is_the_starter(versions[0]):
        remarks.append(STILL_THE_STARTER)
        others = [
            f"`{one.name}`"
            for one in functions
            if one.name != "strategy" and _takes_two_parameters(one)
        ]
        if others:
            remarks.append(
                f"If your answer is the function {listed(others, 'or')}, "
                "move its code into `strategy`."
            )
    elif versions:
        remarks += _describe_unreachable_line(versions[0])
    first, second, *_ = (*parameters_of(strategy), "", "")
    if _SWAPPED_PARAMETERS.match(f"{first},{second}"):
        remarks.append(
            "The names of the parameters look swapped: "
            f"the game puts the lowest number in `{first}`, and the highest in `{second}`."
        )
    return remarks


def _describe_unreachable_line(function: ast.FunctionDef) -> list[str]:
    for line, next_line in pairwise(function.body):
        if isinstance(line, ast.Return):
            return [
                f"Line {next_line.lineno} never runs, because the `return` on line {line.lineno} "
                "ends the function. Delete whichever line you do not want."
            ]
    return []


def explain_slowness(pupil_file: PupilFile, seconds: float) -> Mistake:
    """Explain why a file ran out of time, naming its slow top-level statement if it has one."""
    message = f"The code took too long, so scoring could not finish in {seconds:g} seconds."
    times = pupil_file.seconds_by_statement()
    slowest = max(times, key=lambda statement: times[statement], default=None)
    if slowest is not None and times[slowest] * FEWEST_ROUNDS > seconds / 2:
        message += f" The slow part is {lines_of(slowest)}. Make that part faster, or remove it."
    return Mistake(message, needs_more_time=True)


def explain_missing_strategy(program: Program) -> Mistake:
    """Explain to the pupil why their file has no usable function called `strategy`."""
    for statement in program.statements:
        if isinstance(statement.code, SyntaxError) and program.is_a_script:
            return explain(statement.code)
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.FunctionDef) and node.name == "strategy":
                place = Place(statement.start.part, node.lineno)
                return _explain_hidden_strategy(program, statement, place)

    functions = _functions_in(program.statements)
    likely = [
        one.name for one in functions if "strat" in one.name.lower() or _takes_two_parameters(one)
    ]
    others = [one.name for one in functions if one.name not in likely]
    names = (likely + others)[: max(len(likely), _FEWEST_FUNCTIONS_LISTED)]
    definitions = [f"{shortened(name, 30)}()" for name in names]
    if len(names) < len(functions):
        definitions.append(f"{len(functions) - len(names)} more")
    if not definitions:
        return Mistake(NEEDS_A_STRATEGY)
    return Mistake(f"{NEEDS_A_STRATEGY} Instead, it has {listed(definitions, 'and')}.")


def _explain_hidden_strategy(program: Program, statement: Statement, place: Place) -> Mistake:
    """Explain why a `def strategy` had no effect: it is inside a block, or is replaced later."""
    tree = statement.tree
    if isinstance(tree, ast.If) and "__name__" in ast.unparse(tree.test):
        problem = "`strategy` is inside the `if __name__` block, which the scorer does not run."
    elif place != statement.start:
        problem = f"`strategy` is defined inside the block that starts on {statement.start}."
    else:
        return Mistake(
            "A variable called `strategy` has replaced your function. Rename the variable.",
            _last_assignment_to_strategy(program),
        )
    return Mistake(f"{problem} Move `strategy` above the block, and remove its indent.", place)


def _last_assignment_to_strategy(program: Program) -> Place | None:
    """Find the line that uses `strategy` as a variable, or None if that happens in a function."""
    for statement in reversed(program.statements):
        for node in nodes_in_scope(statement.tree):
            if (
                isinstance(node, ast.Name)
                and node.id == "strategy"
                and isinstance(node.ctx, ast.Store)
            ):
                return statement.start
    return None


def _functions_in(statements: list[Statement]) -> list[ast.FunctionDef]:
    functions = []
    for statement in statements:
        for node in nodes_in_scope(statement.tree):
            if isinstance(node, ast.FunctionDef):
                functions.append(node)
    return functions


def _takes_two_parameters(function: ast.FunctionDef) -> bool:
    return len(function.args.args) == 2


def _is_the_starter(function: ast.FunctionDef) -> bool:
    """Return whether the pupil left the lesson's example strategy unchanged, to warn them.

    Docstrings and calls to `print` do not count as changes.
    """
    parameters = [parameter.arg for parameter in function.args.args]
    lines = [ast.unparse(line) for line in function.body]
    lines = [line for line in lines if not line.startswith((CLOCK_CHECK, "print(", "'", '"'))]
    return parameters == ["low", "high"] and lines == ["return low"] and not function.decorator_list
