"""Checks on the arguments that a script gives the library. Each error says what to change."""

import operator
from typing import Any

LARGEST = 10**18


def as_integer(value: Any) -> int | None:
    """`value` as a plain int if it is any kind of integer, such as NumPy's. Otherwise None."""
    if isinstance(value, bool):  # Python counts True as 1, but nobody means it as a guess.
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def require_integer(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value` as a plain int. Raises ValueError unless it is from `least` to `most`."""
    number = as_integer(value)
    if number is None:
        raise ValueError(f"{name} must be an integer, not {type(value).__name__}")
    if number < least:
        raise ValueError(f"{name} must be at least {least}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most}")
    return number


def require_range(low: int, high: int) -> range:
    """The numbers from `low` to `high`. Raises ValueError unless a game can be played on them."""
    low = require_integer("low", low, -LARGEST, LARGEST)
    high = require_integer("high", high, -LARGEST, LARGEST)
    if high < low:
        raise ValueError(
            f"high must be at least {low}, because low is {low}. But {_setting('high', high)}"
        )
    return range(low, high + 1)


def require_secret(secret: object, low: int, high: int) -> int:
    """`secret` as a plain int. Raises ValueError unless it is from `low` to `high`."""
    number = require_integer("secret", secret, -LARGEST)
    if number < low:
        raise ValueError(f"secret must be at least {low}, because {_setting('low', low)}")
    if number > high:
        raise ValueError(f"secret must be at most {high}, because {_setting('high', high)}")
    return number


def require_rng(rng: object) -> None:
    """Raises ValueError unless `rng` is None or can pick numbers. People often pass a seed."""
    if rng is None:
        return
    if hasattr(rng, "randint") and not isinstance(rng, type):
        return
    seed = repr(rng) if isinstance(rng, int | str) else "42"
    raise ValueError(
        f"rng must be a random.Random, not {type(rng).__name__}. "
        f"To make one from a seed, write rng=random.Random({seed})"
    )


def require_names(round_: object, unnamed: tuple[object, ...], *names: str) -> None:
    """Raises TypeError if settings were given without their `names`, as in Game(1, 100)."""
    if not unnamed:
        return
    if len(unnamed) == 1:  # Whoever writes Game(100) means the highest number.
        names = ("high",)
    settings = [f"{name}={value!r}" for name, value in zip(names, unnamed, strict=False)]
    raise TypeError(
        f"Give each setting its name: write {type(round_).__name__}({', '.join(settings)})"
    )


def _setting(name: str, value: int) -> str:
    return f"{name} is {value} (its default, if you gave none)"
