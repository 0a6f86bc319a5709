"""The pages' Python, driven as their scripts drive it, but with no browser."""

import json
from urllib.parse import parse_qsl

from programs import numbers_in

from guess.compare.result import Result
from guess.web import strategy_page
from guess.web.page import Page


class Storage(dict):
    def items(self):
        return json.dumps(dict(dict.items(self)))

    put, remove = dict.__setitem__, lambda self, key: self.pop(key, None)


class Tab:
    def __init__(self, query="", storage=None, journal=""):
        self.query, self.storage = query, Storage() if storage is None else storage
        address = json.dumps(parse_qsl(query, keep_blank_values=True))
        self.page, self.drawn = Page(address, journal, self.storage), []
        self.take(self.page.start())

    def take(self, reply):
        self.reply = json.loads(reply)
        self.drawn += self.reply["past"] + self.reply["items"]

    def type(self, *answers):
        for answer in answers:
            self.take(self.page.answer(answer))
        return self

    def reloaded(self):
        return Tab(self.query, self.storage, self.reply["journal"])

    def texts(self, kind="line"):
        return [item["text"] for item in self.drawn if item["kind"] == kind]

    def labels(self, row):
        return [button["label"] for button in self.reply["controls"][row]]

    def secret(self):
        """The number that the latest "give up" has shown."""
        texts = [item.get("text") for item in self.drawn]
        last = max(index for index, text in enumerate(texts) if text == "Give up")
        return numbers_in(texts[last + 1])[-1]

    def played(self):
        """How many rounds each row of the record has."""
        self.type("menu", "s")
        tables = [item for item in self.reply["items"] if item["kind"] == "table"]
        return [int(row[1]) for table in tables for row in table["rows"]]

    def show(self):
        """Print the latest reply, for a transcript."""
        print("heading:", " | ".join(text for text in self.reply["heading"].values() if text))
        for item in self.reply["items"]:
            print(f"{item['kind']}: {item.get('text')}")
        controls = self.reply["controls"] or {}
        for row in ("offers", "extras", "earlier", "more"):
            if controls.get(row):
                print(f"{row}:", *[f"[{label}]" for label in self.labels(row)])
        result = controls.get("result") or {}
        for part in ("text", "warning"):
            if result.get(part):
                print(f"result's {part}:", result[part])


def report_on(limit=100, **fields):
    """What the strategy page shows of such a Result."""
    return json.loads(strategy_page.report(json.dumps(Result(**fields)), limit))
