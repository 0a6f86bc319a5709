"""What can come after a round: another one, its review, the menu, or a way back into it."""

from guess.engine import Game
from guess.talk.asking import Leave, ToMenu, ask_until_valid
from guess.talk.my_turn import MyTurn
from guess.talk.readers import read_choice
from guess.talk.replies import GoBack, read_go_back
from guess.talk.values import Line, Offer, Question, Talk
from guess.talk.vocabulary import Word, meaning
from guess.talk.your_turn import your_review

_YES = Offer("y", "Yes")
_NO = Offer("n", "No")
_MENU = Offer("m", "Menu")
_REVIEW = Offer("r", "Review")
_OFFERS = (_YES, _NO, _MENU, _REVIEW)


def ask_to_play_again(
    game: Game | None = None,
    turn: MyTurn | None = None,
    text: str = "Play again?",
    keys: str = "y=yes, n=no, m=menu, r=review{undo}:",
) -> Talk[None]:
    """Ask after the player's `game`, the computer's `turn`, or both.

    It returns if the answer is yes. Otherwise it raises Leave or ToMenu.
    """

    def read(typed: str) -> Offer | GoBack:
        if turn is not None:
            go_back = read_go_back(typed, turn.replies)
            if go_back is not None:
                return go_back
        word = meaning(typed)
        if word in (Word.YES, Word.OK):
            return _YES
        if word is Word.NO:
            return _NO
        return read_choice(typed, _OFFERS)

    while True:
        if turn is None:
            question = Question(text, keys.format(undo=""), _OFFERS, after_round=True)
        else:
            with_undo = keys.format(undo=", u=undo")
            question = Question(text, with_undo, _OFFERS, turn.ways_back(), after_round=True)
        choice = yield from ask_until_valid(question, read)
        if turn is not None and isinstance(choice, GoBack):
            yield from turn.reopen(choice)
        elif choice == _REVIEW:
            if game is not None:
                yield from your_review(game)
            if turn is not None:
                yield from turn.review()
        elif choice == _MENU:
            raise ToMenu
        elif choice == _NO:
            raise Leave
        else:
            yield Line()
            return
