"""Formats a strategy's score for both front ends, and computes the baseline scores."""

import math
from typing import NamedTuple

from guess.compare.result import Result
from guess.engine import Game
from guess.formatting import commas, counted, sanitize, shortened
from guess.ranges import binary_search_total, par
from guess.talk.pictures import ReviewChart
from guess.talk.review import review_chart

_GUESSES_OF_A_LONG_ROUND = 10
_LONGEST_TEXT = 1_000
_MOST_LINES_PRINTED = 20
_MOST_CHARACTERS_PRINTED = 1_000


def binary_search(limit: int) -> Result:
    """Return the score of binary search, which is the best possible."""
    return Result(average=binary_search_total(limit) / limit, worst=par(limit))


def at_random(limit: int) -> Result:
    """Return the score of guessing at random. docs/mathematics.md derives the formula."""
    average = 2 * (1 + 1 / limit) * math.fsum(1 / n for n in range(1, limit + 1)) - 3
    return Result(average=average, worst=limit)


def counting(limit: int) -> Result:
    """Return the score of the baseline strategy that guesses 1, 2, 3 and so on."""
    return Result(average=(limit + 1) / 2, worst=limit)


def ranked(rows: list[tuple[str, Result]]) -> list[tuple[str, Result]]:
    """Sort named results from best to worst. In a tie, an exact score beats an estimate."""
    return sorted(rows, key=lambda row: (row[1].average, row[1].is_estimate))


def average_in_words(result: Result) -> str:
    """Format the average number of guesses, with a ~ in front if it is an estimate."""
    mark = "~" if result.is_estimate else ""
    return f"{mark}{result.average:,.2f}"


def behind_binary_search(result: Result, limit: int) -> float:
    """Return how many more guesses the strategy takes on average than binary search does."""
    # Both averages are rounded first, so that the difference agrees with the figures shown.
    return round(result.average, 2) - round(binary_search(limit).average, 2)


def estimate_in_words(rounds: int) -> str:
    """Return a phrase such as "an estimate from 1,000 rounds", to label an estimated score."""
    return f"an estimate from {rounds:,} rounds"


def bar_length(result: Result, limit: int) -> float:
    """Return how long to draw a score's bar in the ranking, as a share of the full width.

    Binary search gets half the width.
    """
    # On a scale that had room for counting, all the other bars would look alike.
    return result.average / (2 * binary_search(limit).average)


def is_the_best(result: Result, limit: int) -> bool:
    """Return whether the strategy is known to have the best possible score."""
    return not result.is_estimate and result.average == binary_search(limit).average


def score_in_words(result: Result, limit: int) -> str:
    """Return sentences that give a pupil their score and compare it with the best possible.

    They do not name binary search, which the pupil has yet to discover.
    """
    takes = f"{result.average:,.2f} guesses on average"
    basis = ""
    if result.is_estimate:
        takes = f"about {takes}"
        basis = f" ({estimate_in_words(result.estimated_from)})"
    behind = behind_binary_search(result, limit)
    if is_the_best(result, limit):
        meaning = "That is the best possible score!"
    elif behind > 0:
        best = f"{binary_search(limit).average:,.2f} guesses"
        meaning = f"The best possible strategy takes {best}, which is {behind:,.2f} fewer."
    elif result.is_estimate:
        meaning = "That is about as good as any strategy can be."
    else:
        meaning = "That is within 0.01 guesses of the best possible score."
    return f"This strategy takes {takes} to find a number from 1 to {limit:,}{basis}. {meaning}"


def note_for_the_pupil(result: Result, limit: int) -> str:
    """Return the feedback for the CSV: the score, any remarks, and then what to fix."""
    score = score_in_words(result, limit) if result.has_score else "There is no score yet."
    to_fix = result.error
    if result.line > 0:  # The error then starts with the line's number.
        to_fix = f"There is an error to fix on {result.error}"
    if to_fix and not to_fix.endswith((".", "?")):
        to_fix += "."
    return " ".join(text for text in (score, *result.remarks.splitlines(), to_fix) if text)


def start_of_output(result: Result) -> str:
    """Return the first lines that the pupil's code printed, with a note if there were more."""
    lines = result.printed[:_MOST_CHARACTERS_PRINTED].splitlines(keepends=True)
    start = "".join(lines[:_MOST_LINES_PRINTED])
    if start == result.printed:
        return start
    return start.rstrip() + "\n(The rest is not shown.)"


def sanitize_result(result: Result) -> Result:
    """Make a result safe to print, because its messages can quote anything a pupil wrote.

    The error and the remarks lose their control characters, and are cut short if necessary.
    """
    remarks = "\n".join(_as_one_safe_line(line) for line in result.remarks.splitlines())
    return result._replace(
        error=shortened(_as_one_safe_line(result.error), _LONGEST_TEXT),
        remarks=shortened(remarks, _LONGEST_TEXT),
    )


def _as_one_safe_line(text: str) -> str:
    return sanitize(" ".join(text.split()))


class RoundToShow(NamedTuple):
    """The chart of one round, with the lines that go above and below it."""

    heading: str
    picture: ReviewChart
    closing: str  # This is "" unless the chart is cut short.


def round_to_show(result: Result, limit: int, with_middle: bool) -> RoundToShow:
    """Build the chart of a strategy's longest round, or of the round in which it failed."""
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
        heading = f"In its longest round, the strategy took {took} to find {result.secret}."
    else:
        heading = (
            f"Before the error, the strategy had made {took} while looking for {result.secret}."
        )
    return RoundToShow(commas(heading), review_chart(game, with_middle), closing)
