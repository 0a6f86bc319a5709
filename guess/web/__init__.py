"""The two pages. Their Python runs in Pyodide, and starts at page.py or at strategy_page.py.

Their HTML, CSS and JavaScript are in parts/, and `guess web` joins them into one file for each.
"""
