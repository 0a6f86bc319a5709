"""What can come after a round: another one, its review, the menu, or a way back into it."""

from typing import NamedTuple

from guess.engine import Game
from guess.talk.my_turn import UNDO, MyTurn
from guess.talk.reading.asking import Leave, ToMenu, ask_until_valid
from guess.talk.reading.readers import find_offer, please_choose
from guess.talk.reading.replies import GoBack, read_go_back, ways_back
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.review import review_your_round
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, Talk, about_keys

_YES = Offer("y", "Yes")
_NO = Offer("n", "No")
_MENU = Offer("m", "Menu", importance=Importance.TUCKED_AWAY)
_REVIEW = Offer("r", "Review")


class AgainPrompt(NamedTuple):
    """How the question is put. Numberex has words of its own."""

    text: str = "Play again?"
    keys: str = "y=yes, n=no, m=menu, r=review:"
    keys_with_undo: str = "y=yes, n=no, m=menu, r=review, u=undo:"
    keys_after_clash: str = "u=undo, y=new round, n=no, m=menu, r=review:"


_USUAL_PROMPT = AgainPrompt()


def ask_to_play_again(
    run: Run,
    game: Game | None = None,
    turn: MyTurn | None = None,
    prompt: AgainPrompt = _USUAL_PROMPT,
    with_middle: bool = True,
) -> Talk[None]:
    """Ask after the player's `game`, the computer's `turn`, or both.

    `with_middle` says whether the review may show the middle.
    It returns if the answer is yes. Otherwise it raises Leave or ToMenu.
    """
    while True:
        choice = yield from _ask_what_next(run, turn, prompt)
        if turn is not None and isinstance(choice, GoBack):
            yield from turn.reopen(choice)
        elif choice == _REVIEW:
            if game is not None:
                yield from review_your_round(game, with_middle)
            if turn is not None:
                yield from turn.review()
        elif choice == _MENU:
            raise ToMenu
        elif choice == _NO:
            raise Leave
        else:
            run.seeds.end_round()
            yield Line()
            return


def _ask_what_next(run: Run, turn: MyTurn | None, prompt: AgainPrompt) -> Talk[Offer | GoBack]:
    offers = [_YES, _NO, _MENU, _REVIEW]
    if turn is None:
        question = Question(prompt.text, prompt.keys, offers, after_round=True)
    elif turn.clash:
        # Undoing is no question of its own: a child would say yes, and so start a new round.
        ways = ways_back(turn.clash, turn.replies)
        yield Line("If it was a slip, you can undo it.")
        for way in ways:
            yield about_keys(f'  Type {way.typed} to undo "{way.about}".')
        question = Question(
            prompt.text, prompt.keys_after_clash, [*ways, *offers], after_round=True
        )
    else:
        question = Question(prompt.text, prompt.keys_with_undo, offers, [UNDO], after_round=True)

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
        offer = find_offer(typed, offers)
        if offer is None:
            raise please_choose([*question.offers, *question.extras])
        return offer

    choice = yield from ask_until_valid(run, question, read)
    return choice
