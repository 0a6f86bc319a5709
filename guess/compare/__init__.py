"""Scores pupils' files, for `guess compare` and for the page where pupils write them.

worker.py is the way in. source.py and statements.py read the file, pupil_file.py runs it under
guard.py's eye, and scoring.py scores its strategy. A Result comes back, in the words of
explaining.py and remarks.py, and showing.py says what to show of it.
"""

USUAL_SECONDS = 10  # A file gets this long, unless --timeout says otherwise.
