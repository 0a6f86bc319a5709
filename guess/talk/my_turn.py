"""The round in which the computer guesses: ask about a guess, take the reply, and tell."""

from guess.answers import Answer
from guess.formatting import commas, counted, listed, span
from guess.guesser import CheatingError
from guess.rounds import whole_range
from guess.talk.asking import ask_until_valid
from guess.talk.coaching import review_table
from guess.talk.duel import Duels
from guess.talk.narrators import Narrator
from guess.talk.replies import VERDICT_KEYS, GoBack, Reply, Reveal, Skip, read_reply
from guess.talk.run_state import Run
from guess.talk.values import Line, Offer, Question, Shown, Talk

_VERDICTS = (Offer("h", "Too high"), Offer("l", "Too low"), Offer("c", "Correct"))
_UNDO = Offer("u", "Undo")
_SKIP = Offer("skip", "Skip")


class MyTurn:
    """One such round. It is an object, because the player can open it again after its end.

    `narrator` brings the solver and its words. `duels` is given if this is half of a duel.
    """

    def __init__(self, run: Run, narrator: Narrator, duels: Duels | None = None) -> None:
        self._run = run
        self._narrator = narrator
        self._solver = narrator.solver
        self._duels = duels
        self._in_duel = duels is not None
        self.replies: list[Reply] = []  # all that stand, even one that the solver refused
        self._clash: tuple[Answer, ...] = ()
        self._skipped = False
        self._seconds = 0.0

    def play(self) -> Talk[None]:
        yield Line(f"Think of a number from {commas(span(whole_range(self._solver)))}.")
        for rule in self._narrator.rules():
            yield from self._run.say_once(rule)
        yield from self._run.say_once("Type u to undo, q to quit, or help.", about_keys=True)
        if self._in_duel:
            yield from self._run.say_once("Type skip to leave my turn out.", about_keys=True)
        yield from self._play_and_save()

    def reopen(self, go_back: GoBack) -> Talk[None]:
        """Take the finished round out of the history, go back into it, and play on."""
        if not self._skipped:
            self._run.withdraw()
        yield from self._take_back(go_back)
        yield from self._play_and_save()

    def _play_and_save(self) -> Talk[None]:
        started = self._run.clock()
        outcome = yield from self._play_to_the_end()
        self._seconds += self._run.clock() - started
        self._skipped = outcome == "skipped"
        if self._skipped:
            return
        self._run.finish(self._solver, "computer", outcome, self._seconds)
        if self._duels is not None:
            yield from self._duels.tell_result()

    def _play_to_the_end(self) -> Talk[str]:
        """Returns how it ended for the computer: "won", "lost", "cheated" or "skipped"."""
        solver = self._solver
        while True:
            # Ask.
            reply = yield from ask_until_valid(self._question(), self._read_reply)
            if isinstance(reply, GoBack):
                yield from self._take_back(reply)
                continue

            # Act.
            self.replies.append(reply)
            try:
                if isinstance(reply, Answer):
                    solver.answer(reply.verdict)
                elif isinstance(reply, Reveal):
                    solver.check(reply.number)
            except CheatingError as error:
                self._clash = error.answers
                yield from self._accuse(error)
                return "cheated"

            # Tell.
            if isinstance(reply, Skip):
                yield Line("I will sit this one out.")
                return "skipped"
            if isinstance(reply, Reveal):
                yield Line(f"{reply.number:,} fits all your answers. You win!")
                yield from self._narrator.closing()
                return "lost"
            if solver.won:
                took = counted(len(solver.answers), "guess")
                yield Line(f"I guessed {reply.guess} in {took}. I win!", reply.verdict)
                yield from self._narrator.closing()
                return "won"
            yield from self._narrator.after_answer(reply)

    def _question(self) -> Question:
        extras = []
        if self.replies:
            extras.append(_UNDO)
        if self._in_duel:
            extras.append(_SKIP)
        if self._solver.over:
            text = "I am out of guesses. What was your number?"
            return Question(text, extras=extras, numbers=whole_range(self._solver))
        text = f"Is your number {self._solver.next_guess()}?"
        return Question(text, f"My guess is {VERDICT_KEYS}:", _VERDICTS, extras)

    def _read_reply(self, typed: str) -> Reply | GoBack:
        return read_reply(typed, self._solver, self.replies, can_skip=self._in_duel)

    def _take_back(self, go_back: GoBack) -> Talk[None]:
        taken_back = self.replies[go_back.turn :]
        del self.replies[go_back.turn :]
        while len(self._solver.answers) > len(self.replies):
            self._solver.undo()
        self._clash = ()
        if len(taken_back) == 1:
            yield Line(f"Taken back: {commas(taken_back[0])}.")
        else:
            yield Line(f"Taken back: {commas(taken_back[0])}, and all after it.")
        yield from self._narrator.progress()

    def _accuse(self, error: CheatingError) -> Talk[None]:
        yield Line(f"I think you are cheating. {commas(error)}")
        back = listed([offer.typed for offer in self.ways_back()[1:]], "or")
        yield Line(f"Was it a slip? Type u to take it back, or {back} to go back to that guess.")

    def ways_back(self) -> list[Offer]:
        """Undo, and after a clash a way back to each guess in it."""
        ways = [_UNDO]
        for answer in self._clash:
            way = Offer(f"u {answer.guess}", f"Back to {answer.guess:,}")
            if way not in ways:
                ways.append(way)
        return ways

    def review(self) -> list[Shown]:
        if self._skipped:
            return []
        rows = self._narrator.rows()
        for reply in self.replies[len(rows) :]:
            if isinstance(reply, Answer):
                rows.append({"Guess": f"{reply.guess:,}", "Answer": reply.verdict.value})
        for row, reply in zip(rows, self.replies, strict=False):
            if reply in self._clash:
                row["Guess"] = "!" + row["Guess"]
        return [Line("My guesses:"), *review_table(rows)]
