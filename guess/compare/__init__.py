"""Scores pupils' files, for `guess compare` and for the page where pupils write them.

In our process, finding.py lists the files and processes.py starts a worker for each. In the
worker's, pupil_file.py runs the file and scoring.py scores its strategy. A Result comes back, with
an error in the words of explaining.py if there was one, and showing.py says what to show of it.
"""
