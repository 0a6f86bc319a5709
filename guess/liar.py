"""The computer guesses, and survives one false answer. Counting is left to `liar_plan`."""

from collections.abc import Sequence

from guess.liar_plan import guesses_needed, position_to_guess
from guess.rules import Answer, Verdict, bounds, judge, size
from guess.solver import CheatingError, Guesser
from guess.words import span


class LiarSolver(Guesser):
    """Driven like Solver, but one 'too low' or 'too high' may be false.

    At the start, `guesses_left` is the count that it guarantees.
    """

    def __init__(self, *, low: int = 1, high: int = 100) -> None:
        self._needed = guesses_needed(size(bounds(low, high)))
        super().__init__(low, high, self._needed)

    @property
    def lie(self) -> int | None:
        """Once won, the index in `guesses` of the false answer, if there was one."""
        lies = self._lies(self._answers[-1].guess) if self.won else []
        return lies[0] if lies else None

    def _choose(self) -> int:
        a, b, c = runs(self._numbers, self._answers)
        state = size(a), size(b), size(c)
        position = position_to_guess(state, self._needed - len(self._answers))
        if position < size(a):
            return a[position]
        position -= size(a)
        return b[position] if position < size(b) else c[position - size(b)]

    def _check_answer(self, answer: Answer) -> None:
        answers = [*self._answers, answer]
        if any(runs(self._numbers, answers)):
            return
        proof = dict(enumerate(answers))
        for turn in range(len(answers)):  # keep only the answers that the proof needs
            if not any(runs(self._numbers, [proof[other] for other in proof if other != turn])):
                del proof[turn]
        raise CheatingError(
            f"You said {_quote(proof)}. "
            f"Whichever number you have in the range {span(self._numbers)}, two of those are lies.",
            answers=proof.values(),
        )

    def _check_secret(self, secret: int) -> None:
        lies = self._lies(secret)
        if len(lies) > 1:
            proof = {turn: self._answers[turn] for turn in lies[:2]}
            text = f"You said {_quote(proof)}. For {secret}, both are lies."
            raise CheatingError(text, answers=proof.values())

    def _lies(self, secret: int) -> list[int]:
        return [
            turn
            for turn, answer in enumerate(self._answers)
            if judge(answer.guess, secret) is not answer.verdict
        ]


def runs(numbers: range, answers: Sequence[Answer]) -> tuple[range, range, range]:
    """The numbers that one false 'too low' leaves, that no lie leaves, and one false 'too high'."""
    lows = [answer.guess for answer in answers if answer.verdict is Verdict.TOO_LOW]
    highs = [answer.guess for answer in answers if answer.verdict is Verdict.TOO_HIGH]
    second_start, start = sorted([numbers.start] * 2 + [guess + 1 for guess in lows])[-2:]
    stop, second_stop = sorted([numbers.stop] * 2 + highs)[:2]
    return (
        range(second_start, min(start, stop)),
        range(start, stop),
        range(max(start, stop), second_stop),
    )


def _quote(answers: dict[int, Answer]) -> str:
    *others, last = (f"{answer} (answer {turn + 1})" for turn, answer in answers.items())
    return f"{', '.join(others)} and {last}"
