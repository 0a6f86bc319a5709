"""The round in which the computer guesses. A mode hands it a solver in its voice."""

import re
from collections.abc import Callable

from guess.parse import to_number
from guess.rules import Answer, Verdict, whole_range
from guess.solver import CheatingError
from guess.talk import Line, Offer, Question, Shown, Talk
from guess.talk.asking import ask, read_number
from guess.talk.coaching import review_table
from guess.talk.run import Run
from guess.talk.vocabulary import Word, fold, meaning
from guess.talk.voices import Voice
from guess.words import commas, counted, one_of, span

_CHOICES = "too high (H), too low (L), correct (C)"
_VERDICTS = (Offer("h", "Too high"), Offer("l", "Too low"), Offer("c", "Correct"))
_UNDO, _SKIP = Offer("u", "Undo"), Offer("skip", "Skip")


class MyTurn:
    """A round that can be opened again after its end.

    In a duel it can be skipped, and otherwise ends with the lines that `result` gives.
    """

    def __init__(
        self, run: Run, voice: Voice, result: Callable[[], list[Line]] | None = None
    ) -> None:
        self._run, self._voice, self._solver, self._result = run, voice, voice.solver, result
        self._seconds = 0.0
        # What ended the round, unless the solver took it: a clashing answer, a number or a skip.
        self._last: Answer | int | Word | None = None
        self._clash: tuple[Answer, ...] = ()

    def play(self) -> Talk[None]:
        yield Line(f"Think of a number from {commas(span(whole_range(self._solver)))}.")
        yield from self._run.once(*self._voice.rules())
        yield from self._run.once("Type u to undo, q to quit, or help.", about_keys=True)
        if self._result:
            yield from self._run.once("Type skip to leave my turn out.", about_keys=True)
        yield from self._play_on()

    def reopen(self, kept: int) -> Talk[None]:
        """Withdraw the ended round, go back to its first `kept` answers, and play on."""
        if self._last is not Word.SKIP:
            self._run.withdraw()
        yield from self._take_back(kept)
        yield from self._play_on()

    def review(self) -> list[Shown]:
        if self._last is Word.SKIP:
            return []
        rows = self._voice.rows()
        if isinstance(self._last, Answer):
            rows.append({"Guess": f"{self._last.guess:,}", "Answer": self._last.verdict.value})
        for row, answer in zip(rows, self._said(), strict=False):
            row["Guess"] = "!" * (answer in self._clash) + row["Guess"]
        return [Line("My guesses:"), *review_table(rows)]

    def ways_back(self) -> list[Offer]:
        guesses = dict.fromkeys(answer.guess for answer in self._clash)
        return [_UNDO, *(Offer(f"u {guess}", f"Back to {guess:,}") for guess in guesses)]

    def read_undo(self, typed: str) -> int | None:
        """How many answers `typed` wants to keep, if it is `u` or such as `u 25`."""
        said = self._said()
        if meaning(typed) is Word.UNDO:
            if not said:
                raise ValueError("There is no answer to take back yet.")
            return len(said) - 1
        if not (match := re.fullmatch(r"(?:u|undo)(\d.*)", fold(typed))):
            return None
        guess = to_number(match[1])
        turns = [n for n, one in enumerate(said) if isinstance(one, Answer) and one.guess == guess]
        if not turns:
            raise ValueError(f"You have given no answer about {guess:,}.")
        return turns[-1]

    def _said(self) -> list[Answer | int | Word]:
        return [*self._solver.answers, *([] if self._last is None else [self._last])]

    def _play_on(self) -> Talk[None]:
        started, outcome = self._run.clock(), None
        while outcome is None and self._last is not Word.SKIP:
            move = yield from ask(self._question(), self._read)
            try:
                outcome = yield from move
            except CheatingError as proof:
                yield from self._accuse(proof)
                outcome = "cheated"
        self._seconds += self._run.clock() - started
        if outcome:
            self._run.finish(self._solver, "computer", outcome, self._seconds)
            yield from self._result() if self._result else ()

    def _question(self) -> Question:
        solver = self._solver
        extras = [_UNDO] * bool(solver.answers) + [_SKIP] * bool(self._result)
        if solver.over:
            text = "I am out of guesses. What was your number?"
            return Question(text, numbers=whole_range(solver), extras=extras)
        text = f"Is your number {solver.next_guess()}?"
        return Question(text, f"My guess is {_CHOICES}:", _VERDICTS, extras=extras)

    def _read(self, typed: str) -> Talk[str | None]:
        """The move that `typed` asks for. Once made, it returns the outcome if there is one."""
        word = meaning(typed)
        if (kept := self.read_undo(typed)) is not None:
            return self._take_back(kept)
        if word is Word.SKIP and self._result:
            return self._skip()
        if self._solver.over:
            return self._reveal(read_number(self._solver.low, self._solver.high, typed))
        if word is Word.YES or isinstance(word, Verdict):
            return self._answer(word if isinstance(word, Verdict) else Verdict.CORRECT)
        if word is Word.NO:
            raise ValueError("Which way? Was my guess too high (H) or too low (L)?")
        raise ValueError(f"Please say what my guess was: {_CHOICES}.")

    def _answer(self, verdict: Verdict) -> Talk[str | None]:
        solver, guess = self._solver, self._solver.next_guess()
        self._last = Answer(guess, verdict)
        solver.answer(verdict)
        self._last = None  # the solver took it
        if solver.won:
            took = counted(len(solver.answers), "guess")
            yield from [
                Line(f"I guessed {guess} in {took}. I win!", verdict),
                *self._voice.closing(),
            ]
            return "won"
        side = ("higher" if verdict is Verdict.TOO_LOW else "lower") + self._voice.doubt()
        yield Line(f"So {guess:,} is {verdict.value}: your number is {side}.", verdict)
        yield from self._voice.progress()
        return None

    def _reveal(self, secret: int) -> Talk[str]:
        self._last = secret
        self._solver.check(secret)
        yield from [Line(f"{secret:,} fits all your answers. You win!"), *self._voice.closing()]
        return "lost"

    def _skip(self) -> Talk[None]:
        self._last = Word.SKIP
        yield Line("I will sit this one out.")

    def _accuse(self, proof: CheatingError) -> Talk[None]:
        self._clash = proof.answers
        yield Line(f"I think you are cheating. {commas(proof)}")
        back = one_of([offer.typed for offer in self.ways_back()[1:]])
        yield Line(f"Was it a slip? Type u to take it back, or {back} to go back to that guess.")

    def _take_back(self, kept: int) -> Talk[None]:
        first, *later = self._said()[kept:]
        self._last, self._clash = None, ()
        while len(self._solver.answers) > kept:
            self._solver.undo()
        what = "skip" if first is Word.SKIP else commas(first)
        yield Line(f"Taken back: {what}{', and all after it' * bool(later)}.")
        yield from self._voice.progress()
