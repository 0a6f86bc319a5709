"""Runs the game's conversation in a browser, as cli/loop.py does at the terminal.

A page cannot wait for input(). So page.js calls `Page.answer` with each line, and gets back
everything that the game says up to its next question.
"""

import json
import random
from datetime import datetime
from typing import Any

from guess.formatting import sanitize
from guess.talk.menu import conversation
from guess.talk.modes.table import MODES
from guess.talk.run_state import Run
from guess.talk.values import ErrorMessage, Line, Question, Shown
from guess.web.address import read_address
from guess.web.browser_history import BrowserHistory, Storage
from guess.web.controls import controls_for
from guess.web.items import Item, item_for
from guess.web.journal import TypedLine, read_journal

_MOST_REDRAWN = 300  # After a reload, at most this many earlier items are drawn again.


class Page:
    """One run of the game in a browser. It takes the player's answers and replies in JSON.

    Args:
        address: The URL's query parameters, as a JSON list of pairs.
        journal: The journal from the last reply before a reload, or "" for a new run.
        storage: The browser's localStorage.
    """

    def __init__(self, address: str, journal: str, storage: Storage) -> None:
        self._items: list[Item] = []  # What has been said since the last reply.
        self._past: list[Item] = []  # After a reload, what came before the last typed line.
        self._question: Question | None = None  # It is None once the conversation has ended.
        self._journal = read_journal(journal)
        self._time = self._journal.started
        self._history = BrowserHistory(storage, self._warn)
        flags, mistakes = read_address(dict(json.loads(address)))
        for mistake in mistakes:
            self._warn(mistake)
        rng = random.Random(self._journal.seed)
        self._run = Run(self._clock, _now, flags, self._history, rng)
        self._talk = conversation(self._run)

        self._go_to_next_question(None)
        for line in self._journal.lines:
            if self._question is not None:
                self._past += self._items
                self._items = []
                self._play_line(line, self._question, is_resuming=True)

    def start(self) -> str:
        """Return, as JSON, what the page should show when it opens.

        After a reload, the earlier conversation is listed separately under "past", so that a screen
        reader does not read it out again.
        """
        return self._reply(self._past[-_MOST_REDRAWN:])

    def answer(self, text: str) -> str:
        """Pass the player's answer to the game, and return the game's reply as JSON."""
        if self._question is not None:
            line = self._journal.next_line(text)
            self._play_line(line, self._question, is_resuming=False)
            self._journal.lines.append(line._replace(high_score=self._history.high_score))
        return self._reply([])

    def _play_line(self, line: TypedLine, question: Question, is_resuming: bool) -> None:
        label = sanitize(_label_of(line.text, question))
        if label.strip():
            self._items.append({"kind": "answer", "text": label})
        self._time = line.time
        self._history.start_line(line, is_resuming)
        self._go_to_next_question(line.text)

    def _go_to_next_question(self, typed: str | None) -> None:
        try:
            value = self._talk.send(typed)
            while not isinstance(value, Question):
                self._show(value)
                value = self._talk.send(None)
        except StopIteration:
            self._question = None
            self._show(Line("Goodbye!"))
            return
        self._question = value
        self._items.append({"kind": "question", "text": value.text})

    def _show(self, value: Shown) -> None:
        item = item_for(value)
        if item is not None:
            self._items.append(item)

    def _warn(self, text: str) -> None:
        self._show(ErrorMessage(text))

    def _clock(self) -> float:
        """Return when the current line was typed, so that a replayed round keeps its duration."""
        return self._time

    def _reply(self, past: list[Item]) -> str:
        """Build the JSON that tells the web page what to show next, and which buttons to offer."""
        # A finished run has no journal, so that the next player cannot see it. A run in which
        # nothing was typed has none either, so that its clock starts again after a reload.
        reply: dict[str, Any] = {
            "heading": self._heading(),
            "isAtMenu": self._run.mode not in MODES,
            "past": past,
            "items": self._items,
            "controls": None,
            "journal": "",
        }
        if self._question is not None:
            reply["controls"] = controls_for(self._question, self._run)
        if self._question is not None and self._journal.lines:
            reply["journal"] = self._journal.as_text()
        self._items = []
        return json.dumps(reply)

    def _heading(self) -> dict[str, str]:
        if self._run.mode not in MODES:
            return {"title": "Guess the number", "about": "", "round": ""}
        mode = MODES[self._run.mode]
        return {
            "title": mode.title,
            "about": mode.about,
            "round": self._run.seeds.label(self._run.mode),
        }


def _label_of(typed: str, question: Question) -> str:
    """Return the text to display for an answer, such as "Too high" for "h"."""
    if typed == "" and question.default is not None:
        return question.default.label
    for offer in (*question.offers, *question.extras):
        if offer.typed == typed:
            return offer.label
    return typed


def _now() -> datetime:
    return datetime.now().astimezone()
