"""guess compare: all that the command needs and the strategy page does not.

command.py has finding.py list the files, and processes.py start a worker_process.py for each.
There guess/compare scores the file. ranking.py lays out the table.
"""
