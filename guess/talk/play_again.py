"""The question after a round: play again, review it, undo an answer, or go somewhere else."""

from typing import NamedTuple

from guess.engine import Game
from guess.talk.my_turn import UNDO, MyTurn
from guess.talk.reading.asking import Leave, ToMenu, ask_until_valid
from guess.talk.reading.readers import find_offer, wrong_key_error
from guess.talk.reading.replies import GoBack, read_go_back, undo_offers
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.review import review_your_round
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, Talk, keyboard_tip

_YES = Offer("y", "Yes")
_NO = Offer("n", "No")
_MENU = Offer("m", "Menu", importance=Importance.TUCKED_AWAY)
_REVIEW = Offer("r", "Review")
_STATS = Offer("s", "Stats", importance=Importance.TUCKED_AWAY)


class AgainPrompt(NamedTuple):
    """The wording of the "Play again?" question, and of the list of keys that follows it.

    Numberex replaces these defaults with its own wording.
    """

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
    """Ask whether to play again after a round, and return only if the player says yes.

    Before deciding, the player can review the round, undo an answer or see the statistics. Saying
    no raises Leave, and choosing the menu raises ToMenu.

    Pass the player's `game`, the computer's `turn`, or both after a duel. `with_middle` says
    whether the review may show the middle of each range.
    """
    while True:
        choice = yield from _ask_what_next(run, turn, prompt)
        if turn is not None and isinstance(choice, GoBack):
            yield from turn.reopen(choice)
        elif choice == _REVIEW:
            if game is not None:
                yield from review_your_round(game, with_middle)
            if turn is not None:
                key_was_shown = game is not None and len(game.guesses) > 0
                yield from turn.review(with_key=not key_was_shown)
        elif choice == _STATS:
            yield from run.show_stats(run)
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
        # Do not ask "Do you want to undo?". A child would say yes, which starts a new round.
        ways = undo_offers(turn.clash, turn.replies)
        yield Line("If you gave a wrong answer by mistake, you can undo it.")
        for which, way in ways.items():
            yield keyboard_tip(f'  To undo your {which} ("{way.about}"), type: {way.typed}')
        *earlier, last = ways.values()
        question = Question(
            prompt.text, prompt.keys_after_clash, [last, *earlier, *offers], after_round=True
        )
    else:
        question = Question(prompt.text, prompt.keys_with_undo, offers, [UNDO], after_round=True)
    if run.store is not None:
        question = question._replace(extras=[*question.extras, _STATS])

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
        offer = find_offer(typed, [*offers, _STATS])
        if offer is None:
            in_prompt = [
                one
                for one in (*question.offers, *question.extras)
                if one != _STATS and one.importance is not Importance.FURTHER_BACK
            ]
            raise wrong_key_error(in_prompt)
        return offer

    choice = yield from ask_until_valid(run, question, read)
    return choice
