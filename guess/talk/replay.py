"""What comes after a round: another, its review, the menu, or a way back into it."""

from collections.abc import Sequence
from functools import partial

from guess.talk import Line, Offer, Question, Shown, Talk
from guess.talk.asking import Leave, ToMenu, ask, read_choice
from guess.talk.my_turn import MyTurn
from guess.talk.vocabulary import Word, meaning

_OFFERS = (Offer("y", "Yes"), Offer("n", "No"), Offer("m", "Menu"), Offer("r", "Review"))
_KEYS = {Word.YES: "y", Word.OK: "y", Word.NO: "n"}


def replay(
    review: Sequence[Shown] = (),
    turn: MyTurn | None = None,
    again: tuple[str, str] = ("Play again?", "y=yes, n=no, m=menu, r=review{}:"),
) -> Talk[None]:
    """Ask after the player's round, the computer's `turn`, or both. It returns to play again."""
    text, keys = again[0], again[1].format(", u=undo" if turn else "")
    while True:
        extras = turn.ways_back() if turn else []
        question = Question(text, keys, _OFFERS, after_round=True, extras=extras)
        answer = yield from ask(question, partial(_read, turn))
        if turn and isinstance(answer, int):
            yield from turn.reopen(answer)
        elif answer == "r":
            yield from [*review, *(turn.review() if turn else ())]
        elif answer == "y":
            yield Line()
            return
        else:
            raise ToMenu if answer == "m" else Leave


def _read(turn: MyTurn | None, typed: str) -> str | int:
    """A key, or how many answers to keep of the computer's turn."""
    if turn and (kept := turn.read_undo(typed)) is not None:
        return kept
    word = meaning(typed)
    return _KEYS[word] if word in _KEYS else read_choice(_OFFERS, typed)
