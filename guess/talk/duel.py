"""Who has won a Numberex duel, and the score."""

from collections import Counter
from itertools import pairwise

from guess.formatting import counted
from guess.records import Record
from guess.talk.run_state import Run
from guess.talk.values import Line, Talk


class Duels:
    """The duels of a run."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def tell_result(self) -> Talk[None]:
        """Of the duel that has just ended, and of all so far."""
        run = self._run
        score: Counter[str] = Counter()
        for yours, mine in pairwise(run.finished):
            if mine.mode == run.mode and mine.guesser == "computer":
                winner, why = _winner_and_reason(yours, mine)
                score[winner] += 1
        if winner == "nobody":
            yield Line(f"The duel is a draw, {run.name}: {why}.")
        else:
            yield Line(f"The duel goes to {winner}, {run.name}: {why}.")
        text = f"Score: you {score['you']}, me {score['me']}"
        if score["nobody"] > 0:
            text += f", {counted(score['nobody'], 'draw')}"
        yield Line(f"{text}.")


def _winner_and_reason(yours: Record, mine: Record) -> tuple[str, str]:
    """The winner is "you", "me" or "nobody"."""
    if mine.outcome == "cheated":
        return "me", "your answers did not add up"
    if yours.outcome == "lost" and mine.outcome == "lost":
        return "nobody", "neither of us found the number"
    if yours.outcome == "lost":
        return "me", "only I found the number"
    if mine.outcome == "lost":
        return "you", "only you found the number"
    took = counted(yours.guess_count, "guess")
    if yours.guess_count == mine.guess_count:
        return "nobody", f"{took} each"
    winner = "you" if yours.guess_count < mine.guess_count else "me"
    return winner, f"you took {took}, I took {mine.guess_count}"
