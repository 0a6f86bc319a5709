"""Loops over random seeds, and says which seed was being played when a test fails.

A test that plays many random rounds is written like this:

    for seed in seeds(100):
        game = Game(rng=random.Random(seed))
        show_on_failure(game=game)
        ...

If the test fails inside the loop, a hook in conftest.py adds the seed and the game's guesses to
pytest's report. Take every random choice of a round from its own seed, so that the round does not
depend on the rounds before it.
"""

_seed = None  # The seed that is being played, or None outside a seeded loop.
_values = []  # The names and values to show if that round fails.


def seeds(count):
    """Yield the seeds from 0 to count - 1, and keep track of which one is being played."""
    global _seed
    for seed in range(count):
        _seed = seed
        _values.clear()
        yield seed
    forget_the_round()  # A failure after the loop is not the last seed's fault.


def show_on_failure(**values):
    """Add these values to the report if the current round fails.

    They are shown as they are at the time of the failure, so a game or a list can be added before
    the round is played. Outside a seeded loop, this does nothing.
    """
    if _seed is not None:
        _values.extend(values.items())


def describe_the_round():
    """Return the current round's seed and values as text, or "" outside a seeded loop."""
    if _seed is None:
        return ""
    lines = [f"seed = {_seed}"]
    for name, value in _values:
        lines.append(f"{name} = {value!r}")
        if hasattr(value, "answers"):  # The repr of a game or a solver does not list its guesses.
            answers = [(guess, str(verdict)) for guess, verdict in value.answers]
            lines.append(f"{name}.answers = {answers}")
    return "\n".join(lines)


def forget_the_round():
    """Record that no seeded round is being played any more."""
    global _seed
    _seed = None
    _values.clear()
