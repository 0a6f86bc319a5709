"""Turns a question into JSON for controls.js, which makes its buttons and its field."""

from typing import Any

from guess.talk.run_state import Run
from guess.talk.values import Importance, Offer, Question
from guess.web.sharing import flags_for_same_round, result_text, warning_about_link


def controls_for(question: Question, run: Run) -> dict[str, Any]:
    """`offers` are large buttons and `extras` are small. `more` and `earlier` are folded away."""
    offers = []
    extras = []
    more = []
    earlier = []
    further_back = [one for one in question.offers if one.importance is Importance.FURTHER_BACK]
    for offer in (*question.offers, *question.extras):
        if offer.importance is Importance.TUCKED_AWAY:
            more.append(_button(offer))
        elif offer in further_back and len(further_back) > 1:  # They would push No off the screen.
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
