"""Phrases that several modes share, mostly about the number of guesses and the chance to win."""

from guess.formatting import commas, counted, percent
from guess.ranges import findable
from guess.rounds import Round


def format_chance(count: int, max_guesses: int | None) -> str:
    """Return a perfect player's chance of winning with this many guesses, such as "31%"."""
    chance = percent(findable(count, max_guesses), count)
    return chance.replace("<", "less than ").replace(">", "more than ")


def guesses_and_chance(count: int, max_guesses: int) -> str:
    """Return the words that give the number of guesses allowed and the best chance of winning.

    The chance is not mentioned if it is 100%.
    """
    guesses = commas(counted(max_guesses, "guess"))
    if findable(count, max_guesses) == count:
        return guesses
    chance = format_chance(count, max_guesses)
    return f"{guesses}. An expert would find my number {chance} of the time"


def guesses_allowed_line(count: int, max_guesses: int) -> str:
    """Return the line that tells the player how many guesses the round allows."""
    return f"You have {guesses_and_chance(count, max_guesses)}."


def guesses_left_line(round_: Round) -> str:
    """Return the line that says how many guesses are left."""
    return f"Guesses remaining: {round_.guesses_left}"


def tries(count: int) -> str:
    """Format a number of tries, as "1 try", "2 tries" and so on."""
    return "1 try" if count == 1 else f"{count} tries"


def sentences(*parts: str | None) -> str:
    """Join a message and an optional remark into one line, skipping any part that is None."""
    return " ".join(part for part in parts if part is not None)
