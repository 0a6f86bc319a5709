"""Describes a question's buttons and text field as JSON, for controls.js to draw."""

from typing import Any

from guess.talk.run_state import Run
from guess.talk.values import Importance, Offer, Question
from guess.web.sharing import flags_for_same_round, result_text, warning_about_link


def controls_for(question: Question, run: Run) -> dict[str, Any]:
    """Return a description of the buttons and the text field for answering a question.

    `offers` are the large buttons and `extras` are the small ones. The buttons in `more` and
    `earlier` are hidden until the player asks for them.
    """
    offers = []
    extras = []
    more = []
    earlier = []
    further_back = [one for one in question.offers if one.importance is Importance.FURTHER_BACK]
    for offer in (*question.offers, *question.extras):
        if offer.importance is Importance.TUCKED_AWAY:
            more.append(_button(offer))
        # Several undo buttons would push the No button off the screen.
        elif offer in further_back and len(further_back) > 1:
            earlier.append(_button(offer))
        elif offer in question.offers:
            offers.append(_button(offer))
        else:
            extras.append(_button(offer))

    keyboard = None
    if question.numbers is not None:
        keyboard = "numeric"
    elif question.any_text:
        keyboard = "text"

    result = None
    if question.after_round:
        result = {
            "text": result_text(run),
            "flags": flags_for_same_round(run),
            "warning": warning_about_link(run),
        }
    return {
        "offers": offers,
        "extras": extras,
        "more": more,
        "earlier": earlier,
        "default": None if question.default is None else question.default.label,
        "keyboard": keyboard,
        "result": result,
    }


def _button(offer: Offer) -> dict[str, Any]:
    return {
        "typed": offer.typed,
        "label": offer.label,
        "about": offer.about,
        "main": offer.importance is Importance.MAIN,
    }
