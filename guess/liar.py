"""LiarSolver, which finds the player's number even if the player lies once.

This file tracks which numbers are possible, and liar_plan.py works out which of them to guess.
"""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from guess.answers import Answer, Verdict, judge, narrow
from guess.checks import reject_unnamed_settings, require_range
from guess.guesser import CheatingError, Guesser, explain_contradiction
from guess.liar_plan import Counts, guesses_needed, position_to_guess
from guess.ranges import size


class PossibleNumbers(NamedTuple):
    """The numbers that could still be the secret when one answer may be a lie.

    They form three ranges, any of which may be empty. As in docs/mathematics.md, a number is
    "clean" if no answer contradicts it. The numbers in `below` and `above` are "marked", which
    means that exactly one answer contradicts them.
    """

    below: range  # Possible if one "too low" was a lie.
    clean: range  # Possible if no answer was a lie.
    above: range  # Possible if one "too high" was a lie.


def still_possible(numbers: range, answers: Sequence[Answer]) -> PossibleNumbers:
    """Return the numbers that could still be the secret, if at most one of `answers` is a lie."""
    # Each "too low" gives a lower bound, and each "too high" an upper bound. The ends of the range
    # are listed twice, because they still hold when one bound is dropped as a lie.
    starts = [numbers.start, numbers.start]
    stops = [numbers.stop, numbers.stop]
    for answer in answers:
        if answer.verdict is Verdict.TOO_LOW:
            starts.append(answer.guess + 1)
        elif answer.verdict is Verdict.TOO_HIGH:
            stops.append(answer.guess)
    starts.sort(reverse=True)
    stops.sort()
    # Each list now starts with its tightest bound. If that was the lie, the second bound holds.
    return PossibleNumbers(
        below=range(starts[1], min(starts[0], stops[0])),
        clean=range(starts[0], stops[0]),
        above=range(max(starts[0], stops[0]), stops[1]),
    )


class LiarSolver(Guesser):
    """One round in which the computer finds your number, even if you lie once.

    Drive it like a Solver, with `next_guess` and `answer`. One TOO_LOW or TOO_HIGH may be false,
    even for a guess that was right. CORRECT must be true. The solver sets its own limit on the
    guesses: at the start, `guesses_left` is the most that it will need.
    """

    def __init__(self, *unnamed: NoReturn, low: int = 1, high: int = 100) -> None:
        """Start a round in which the computer guesses, and the player may lie once.

        Give the arguments by name, as in LiarSolver(high=1000).

        Args:
            low: The lowest number that you may think of.
            high: The highest number that you may think of, up to 10^18.

        Raises:
            ValueError: No game can be played with these settings. The text says why.
            TypeError: A setting was given without its name.
        """
        reject_unnamed_settings(self, unnamed, "low", "high")
        self._needed = guesses_needed(size(require_range(low, high)))
        super().__init__(low, high, self._needed)

    @property
    def lie(self) -> int | None:
        """The index in `answers` of the player's lie.

        It is None if every answer was true, or if the solver has not found the number yet.
        """
        if not self.won:
            return None
        lies = self._turns_with_a_lie(self._answers[-1].guess)
        return lies[0] if lies else None

    def _choose(self) -> int:
        below, clean, above = still_possible(self._numbers, self._answers)
        counts = Counts(size(below), size(clean), size(above))
        position = position_to_guess(counts, self._needed - len(self._answers))
        if position < counts.below:
            return below[position]
        position -= counts.below
        if position < counts.clean:
            return clean[position]
        position -= counts.clean
        return above[position]

    def _check_answer(self, answer: Answer) -> None:
        answers = [*self._answers, answer]
        if self._some_number_fits(answers):
            return
        # Quote as few answers as possible. Drop each one if the rest still contradict each other.
        needed = list(range(len(answers)))
        for turn in range(len(answers)):
            others = [answers[other] for other in needed if other != turn]
            if not self._some_number_fits(others):
                needed.remove(turn)
        clash = [answers[turn] for turn in needed]
        first, second = _two_contradictions(clash, self._numbers)
        if first == second:
            text = f"{explain_contradiction(first)} That happened twice, so you've told two lies."
        else:
            text = (
                f"{explain_contradiction(first)} That's one lie. "
                f"{explain_contradiction(second)} That's another lie."
            )
        raise CheatingError(f"{text} You're only allowed one.", answers=clash)

    def _check_secret(self, secret: int) -> None:
        lies = self._turns_with_a_lie(secret)
        if len(lies) > 1:
            first, second = (self._answers[turn] for turn in lies[:2])
            said = f"twice that {first}" if first == second else f"{first} and {second}"
            raise CheatingError(
                f"You said {said}. If your number is {secret}, both of those answers are lies. "
                "You're only allowed one.",
                answers=[first, second],
            )

    def _some_number_fits(self, answers: list[Answer]) -> bool:
        return any(size(stretch) > 0 for stretch in still_possible(self._numbers, answers))

    def _turns_with_a_lie(self, secret: int) -> list[int]:
        turns = []
        for turn, answer in enumerate(self._answers):
            if judge(answer.guess, secret) is not answer.verdict:
                turns.append(turn)
        return turns


def _two_contradictions(clash: list[Answer], numbers: range) -> list[list[Answer]]:
    """Split the answers that prove two lies into two groups, each of which proves one lie.

    A group is one answer that points past the end of the range, or two answers that disagree.
    """
    groups = []
    too_low = []
    too_high = []
    for answer in sorted(clash):
        if size(narrow(numbers, answer.guess, answer.verdict)) == 0:
            groups.append([answer])
        elif answer.verdict is Verdict.TOO_LOW:
            too_low.append(answer)
        else:
            too_high.append(answer)
    # Both lists are in order, so the lowest "too low" is paired with the lowest "too high".
    for low, high in zip(too_low, too_high, strict=True):
        groups.append([low, high])
    return groups
