"""What the computer says while it guesses. Each solver has a narrator, with the same methods."""

from guess.answers import Answer, Verdict, narrow
from guess.formatting import commas
from guess.liar import LiarSolver, still_possible
from guess.ranges import par, size
from guess.rounds import whole_range
from guess.solver import Solver
from guess.talk.pictures import NumberLine, ReviewRow
from guess.talk.review import honest_row
from guess.talk.run_state import Run
from guess.talk.terms import odds, remaining
from guess.talk.values import Line, Talk

_AT_MOST = "I need at most {} guesses."


class SolverNarrator:
    """Speaks to a player who has to tell the truth."""

    def __init__(self, run: Run, solver: Solver) -> None:
        self._run = run
        self.solver = solver
        self._count = size(whole_range(solver))
        self._chance = odds(self._count, solver.max_guesses)

    def rules(self) -> Talk[None]:
        need = par(self._count)
        have = self.solver.max_guesses or need
        if have > need:
            text = f"I have {have:,} guesses, and I need at most {need}."
        elif have == need:
            text = _AT_MOST.format(need)
        else:
            text = (
                f"I need {need} guesses to be sure but have {have}, so my chance is {self._chance}."
            )
        yield from self._run.say_if_changed("my guesses", text)

    def after_answer(self, answer: Answer) -> Talk[None]:
        # People mix up "too low" and "lower", so this says how the answer was understood.
        side = "higher" if answer.verdict is Verdict.TOO_LOW else "lower"
        news = f"So {answer.guess:,} is {answer.verdict}: your number is {side}."
        yield from self.progress(news, answer.verdict)

    def progress(self, news: str, tone: Verdict | None = None) -> Talk[None]:
        yield Line(news, tone)
        yield Line(remaining(self.solver))
        yield NumberLine(whole_range(self.solver), self.solver.candidates)

    def closing(self) -> Talk[None]:
        if self._chance == "100%":
            return
        if self.solver.won:
            yield Line(f"I was lucky: my chance was {self._chance}.")
        else:
            yield Line(f"Bad luck for me: my chance was {self._chance}.")

    def before_review(self) -> Talk[None]:
        yield from []

    def review_rows(self, answers: list[Answer]) -> list[ReviewRow]:
        rows = []
        candidates = whole_range(self.solver)
        for answer in answers:
            rows.append(honest_row(answer, candidates))
            candidates = narrow(candidates, answer.guess, answer.verdict)
        return rows


class LiarNarrator:
    """Speaks to a player who may lie once."""

    def __init__(self, run: Run, solver: LiarSolver) -> None:
        self._run = run
        self.solver = solver

    def rules(self) -> Talk[None]:
        yield from self._run.say_once("You may lie once, even by denying a right guess.")
        text = _AT_MOST.format(self.solver.max_guesses)
        yield from self._run.say_if_changed("my guesses", text)

    def after_answer(self, answer: Answer) -> Talk[None]:
        said = f"{answer.guess:,} is {answer.verdict}"
        answers = list(self.solver.answers)
        honest_before = self._number_line(answers[:-1]).sure
        honest_now = self._number_line(answers).sure
        if honest_now == honest_before:  # If it were false, it would be a second lie.
            news = f"So {said}."
        elif size(honest_now) == 0:
            news = f"You say {said}, so you have used your lie."
        else:
            news = f"So {said}, unless that was a lie."
        yield from self.progress(news, answer.verdict)

    def progress(self, news: str, tone: Verdict | None = None) -> Talk[None]:
        yield Line(f"{news} {remaining(self.solver)}", tone)
        picture = self._number_line(list(self.solver.answers))
        yield picture._replace(with_key=self._run.is_first_time("the key to the shading"))

    def closing(self) -> Talk[None]:
        lie = self.solver.lie
        if lie is None:
            yield Line("You told no lie.")
        else:
            said = commas(self.solver.answers[lie])
            yield Line(f"Your lie was answer {lie + 1}, when you said {said}.")

    def before_review(self) -> Talk[None]:
        yield Line("Any one answer could be a lie, so it takes two answers to rule a number out.")

    def review_rows(self, answers: list[Answer]) -> list[ReviewRow]:
        rows = []
        lie = self.solver.lie
        before = self._number_line([])
        for turn, answer in enumerate(answers):
            after = self._number_line(answers[: turn + 1])
            left = None if answer.verdict is Verdict.CORRECT else after.open_count
            note = ""
            if turn == lie:
                note = "your lie"
            elif left == before.open_count:
                note = "rules out nothing yet"
            rows.append(ReviewRow(answer, before.open_parts, left, note, is_fault=turn == lie))
            before = after
        return rows

    def _number_line(self, answers: list[Answer]) -> NumberLine:
        numbers = whole_range(self.solver)
        below, honest, above = still_possible(numbers, answers)
        return NumberLine(numbers, honest, (below, above))


Narrator = SolverNarrator | LiarNarrator
