"""What the computer says while it guesses. Each solver has a narrator, with the same methods."""

from guess.answers import Answer, Verdict
from guess.formatting import commas, span
from guess.halving import par
from guess.liar import LiarSolver, Possible, still_possible
from guess.odds import review
from guess.ranges import size
from guess.rounds import whole_range
from guess.solver import Solver
from guess.talk.coaching import Row, odds, remaining, step_row
from guess.talk.number_line import NumberLine
from guess.talk.values import Line, Talk


class SolverNarrator:
    """For a player who has to tell the truth."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._count = size(whole_range(solver))
        self._chance = odds(self._count, solver.max_guesses)

    def rules(self) -> list[str]:
        needed = par(self._count)
        if self._chance == "100%":
            return [f"I need at most {needed} guesses."]
        have = self.solver.max_guesses
        return [
            f"I need {needed} guesses to be sure but have {have}, so my chance is {self._chance}."
        ]

    def after_answer(self, answer: Answer) -> Talk[None]:
        yield Line(f"{_repeated_back(answer)}.", answer.verdict)
        yield from self.progress()

    def progress(self) -> Talk[None]:
        yield Line(remaining(self.solver))
        yield NumberLine(whole_range(self.solver), self.solver.candidates)

    def closing(self) -> Talk[None]:
        if self._chance == "100%":
            return
        if self.solver.won:
            yield Line(f"I was lucky: my chance was {self._chance}.")
        else:
            yield Line(f"Bad luck for me: my chance was {self._chance}.")

    def rows(self) -> list[Row]:
        return [step_row(step, advice=False) for step in review(self.solver)]


class LiarNarrator:
    """For a player who may lie once."""

    def __init__(self, solver: LiarSolver) -> None:
        self.solver = solver

    def rules(self) -> list[str]:
        return [
            "You may lie once, even by denying a right guess.",
            f"I need at most {self.solver.max_guesses} guesses.",
        ]

    def after_answer(self, answer: Answer) -> Talk[None]:
        if self._last_answer_may_be_the_lie():
            yield Line(f"{_repeated_back(answer)}, unless that was a lie.", answer.verdict)
        else:
            yield Line(f"{_repeated_back(answer)}.", answer.verdict)
        yield from self.progress()

    def progress(self) -> Talk[None]:
        below, honest, above = self._possible_after(len(self.solver.answers))
        if honest:
            yield Line(f"With no lie, it is {commas(span(honest))}.")
        elif self._last_answer_may_be_the_lie():
            yield Line("You have used your lie.")
        yield Line(remaining(self.solver))
        yield NumberLine(whole_range(self.solver), honest, (below, above))

    def closing(self) -> Talk[None]:
        lie = self.solver.lie
        if lie is None:
            yield Line("You told no lie.")
        else:
            said = commas(self.solver.answers[lie])
            yield Line(f"Your lie was answer {lie + 1}, when you said {said}.")

    def rows(self) -> list[Row]:
        return [
            {
                "Guess": f"{answer.guess:,}",
                "Answer": answer.verdict.value,
                "Left": f"{sum(map(size, self._possible_after(turn))):,}",
                "Lie": "yes" if turn == self.solver.lie else "",
            }
            for turn, answer in enumerate(self.solver.answers)
        ]

    def _last_answer_may_be_the_lie(self) -> bool:
        before = self._possible_after(len(self.solver.answers) - 1)
        return size(before.honest) > 0

    def _possible_after(self, turns: int) -> Possible:
        return still_possible(whole_range(self.solver), self.solver.answers[:turns])


Narrator = SolverNarrator | LiarNarrator


def _repeated_back(answer: Answer) -> str:
    """People mix up "too low" and "lower", so this says how the answer was understood."""
    side = "higher" if answer.verdict is Verdict.TOO_LOW else "lower"
    return f"So {answer.guess:,} is {answer.verdict.value}: your number is {side}"
