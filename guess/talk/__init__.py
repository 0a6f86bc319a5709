"""The conversation: everything that the game says and asks, with no input() or print().

Each part of it is a generator. It yields the plain values in values.py, and a front (the terminal
or the page) draws them. After a Question, the front sends back what was typed. So the same seed
and the same typed lines always give the same conversation.

It starts at `conversation`, in menu.py. docs/architecture.md follows one guess through it.
"""
