"""Saved rounds. docs/history.md describes them.

records.py says what a saved round is, and stats.py adds rounds up. Both are pure, and the page
uses them too. saving.py and database.py keep the terminal's rounds in a file.
"""
