"""The round in which the computer guesses. A mode hands it a solver in its voice."""

from functools import partial
from typing import NamedTuple

from guess.liar import LiarSolver, runs
from guess.rules import Round, Verdict, par, size, whole_range
from guess.solver import CheatingError, Guesser, Solver
from guess.talk import Line, NumberLine, Shown, Table, Talk
from guess.talk.asking import ask, fold, read_number
from guess.talk.coaching import Coach, odds, review_table
from guess.talk.run import Run
from guess.words import counted, span

# "High" describes the guess, but "higher" says where the number is.
_WORDS = {
    Verdict.TOO_HIGH: ("h", "high", "toohigh", "lower", "smaller"),
    Verdict.TOO_LOW: ("l", "low", "toolow", "higher", "bigger"),
    Verdict.CORRECT: ("c", "correct", "y", "yes"),
}
_CHOICES = "too high (H), too low (L), correct (C)"


def remaining(round_: Round) -> str:
    return f"Guesses remaining: {round_.guesses_left}"


class Halver(NamedTuple):
    solver: Solver

    def promise(self) -> str:
        count, most = size(whole_range(self.solver)), self.solver.max_guesses
        if (chance := odds(count, most)) == "100%":
            return f"I need at most {par(count)} guesses."
        return f"I need {par(count)} guesses to be sure but have {most}, so my chance is {chance}."

    def doubt(self) -> str:
        """Added to its reading of the next answer."""
        return ""

    def progress(self) -> list[Shown]:
        solver = self.solver
        return [Line(remaining(solver)), NumberLine(whole_range(solver), solver.candidates)]

    def closing(self) -> str:
        count = size(whole_range(self.solver))
        if (chance := odds(count, self.solver.max_guesses)) == "100%":
            return f"Par is {par(count)}: halving never needs more."
        luck = "I was lucky" if self.solver.won else "Bad luck for me"
        return f"Par is {par(count)}. {luck}: my chance was {chance}."

    def review(self) -> list[Shown]:
        return review_table(self.solver, Coach())


class LieCatcher(NamedTuple):
    solver: LiarSolver

    def promise(self) -> str:
        most = self.solver.max_guesses
        return f"You may lie once, even by denying a right guess. I need at most {most} guesses."

    def doubt(self) -> str:
        _, honest, _ = self._runs()
        return ", unless that was a lie" if honest else ""

    def progress(self) -> list[Shown]:
        below, honest, above = self._runs()
        known = f"With no lie: {span(honest)}." if honest else "You have used your lie."
        picture = NumberLine(whole_range(self.solver), honest, (below, above))
        return [Line(f"{known} {remaining(self.solver)}"), picture]

    def closing(self) -> str:
        if (lie := self.solver.lie) is None:
            return "You told no lie."
        return f"Your lie was answer {lie + 1}, when you said {self.solver.answers[lie]}."

    def review(self) -> list[Shown]:
        rows = []
        for turn, (guess, verdict) in enumerate(self.solver.answers):
            left, lie = sum(map(size, self._runs(turn))), "yes" if turn == self.solver.lie else ""
            rows.append((str(guess), verdict.value, str(left), lie))
        table = Table(("Guess", "Answer", "Left", "Lie"), rows)
        return [table, Line("Left: numbers open before the guess")]

    def _runs(self, turns: int | None = None) -> tuple[range, range, range]:
        return runs(whole_range(self.solver), self.solver.answers[:turns])


Voice = Halver | LieCatcher  # a solver, with what it says for itself


def my_turn(run: Run, voice: Voice, skippable: bool = False) -> Talk[str | None]:
    """Play the round to its end and save it. Returns the outcome, or None if it was skipped."""
    solver = voice.solver
    yield Line(f"Think of a number from {span(whole_range(solver))}. {voice.promise()}")
    skip = " skip to leave my turn out," if skippable else ""
    yield Line(f"Type u to take an answer back,{skip} or q to quit.")
    started, outcome = run.clock(), None
    while outcome is None:
        said = yield from ask(_prompt(solver), partial(_read, solver, skippable))
        try:
            if isinstance(said, Verdict):
                outcome = yield from _answer(voice, said)
            elif isinstance(said, int):
                solver.check(said)
                yield from [Line(f"{said} fits all your answers. You win!"), Line(voice.closing())]
                outcome = "lost"
            elif said == "skip":
                return None
            else:
                yield from _undo(voice)
        except CheatingError as proof:
            yield Line(f"I think you are cheating. {proof}")
            outcome = "cheated"
    run.finish(solver, "computer", outcome, run.clock() - started, hint=False)
    return outcome


def my_review(voice: Voice) -> list[Shown]:
    if not voice.solver.answers:
        return [Line("I have no answered guess to review.")]
    return [Line("My guesses:"), *voice.review()]


def _prompt(solver: Guesser) -> str:
    if solver.over:
        return "I am out of guesses. What was your number? "
    return f"Is your number {solver.next_guess()}? My guess is {_CHOICES}: "


def _read(solver: Guesser, skippable: bool, typed: str) -> Verdict | int | str:
    """A verdict, the player's number, "undo" or "skip"."""
    word = fold(typed)
    if word in ("u", "undo") or (skippable and word == "skip"):
        return word
    if solver.over:
        return read_number(solver.low, solver.high, typed)
    for verdict, words in _WORDS.items():
        if word in words:
            return verdict
    raise ValueError(f"Please say what my guess was: {_CHOICES}.")


def _answer(voice: Voice, verdict: Verdict) -> Talk[str | None]:
    solver, guess, doubt = voice.solver, voice.solver.next_guess(), voice.doubt()
    solver.answer(verdict)
    if solver.won:
        yield Line(f"I guessed {guess} in {counted(len(solver.guesses), 'guess')}. I win!", verdict)
        yield from [Line(remaining(solver)), Line(voice.closing())]
        return "won"
    side = "higher" if verdict is Verdict.TOO_LOW else "lower"
    yield Line(f"So {guess} is {verdict.value}: your number is {side}{doubt}.", verdict)
    yield from voice.progress()
    return None


def _undo(voice: Voice) -> Talk[None]:
    if not voice.solver.answers:
        yield Line("There is no answer to take back yet.")
        return
    yield Line(f"Taken back: {voice.solver.answers[-1]}.")
    voice.solver.undo()
    yield from voice.progress()
