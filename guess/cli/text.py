"""Text as a terminal sees it: how wide it is, where it breaks, and what must not reach it."""

import unicodedata

# The only invisible characters that belong in text: Persian, Indic scripts and emoji need them.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def is_harmless(char: str) -> bool:
    """False for control and text-direction characters, and for what undecodable bytes become."""
    if char in _JOINERS:
        return True
    return char != "\ufffd" and unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Zl", "Zp")


def is_blank(text: str) -> bool:
    return all(char.isspace() or char in _JOINERS for char in text)


def columns(text: str) -> int:
    """Chinese takes two columns a character, and an accent none."""
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def wrap(line: str, width: int) -> list[str]:
    """Break a line at spaces, keeping its indent. A line that fits is left as it is."""
    if columns(line) <= width:
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    lines: list[str] = []
    for word in line.split():
        if lines and columns(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(indent + word if columns(indent + word) <= width else word)
    return lines
