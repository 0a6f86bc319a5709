"""The two pictures, as plain values that a front draws.

A NumberLine shows which numbers are left. A ReviewPicture shows a whole round, with a row for each
guess. Its rows share one scale, so good play makes a funnel, and counting makes a wall.
"""

from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer
from guess.formatting import commas, rough, span
from guess.ranges import size


def _too_small_to_see(part: range, whole: range) -> bool:
    """A picture of 100 numbers never needs to zoom in."""
    return size(whole) > 100 and size(whole) > 20 * size(part)


def _first_to_last(parts: Sequence[range]) -> range:
    start = min(part.start for part in parts)
    stop = max(part.stop for part in parts)
    return range(start, stop)


def _in_words(parts: Sequence[range]) -> str:
    """Write such as "30 to 49" or, if the numbers between are gone, "30 to 36 or 42 to 49"."""
    if sum(size(part) for part in parts) == size(_first_to_last(parts)):
        return span(_first_to_last(parts))
    return " or ".join(span(part) for part in parts)


class NumberLine(NamedTuple):
    """The round's `numbers`, of which `sure` is open. `maybe` is open only if a lie was told."""

    numbers: range
    sure: range
    maybe: Sequence[range] = ()
    with_key: bool = False

    @property
    def open_parts(self) -> list[range]:
        return [part for part in (*self.maybe, self.sure) if size(part) > 0]

    @property
    def open_count(self) -> int:
        return sum(size(part) for part in self.open_parts)

    @property
    def open_span(self) -> range:
        """The numbers from the first open one to the last."""
        return _first_to_last(self.open_parts)

    @property
    def window(self) -> range:
        """The numbers to draw: all of them, unless the open ones would be too small to see."""
        open_span = self.open_span
        if not _too_small_to_see(open_span, self.numbers):
            return self.numbers
        width = 10
        while width < 2 * size(open_span):
            width *= 10
        # Start at a round place, so that the window does not move with every guess.
        windows_before = (open_span.start - self.numbers.start) // width
        start = self.numbers.start + windows_before * width
        if start + width < open_span.stop:  # The open numbers would stick out on the right.
            start += width // 2
        start = min(start, self.numbers.stop - width)
        return range(start, start + width)

    @property
    def zoom_labels(self) -> tuple[str, str, str] | None:
        """What goes under a picture that is zoomed in: at its left, middle and right."""
        window = self.window
        if window == self.numbers:
            return None
        return f"{window[0]:,}", "zoomed in", f"{window[-1]:,}"

    @property
    def captions(self) -> list[str]:
        """What goes beside the picture. The first is the best, and the others take less room."""
        shortest = f"{rough(self.open_count)} left"
        if self._depends_on_a_lie:
            return [f"{commas(span(self.sure))} if no lie", shortest]
        numbers = commas(_in_words(self.open_parts))
        if self.open_count == 1:
            return [f"only {numbers} is left", numbers, shortest]
        return [f"{numbers} ({self.open_count:,} left)", numbers, shortest]

    @property
    def text(self) -> str:
        """What is said in place of the picture."""
        text = f"Still left: {_in_words(self.open_parts)}"
        if self.open_count > 1:
            text += f" ({self.open_count} numbers)"
        if self._depends_on_a_lie:
            text += f", or {span(self.sure)} if you told no lie"
        return commas(text)

    @property
    def _depends_on_a_lie(self) -> bool:
        return 0 < size(self.sure) < self.open_count


class ReviewRow(NamedTuple):
    answer: Answer
    parts: Sequence[range]  # The numbers left before the guess. Only a lie makes several parts.
    left: int | None  # How many were left after it, or None for the winning guess.
    note: str = ""
    is_fault: bool = False  # Whether the note says that something was wrong.

    @property
    def numbers(self) -> range:
        """The numbers from the first one left to the last."""
        return _first_to_last(self.parts)

    @property
    def text(self) -> str:
        """What is said in place of the row."""
        only = "only " if size(self.numbers) == 1 else ""
        sentence = f"With {only}{_in_words(self.parts)} left, {self.answer}"
        if self.left is not None:
            sentence += f", leaving {self.left}"
        if self.note:
            sentence += f" ({self.note})"
        return commas(f"{sentence}.")


class Scale(NamedTuple):
    """Rows that are drawn to one scale, on which `numbers` take the whole width."""

    numbers: range
    rows: list[ReviewRow]


class ReviewPicture(NamedTuple):
    rows: Sequence[ReviewRow]
    with_middle: bool

    @property
    def scales(self) -> list[Scale]:
        """The first is the round's whole range. Each later one is zoomed in."""
        scales = [Scale(self.rows[0].numbers, [])]
        for row in self.rows:
            is_nearly_found = size(row.numbers) <= 3
            if _too_small_to_see(row.numbers, scales[-1].numbers) and not is_nearly_found:
                scales.append(Scale(row.numbers, []))
            scales[-1].rows.append(row)
        return scales

    @property
    def text(self) -> str:
        """What is said in place of the picture."""
        return "\n".join(row.text for row in self.rows)
