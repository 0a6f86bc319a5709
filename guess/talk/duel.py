"""Decides who has won a Numberex duel, announces the result, and keeps the score."""

from collections import Counter
from typing import Literal

from guess.formatting import counted
from guess.history.records import Record
from guess.talk.terms import tries
from guess.talk.values import Line, Talk

# Who has won a duel, in the computer's words: "you" is the player, and "nobody" means a draw.
Winner = Literal["you", "me", "nobody"]


class Duel:
    """Announces the result of one duel between player and computer, and updates the score.

    It is created once the player's round, `yours`, is over. `score` counts this player's duels by
    their winner.
    """

    def __init__(self, name: str, yours: Record, score: Counter[Winner]) -> None:
        self._name = name
        self._yours = yours
        self._score = score
        self._winner: Winner | None = None

    def finish(self, mine: Record) -> Talk[None]:
        """Decide who won the duel, update the score, and tell the player."""
        self._winner = winner_of(self._yours, mine)
        self._score[self._winner] += 1
        yield Line(self._announcement(mine))
        yield from self.tell_score()

    def withdraw(self) -> Talk[None]:
        """Remove this duel's result from the score, because the player has undone an answer."""
        assert self._winner is not None
        self._score[self._winner] -= 1
        yield Line(f"That result no longer counts. Score: {self._score_in_words()}.")

    def tell_score(self) -> Talk[None]:
        """Show how many duels each side has won.

        Nothing is shown if this duel was skipped before it ever had a result.
        """
        if self._winner is not None:
            yield Line(f"Score: {self._score_in_words()}.")

    def _announcement(self, mine: Record) -> str:
        name = self._name
        your_tries = tries(self._yours.guess_count)
        if mine.outcome == "cheated":
            return f"You broke the rules, {name}, so I win!"
        if self._winner == "me":
            if self._yours.outcome == "lost":
                return f"I found your number, {name}, and you didn't find mine. Ta-da! I win!"
            return f"That beats your {your_tries}, {name}. Ta-da! I win!"
        if self._winner == "you":
            if mine.outcome == "lost":
                return f"Unlike me, you found the number, {name}. You win!"
            return f"But you only needed {your_tries}, {name}. You win!"
        if mine.outcome == "lost":
            return f"We both missed, {name}, so it's a draw."
        return f"You took {your_tries} too, {name}, so it's a draw."

    def _score_in_words(self) -> str:
        text = f"you {self._score['you']}, me {self._score['me']}"
        if self._score["nobody"] > 0:
            text += f" (and {counted(self._score['nobody'], 'draw')})"
        return text


def winner_of(yours: Record, mine: Record) -> Winner:
    """Return who won a duel, given the player's round (`yours`) and the computer's (`mine`)."""
    if mine.outcome == "cheated":
        return "me"
    if yours.outcome == "lost" and mine.outcome == "lost":
        return "nobody"
    if yours.outcome == "lost":
        return "me"
    if mine.outcome == "lost":
        return "you"
    if yours.guess_count == mine.guess_count:
        return "nobody"
    return "you" if yours.guess_count < mine.guess_count else "me"
