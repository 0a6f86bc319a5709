"""Who has won a Numberex duel, and the player's score."""

from collections import Counter

from guess.formatting import counted
from guess.history.records import Record
from guess.talk.values import Line, Talk


class Duel:
    """One duel, from the moment when the player's half of it is over.

    `score` counts this player's duels by their winner: "you", "me" or "nobody".
    """

    def __init__(self, name: str, yours: Record, score: Counter[str]) -> None:
        self._name = name
        self._yours = yours
        self._score = score
        self._winner = ""

    def finish(self, mine: Record) -> Talk[None]:
        """Add the result to the score, and tell both."""
        self._winner, why = winner_and_reason(self._yours, mine)
        self._score[self._winner] += 1
        if self._winner == "you":
            yield Line(f"The duel goes to you, {self._name}: {why}. You win!")
        elif self._winner == "me":
            yield Line(f"The duel goes to me, {self._name}: {why}. I win!")
        else:
            yield Line(f"The duel is a draw, {self._name}: {why}.")
        yield from self.tell_score()

    def withdraw(self) -> Talk[None]:
        """Take the result out of the score, because the computer's half is being played again."""
        self._score[self._winner] -= 1
        yield Line(f"Without this duel, the score is {self._score_in_words()}.")

    def tell_score(self) -> Talk[None]:
        """A duel that was skipped has not changed the score, unless it had a result before."""
        if self._winner:
            yield Line(f"Score: {self._score_in_words()}.")

    def _score_in_words(self) -> str:
        text = f"you {self._score['you']}, me {self._score['me']}"
        if self._score["nobody"] > 0:
            text += f", {counted(self._score['nobody'], 'draw')}"
        return text


def winner_and_reason(yours: Record, mine: Record) -> tuple[str, str]:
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
