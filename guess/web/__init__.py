"""The browser front end: a page for the game, and a page where pupils write strategies.

Their Python runs in Pyodide, starting at page.py and strategy_page.py. Their HTML, CSS and
JavaScript are in parts/, and `guess web` joins those into one file for each page.
"""
