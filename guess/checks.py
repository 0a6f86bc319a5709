"""Validates the arguments that a script passes to the library. Each error says what to change."""

import operator
from typing import Any

LARGEST = 10**18


def as_integer(value: Any) -> int | None:
    """Convert any kind of integer, such as NumPy's, to an int. Return None for other values."""
    if isinstance(value, bool):  # Python counts True as 1, but nobody means it as a guess.
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def require_integer(name: str, value: object, least: int, most: int | None = None) -> int:
    """Check that an argument is an integer from `least` to `most`, and return it as an int.

    Otherwise raise a ValueError that refers to the argument by `name`.
    """
    number = as_integer(value)
    if number is None:
        raise ValueError(f"{name} must be an integer, not {type(value).__name__}")
    if number < least:
        raise ValueError(f"{name} must be at least {least:,}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most:,}")
    return number


def require_range(low: int, high: int) -> range:
    """Check a game's lowest and highest numbers, and return them as a range that includes both.

    Raises ValueError if no game can use them.
    """
    low = require_integer("low", low, -LARGEST, LARGEST)
    high = require_integer("high", high, -LARGEST, LARGEST)
    if high < low:
        raise ValueError(f"low ({low}) is above high ({high}). Pass a larger high or a smaller low")
    return range(low, high + 1)


def require_secret(secret: object, low: int, high: int) -> int:
    """Check that the secret is an integer from `low` to `high`, and return it as an int.

    Raises ValueError if it is not.
    """
    number = require_integer("secret", secret, -LARGEST)
    if not low <= number <= high:
        raise ValueError(f"secret must be between low={low} and high={high}")
    return number


def require_rng(rng: object) -> None:
    """Raise ValueError unless `rng` is a random number generator or None.

    People often pass a seed by mistake, so the message shows how to make a generator from one.
    """
    if rng is None:
        return
    if hasattr(rng, "randint") and not isinstance(rng, type):
        return
    seed = repr(rng) if isinstance(rng, int | str) else "42"
    raise ValueError(
        f"rng must be a random.Random, not {type(rng).__name__}. "
        f"To make one from a seed, write rng=random.Random({seed})"
    )


def reject_unnamed_settings(round_: object, unnamed: tuple[object, ...], *names: str) -> None:
    """Raise TypeError if a game's settings were passed by position, as in Game(1, 100).

    `unnamed` holds the positional arguments. The message pairs them with `names` to show the
    correct call.
    """
    if not unnamed:
        return
    if len(unnamed) == 1:  # Whoever writes Game(100) means the highest number.
        names = ("high",)
    settings = [f"{name}={value!r}" for name, value in zip(names, unnamed, strict=False)]
    raise TypeError(
        f"Settings must be given by name. Write {type(round_).__name__}({', '.join(settings)})"
    )
