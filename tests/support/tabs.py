"""Calls the web pages' Python code in the same way as their scripts do, but without a browser."""

import json
from urllib.parse import parse_qsl

from programs import numbers_in

from guess.compare.result import Result
from guess.web import strategy_page
from guess.web.page import Page


class Storage(dict):
    """Stands in for the object through which the page's Python uses the browser's storage."""

    def items(self):
        return json.dumps(dict(super().items()))

    def put(self, key, value):
        self[key] = value

    def remove(self, key):
        self.pop(key, None)


class Tab:
    """Plays the game as one browser tab would. For a tab in a real browser, see pages.py.

    Attributes:
        reply: The page's latest reply, parsed from JSON.
        drawn: Every item that the page would have drawn so far.
    """

    def __init__(self, query="", storage=None, journal=""):
        self.query = query
        self.storage = Storage() if storage is None else storage
        address = json.dumps(parse_qsl(query, keep_blank_values=True))
        self.page = Page(address, journal, self.storage)
        self.drawn = []
        self.take(self.page.start())

    def take(self, reply):
        """Parse a reply from the page, and add its items to `drawn`."""
        self.reply = json.loads(reply)
        self.drawn += self.reply["past"] + self.reply["items"]

    def type(self, *answers):
        """Send each answer to the page, and return this tab."""
        for answer in answers:
            self.take(self.page.answer(answer))
        return self

    def reloaded(self):
        """Return a new Tab in the state that reloading this one would give."""
        return Tab(self.query, self.storage, self.reply["journal"])

    def texts(self, kind="line"):
        """Return the text of each drawn item of this kind."""
        return [item["text"] for item in self.drawn if item["kind"] == kind]

    def labels(self, row):
        """Return the labels in one row of buttons, such as "offers"."""
        return [button["label"] for button in self.reply["controls"][row]]

    def secret(self):
        """Return the secret number that was revealed by the latest "give up"."""
        texts = [item.get("text") for item in self.drawn]
        last = max(index for index, text in enumerate(texts) if text == "Give up")
        return numbers_in(texts[last + 1])[-1]

    def played(self):
        """Open the statistics, and return the number of rounds played in each row."""
        self.type("menu", "s")
        counts = []
        for item in self.reply["items"]:
            if item["kind"] == "table":
                counts += [int(row[1]) for row in item["rows"]]
        return counts

    def show(self):
        """Print the latest reply, for a transcript."""
        print("heading:", " | ".join(text for text in self.reply["heading"].values() if text))
        for item in self.reply["items"]:
            print(f"{item['kind']}: {item.get('text')}")
        controls = self.reply["controls"] or {}
        for row in ("offers", "extras", "earlier", "more"):
            if controls.get(row):
                print(f"{row}:", *[f"[{words_on(button)}]" for button in controls[row]])
        result = controls.get("result") or {}
        if result:
            print("[Copy result] copies a link, and this message from the player:", result["text"])
        if result.get("warning"):
            print("warning under the link:", result["warning"])


def words_on(button):
    """Return a button's label, followed by the smaller text under it if there is any."""
    return f"{button['label']}: {button['about']}" if button["about"] else button["label"]


def report_on(limit=100, **fields):
    """Return the strategy page's report for a Result with these fields."""
    return json.loads(strategy_page.report(json.dumps(Result(**fields)), limit))
