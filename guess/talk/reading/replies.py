"""Parses the player's replies to the computer's guesses, including requests to undo one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer, Verdict
from guess.formatting import commas, counted, ordinal
from guess.guesser import PLEASE_SAY, Guesser
from guess.parse import to_number
from guess.rounds import whole_range
from guess.talk.reading.readers import WrongKeyError, read_number
from guess.talk.reading.vocabulary import Word, meaning, simplified
from guess.talk.values import Importance, Offer

_NOTHING_TO_UNDO = "There's nothing to undo yet."


class Reveal(NamedTuple):
    """A reply in which the player reveals their number, after the computer runs out of guesses."""

    number: int

    def __str__(self) -> str:
        return f"my number was {self.number}"


class Skip:
    """A reply in which the player chooses to skip the computer's half of a duel."""

    def __str__(self) -> str:
        return "skip"


Reply = Answer | Reveal | Skip


class GoBack(NamedTuple):
    """A request from the player to undo one of their replies, and all the replies after it."""

    turn: int  # The index of that reply.


def read_reply(
    typed: str, solver: Guesser, replies: Sequence[Reply], can_skip: bool
) -> Reply | GoBack:
    """Parse the player's reply to the computer: a verdict, their number, a skip or an undo.

    `replies` holds the earlier replies. This changes neither them nor the solver. Raises ValueError
    if the text is not a valid reply.
    """
    go_back = read_go_back(typed, replies)
    if go_back is not None:
        return go_back
    word = meaning(typed)
    if word is Word.SKIP and can_skip:
        return Skip()
    if solver.over:
        return Reveal(read_number(typed, whole_range(solver)))
    if isinstance(word, Verdict):
        return Answer(solver.next_guess(), word)
    if word is Word.YES:
        return Answer(solver.next_guess(), Verdict.CORRECT)
    if word is Word.NO:
        raise WrongKeyError("OK, but was my guess too high (H) or too low (L)?")
    raise WrongKeyError(PLEASE_SAY)


def read_go_back(typed: str, replies: Sequence[Reply]) -> GoBack | None:
    """Parse an undo command such as `u`, `u 25` or `u answer 3`. Return None for other text.

    Raises ValueError if there is no such reply to undo.
    """
    if meaning(typed) is Word.UNDO:
        if not replies:
            raise ValueError(_NOTHING_TO_UNDO)
        return GoBack(len(replies) - 1)
    match = re.fullmatch(r"(u|undo)(?P<answer>answer)?(?P<number>\d.*)", simplified(typed))
    if match is None:
        return None
    number = to_number(match["number"])
    if match["answer"]:
        if not replies:
            raise ValueError(_NOTHING_TO_UNDO)
        if not 1 <= number <= len(replies):
            given = counted(len(replies), "answer")
            raise ValueError(f"I can't find that answer. So far you've given me {given}.")
        return GoBack(number - 1)
    turn = _latest_turn_about(number, replies)
    if turn is None:
        raise ValueError(f"You haven't told me anything about the number {number:,}.")
    return GoBack(turn)


def _latest_turn_about(guess: int, replies: Sequence[Reply]) -> int | None:
    """Find which answer the player means by an undo such as `u 25`: the latest about `guess`.

    There can be several such answers in Liar, where the computer may repeat a guess.
    """
    latest = None
    for turn, reply in enumerate(replies):
        if isinstance(reply, Answer) and reply.guess == guess:
            latest = turn
    return latest


def clashing_turns(clash: Sequence[Answer], replies: Sequence[Reply]) -> list[int]:
    """Find the turns on which the player gave contradictory answers, so they can be undone.

    In Liar the same answer can be given twice. If only one of the two is needed for the
    contradiction, the solver reports the later one. So this searches from the end.
    """
    wanted = list(clash)
    turns = []
    for turn in reversed(range(len(replies))):
        if wanted and replies[turn] == wanted[-1]:
            wanted.pop()
            turns.append(turn)
    return sorted(turns)


def undo_offers(turns: Sequence[int], replies: Sequence[Reply]) -> dict[str, Offer]:
    """Return the undo choices to offer after the player's answers have contradicted each other.

    There is a choice for each answer whose index is in `turns`, and one for the last reply. They
    come in the order of the answers. Each key says which answer it is, such as "second answer".
    """
    ways = {}
    for turn, reply in enumerate(replies[:-1]):
        if turn in turns:
            which = f"{ordinal(turn + 1)} answer"
            offer = Offer(
                f"undo answer {turn + 1}", f"Undo {which}", commas(reply), Importance.FURTHER_BACK
            )
            ways[which] = offer
    ways["last answer"] = Offer("u", "Undo", commas(replies[-1]), Importance.MAIN)
    return ways
