"""After a clash in the computer's round: which replies are in it, and the ways back to them."""

from collections.abc import Sequence

from guess.answers import Answer
from guess.formatting import commas
from guess.talk.reading.replies import Reply, latest_turn_about
from guess.talk.values import Importance, Offer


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
    """An offer to take back the last reply, and one to go back to each earlier one of `turns`."""
    ways = [Offer("u", "Take it back", commas(replies[-1]), Importance.MAIN)]
    for turn, reply in enumerate(replies[:-1]):
        if turn not in turns or not isinstance(reply, Answer):
            continue
        if latest_turn_about(reply.guess, replies) == turn:
            ways.append(Offer(f"u {reply.guess}", f"Back to {reply.guess:,}", commas(reply)))
        else:  # that would lead to a later question about the same number
            ways.append(Offer(f"u answer {turn + 1}", f"Back to answer {turn + 1}", commas(reply)))
    return ways
