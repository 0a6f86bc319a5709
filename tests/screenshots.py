"""Remake the README's screenshots from the real pages: python tests/screenshots.py

It needs the dev extra, Chromium, and the packages that .ci/lint installs.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "support"))

from pages import PHONE, Tab, chromium, serving, write_site
from programs import ROOT

IMAGES = ROOT / "docs" / "images"
STRATEGY = "def strategy(low, high):\n    step = (high - low) // 4\n    return low + step\n"


def photograph_the_game(page, address):
    page.goto(f"{address}/?mode=classic&difficulty=easy&secret=68")
    Tab(page).type("50", "75", "60")
    page.screenshot(path=IMAGES / "game.png")


def photograph_the_strategy_page(page, address):
    page.goto(f"{address}/strategy.html")
    page.fill("#code", STRATEGY)
    page.click("#run")
    page.wait_for_selector("#bars table", timeout=60_000)
    page.locator("#editor").evaluate("editor => scrollTo(0, editor.offsetTop - 8)")
    page.screenshot(path=IMAGES / "strategy.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = write_site(Path(scratch, "public"))
        with serving(site) as address, chromium() as browser:
            photograph_the_game(browser.new_page(**PHONE), address)
            photograph_the_strategy_page(browser.new_page(**PHONE), address)
