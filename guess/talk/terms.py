"""How many guesses there are, and what chance they give, in words."""

from guess.formatting import commas, counted, percent
from guess.ranges import findable
from guess.rounds import Round


def odds(count: int, max_guesses: int | None) -> str:
    """The best chance to find one of `count` numbers, such as "31%"."""
    return percent(findable(count, max_guesses), count)


def terms(count: int, max_guesses: int) -> str:
    """Say how many guesses the player has, and the chance that they give unless it is 100%."""
    guesses = commas(counted(max_guesses, "guess"))
    chance = odds(count, max_guesses)
    if chance == "100%":
        return guesses
    return f"{guesses}, so your best chance to find my number is {chance}"


def you_have(count: int, max_guesses: int) -> str:
    return f"You have {terms(count, max_guesses)}."


def remaining(round_: Round) -> str:
    return f"Guesses remaining: {round_.guesses_left}"


def guesses_to_spare(round_: Round) -> str:
    """Write what the winner had to spare, such as "2 guesses left"."""
    return f"{counted(round_.guesses_left or 0, 'guess')} left"
