"""What guessing the middle can do. docs/mathematics.md derives each formula."""


def par(count: int) -> int:
    """The fewest guesses that are sure to find one of `count` numbers: 7 for 100."""
    return count.bit_length()  # each guess takes one binary digit off the count


def findable(count: int, guesses: int | None) -> int:
    """How many of `count` numbers the best play finds with so many guesses. None is no limit."""
    if guesses is None or guesses >= par(count):
        return count
    return most_findable(guesses)


def most_findable(guesses: int) -> int:
    """One guess can find 1 number, two can find 3, three 7, and so on."""
    total: int = 2**guesses - 1
    return total


def halving_total(count: int) -> int:
    """The guesses that halving takes, added up over all `count` secrets. Nothing takes fewer."""
    return (count + 1) * par(count) - most_findable(par(count))
