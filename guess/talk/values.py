"""The values that the conversation yields. Each says what to show, and a front decides how."""

from collections.abc import Generator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from guess.answers import Verdict
from guess.talk.pictures import NumberLine, ReviewPicture


class Line(NamedTuple):
    """A line of text."""

    text: str = ""
    tone: Verdict | None = None  # A front may give each verdict a colour.
    with_buttons: str | None = None  # Where `text` speaks of keys, a page says this in its place.


def about_keys(text: str) -> Line:
    """A line that only tells what to type. A front with buttons leaves it out."""
    return Line(text, with_buttons="")


class Title(NamedTuple):
    """A heading, in large letters."""

    text: str


class ErrorMessage(NamedTuple):
    """Something went wrong outside the game, such as with the saved rounds."""

    text: str


class Column(NamedTuple):
    name: str
    optional: bool = False  # A narrow screen leaves it out.


class Table(NamedTuple):
    columns: Sequence[Column]  # The first holds words, and the others hold figures.
    rows: Sequence[Mapping[str, str]]  # Each key is a column's name. A missing cell is blank.


class Bar(NamedTuple):
    """One row of a chart."""

    label: str
    value: int
    most: int  # The largest value in the chart.
    text: str  # What is said in place of the picture.


class Importance(Enum):
    """How much an offer stands out, where there are buttons."""

    MAIN = auto()  # It is what the player most likely wants.
    USUAL = auto()
    FURTHER_BACK = auto()  # It undoes an earlier answer. Several of these share one button.
    TUCKED_AWAY = auto()  # It is seldom wanted, or must not be tapped by mistake.


class Offer(NamedTuple):
    """An answer that a front may show as a button. Tapping it is the same as typing `typed`."""

    typed: str
    label: str
    about: str = ""
    importance: Importance = Importance.USUAL


class Choices(NamedTuple):
    """A list of the next question's offers, for a front that has no buttons."""

    offers: Sequence[Offer]


class Question(NamedTuple):
    """The conversation waits here, until the front sends back what was typed."""

    text: str
    keys: str = ""  # A front that has no buttons adds this to the prompt.
    offers: Sequence[Offer] = ()
    extras: Sequence[Offer] = ()  # What can be done here too, such as asking for a hint.
    numbers: range | None = None  # Set where a number is wanted.
    any_text: bool = False  # Set where a name is wanted.
    after_round: bool = False
    default: Offer | None = None  # A bare Enter chooses this one of the offers.

    @property
    def prompt(self) -> str:
        return f"{self.text} {self.keys}".rstrip()


Shown = Line | Title | ErrorMessage | NumberLine | ReviewPicture | Table | Bar | Choices

# A Talk[int] is a part of the conversation that ends by returning an int. Until then it yields
# the values above. After a Question it is sent the typed line, or None if the input has ended.
T = TypeVar("T")
Talk = Generator[Shown | Question, str | None, T]
