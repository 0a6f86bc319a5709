"""What the computer says while it is guessing.

Solver and LiarSolver each have a narrator. The two narrators have the same methods, so MyTurn can
use either.
"""

from guess.answers import Answer, Verdict, higher_or_lower, narrow
from guess.formatting import commas, counted
from guess.liar import LiarSolver, still_possible
from guess.ranges import par, size
from guess.rounds import whole_range
from guess.solver import Solver
from guess.talk.pictures import NumberLine, ReviewRow
from guess.talk.reading.replies import Reply, Reveal
from guess.talk.review import honest_row
from guess.talk.run_state import Run
from guess.talk.terms import format_chance, guesses_left_line
from guess.talk.values import Line, Talk

_AT_MOST = "I bet I can find your number in {} guesses or fewer."
_ONE_LIE = "You may give me one false answer, even when my guess is right."


class SolverNarrator:
    """Provides the computer's messages while it guesses the number of a truthful player."""

    def __init__(self, run: Run, solver: Solver) -> None:
        self._run = run
        self.solver = solver
        self._count = size(whole_range(solver))

    def rules(self) -> Talk[None]:
        """Say how many guesses the computer has, and whether they are enough."""
        need = par(self._count)
        have = self.solver.max_guesses or need
        if have > need:
            text = f"I get {have:,} guesses, but I bet I won't need more than {need}."
        elif have == need:
            text = _AT_MOST.format(need)
        else:
            chance = format_chance(self._count, have)
            guesses = counted(have, "guess")
            text = f"I only get {guesses}, so my chance of finding it is {chance}. Wish me luck!"
        yield from self._run.say_if_changed("my guesses", text)

    def after_answer(self, answer: Answer) -> Talk[None]:
        """Repeat the player's answer back to them, and show which numbers are left."""
        # People mix up "too low" and "lower", so this says how the answer was understood.
        side = higher_or_lower(answer.verdict)
        news = f"OK, {answer.guess:,} is {answer.verdict}, so your number is {side}."
        yield from self.progress(news, answer.verdict)

    def progress(self, news: str, tone: Verdict | None = None) -> Talk[None]:
        """Update the player after an answer, with `news` and the guesses and numbers left."""
        yield Line(news, tone)
        yield Line(guesses_left_line(self.solver))
        yield NumberLine(whole_range(self.solver), self.solver.candidates)

    def after_win(self) -> Talk[None]:
        """Say nothing more after the computer wins, because there is no lie to point out."""
        yield from []

    def before_review(self) -> Talk[None]:
        """Say nothing before the review chart, because only Liar's chart needs explaining."""
        yield from []

    def review_rows(self, answers: list[Answer]) -> list[ReviewRow]:
        """Return the rows of the chart that reviews the computer's guesses, one for each answer."""
        rows = []
        candidates = whole_range(self.solver)
        for answer in answers:
            rows.append(honest_row(answer, candidates))
            candidates = narrow(candidates, answer.guess, answer.verdict)
        return rows

    def note_on_clash(self, turn: int, clash: list[int], replies: list[Reply]) -> str:
        """Return the review's note that says why an answer showed the player to be cheating.

        `clash` holds the turns of all such answers, and `turn` is one of them.
        """
        last_reply = replies[-1]
        if isinstance(last_reply, Reveal):
            return f"your number was {last_reply.number:,}"
        if len(clash) == 1 and isinstance(last_reply, Answer):  # It points past the range's end.
            return f"there is no {higher_or_lower(last_reply.verdict)} number"
        if turn == clash[0]:
            return "later you changed your story"
        return f"you had said {commas(replies[clash[0]])}"


class LiarNarrator:
    """Provides the computer's messages in Liar, where the player may lie once."""

    def __init__(self, run: Run, solver: LiarSolver) -> None:
        self._run = run
        self.solver = solver

    def rules(self) -> Talk[None]:
        """Tell the player that they may lie once, and how many guesses the computer needs."""
        yield from self._run.say_once(_ONE_LIE)
        text = _AT_MOST.format(self.solver.max_guesses)
        yield from self._run.say_if_changed("my guesses", text)

    def after_answer(self, answer: Answer) -> Talk[None]:
        """Say whether the computer believes the player's answer, and show the numbers left."""
        said = f"{answer.guess:,} is {answer.verdict}"
        answers = list(self.solver.answers)
        clean_before = self._number_line(answers[:-1]).clean
        clean_now = self._number_line(answers).clean
        if clean_now == clean_before:  # If this answer were false, it would be a second lie.
            news = f"OK, {said}."
        elif size(clean_now) == 0:
            news = f"You say {said}. Aha, now I know that you've told a lie!"
        elif size(clean_now) == 1:  # This explains why the next guess may be a different number.
            news = f"You say {said}, but I'd better double-check."
        else:
            news = f"You say {said}, but maybe you're lying."
        yield from self.progress(news, answer.verdict)

    def progress(self, news: str, tone: Verdict | None = None) -> Talk[None]:
        """Update the player after an answer, with `news` and the guesses and numbers left."""
        yield Line(f"{news} {guesses_left_line(self.solver)}", tone)
        picture = self._number_line(list(self.solver.answers))
        with_key = picture.depends_on_a_lie and self._run.is_first_time("the key to the shading")
        yield picture._replace(with_key=with_key)

    def after_win(self) -> Talk[None]:
        """Tell the player which of their answers was the lie, or that they did not lie."""
        lie = self.solver.lie
        if lie is None:
            yield Line("And you didn't even use your lie!")
        else:
            said = commas(self.solver.answers[lie])
            yield Line(f"You can't fool me! You lied when you said {said}.")

    def before_review(self) -> Talk[None]:
        """Introduce the review chart by explaining why numbers are ruled out slowly in Liar."""
        yield Line("I knew you might lie, so I didn't rule anything out until I was sure.")

    def review_rows(self, answers: list[Answer]) -> list[ReviewRow]:
        """Return the rows of the chart that reviews the computer's guesses, with the lie marked."""
        rows = []
        lie = self.solver.lie
        before = self._number_line([])
        for turn, answer in enumerate(answers):
            after = self._number_line(answers[: turn + 1])
            left = None if answer.verdict is Verdict.CORRECT else after.candidate_parts
            row = ReviewRow(answer, before.candidate_parts, left)
            rows.append(row.doubted("that was a lie") if turn == lie else row)
            before = after
        return rows

    def note_on_clash(self, turn: int, clash: list[int], replies: list[Reply]) -> str:
        """Return the review's note on one of the answers that together hold two lies."""
        return "that may be one of your lies"

    def _number_line(self, answers: list[Answer]) -> NumberLine:
        numbers = whole_range(self.solver)
        below, clean, above = still_possible(numbers, answers)
        return NumberLine(numbers, clean, (below, above))


Narrator = SolverNarrator | LiarNarrator
