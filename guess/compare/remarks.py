"""What a pupil should hear about a file as a whole: what was left out, and what could surprise."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from types import FunctionType

from guess.compare.explaining import NEEDS_A_STRATEGY, Mistake, explain, parameters_of, place_of_def
from guess.compare.guard import Place
from guess.compare.helpers import Program
from guess.compare.names import nodes_in_scope
from guess.compare.pupil_file import LeftOut
from guess.compare.statements import Statement
from guess.formatting import listed, shortened

OWN_SEED = (
    "It sets its own seed, so if it uses chance, the score holds for that seed alone: "
    "take the seed out."
)

_SWAPPED = re.compile(
    "(hi|max|up|top|big|large|end|last|right).*,(lo|min|bot|small|start|first|left)", re.IGNORECASE
)
_FEWEST_FUNCTIONS_LISTED = 3


def lines_of(statement: Statement) -> str:
    """Such as "line 3", or "code cell 2, lines 3 to 7"."""
    if statement.last_line > statement.start.line:
        return f"{statement.start} to {statement.last_line}".replace("line ", "lines ")
    return str(statement.start)


def what_was_left_out(left_out: Iterable[LeftOut], error: Mistake | None) -> str:
    """A statement is not named again if the row's `error` is its own, and points into it."""
    lines_by_reason: dict[str, list[str]] = defaultdict(list)
    for one in left_out:
        if one.mistake == error and _points_into(error, one.statement):
            continue
        if lines_of(one.statement) not in lines_by_reason[one.why]:
            lines_by_reason[one.why].append(lines_of(one.statement))
    parts = [f"{listed(lines, 'and')} ({why})" for why, lines in lines_by_reason.items()]
    return f"Left out: {'; '.join(parts)}." if parts else ""


def _points_into(error: Mistake | None, statement: Statement) -> bool:
    if error is None or error.place is None:
        return False
    last = Place(statement.start.part, statement.last_line)
    return isinstance(statement.code, SyntaxError) or statement.start <= error.place <= last


def surprises(statements: list[Statement], strategy: object) -> list[str]:
    if not isinstance(strategy, FunctionType):
        return []
    remarks = []
    functions = _functions_in(statements)
    versions = [one for one in functions if one.name == "strategy"]
    others = [one.name for one in functions if one.name != "strategy" and _takes_two(one)]
    if len(versions) > 1:
        how_often = "twice" if len(versions) == 2 else f"{len(versions)} times"
        place = place_of_def(strategy)
        remarks.append(f"strategy is defined {how_often}, and the one on {place} counts.")
    elif versions and others and _is_the_starter(versions[0]):
        remarks.append(
            f"strategy is still the starter: if your answer is {listed(others, 'or')}, "
            "call that strategy, and take the starter out."
        )
    elif versions:
        remarks += _lines_after_a_return(versions[0])
    first, second, *_ = (*parameters_of(strategy), "", "")
    if _SWAPPED.match(f"{first},{second}"):
        remarks.append(
            f"The lowest number comes first, so {first} gets it: "
            f"write def strategy({second}, {first})."
        )
    return remarks


def _lines_after_a_return(function: ast.FunctionDef) -> list[str]:
    for line, next_line in pairwise(function.body):
        if isinstance(line, ast.Return):
            return [
                f"Line {next_line.lineno} never runs, because the return on line {line.lineno} "
                "ends the function: keep only the one that you mean."
            ]
    return []


def why_no_strategy(program: Program) -> Mistake:
    for statement in program.statements:
        if isinstance(statement.code, SyntaxError) and program.is_a_script:
            return explain(statement.code)
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.FunctionDef) and node.name == "strategy":
                return _why_it_is_gone(statement, Place(statement.start.part, node.lineno))

    functions = _functions_in(program.statements)
    likely = [one.name for one in functions if "strat" in one.name.lower() or _takes_two(one)]
    others = [one.name for one in functions if one.name not in likely]
    names = (likely + others)[: max(len(likely), _FEWEST_FUNCTIONS_LISTED)]
    definitions = [f"def {shortened(name, 30)}" for name in names]
    if len(names) < len(functions):
        definitions.append(f"{len(functions) - len(names)} more")
    if not definitions:
        return Mistake(f"{NEEDS_A_STRATEGY}.")
    return Mistake(f"{NEEDS_A_STRATEGY}, but has {listed(definitions, 'and')}.")


def _why_it_is_gone(statement: Statement, place: Place) -> Mistake:
    tree = statement.tree
    move_it = "Move it above that line, and take its indent away."
    if isinstance(tree, ast.If) and "__name__" in ast.unparse(tree.test):
        under = 'if __name__ == "__main__":'
        return Mistake(f"def strategy is under {under}, which does not run here. {move_it}", place)
    if place != statement.start:
        return Mistake(f"def strategy is inside what starts on {statement.start}. {move_it}", place)
    return Mistake(f"{NEEDS_A_STRATEGY}, and must not use that name for anything else.")


def _functions_in(statements: list[Statement]) -> list[ast.FunctionDef]:
    functions = []
    for statement in statements:
        for node in nodes_in_scope(statement.tree):
            if isinstance(node, ast.FunctionDef):
                functions.append(node)
    return functions


def _takes_two(function: ast.FunctionDef) -> bool:
    return len(function.args.args) == 2


def _is_the_starter(function: ast.FunctionDef) -> bool:
    lines = [line for line in function.body if not isinstance(line, ast.Expr)]
    return [ast.unparse(line) for line in lines] == ["return low"]
