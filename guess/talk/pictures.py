"""The data behind the game's two charts, which a front end draws.

A NumberLine shows which numbers are still possible. A ReviewChart shows a whole round, with a row
for each guess. Its rows share one scale, so they shrink quickly if the player guesses the middle,
and hardly at all if the player counts up one by one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from guess.answers import Answer, Verdict
from guess.formatting import approximately, commas, listed, span
from guess.ranges import size


def _too_small_to_see(part: range, whole: range) -> bool:
    """Return whether `part` is such a small share of `whole` that the chart should zoom in.

    A chart of 100 numbers or fewer never zooms in.
    """
    return size(whole) > 100 and size(whole) > 20 * size(part)


def _enclosing_range(parts: Sequence[range]) -> range:
    """Merge several ranges of possible numbers into one span, to set the extent of a chart."""
    start = min(part.start for part in parts)
    stop = max(part.stop for part in parts)
    return range(start, stop)


def _count(parts: Sequence[range]) -> int:
    return sum(size(part) for part in parts)


def _in_words(parts: Sequence[range], joiner: str) -> str:
    """Describe the possible numbers for the player, as in "30 to 36 or 42 to 49", or "6 or 7"."""
    if _count(parts) == size(_enclosing_range(parts)):  # There are no gaps between the parts.
        parts = [_enclosing_range(parts)]
    pieces = []
    for part in parts:
        if size(part) == 2:
            pieces += [str(part[0]), str(part[1])]
        else:
            pieces.append(span(part))
    return commas(listed(pieces, joiner))


class NumberLine(NamedTuple):
    """A chart that shows which of a round's numbers could still be the secret.

    Attributes:
        numbers: The round's whole range.
        clean: The numbers that are possible if every answer was true.
        marked: The ranges that are possible only if the player has lied.
        with_key: Whether to show a key that explains the shading.
    """

    numbers: range
    clean: range
    marked: Sequence[range] = ()
    with_key: bool = False

    @property
    def candidate_parts(self) -> list[range]:
        """The ranges of numbers that could still be the secret, which the chart shades."""
        return [part for part in (*self.marked, self.clean) if size(part) > 0]

    @property
    def candidate_count(self) -> int:
        """How many numbers could still be the secret."""
        return _count(self.candidate_parts)

    def is_solid(self, part: range) -> bool:
        """Return whether the chart draws `part` in its solid shade, instead of the lighter one.

        Once the player is known to have lied, every number that is left is drawn solid.
        """
        return part == self.clean or size(self.clean) == 0

    @property
    def candidate_span(self) -> range:
        """The span from the lowest possible number to the highest, which the chart must show."""
        return _enclosing_range(self.candidate_parts)

    @property
    def window(self) -> range:
        """The range that the chart shows, which is zoomed in when very few numbers are left."""
        candidate_span = self.candidate_span
        if not _too_small_to_see(candidate_span, self.numbers):
            return self.numbers
        width = 10
        while width < 2 * size(candidate_span):
            width *= 10
        # Start at a multiple of the width, so that the window does not move with every guess.
        windows_before = (candidate_span.start - self.numbers.start) // width
        start = self.numbers.start + windows_before * width
        if start + width < candidate_span.stop:  # The candidates would not fit on the right.
            start += width // 2
        start = min(start, self.numbers.stop - width)
        return range(start, start + width)

    @property
    def zoom_labels(self) -> tuple[str, str, str] | None:
        """The left, middle and right labels under a zoomed-in chart, or None if not zoomed in."""
        window = self.window
        if window == self.numbers:
            return None
        return f"{window[0]:,}", "zoomed in", f"{window[-1]:,}"

    @property
    def captions(self) -> list[str]:
        """Long and short captions for the numbers left, so that one will fit the screen."""
        shortest = f"{approximately(self.candidate_count)} possible"
        if self.depends_on_a_lie:
            if_honest = _in_words([self.clean], "or")
            if size(self.clean) > 2:
                if_honest = f"from {if_honest}"
            return [f"it's {if_honest}, unless you lied", shortest]
        numbers = _in_words(self.candidate_parts, "or")
        if self.candidate_count == 1:
            return [f"it must be {numbers}", numbers, shortest]
        count = f"{self.candidate_count:,}"
        in_full = f"{count} numbers left: {_in_words(self.candidate_parts, 'and')}"
        return [in_full, f"{numbers} ({count} left)", numbers, shortest]

    @property
    def text(self) -> str:
        """A description in words of which numbers are left, for a screen reader."""
        numbers = _in_words(self.candidate_parts, "and")
        if self.candidate_count == 1:
            return f"The only number left is {numbers}."
        text = f"There are {self.candidate_count:,} numbers left: {numbers}."
        if self.depends_on_a_lie:
            text += f" If you haven't lied, it's {_in_words([self.clean], 'or')}."
        return text

    @property
    def depends_on_a_lie(self) -> bool:
        """Whether the chart needs two shades, because some numbers depend on a lie."""
        return 0 < size(self.clean) < self.candidate_count


class ReviewRow(NamedTuple):
    """One row of the review chart: a guess, the numbers possible before it, and any note."""

    answer: Answer
    parts: Sequence[range]  # The numbers left before the guess. Only Liar has several parts.
    parts_after: Sequence[range] | None  # The numbers left after it. None for the winning guess.
    note: str = ""
    is_fault: bool = False  # Whether the note says that something was wrong.
    is_doubted: bool = False  # Whether the note says that the answer is not true.

    @property
    def numbers(self) -> range:
        """The range of numbers that were possible before this guess, which the row draws."""
        return _enclosing_range(self.parts)

    def doubted(self, note: str) -> "ReviewRow":
        """Return a copy of this row with a note which says that the player's answer is not true."""
        return self._replace(note=note, is_fault=True, is_doubted=True)

    @property
    def joined_note(self) -> str:
        """The note with "and" or "but" in front, so that it can follow "50 was too low"."""
        if not self.note:
            return ""
        is_a_contrast = self.is_doubted or self.answer.verdict is Verdict.CORRECT
        return f"but {self.note}" if is_a_contrast else f"and {self.note}"

    @property
    def sentence(self) -> str:
        """The answer and its note, as a sentence. A false answer is not stated as a fact."""
        said = f"You said {commas(self.answer)}" if self.is_doubted else commas(self.answer)
        return f"{said}, {self.joined_note}." if self.note else f"{said}."

    @property
    def text(self) -> str:
        """A description in words of this row of the review chart, for a screen reader."""
        left = self.parts_after
        if left is None or self.is_doubted or _count(left) == _count(self.parts):
            return self.sentence
        which = "only" if _count(left) == 1 else "the numbers"
        return f"{self.sentence} That guess left {which} {_in_words(left, 'and')}."


class Scale(NamedTuple):
    """A group of rows in the review chart that share a zoom level, so small ranges stay visible."""

    numbers: range  # These numbers take up the chart's whole width.
    rows: list[ReviewRow]


class ReviewChart(NamedTuple):
    """A chart that reviews a round, with a row for each guess."""

    rows: Sequence[ReviewRow]
    with_middle: bool  # Whether each row marks its middle number.
    with_key: bool = True  # Whether to explain the marks. A duel's second chart does not.

    @property
    def scales(self) -> list[Scale]:
        """The review chart's rows, split into sections that zoom in as the range shrinks.

        The first section shows the round's whole range, and each later one zooms in further.
        """
        scales = [Scale(self.rows[0].numbers, [])]
        for row in self.rows:
            is_nearly_found = size(row.numbers) <= 3
            if _too_small_to_see(row.numbers, scales[-1].numbers) and not is_nearly_found:
                scales.append(Scale(row.numbers, []))
            scales[-1].rows.append(row)
        return scales

    @property
    def text(self) -> str:
        """A description in words of the whole review chart, for a screen reader."""
        return "\n".join(row.text for row in self.rows)
