"""Asks the player questions, and interprets what they type.

Every question goes through asking.py. vocabulary.py knows the everyday words, readers.py reads
numbers, names and choices, and replies.py reads what is said to the computer's guess.
"""
