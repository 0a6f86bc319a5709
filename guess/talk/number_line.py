"""The picture of which numbers are still open, and how far it zooms in."""

from collections.abc import Sequence
from typing import NamedTuple

from guess.formatting import commas, span
from guess.ranges import size


class NumberLine(NamedTuple):
    """The round's `numbers`, of which `sure` is open. `maybe` is open only if a lie was told."""

    numbers: range
    sure: range
    maybe: Sequence[range] = ()

    @property
    def open_parts(self) -> list[range]:
        return [part for part in (*self.maybe, self.sure) if size(part) > 0]

    @property
    def open_count(self) -> int:
        return sum(size(part) for part in self.open_parts)

    @property
    def open_span(self) -> range:
        """From the first open number to the last."""
        start = min(part.start for part in self.open_parts)
        stop = max(part.stop for part in self.open_parts)
        return range(start, stop)

    @property
    def window(self) -> range:
        """The numbers to draw: all of them, unless the open ones would be too small to see."""
        open_span = self.open_span
        if size(self.numbers) <= 100 or size(self.numbers) <= 20 * size(open_span):
            return self.numbers
        width = 10
        while width < 2 * size(open_span):
            width *= 10
        # Start at a round place, so that the window does not move with every guess.
        windows_before = (open_span.start - self.numbers.start) // width
        start = self.numbers.start + windows_before * width
        if start + width < open_span.stop:  # the open numbers would stick out on the right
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
    def caption(self) -> str:
        if self.open_count == 1:
            return f"only {self.open_span[0]:,} is left"
        return commas(f"{span(self.open_span)} ({self.open_count} left)")

    @property
    def text(self) -> str:
        """Said in place of the picture."""
        if self.open_count == 1:
            return f"Still open: {self.open_span[0]:,}"
        return commas(f"Still open: {span(self.open_span)} ({self.open_count} numbers)")
