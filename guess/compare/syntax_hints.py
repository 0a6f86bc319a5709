"""Suggests how to fix the syntax errors that beginners make most often."""

import difflib
import keyword
import re
import unicodedata

from guess.compare.statements import StrayReturnError

_SIGNS = {"\N{DIVISION SIGN}": "//", "\N{MULTIPLICATION SIGN}": "*"}
_ELSE_WITH_A_CONDITION = re.compile(r"else\b(?! *(:|#|return\b)).*([<>]|[=!]=|:)")


def hint_for_syntax_error(error: SyntaxError) -> str:
    """Return a hint that says how to fix the error, or "" if there is none."""
    line = error.text or ""
    if isinstance(error, TabError):
        return "Some lines start with tabs and some with spaces. Use four spaces for each indent."
    if isinstance(error, StrayReturnError):
        return _hint_for_stray_return(error)
    if isinstance(error, IndentationError) and re.match(r"return\b", line):
        return "Indent this `return`, so that it is inside the function."
    hints = [_hint_for_keyword(line) or _hint_for_character(error), _hint_for_else(line.strip())]
    return " ".join(hint for hint in hints if hint)


def hint_for_spelling(word: str, lowercase_words: list[str]) -> str:
    """Suggest a fix for a misspelt keyword such as `retrun` or `Def`, or return ""."""
    if word != word.lower() and word.lower() in lowercase_words:
        return f"Write `{word.lower()}` in lowercase letters."
    if word != "return" and difflib.SequenceMatcher(None, word, "return").ratio() > 0.8:
        return "Did you mean: 'return'?"
    return ""


def _hint_for_stray_return(error: StrayReturnError) -> str:
    first = error.line_after_function
    if first is None:
        return "A `return` must be inside a function, indented under the `def` line."
    if first == error.lineno:
        return f"Line {first} is not indented, so it ends the function. Indent it."
    return (
        f"The function has already ended, because line {first} is not indented. "
        f"To put lines {first} to {error.lineno} inside the function, indent them."
    )


def _hint_for_else(line: str) -> str:
    match = re.match(r"(else|elif)\b", line)
    if match is None:
        return ""
    reminder = "The `elif` must line up with its `if`."
    if re.match(r"else +if\b", line):
        return f"Write `elif` instead of `else if`. {reminder}"
    if _ELSE_WITH_A_CONDITION.match(line):
        return f"An `else` cannot have a condition, so write `elif` instead. {reminder}"
    return (
        f"An `{match[1]}` must line up with its `if`, and the code between them must be indented."
    )


def _hint_for_keyword(line: str) -> str:
    first_word = re.match(r"\s*([A-Za-z]+)\b *[^ =.]", line)
    if first_word is None:
        return ""
    return hint_for_spelling(first_word[1], list(keyword.kwlist))


def _hint_for_character(error: SyntaxError) -> str:
    """Return a hint for a syntax error caused by a look-alike character, such as a curly quote."""
    line = error.text or ""
    suspects = line[(error.offset or 1) - 1 :][:1]
    if line.count('"') % 2 == 1 or line.count("'") % 2 == 1:  # A curly quote may close the text.
        suspects = line
    for char in suspects:
        category = "" if char.isascii() else unicodedata.category(char)
        if char in _SIGNS:
            return f"Type {_SIGNS[char]} instead of {char}."
        if category in ("Pi", "Pf") or char == "\N{DOUBLE LOW-9 QUOTATION MARK}":
            return f"The line has a curly quote ({char}). Type a straight one (\" or ') instead."
        if category == "Pd" or char == "\N{MINUS SIGN}":
            return f"The line has a special dash ({char}). Retype it with the keyboard's minus key."
        if category in ("Zs", "Cf"):
            return "The line has an invisible character in it. Delete the line and type it again."
    return ""
