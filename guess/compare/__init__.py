"""Scores pupils' files for `guess compare`, each in a process of its own.

In our process, finding.py lists the files and processes.py starts a worker for each. In the
worker's, pupil_file.py runs the file and scoring.py scores its strategy. A Result comes back.
"""
