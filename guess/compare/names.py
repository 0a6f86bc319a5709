"""Which names a statement sets. If it is left out, they are unset, so that no score is false."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guess.compare.statements import Statement

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Change(NamedTuple):
    path: str
    name: str
    is_sure: bool  # If not, it was only used in a call, as `order` is in shuffle(order).


def nodes_in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """As ast.walk, but it keeps out of whatever has variables of its own."""
    yield node
    if not isinstance(node, _DEFINITIONS | ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from nodes_in_scope(child)


def names_bound_by(tree: ast.AST) -> set[str]:
    names = set()
    for node in nodes_in_scope(tree):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):  # One of the names in an import.
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def declared_global_in(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            names.update(node.names)
    return names


def changes_by(statement: Statement, all_statements: Sequence[Statement]) -> list[Change]:
    """What it would have changed, by itself or through the pupil's functions that it calls."""
    changes = _direct_changes(statement.path, statement.tree)
    at_the_top = {ast.dump(other.tree) for other in all_statements}
    for path, function in _functions_called_by(statement, all_statements):
        own = {argument.arg for argument in function.args.args}
        for line in function.body:
            own |= names_bound_by(line) - declared_global_in(function)
        for line in function.body:
            if ast.dump(line) not in at_the_top:  # A game may only put `step = 0` back.
                changes += [one for one in _direct_changes(path, line) if one.name not in own]
    return changes


def _direct_changes(path: str, tree: ast.AST) -> list[Change]:
    changes = [Change(path, name, True) for name in names_bound_by(tree)]
    for node in nodes_in_scope(tree):
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            changes.append(Change(path, _first_name_in(node), True))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            call = node.value
            if _first_name_in(call.func) not in ("print", "display"):
                for part in (call.func, *call.args):
                    changes.append(Change(path, _first_name_in(part), False))
    return changes


def _first_name_in(node: ast.expr) -> str:
    """In `table[3].size` it is table."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _functions_called_by(
    statement: Statement, all_statements: Sequence[Statement]
) -> list[tuple[str, ast.FunctionDef]]:
    """The strategy is not among them: to play a round with it is not to set it up."""
    not_called = []
    for other in all_statements:
        for node in ast.walk(other.tree):
            if isinstance(node, ast.FunctionDef) and node.name != "strategy":
                not_called.append((other.path, node))

    called = []
    waiting = list(nodes_in_scope(statement.tree))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func).split(".")[-1]
            for path, function in list(not_called):
                if function.name == name:
                    not_called.remove((path, function))
                    called.append((path, function))
                    waiting += ast.walk(function)
    return called
