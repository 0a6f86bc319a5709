"""Marks the slow cases of a parametrized test, so that only `pytest -m exhaustive` runs them."""

import pytest


def exhaustive(cases):
    """Return the cases for `pytest.mark.parametrize`, each one marked as exhaustive."""
    marked = []
    for case in cases:
        values = case if isinstance(case, tuple) else [case]
        marked.append(pytest.param(*values, marks=pytest.mark.exhaustive))
    return marked
