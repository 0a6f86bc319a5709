"""Which names a statement itself sets. If it is left out, those are unset."""

import ast
from collections.abc import Iterator

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def nodes_in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """As ast.walk, but it keeps out of whatever has variables of its own."""
    yield node
    if not isinstance(node, _DEFINITIONS | ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from nodes_in_scope(child)


def names_set_by(tree: ast.AST) -> set[str]:
    """To set a part of something, as in `table[3].size = 0`, is to set `table`."""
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
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            names.update(node.names)
    return names
