"""The words that the game understands, in one table. docs/playing.md lists them for players."""

import re
import unicodedata
from enum import Enum

from guess.rules import Verdict

Word = Enum("Word", "LEAVE HELP MENU HINT GIVE_UP UNDO SKIP YES OK NO")

# "Too high" describes the guess, but "higher" says where the number is. So each goes only with
# its own subject: "your guess is higher" and "my number is high" mean nothing here.
_GUESS_IS = ",it is,its,that is,thats,you are,youre,your guess is,your guess was"
_NUMBER_IS = ",it is,its,my number is,mine is,go,guess,try"


def _after(subjects: str, words: str) -> str:
    return ",".join(subject + word for subject in subjects.split(",") for word in words.split(","))


WORDS: dict[Word | Verdict, tuple[str, ...]] = {
    Word.LEAVE: ("q, quit, exit, bye, bye bye, goodbye",),
    Word.HELP: ("help, help me",),
    Word.MENU: ("menu",),
    Word.HINT: ("?, hint",),
    Word.GIVE_UP: ("give up, i give up",),
    Word.UNDO: ("u, undo",),
    Word.SKIP: ("skip",),
    Word.YES: ("y, yes, yeah, yea, yep, yup",),
    Word.OK: ("ok, okay, sure, alright, of course, again, play again",),
    Word.NO: ("n, no, nope, nah, no way, not now, wrong",),
    Verdict.TOO_HIGH: (
        "h, high",
        _after(_GUESS_IS, "too high, too big, too large, too much, too many"),
        _after(_NUMBER_IS, "lower, smaller, less, down"),
    ),
    Verdict.TOO_LOW: (
        "l, low",
        _after(_GUESS_IS, "too low, too small, too little, too few"),
        _after(_NUMBER_IS, "higher, bigger, larger, greater, more, up"),
    ),
    Verdict.CORRECT: (
        "c, exactly, bingo, got it, you got it, thats it, that is it",
        _after(_GUESS_IS, "correct, right"),
    ),
}
_MEANINGS = {
    phrase: word
    for word, lists in WORDS.items()
    for phrase in ",".join(lists).replace(" ", "").split(",")
}
_FILLER = (
    r"\b(oh|um+|uh|hm+|well|please|thanks|thank you|sorry|actually|still|even|just|slightly"
    r"|a (little bit|little|bit|lot)|(?<!too )much|way|far)\b"
)
# These start a sentence without a comma too. But "no higher" could be read both ways.
_OPENER = r"^(yes|yeah|yep|yup|ok|okay|nope|nah|no(?! +(\w+er|more|less)\b)) "
_PUNCTUATION = r'[.,;:!?"()\N{IDEOGRAPHIC FULL STOP}]'
_LONGEST = 100


def meaning(typed: str) -> Word | Verdict | None:
    """The one thing that a line can mean, or None."""
    text = re.sub(r"['`\N{RIGHT SINGLE QUOTATION MARK}]", "", _plain(typed)).replace("-", " ")
    if whole := _MEANINGS.get(text.replace(" ", "")):
        return whole
    clauses = re.split(_PUNCTUATION, re.sub(_OPENER, r"\1,", text))
    phrases = {re.sub(_FILLER, "", clause).replace(" ", "") for clause in clauses} - {""}
    found = {_MEANINGS.get(phrase) for phrase in phrases}
    if len(found) > 1 and Word.NO not in found:
        found.discard(Word.OK)
    if found == {Word.YES, Verdict.CORRECT}:
        return Verdict.CORRECT
    if found & {Verdict.TOO_HIGH, Verdict.TOO_LOW}:
        found.discard(Word.NO)
    return found.pop() if len(found) == 1 else None


def fold(typed: str) -> str:
    """A word without what does not matter in an answer: case, spaces and full-width forms."""
    return _plain(typed).replace(" ", "")


def _plain(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _LONGEST:  # no answer, and normalising a pile of accents takes seconds
        return "\N{REPLACEMENT CHARACTER}"
    return unicodedata.normalize("NFKC", text).lower()
