"""How the text of a flag is read, whether it comes from a command line or from an address."""

from collections.abc import Callable

from guess.parse import to_number
from guess.talk.asking import read_limit, read_max_guesses, read_name, read_number
from guess.talk.modes import DIFFICULTIES, MODES
from guess.talk.run import Flags
from guess.words import one_of


def read_one_of(words: list[str]) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if typed.lower() not in words:
            raise ValueError(f"invalid choice: choose {one_of(words)}")
        return typed.lower()

    return read


# From the name of a flag to its field in Flags, and its reader.
READERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "seed": ("seed", str),
    "name": ("name", read_name),
    "difficulty": ("difficulty", read_one_of(list(DIFFICULTIES))),
    "limit": ("limit", read_limit),
    "lives": ("max_guesses", read_max_guesses),
    "secret": ("secret", to_number),
}


def check_secret(flags: Flags) -> None:
    """Raise ValueError if the chosen secret is outside its mode's range."""
    if flags.command and flags.secret is not None:
        read_number(1, flags.limit or MODES[flags.command].high, str(flags.secret))
