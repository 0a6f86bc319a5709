"""The values that the conversation yields. Each says what to show, and a front end decides how."""

from collections.abc import Generator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from guess.answers import Verdict
from guess.talk.pictures import NumberLine, ReviewChart


class Line(NamedTuple):
    """A line of text for the front end to show to the player."""

    text: str = ""
    tone: Verdict | None = None  # A front end may give each verdict a colour.
    with_buttons: str | None = None  # The web page shows this instead, if `text` mentions keys.


def keyboard_tip(text: str) -> Line:
    """Make a tip about which keys to type, which the terminal shows and the web page omits."""
    return Line(text, with_buttons="")


class Banner(NamedTuple):
    """A heading for the front end to show as a banner, in large letters."""

    text: str


class ErrorMessage(NamedTuple):
    """A message about a problem outside the game itself, such as an unreadable history file."""

    text: str


class Column(NamedTuple):
    """The heading of one column in a Table."""

    name: str
    optional: bool = False  # Whether the column may be hidden on a narrow screen.


class Table(NamedTuple):
    """A table for the front end to show, such as the statistics."""

    columns: Sequence[Column]  # The first holds words, and the others hold figures.
    rows: Sequence[Mapping[str, str]]  # Each key is a column's name. A missing cell is blank.


class Bar(NamedTuple):
    """One bar of a bar chart, with its label and its value."""

    label: str
    value: int
    most: int  # The largest value in the chart.
    text: str  # The same information in words, for a screen reader.


class Importance(Enum):
    """How prominently a front end with buttons should show the button for an answer."""

    MAIN = auto()  # It is what the player most likely wants.
    USUAL = auto()
    FURTHER_BACK = auto()  # It undoes an earlier answer. Several of these share one button.
    TUCKED_AWAY = auto()  # It is seldom wanted, or must not be tapped by mistake.


class Offer(NamedTuple):
    """One possible answer to a question, which a front end may show as a button.

    Tapping the button is the same as typing the text in `typed`.
    """

    typed: str
    label: str
    about: str = ""
    importance: Importance = Importance.USUAL


class Choices(NamedTuple):
    """A menu that lists the possible answers to a question, for the terminal to print."""

    offers: Sequence[Offer]


class Question(NamedTuple):
    """A question for the player. The conversation waits until the front end sends the answer."""

    text: str
    keys: str = ""  # A front end without buttons adds this to the prompt.
    offers: Sequence[Offer] = ()
    extras: Sequence[Offer] = ()  # Other actions that are available, such as asking for a hint.
    numbers: range | None = None  # The numbers allowed, if the question asks for a number.
    any_text: bool = False  # True if the question asks for free text, such as a name.
    after_round: bool = False
    default: Offer | None = None  # The offer that is chosen by just pressing Enter.

    @property
    def prompt(self) -> str:
        """The question followed by the keys that answer it, as the terminal shows it."""
        return f"{self.text} {self.keys}".rstrip()


Shown = Line | Banner | ErrorMessage | NumberLine | ReviewChart | Table | Bar | Choices

# A Talk[int] is a part of the conversation that ends by returning an int. Until then it yields
# the values above. After a Question it is sent the typed line, or None if the input has ended.
T = TypeVar("T")
Talk = Generator[Shown | Question, str | None, T]
