"""The `guess compare` command, which scores pupils' strategies and prints a report.

Start reading at command.py. finding.py lists the files, processes.py starts a worker process for
each one, and report.py prints the results. The scoring itself is in guess/compare, which the
strategy page uses too.
"""
