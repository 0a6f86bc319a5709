"""The game's modes, such as Classic and Dodge. table.py lists them all.

A mode is a generator. It asks for its settings, and then uses `your_turn` or `MyTurn` to play one
round after another, until the player leaves.
"""
