"""The page's front. Its Python runs in the browser, in Pyodide, and starts at page.py.

Its HTML, CSS and JavaScript are in parts/, and `guess web` joins them into one file.
"""
