"""The round in which the computer guesses: ask about a guess, take the reply, and tell."""

from guess.answers import Answer
from guess.formatting import commas, counted, span
from guess.guesser import VERDICT_KEYS, CheatingError
from guess.rounds import whole_range
from guess.talk.duel import Duel
from guess.talk.narrators import Narrator
from guess.talk.pictures import ReviewPicture
from guess.talk.reading.asking import ask_until_valid
from guess.talk.reading.replies import (
    GoBack,
    Reply,
    Reveal,
    Skip,
    clashing_turns,
    read_reply,
)
from guess.talk.review import show_review
from guess.talk.run_state import Run
from guess.talk.terms import guesses_to_spare
from guess.talk.values import Importance, Line, Offer, Question, Talk

_VERDICTS = (Offer("h", "Too high"), Offer("l", "Too low"), Offer("c", "Correct"))
UNDO = Offer("u", "Undo")
_SKIP = Offer("skip", "Skip", importance=Importance.TUCKED_AWAY)


class MyTurn:
    """One such round. It is an object, because the player can open it again after its end.

    `narrator` brings the solver and its words. `duel` is given if this round is half of one.
    """

    def __init__(self, run: Run, narrator: Narrator, duel: Duel | None = None) -> None:
        self._run = run
        self._narrator = narrator
        self._solver = narrator.solver
        self._duel = duel
        self._in_duel = duel is not None
        self.replies: list[Reply] = []  # Even a reply that the solver refused is here.
        self.clash: list[int] = []  # The indexes of the replies that clash.
        self._skipped = False
        self._seconds = 0.0

    def play(self) -> Talk[None]:
        yield Line(f"Think of a number from {commas(span(whole_range(self._solver)))}.")
        yield from self._narrator.rules()
        yield from self._run.say_keys_once("Type u to undo, q to quit, or help.")
        if self._in_duel:
            yield from self._run.say_keys_once("Type skip to leave my turn out.")
        yield from self._play_and_save()

    def reopen(self, go_back: GoBack) -> Talk[None]:
        """Take the finished round out of the history, go back into it, and play on."""
        if not self._skipped:
            self._run.withdraw()
            if self._duel is not None:
                yield from self._duel.withdraw()
        yield from self._take_back(go_back)
        yield from self._play_and_save()

    def _play_and_save(self) -> Talk[None]:
        started = self._run.clock()
        outcome = yield from self._play_to_the_end()
        self._seconds += self._run.clock() - started
        self._skipped = outcome == "skipped"
        if not self._skipped:
            self._run.finish(self._solver, "computer", outcome, self._seconds)
        if self._duel is None:
            return
        if self._skipped:
            yield from self._duel.tell_score()
        else:
            yield from self._duel.finish(self._run.finished[-1])

    def _play_to_the_end(self) -> Talk[str]:
        """Returns how it ended for the computer: "won", "lost", "cheated" or "skipped"."""
        solver = self._solver
        while True:
            # Ask.
            reply = yield from ask_until_valid(self._run, self._question(), self._read_reply)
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
                self.clash = clashing_turns(error.answers, self.replies)
                yield Line(f"I think you are cheating. {commas(error)}")
                return "cheated"

            # Tell.
            if isinstance(reply, Skip):
                yield Line("I will sit this one out.")
                return "skipped"
            if isinstance(reply, Reveal):
                yield from self._tell_loss(reply)
                return "lost"
            if solver.won:
                yield from self._tell_win(reply)
                return "won"
            yield from self._narrator.after_answer(reply)

    def _tell_win(self, answer: Answer) -> Talk[None]:
        found = f"I guessed {answer.guess} in {counted(len(self.replies), 'guess')}."
        if self._in_duel:  # Only the duel's result says who wins.
            yield Line(f"{found} I had {guesses_to_spare(self._solver)}.", answer.verdict)
        else:
            yield Line(f"{found} I win!", answer.verdict)
        yield from self._narrator.closing()

    def _tell_loss(self, reveal: Reveal) -> Talk[None]:
        fits = f"{reveal.number:,} fits all your answers."
        if self._in_duel:
            yield Line(fits)
        else:
            yield Line(f"{fits} You win!")
        yield from self._narrator.closing()

    def _question(self) -> Question:
        extras = []
        if self.replies:
            extras.append(UNDO)
        if self._in_duel:
            extras.append(_SKIP)
        if self._solver.over:
            text = "I am out of guesses. What was your number?"
            return Question(text, extras=extras, numbers=whole_range(self._solver))
        text = f"Is your number {self._solver.next_guess()}?"
        return Question(text, f"Am I {VERDICT_KEYS}?", _VERDICTS, extras)

    def _read_reply(self, typed: str) -> Reply | GoBack:
        return read_reply(typed, self._solver, self.replies, can_skip=self._in_duel)

    def _take_back(self, go_back: GoBack) -> Talk[None]:
        taken_back = self.replies[go_back.turn :]
        del self.replies[go_back.turn :]
        while len(self._solver.answers) > len(self.replies):
            self._solver.undo()
        self.clash = []
        news = f"Taken back: {commas(taken_back[0])}"
        if len(taken_back) > 1:
            news += ", and all after it"
        yield from self._narrator.progress(f"{news}.")

    def review(self) -> Talk[None]:
        if self._skipped:
            return
        answers = [reply for reply in self.replies if isinstance(reply, Answer)]
        rows = self._narrator.review_rows(answers)
        for turn in self.clash:
            rows[turn] = rows[turn]._replace(note="this answer clashes", is_fault=True)
        yield from self._narrator.before_review()
        yield from show_review("My guesses:", ReviewPicture(rows, with_middle=False))
