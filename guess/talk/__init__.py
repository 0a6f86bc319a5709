"""The conversation: everything that the game says and asks, with no input() or print().

Each part of the conversation is a generator. It yields the plain values in values.py, and a front
end (the terminal or the web page) draws them. After a Question, the front end sends back what was
typed. So the same seed and the same typed lines always give the same conversation.

It starts at `conversation`, in menu.py. docs/architecture.md follows one guess through it.
"""
