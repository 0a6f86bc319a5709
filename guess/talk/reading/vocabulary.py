"""The words and phrases that the game understands, such as "yes", "give up" and "too big"."""

import re
import unicodedata
from enum import Enum, auto

from guess.answers import Verdict


class Word(Enum):
    """The meanings that a typed command can have, such as help, undo, yes or no."""

    LEAVE = auto()
    HELP = auto()
    MENU = auto()
    HINT = auto()
    GIVE_UP = auto()
    UNDO = auto()
    SKIP = auto()
    YES = auto()
    OK = auto()  # A yes to playing again, but not to "Is your number 50?"
    NO = auto()


Meaning = Word | Verdict


def _about_the_guess(*endings: str) -> list[str]:
    """Generate phrases that the game accepts as answers, such as "your guess is too high"."""
    starts = ["it is", "its", "that is", "thats", "you are", "youre"]
    return _sentences([*starts, "your guess is", "your guess was"], endings)


def _about_the_number(*endings: str) -> list[str]:
    """Generate phrases that the game accepts as answers, such as "my number is higher"."""
    return _sentences(["it is", "its", "my number is", "mine is", "go", "guess", "try"], endings)


def _sentences(starts: list[str], endings: tuple[str, ...]) -> list[str]:
    sentences = list(endings)
    for start in starts:
        for ending in endings:
            sentences.append(f"{start} {ending}")
    return sentences


# "Too high" describes the guess, but "higher" says where the number is. So each goes only with
# its own subject: "your guess is higher" and "my number is too high" mean nothing here.
PHRASES: dict[Meaning, list[str]] = {
    Word.LEAVE: ["q", "quit", "exit", "bye", "bye bye", "goodbye"],
    Word.HELP: ["help", "help me"],
    Word.MENU: ["menu"],
    Word.HINT: ["?", "hint"],
    Word.GIVE_UP: ["give up", "i give up"],
    Word.UNDO: ["u", "undo"],
    Word.SKIP: ["skip"],
    Word.YES: ["y", "yes", "yeah", "yea", "yep", "yup"],
    Word.OK: ["ok", "okay", "sure", "alright", "of course", "again", "play again"],
    Word.NO: ["n", "no", "nope", "nah", "no way", "not now", "wrong"],
    Verdict.TOO_HIGH: [
        "h",
        "high",
        *_about_the_guess("too high", "too big", "too large", "too much", "too many"),
        *_about_the_number("lower", "smaller", "less", "down"),
    ],
    Verdict.TOO_LOW: [
        "l",
        "low",
        *_about_the_guess("too low", "too small", "too little", "too few"),
        *_about_the_number("higher", "bigger", "larger", "greater", "more", "up"),
    ],
    Verdict.CORRECT: [
        "c",
        "exactly",
        "bingo",
        "got it",
        "you got it",
        "thats it",
        "that is it",
        *_about_the_guess("correct", "right"),
    ],
}


def _meanings_by_phrase() -> dict[str, Meaning]:
    """Return a dict from each phrase that the game understands to its meaning.

    The phrases have their spaces removed, so that "toohigh" is understood too.
    """
    meanings = {}
    for word, phrases in PHRASES.items():
        for phrase in phrases:
            meanings[phrase.replace(" ", "")] = word
    return meanings


_MEANINGS = _meanings_by_phrase()

# Filler words, which are ignored. "Much" is one of them, except in "too much".
_FILLER = (
    r"\b(oh|um+|uh|hm+|well|please|thanks|thank you|sorry|actually|still|even|just|slightly"
    r"|a (little bit|little|bit|lot)|(?<!too )much|way|far)\b"
)
# People leave out the comma after these. But "no higher" and "no more" could be read both ways.
_FIRST_WORD = r"^(yes|yeah|yep|yup|ok|okay|nope|nah|no(?! +(\w+er|more|less)\b)) "
_APOSTROPHE = r"['`\N{RIGHT SINGLE QUOTATION MARK}]"
_PUNCTUATION = r'[.,;:!?"()\N{IDEOGRAPHIC FULL STOP}]'
_LONGEST_ANSWER = 100


def meaning(typed: str) -> Meaning | None:
    """Return the command or verdict that a typed line means, or None if it is unclear."""
    text = re.sub(_APOSTROPHE, "", _normalised(typed)).replace("-", " ")
    if text in _MEANINGS:  # Below, "?" would be taken for punctuation.
        return _MEANINGS[text]

    # Otherwise take it apart: "no, a bit lower!" has the parts "no" and "lower".
    text = re.sub(_FIRST_WORD, r"\1,", text)
    found: set[Meaning | None] = set()  # None is for a part that is not understood.
    for part in re.split(_PUNCTUATION, text):
        phrase = re.sub(_FILLER, "", part).replace(" ", "")
        if phrase:
            found.add(_MEANINGS.get(phrase))

    if len(found) > 1 and Word.NO not in found:  # An example is "ok, lower".
        found.discard(Word.OK)
    if found == {Word.YES, Verdict.CORRECT}:  # An example is "yes, that's it".
        return Verdict.CORRECT
    if Verdict.TOO_HIGH in found or Verdict.TOO_LOW in found:  # An example is "no, lower".
        found.discard(Word.NO)
    return found.pop() if len(found) == 1 else None


def simplified(typed: str) -> str:
    """Normalise typed text for matching: lower case, no spaces, and no full-width characters."""
    return _normalised(typed).replace(" ", "")


def _normalised(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _LONGEST_ANSWER:  # No answer is this long, and normalising could take seconds.
        return "\N{REPLACEMENT CHARACTER}"
    return unicodedata.normalize("NFKC", text).lower()
