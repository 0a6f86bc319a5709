"""The page's front. Its Python runs in the browser, in Pyodide, and starts at page.py."""
