"""The modes, in a file each. table.py lists them.

A mode is a generator. It asks for its settings, and then plays round after round on `your_turn`
or `MyTurn`, until the player leaves it.
"""
