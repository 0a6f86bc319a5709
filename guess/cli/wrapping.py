"""How wide text is on a terminal, and where to break it."""

import unicodedata

_ACCENTS_AND_INVISIBLES = ("Mn", "Me", "Cf")  # Unicode's names for them
_WIDE = ("W", "F")


def text_width(text: str) -> int:
    """In columns. A Chinese character takes two, and an accent none."""
    width = 0
    for char in text:
        if unicodedata.category(char) in _ACCENTS_AND_INVISIBLES:
            continue
        width += 2 if unicodedata.east_asian_width(char) in _WIDE else 1
    return width


def wrap(line: str, width: int) -> list[str]:
    """Break a line at spaces, and keep its indent. A line that fits is left as it is."""
    if text_width(line) <= width:
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    lines: list[str] = []
    for word in line.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif text_width(indent + word) <= width:
            lines.append(indent + word)
        else:
            lines.append(word)
    return lines
