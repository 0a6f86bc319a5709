"""What the player can reply in the computer's round, and the ways back to an earlier reply."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer, Verdict
from guess.formatting import commas
from guess.guesser import PLEASE_SAY, Guesser
from guess.parse import to_number
from guess.rounds import whole_range
from guess.talk.reading.readers import WrongKeyError, read_number
from guess.talk.reading.vocabulary import Word, meaning, simplified
from guess.talk.values import Importance, Offer


class Reveal(NamedTuple):
    """The player's number, asked for when the computer is out of guesses."""

    number: int

    def __str__(self) -> str:
        return str(self.number)


class Skip:
    """The player leaves out the computer's half of a duel."""

    def __str__(self) -> str:
        return "skip"


Reply = Answer | Reveal | Skip


class GoBack(NamedTuple):
    """The player takes back one reply, and all the replies after it."""

    turn: int  # The index of that reply.


def read_reply(
    typed: str, solver: Guesser, replies: Sequence[Reply], can_skip: bool
) -> Reply | GoBack:
    """What `typed` means, after the `replies` so far. It changes nothing. Raises ValueError."""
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
        raise WrongKeyError("Which way? Was my guess too high (H) or too low (L)?")
    raise WrongKeyError(PLEASE_SAY)


def read_go_back(typed: str, replies: Sequence[Reply]) -> GoBack | None:
    """Read `u`, or such as `u 25` or `u answer 3`. Anything else gives None."""
    if meaning(typed) is Word.UNDO:
        if not replies:
            raise ValueError("There is no answer to undo yet.")
        return GoBack(len(replies) - 1)
    match = re.fullmatch(r"(u|undo)(?P<answer>answer)?(?P<number>\d.*)", simplified(typed))
    if match is None:
        return None
    number = to_number(match["number"])
    if match["answer"]:
        if not 1 <= number <= len(replies):
            raise ValueError(f"There is no answer {number:,} yet.")
        return GoBack(number - 1)
    turn = latest_turn_about(number, replies)
    if turn is None:
        raise ValueError(f"You have given no answer about {number:,}.")
    return GoBack(turn)


def latest_turn_about(guess: int, replies: Sequence[Reply]) -> int | None:
    """In Liar the computer may ask about one number several times."""
    latest = None
    for turn, reply in enumerate(replies):
        if isinstance(reply, Answer) and reply.guess == guess:
            latest = turn
    return latest


def clashing_turns(clash: Sequence[Answer], replies: Sequence[Reply]) -> list[int]:
    """The index in `replies` of each answer in `clash`.

    In Liar the same answer can be given twice. If a clash needs only one of the two, it names
    the later. So this searches from the end.
    """
    wanted = list(clash)
    turns = []
    for turn in reversed(range(len(replies))):
        if wanted and replies[turn] == wanted[-1]:
            wanted.pop()
            turns.append(turn)
    return sorted(turns)


def ways_back(turns: Sequence[int], replies: Sequence[Reply]) -> list[Offer]:
    """Offer to undo the last reply, and to go back to each earlier one of `turns`."""
    ways = [Offer("u", "Undo", _describe(len(replies) - 1, replies), Importance.MAIN)]
    for turn, reply in enumerate(replies[:-1]):
        if turn not in turns or not isinstance(reply, Answer):
            continue
        if latest_turn_about(reply.guess, replies) == turn:
            typed = f"u {reply.guess}"
            label = f"Back to {reply.guess:,}"
        else:  # Naming the guess would lead to a later question about the same number.
            typed = f"u answer {turn + 1}"
            label = f"Back to answer {turn + 1}"
        ways.append(Offer(typed, label, _describe(turn, replies), Importance.FURTHER_BACK))
    return ways


def _describe(turn: int, replies: Sequence[Reply]) -> str:
    """In Liar the same answer can be given twice, and then only its number tells which is meant."""
    words = commas(replies[turn])
    if replies.count(replies[turn]) > 1:
        return f"{words} (answer {turn + 1})"
    return words
