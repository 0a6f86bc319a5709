"""Cuts a pupil's code into top-level statements, each of which can be run or left out by itself."""

import __future__

import ast
import os
import re
import textwrap
from types import CodeType

from guess.compare.guard import CLOCK_CHECK, Place, file_name_for
from guess.compare.names import names_set_by
from guess.compare.source import Cell, read_cells

_CELL_COMMAND = re.compile(r"\s*%%(\w+).*")
_CELL_COMMANDS_THAT_RUN_THE_CELL = ("time", "capture", "prun")
_START_OF_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"(?im)^[ \t>]*(?:def|class) +(\w+)")
_ASSIGNMENT = re.compile(r"(?m)^[ \t>]*(\w+(?:, *\w+)*)(?:\[.*\])? *[-+*/]*=(?!=)")


class Statement:
    """If Python cannot read it, `code` is the SyntaxError, and `tree` has only what it sets."""

    def __init__(
        self, path: str, start: Place, last_line: int, tree: ast.AST, code: CodeType | SyntaxError
    ) -> None:
        self.path = path
        self.start = start
        self.last_line = last_line
        self.tree = tree
        self.code = code
        self.names = names_set_by(tree)


def read_statements(path: str, is_helper: bool = False) -> list[Statement]:
    """Raises NoProgramError."""
    statements = []
    for cell in read_cells(path):
        if is_helper:
            statements += _Reader(path, os.path.basename(path)).read_file(cell.text)
        elif cell.name:
            statements += _Reader(path, cell.name).read_notebook_cell(cell)
        else:
            statements += _Reader(path, "").read_file(cell.text)
    return statements


class _Reader:
    """Reads one file or one cell. `name` is what a message calls it."""

    def __init__(self, path: str, name: str) -> None:
        self._path = path
        self._name = name
        self._file_name = file_name_for(name)
        self._flags = 0

    def read_file(self, text: str) -> list[Statement]:
        try:
            return self._parse(text)
        except SyntaxError as error:
            pythons_error: SyntaxError | None = error

        # Python would run none of it, but the mistake may well be outside the strategy.
        statements = []
        line = 1
        for piece in _cut_at_the_margin(text):
            try:
                statements += self._parse("\n" * (line - 1) + piece)
            except SyntaxError as error:
                statements.append(self._broken(piece, line, pythons_error or error))
                pythons_error = None
            line += piece.count("\n")
        return statements

    def read_notebook_cell(self, cell: Cell) -> list[Statement]:
        """Jupyter's commands are no Python, so they are left out as any unreadable line is."""
        text = textwrap.dedent(cell.text)
        command = _CELL_COMMAND.match(text)
        if command and command[1] not in _CELL_COMMANDS_THAT_RUN_THE_CELL:
            # Jupyter's own export turns a command into this call too.
            return self._parse("get_ipython(" + "\n" * text.rstrip().count("\n") + ")")
        return self.read_file(re.sub(r"(?m)^%%\w.*|^%time +", "", text))

    def _parse(self, text: str) -> list[Statement]:
        statements = []
        for tree in _one_name_to_an_import(ast.parse(text, self._file_name).body):
            code: CodeType | SyntaxError
            try:
                code = self._compile(tree)
            except SyntaxError as error:  # Only now is a `return` outside a function noticed.
                error.text = text.split("\n")[(error.lineno or 1) - 1]
                code = error
            start = Place(self._name, tree.lineno)
            statements.append(Statement(self._path, start, tree.end_lineno or 0, tree, code))
        return statements

    def _compile(self, tree: ast.stmt) -> CodeType:
        _add_clock_checks(tree)
        code: CodeType = compile(ast.Module([tree], []), self._file_name, "exec", self._flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def _broken(self, text: str, line: int, error: SyntaxError) -> Statement:
        mixes_tabs_and_spaces = re.search(r"(?m)^ *\t", text) and re.search(r"(?m)^\t* ", text)
        if isinstance(error, IndentationError) and mixes_tabs_and_spaces:
            error = TabError(*error.args)
        names = _DEFINITION.findall(text)
        if not _DEFINITION.match(text):  # What a function assigns is its own.
            names += re.findall(r"\w+", " ".join(_ASSIGNMENT.findall(text)))
        tree = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
        last_line = line + text.rstrip().count("\n")
        return Statement(self._path, Place(self._name, line), last_line, tree, error)


def _cut_at_the_margin(text: str) -> list[str]:
    """A statement starts at each line that is not indented, unless that goes on with the last."""
    pieces = [""]
    line_before = ""
    for line in text.split("\n"):
        if _START_OF_A_STATEMENT.match(line) and not line_before.startswith("@"):
            is_in_a_string = pieces[-1].count('"""') % 2 == 1 or pieces[-1].count("'''") % 2 == 1
            if not is_in_a_string:
                pieces.append("")
        pieces[-1] += line + "\n"
        line_before = line
    return pieces


def _one_name_to_an_import(trees: list[ast.stmt]) -> list[ast.stmt]:
    """With `import math, missing`, only the second is to be left out."""
    split: list[ast.stmt] = []
    for tree in trees:
        if isinstance(tree, ast.Import):
            split += [ast.copy_location(ast.Import([name]), tree) for name in tree.names]
        else:
            split.append(tree)
    return split


def _add_clock_checks(tree: ast.stmt) -> None:
    """Whatever never ends has to go round a loop, or to call a function."""

    def call_at(place: ast.AST) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name(CLOCK_CHECK, ast.Load()), [], []), place)

    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            check = ast.copy_location(ast.Expr(call_at(node)), node)
            node.body.insert(1 if has_docstring else 0, check)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, call_at(node.target))
    ast.fix_missing_locations(tree)
