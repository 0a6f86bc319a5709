"""Saves finished rounds, and calculates statistics from them. See docs/history.md.

records.py defines a saved round, and stats.py adds rounds up. Neither does any input or output, so
the web page uses them too. saving.py and database.py keep the terminal's rounds in a file.
"""
