"""What the terminal and the page both show of a Result."""

import math
from typing import NamedTuple

from guess.compare.result import Result
from guess.engine import Game
from guess.formatting import commas, counted, harmless, shortened
from guess.ranges import halving_total, par
from guess.talk.pictures import ReviewPicture
from guess.talk.review import picture_of

_GUESSES_OF_A_LONG_ROUND = 10
_LONGEST_TEXT = 1_000


def halving(limit: int) -> Result:
    return Result(average=halving_total(limit) / limit, worst=par(limit))


def at_random(limit: int) -> Result:
    """docs/mathematics.md derives the formula."""
    average = 2 * (1 + 1 / limit) * math.fsum(1 / n for n in range(1, limit + 1)) - 3
    return Result(average=average, worst=limit)


def counting(limit: int) -> Result:
    return Result(average=(limit + 1) / 2, worst=limit)


def ranked(rows: list[tuple[str, Result]]) -> list[tuple[str, Result]]:
    """The best comes first. In a tie, an estimate comes after an exact figure."""
    return sorted(rows, key=lambda row: (row[1].average, row[1].is_estimate))


def average_in_words(result: Result) -> str:
    mark = "~" if result.is_estimate else ""
    return f"{mark}{result.average:,.2f}"


def behind_halving(result: Result, limit: int) -> float:
    """Both averages are rounded first, so that this agrees with what is shown of them."""
    return round(result.average, 2) - round(halving(limit).average, 2)


def estimate_in_words(rounds: int) -> str:
    return f"an estimate from {rounds:,} rounds"


def bar_length(result: Result, limit: int) -> float:
    """A full bar, of length 1, is twice halving's. On counting's scale all the rest look alike."""
    return result.average / (2 * halving(limit).average)


def is_the_best(result: Result, limit: int) -> bool:
    return not result.is_estimate and result.average == halving(limit).average


def score_in_words(result: Result, limit: int) -> str:
    """It does not name halving, which the pupil may have yet to find."""
    takes = f"{result.average:,.2f} guesses on average"
    if result.is_estimate:
        takes = f"about {takes} ({estimate_in_words(result.estimated_from)})"
    best = f"the best possible ({halving(limit).average:,.2f})"
    behind = behind_halving(result, limit)
    if is_the_best(result, limit):
        meaning = "the best possible"
    elif behind > 0:
        meaning = f"{behind:,.2f} behind {best}"
    elif result.is_estimate:
        meaning = f"too close to {best} for an estimate to tell"
    else:
        meaning = "less than 0.01 behind the best possible"
    return f"On 1 to {limit:,}, it takes {takes}, which is {meaning}."


def note_for_the_pupil(result: Result, limit: int) -> str:
    """It ends with what to do."""
    score = score_in_words(result, limit) if result.has_score else "No score yet."
    to_mend = f"Mend this: {result.error}" if result.error else ""
    if to_mend and not to_mend.endswith((".", "?")):
        to_mend += "."
    return " ".join(text for text in (score, result.remarks, to_mend) if text)


def made_harmless(result: Result) -> Result:
    """An error or a remark can hold any text that a pupil likes."""
    error, remarks = (
        shortened(harmless(" ".join(text.split())), _LONGEST_TEXT)
        for text in (result.error, result.remarks)
    )
    return result._replace(error=error, remarks=remarks)


class RoundToShow(NamedTuple):
    heading: str
    picture: ReviewPicture
    closing: str  # This is "" unless the picture is cut short.


def round_to_show(result: Result, limit: int, with_middle: bool) -> RoundToShow:
    """The slowest round or, if there is no score, the guesses that led to the error."""
    guesses = result.guesses
    closing = ""
    if len(guesses) < result.worst:
        guesses = guesses[:_GUESSES_OF_A_LONG_ROUND]
        closing = f"...and {result.worst - len(guesses):,} more guesses."
    game = Game(low=1, high=limit, max_guesses=None, secret=result.secret)
    for guess in guesses:
        game.submit(guess)

    took = counted(result.worst, "guess")
    if result.has_score:
        heading = f"Its slowest round took {took} to find {result.secret}:"
    else:
        heading = f"It went wrong after {took}, when the secret was {result.secret}:"
    return RoundToShow(commas(heading), picture_of(game, with_middle), closing)
