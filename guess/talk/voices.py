"""What each of the computer's guessers says for itself, in the round that `MyTurn` plays."""

from typing import NamedTuple

from guess.coach import review
from guess.liar import LiarSolver, runs
from guess.rules import par, size, whole_range
from guess.solver import Solver
from guess.talk import Line, NumberLine, Shown
from guess.talk.coaching import Row, odds, remaining, step_row
from guess.words import commas, span


class Halver(NamedTuple):
    solver: Solver

    def rules(self) -> list[str]:
        count, most = size(whole_range(self.solver)), self.solver.max_guesses
        if (chance := odds(count, most)) == "100%":
            return [f"I need at most {par(count)} guesses."]
        return [
            f"I need {par(count)} guesses to be sure but have {most}, so my chance is {chance}."
        ]

    def doubt(self) -> str:
        """Added to its reading of the last answer."""
        return ""

    def progress(self) -> list[Shown]:
        solver = self.solver
        return [Line(remaining(solver)), NumberLine(whole_range(solver), solver.candidates)]

    def closing(self) -> list[Line]:
        chance = odds(size(whole_range(self.solver)), self.solver.max_guesses)
        luck = "I was lucky" if self.solver.won else "Bad luck for me"
        return [] if chance == "100%" else [Line(f"{luck}: my chance was {chance}.")]

    def rows(self) -> list[Row]:
        """Its review."""
        return [step_row(step, advice=False) for step in review(self.solver)]


class LieCatcher(NamedTuple):
    solver: LiarSolver

    def rules(self) -> list[str]:
        return [
            "You may lie once, even by denying a right guess.",
            f"I need at most {self.solver.max_guesses} guesses.",
        ]

    def doubt(self) -> str:
        _, honest, _ = self._runs(-1)
        return ", unless that was a lie" if honest else ""

    def progress(self) -> list[Shown]:
        below, honest, above = self._runs()
        known = f"With no lie, it is {span(honest)}." if honest else "You have used your lie."
        news = [Line(commas(known))] if self.doubt() else []
        picture = NumberLine(whole_range(self.solver), honest, (below, above))
        return [*news, Line(remaining(self.solver)), picture]

    def closing(self) -> list[Line]:
        if (lie := self.solver.lie) is None:
            return [Line("You told no lie.")]
        said = commas(self.solver.answers[lie])
        return [Line(f"Your lie was answer {lie + 1}, when you said {said}.")]

    def rows(self) -> list[Row]:
        return [
            {
                "Guess": f"{answer.guess:,}",
                "Answer": answer.verdict.value,
                "Left": f"{sum(map(size, self._runs(turn))):,}",
                "Lie": "yes" if turn == self.solver.lie else "",
            }
            for turn, answer in enumerate(self.solver.answers)
        ]

    def _runs(self, turns: int | None = None) -> tuple[range, range, range]:
        return runs(whole_range(self.solver), self.solver.answers[:turns])


Voice = Halver | LieCatcher
