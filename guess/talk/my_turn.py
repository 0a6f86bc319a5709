"""Plays a round in which the computer guesses and the player answers."""

from typing import Literal

from guess.answers import Answer
from guess.formatting import commas, ordinal, span
from guess.guesser import VERDICT_KEYS, CheatingError
from guess.history.records import Outcome
from guess.rounds import whole_range
from guess.talk import reactions
from guess.talk.duel import Duel
from guess.talk.narrators import Narrator
from guess.talk.pictures import ReviewChart
from guess.talk.reading.asking import ask_until_valid
from guess.talk.reading.replies import (
    GoBack,
    Reply,
    Reveal,
    Skip,
    clashing_turns,
    read_reply,
)
from guess.talk.run_state import Run
from guess.talk.terms import sentences
from guess.talk.values import Importance, Line, Offer, Question, Talk

_VERDICTS = (Offer("h", "Too high"), Offer("l", "Too low"), Offer("c", "Correct"))
UNDO = Offer("u", "Undo")
_SKIP = Offer("skip", "Skip the computer's turn", importance=Importance.TUCKED_AWAY)


class MyTurn:
    """One round in which the computer guesses the player's number.

    This is a class rather than a function, because the player can undo an answer after the round
    has ended, and play on. `narrator` provides the solver and the computer's messages. `duel` is
    given if this round is the second half of a duel.
    """

    def __init__(self, run: Run, narrator: Narrator, duel: Duel | None = None) -> None:
        self._run = run
        self._narrator = narrator
        self._solver = narrator.solver
        self._duel = duel
        self._in_duel = duel is not None
        self.replies: list[Reply] = []  # This includes a reply that the solver rejected.
        self.clash: list[int] = []  # The indexes of any replies that contradict each other.
        self._skipped = False
        self._seconds = 0.0

    def play(self) -> Talk[None]:
        """Introduce the computer's round, play it to its end, and save it."""
        yield Line(f"Think of a number from {commas(span(whole_range(self._solver)))}.")
        yield from self._narrator.rules()
        yield from self._run.say_tip_once('Type u to undo, "help" for the rules, or q to quit.')
        if self._in_duel:
            yield from self._run.say_tip_once('If you would rather skip my turn, type "skip".')
        yield from self._play_and_save()

    def reopen(self, go_back: GoBack) -> Talk[None]:
        """Reopen the computer's finished round, because the player wants to undo an answer.

        The old result is first removed from the history, and from the duel's score.
        """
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
        if outcome != "skipped":
            self._run.finish(self._solver, "computer", outcome, self._seconds)
        if self._duel is None:
            return
        if self._skipped:
            yield from self._duel.tell_score()
        else:
            yield from self._duel.finish(self._run.finished[-1])

    def _play_to_the_end(self) -> Talk[Outcome | Literal["skipped"]]:
        """Make guesses until the round ends, and return how it ended for the computer."""
        solver = self._solver
        while True:
            # Ask the player about the guess.
            reply = yield from ask_until_valid(self._run, self._question(), self._read_reply)
            if isinstance(reply, GoBack):
                yield from self._take_back(reply)
                continue

            # Give the reply to the solver, which checks it for cheating.
            self.replies.append(reply)
            try:
                if isinstance(reply, Answer):
                    solver.answer(reply.verdict)
                elif isinstance(reply, Reveal):
                    solver.check(reply.number)
            except CheatingError as error:
                self.clash = clashing_turns(error.answers, self.replies)
                yield Line(f"I think you are cheating. {commas(error)} Hmph, that's not fair!")
                return "cheated"

            # Respond to the reply.
            if isinstance(reply, Skip):
                yield Line("OK, I'll skip my turn.")
                return "skipped"
            if isinstance(reply, Reveal):
                yield from self._tell_loss(reply)
                return "lost"
            if solver.won:
                yield from self._tell_win(reply)
                return "won"
            yield from self._narrator.after_answer(reply)

    def _tell_win(self, answer: Answer) -> Talk[None]:
        found = f"I guessed {answer.guess} on my {ordinal(len(self.replies))} try."
        boast = reactions.to_my_win(self._solver, self._run.wins_in_a_row("computer"))
        if self._in_duel:  # Only the duel's result says who wins.
            yield Line(sentences(found, boast), answer.verdict)
        else:
            yield Line(sentences(found, boast or "Am I good, or what?", "I win!"), answer.verdict)
        yield from self._narrator.after_win()

    def _tell_loss(self, reveal: Reveal) -> Talk[None]:
        text = f"So it was {reveal.number:,}! {reactions.to_my_loss(self._solver, reveal.number)}"
        yield Line(text if self._in_duel else f"{text} You win!")

    def _question(self) -> Question:
        extras = []
        if self.replies:
            extras.append(UNDO)
        if self._in_duel:
            extras.append(_SKIP)
        if self._solver.over:
            text = "I'm out of guesses. What was your number?"
            return Question(text, extras=extras, numbers=whole_range(self._solver))
        text = f"Is your number {self._solver.next_guess()}?"
        return Question(text, f"Say if I'm {VERDICT_KEYS}:", _VERDICTS, extras)

    def _read_reply(self, typed: str) -> Reply | GoBack:
        return read_reply(typed, self._solver, self.replies, can_skip=self._in_duel)

    def _take_back(self, go_back: GoBack) -> Talk[None]:
        """Undo the chosen reply and all later ones, and tell the player what was undone."""
        taken_back = self.replies[go_back.turn :]
        del self.replies[go_back.turn :]
        while len(self._solver.answers) > len(self.replies):
            self._solver.undo()
        self.clash = []
        said = commas(taken_back[0])
        if taken_back[0] in self.replies:  # An earlier answer was the same, and it still counts.
            news = f'OK, I\'ll forget your {ordinal(go_back.turn + 1)} answer ("{said}")'
        else:
            news = f'OK, I\'ll forget that you said "{said}"'
        if len(taken_back) > 1:
            news += ", and everything after that"
        yield from self._narrator.progress(f"{news}.")

    def review(self, with_key: bool) -> Talk[None]:
        """Show the computer's guesses, and mark the answers that contradict each other."""
        if self._skipped:
            return
        answers = [reply for reply in self.replies if isinstance(reply, Answer)]
        rows = self._narrator.review_rows(answers)
        for turn in self.clash:
            rows[turn] = rows[turn].doubted(
                self._narrator.note_on_clash(turn, self.clash, self.replies)
            )
        yield Line("Let's look back at my guesses and your answers.")
        yield from self._narrator.before_review()
        yield ReviewChart(rows, with_middle=False, with_key=with_key)
