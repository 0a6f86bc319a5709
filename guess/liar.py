"""The computer's guesser for a player who may lie once. `liar_plan` works out where to guess."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from guess.answers import Answer, Verdict, judge
from guess.checks import require_names, require_range
from guess.formatting import listed, span
from guess.guesser import CheatingError, Guesser
from guess.liar_plan import Counts, guesses_needed, position_to_guess
from guess.ranges import size


class Possible(NamedTuple):
    """The numbers that are still possible. They form three stretches, and any may be empty."""

    below: range  # Possible if one "too low" was a lie.
    honest: range  # Possible if no answer was a lie.
    above: range  # Possible if one "too high" was a lie.


def still_possible(numbers: range, answers: Sequence[Answer]) -> Possible:
    """Those of `numbers` for which at most one of `answers` is false."""
    # Each answer says where the numbers start or stop. The range's own ends cannot be lies, so
    # they are there twice.
    starts = [numbers.start, numbers.start]
    stops = [numbers.stop, numbers.stop]
    for answer in answers:
        if answer.verdict is Verdict.TOO_LOW:
            starts.append(answer.guess + 1)
        elif answer.verdict is Verdict.TOO_HIGH:
            stops.append(answer.guess)
    starts.sort(reverse=True)
    stops.sort()
    # Now the strictest of each comes first. If that one was the lie, the second one holds.
    return Possible(
        below=range(starts[1], min(starts[0], stops[0])),
        honest=range(starts[0], stops[0]),
        above=range(max(starts[0], stops[0]), stops[1]),
    )


class LiarSolver(Guesser):
    """One round in which the computer finds your number, even if you lie once.

    Drive it like a Solver, with `next_guess` and `answer`. One TOO_LOW or TOO_HIGH may be false,
    even for a guess that was right. CORRECT must be true. It chooses its own count of guesses:
    at the start, `guesses_left` is the most that it will need.
    """

    def __init__(self, *unnamed: NoReturn, low: int = 1, high: int = 100) -> None:
        """Start a round. Give the arguments by name, as in LiarSolver(high=1000).

        Args:
            low: The lowest number that you may think of.
            high: The highest number that you may think of, up to 10^18.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        require_names(self, unnamed, "low", "high")
        self._needed = guesses_needed(size(require_range(low, high)))
        super().__init__(low, high, self._needed)

    @property
    def lie(self) -> int | None:
        """The index in `answers` of the false one. None if all were true, or until it has won."""
        if not self.won:
            return None
        lies = self._turns_with_a_lie(self._answers[-1].guess)
        return lies[0] if lies else None

    def _choose(self) -> int:
        below, honest, above = still_possible(self._numbers, self._answers)
        counts = Counts(size(below), size(honest), size(above))
        position = position_to_guess(counts, self._needed - len(self._answers))
        if position < counts.below:
            return below[position]
        position -= counts.below
        if position < counts.honest:
            return honest[position]
        position -= counts.honest
        return above[position]

    def _check_answer(self, answer: Answer) -> None:
        answers = [*self._answers, answer]
        if self._some_number_fits(answers):
            return
        # Quote only the answers that are needed for the clash: try leaving each one out.
        needed = list(range(len(answers)))
        for turn in range(len(answers)):
            others = [answers[other] for other in needed if other != turn]
            if not self._some_number_fits(others):
                needed.remove(turn)
        raise CheatingError(
            f"You said {_quote(answers, needed)}. "
            f"Whichever number you have in the range {span(self._numbers)}, two of those are lies.",
            answers=[answers[turn] for turn in needed],
        )

    def _check_secret(self, secret: int) -> None:
        lies = self._turns_with_a_lie(secret)
        if len(lies) > 1:
            first_two = lies[:2]
            raise CheatingError(
                f"You said {_quote(self._answers, first_two)}. For {secret}, both are lies.",
                answers=[self._answers[turn] for turn in first_two],
            )

    def _some_number_fits(self, answers: list[Answer]) -> bool:
        return any(size(stretch) > 0 for stretch in still_possible(self._numbers, answers))

    def _turns_with_a_lie(self, secret: int) -> list[int]:
        turns = []
        for turn, answer in enumerate(self._answers):
            if judge(answer.guess, secret) is not answer.verdict:
                turns.append(turn)
        return turns


def _quote(answers: list[Answer], turns: list[int]) -> str:
    return listed([f"{answers[turn]} (answer {turn + 1})" for turn in turns], "and")
