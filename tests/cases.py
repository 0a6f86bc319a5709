"""Marks the many or large cases of a test, which only `pytest -m exhaustive` runs."""

import pytest


def exhaustive(cases):
    marked = []
    for case in cases:
        values = case if isinstance(case, tuple) else [case]
        marked.append(pytest.param(*values, marks=pytest.mark.exhaustive))
    return marked
