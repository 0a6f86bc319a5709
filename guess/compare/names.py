"""Finds the names that a statement assigns, which are unset if the statement is skipped."""

import ast
from collections.abc import Iterator

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def nodes_in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a pupil's code to find what it defines, ignoring the insides of functions.

    This is like `ast.walk`, but it also stays out of classes and comprehensions.
    """
    yield node
    if not isinstance(node, _DEFINITIONS | ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from nodes_in_scope(child)


def names_set_by(tree: ast.AST) -> set[str]:
    """Return the variables that a statement sets, which are left unset if it is skipped.

    `table[3].size = 0` counts as setting `table`.
    """
    names = set()
    for node in nodes_in_scope(tree):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):  # One of the names in an import.
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            if isinstance(node, ast.Name):
                names.add(node.id)
    return names


def declared_global_in(tree: ast.AST) -> set[str]:
    """Return the names that a pupil's code declares `global`, to see if it defines `strategy`."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            names.update(node.names)
    return names
