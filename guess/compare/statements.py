"""Splits a pupil's code into top-level statements, so that each can be run or skipped alone."""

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


class StrayReturnError(SyntaxError):
    """The error for a `return` outside any function, usually because a line lost its indent."""

    line_after_function: int | None = None  # The unindented line that ended the function above.


class Statement:
    """One top-level statement of a pupil's code, compiled and ready to run.

    If it has a syntax error, `code` is that error, and `tree` holds only the names that it sets.
    """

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
    """Read a pupil's file and split it into top-level statements, to be run one at a time.

    Raises NoProgramError if the file is not a program.
    """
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
    """Splits a pupil's file, or one notebook cell, into statements that can be run one by one.

    Error messages refer to the file or cell by `name`.
    """

    def __init__(self, path: str, name: str) -> None:
        self._path = path
        self._name = name
        self._file_name = file_name_for(name)
        self._flags = 0
        self._follows_a_function = False
        self._line_after_function: int | None = None

    def read_file(self, text: str) -> list[Statement]:
        """Split a pupil's source code into top-level statements, ready to run one by one.

        Statements that have syntax errors are included.
        """
        try:
            return self._parse(text)
        except SyntaxError as error:
            pythons_error: SyntaxError | None = error

        # Python would run none of it, but the mistake may well be outside the strategy.
        statements = []
        line = 1
        for piece in _split_at_unindented_lines(text):
            try:
                statements += self._parse("\n" * (line - 1) + piece)
            except SyntaxError as error:
                statements.append(self._unparsable_statement(piece, line, pythons_error or error))
                pythons_error = None
            line += piece.count("\n")
        return statements

    def read_notebook_cell(self, cell: Cell) -> list[Statement]:
        """Split a notebook cell into statements, coping with Jupyter commands such as %pip."""
        text = textwrap.dedent(cell.text)
        command = _CELL_COMMAND.match(text)
        if command and command[1] not in _CELL_COMMANDS_THAT_RUN_THE_CELL:
            # Jupyter's own export turns a command into this call too.
            return self._parse("get_ipython(" + "\n" * text.rstrip().count("\n") + ")")
        return self.read_file(re.sub(r"(?m)^%%\w.*|^%time +", "", text))

    def _parse(self, text: str) -> list[Statement]:
        statements = []
        for tree in _split_imports(ast.parse(text, self._file_name).body):
            if self._follows_a_function:
                self._line_after_function = tree.lineno
            self._follows_a_function = isinstance(tree, ast.FunctionDef)
            code: CodeType | SyntaxError
            try:
                code = self._compile(tree)
            except SyntaxError as error:  # Only now is a `return` outside a function noticed.
                code = error
                if error.msg == "'return' outside function":
                    code = StrayReturnError(*error.args)
                    code.line_after_function = self._line_after_function
                code.text = text.split("\n")[(error.lineno or 1) - 1]
            start = Place(self._name, tree.lineno)
            statements.append(Statement(self._path, start, tree.end_lineno or 0, tree, code))
        return statements

    def _compile(self, tree: ast.stmt) -> CodeType:
        _add_clock_checks(tree)
        code: CodeType = compile(ast.Module([tree], []), self._file_name, "exec", self._flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def _unparsable_statement(self, text: str, line: int, error: SyntaxError) -> Statement:
        """Make a placeholder for a pupil's code that has a syntax error, so it can be reported.

        The names that it sets are guessed from its text.
        """
        mixes_tabs_and_spaces = re.search(r"(?m)^ *\t", text) and re.search(r"(?m)^\t* ", text)
        if isinstance(error, IndentationError) and mixes_tabs_and_spaces:
            error = TabError(*error.args)
        names = _DEFINITION.findall(text)
        if not _DEFINITION.match(text):  # A function's assignments are local to it.
            names += re.findall(r"\w+", " ".join(_ASSIGNMENT.findall(text)))
        tree = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
        last_line = line + text.rstrip().count("\n")
        return Statement(self._path, Place(self._name, line), last_line, tree, error)


def _split_at_unindented_lines(text: str) -> list[str]:
    """Split code that has a syntax error into statements, so that the valid ones can still run."""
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


def _split_imports(trees: list[ast.stmt]) -> list[ast.stmt]:
    """Split `import a, b` in two, so that if one module is missing the other is still imported."""
    split: list[ast.stmt] = []
    for tree in trees:
        if isinstance(tree, ast.Import):
            split += [ast.copy_location(ast.Import([name]), tree) for name in tree.names]
        else:
            split.append(tree)
    return split


def _add_clock_checks(tree: ast.stmt) -> None:
    """Insert a check of the time limit into every loop and function, to catch endless code."""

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
