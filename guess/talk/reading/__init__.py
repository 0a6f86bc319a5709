"""How typed text is understood.

Every question goes through asking.py. vocabulary.py knows the everyday words, readers.py reads
numbers, names and choices, and replies.py reads what is said to the computer's guess.
"""
