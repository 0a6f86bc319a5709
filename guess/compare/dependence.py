"""Finds the statements of a file that its strategy depends on, without running any of them.

Many a file has a whole game under its strategy. That game may ask for input and draw a secret, and
neither should count against a strategy that has nothing to do with it.
"""

import ast


def statements_behind_strategy(tree: ast.Module) -> list[ast.stmt]:
    """Those that set `strategy`, those that set a name which these read, and so on."""
    variables = _stored_in(tree) | _functions_that_set_things_up(tree)
    needed = {"strategy", "*"}  # An import of * may set any name.
    found: list[ast.stmt] = []
    while True:
        new = []
        for statement in tree.body:
            if statement not in found and _changed_by(statement, variables) & needed:
                new.append(statement)
                needed |= _read_by(statement)
                if isinstance(statement, ast.FunctionDef):
                    needed.add(statement.name)
        if not new:
            return found
        found += new


def _functions_that_set_things_up(tree: ast.Module) -> set[str]:
    """A call to one of these sets a global. A function that asks for input is a game instead."""
    names = set()
    for node in tree.body:
        is_a_game = "input" in _names_in(node)
        if isinstance(node, ast.FunctionDef) and _declared_global_in(node) and not is_a_game:
            names.add(node.name)
    return names


def _changed_by(node: ast.AST, variables: set[str]) -> set[str]:
    """The file's own names that `node` may set or change."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name} | _declared_global_in(node)
    if isinstance(node, ast.alias):  # This is one name in an import.
        return {node.asname or node.name.split(".")[0]}
    if isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
        return _names_in(node) if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.Expr):  # An example is random.shuffle(order).
        names = _names_in(node)
        return set() if names & {"print", "input", "strategy"} else names & variables
    changed = set()
    for child in ast.iter_child_nodes(node):
        changed |= _changed_by(child, variables)
    return changed


def _read_by(statement: ast.stmt) -> set[str]:
    """A function's own variables are left out."""
    names = _names_in(statement)
    if isinstance(statement, ast.FunctionDef):
        names -= {argument.arg for argument in statement.args.args}
        names -= _stored_in(statement) - _declared_global_in(statement)
    return names


def _names_in(node: ast.AST) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def _stored_in(node: ast.AST) -> set[str]:
    names = [one for one in ast.walk(node) if isinstance(one, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _declared_global_in(node: ast.AST) -> set[str]:
    names = set()
    for one in ast.walk(node):
        if isinstance(one, ast.Global):
            names.update(one.names)
    return names
