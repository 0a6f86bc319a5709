"""The page's front: the conversation as JSON for page.js to draw. It runs in Pyodide.

The same chance and the same typed lines give the same conversation, so those are all that the
page keeps to resume after a reload.
"""

import json
import random
import time
from typing import Any, NamedTuple

from guess import __version__
from guess.rules import size
from guess.talk import Bar, Choices, Fault, Line, NumberLine, Question, Shown, Table, Title
from guess.talk.flags import read_flags
from guess.talk.menu import conversation
from guess.talk.report import shareable
from guess.talk.run import Flags, Run
from guess.web.shelf import Shelf, Storage
from guess.words import harmless

_Drawn = dict[str, Any]
_MOST_REDRAWN = 300


class _Typed(NamedTuple):
    text: str
    time: float
    key: str  # under which a round that it ends is kept
    high_score: bool = False


class Page:
    """`address` is the query, as a JSON list of pairs. `journal` is from the last reply, if any."""

    def __init__(self, address: str, journal: str, storage: Storage) -> None:
        self._drawn: list[_Drawn] = []
        self._shelf = Shelf(storage, lambda text: self._show(Fault(text)))
        self._chance, self._now, typed = _read_journal(journal)
        self._started, self._typed = self._now, typed
        try:
            flags = read_flags(dict(json.loads(address)))
        except ValueError as reason:
            self._show(Fault(f"This link has a mistake in it. {reason}"))
            flags = Flags()
        self._run = Run(
            lambda: self._now, time.localtime, flags, self._shelf, random.Random(self._chance)
        )
        self._talk = conversation(self._run)
        self._advance(None)
        for line in typed:
            self._take(line, replayed=True)

    def start(self) -> str:
        """What came before the last typed line is `past`: a screen reader has heard it."""
        answers = [at for at, item in enumerate(self._drawn) if item["kind"] == "answer"]
        last = max(answers, default=0)
        past, self._drawn = self._drawn[:last], self._drawn[last:]
        return self._reply(past[-_MOST_REDRAWN:])

    def answer(self, text: str) -> str:
        now = max(self._now, time.time())
        line = _Typed(text, now, f"{now * 1000:015.0f}-{len(self._typed):06}-{_token()}")
        self._take(line, replayed=False)
        self._typed.append(line._replace(high_score=self._shelf.high_score))
        return self._reply([])

    def _take(self, line: _Typed, replayed: bool) -> None:
        if self._question is None:
            return
        offers = (*self._question.offers, *self._question.extras)
        label = next((offer.label for offer in offers if offer.typed == line.text), line.text)
        self._drawn.append({"kind": "answer", "text": harmless(label)})
        self._now = line.time
        self._shelf.expect(line.key, line.high_score, replayed)
        self._advance(line.text)

    def _advance(self, typed: str | None) -> None:
        """Go on to the next question, or to the end."""
        self._question: Question | None = None
        try:
            while not isinstance(item := self._talk.send(typed), Question):
                typed = None
                self._show(item)
        except StopIteration:
            self._show(Line("Goodbye!"))
            return
        self._question = item
        self._drawn.append({"kind": "question", "text": item.text})

    def _show(self, item: Shown) -> None:
        if not isinstance(item, Choices) and item != Line():  # buttons and margins say these
            self._drawn.append(_draw(item))

    def _reply(self, past: list[_Drawn]) -> str:
        items, self._drawn, question = self._drawn, [], self._question
        controls = question and {
            "offers": [offer._asdict() for offer in question.offers],
            "extras": [offer._asdict() for offer in question.extras],
            "keyboard": "numeric" if question.numbers else "text" if question.free else None,
            "result": shareable(self._run) if question.after_round else None,
        }
        journal = json.dumps([__version__, self._chance, self._started, self._typed])
        return json.dumps({"past": past, "items": items, "controls": controls, "journal": journal})


def _read_journal(journal: str) -> tuple[str, float, list[_Typed]]:
    """The chance, the start and the lines of a run. Another release might take them otherwise."""
    try:
        version, chance, started, lines = json.loads(journal)
        typed = [_Typed(str(text), float(at), str(key), best) for text, at, key, best in lines]
        if version == __version__:
            return str(chance), float(started), typed
    except (TypeError, ValueError):
        pass
    return _token(), time.time(), []


def _draw(item: Line | Title | Fault | NumberLine | Table | Bar) -> _Drawn:
    match item:
        case Title():
            return {"kind": "title", "text": item.text}
        case Fault():
            return {"kind": "notice", "text": harmless(item.text)}
        case NumberLine():
            window = item.window
            parts = [
                {
                    "start": (part.start - window.start) / size(window),
                    "width": size(part) / size(window),
                    "sure": part is item.sure,
                }
                for part in item.parts
            ]
            return {"kind": "range", "text": item.caption, "parts": parts, "zoom": item.zoom}
        case Table():
            rows = [[row.get(column.name, "") for column in item.columns] for row in item.rows]
            return {"kind": "table", "columns": [c._asdict() for c in item.columns], "rows": rows}
        case Line(text, tone, about_keys):
            return {
                "kind": "keys" if about_keys else "line",
                "text": text,
                "tone": tone and tone.name.lower(),
            }
    return {"kind": "line", "text": item.text}


def _token() -> str:
    return f"{random.SystemRandom().getrandbits(64):016x}"
