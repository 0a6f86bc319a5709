"""Tests which everyday phrases the game understands, and that it refuses ambiguous ones."""

import re

import pytest
from conversations import Player
from programs import ROOT

from guess import Verdict
from guess.talk.reading.vocabulary import PHRASES, Word, meaning

# Each phrase must get the same reply as its key. "xyzzy" stands for text that is not understood.
HEARD = {
    "h": [
        "h",
        "H ",
        "high",
        "Too  High",
        "toohigh",
        "lower",
        "SMALLER",
        "ｈ",
        "too big",
        "down",
        "less",
        "Way too much!",
        "no, lower",
        "no too high",
        "it’s a bit lower",
        "too-high",
        "That's too big.",
        "um, go down please",
        "ok lower",
        "lower, lower!",
        "much too high",
        "too high" + "!" * 92,
    ],
    "l": [
        "l",
        "L",
        "low",
        "too low",
        "higher",
        "bigger",
        "too small",
        "up",
        "more",
        "larger",
        "Nope, higher!",
        "nope higher",
        "my number is bigger",
        "a little more",
        "too little",
        "your guess is too low",
        "No. Still too low...",
        "guess higher",
        "a little too low",
    ],
    "c": [
        "c",
        "C",
        "correct",
        "y",
        "Yes",
        "right",
        "yeah",
        "yep!",
        "Yes, that's right",
        "yes that's it",
        "You got it!",
        "oh, yes",
    ],
    "no": ["no", "N", "Nope.", "wrong", "oh no", "no way"],
    "xyzzy": [
        "",
        "?",
        "big",
        "small",
        "over",
        "under",
        "<",
        "+",
        "50",
        "ok",
        "sure",
        "maybe",
        "!",
        "not higher",
        "no higher",
        "no more",
        "no less",
        "not right",
        "more or less",
        "higher, lower",
        "yes, higher",
        "no, yes",
        "no, right",
        "all right",
        "it's high",
        "your guess is higher",
        "my number is too high",
        "you're lower",
        "go high",
        "give up",
        "too high" + "!" * 93,
    ],
}


@pytest.mark.parametrize("understood", HEARD)
def test_an_answer_to_the_computers_guess(understood):
    def reply_to(words):
        return Player(words, mode="ai", limit=100).said

    assert len({reply_to(one) for one in HEARD}) == len(HEARD)
    for words in HEARD[understood]:
        assert reply_to(words) == reply_to(understood), words


@pytest.mark.parametrize(
    ("rounds", "answers"),
    [
        (2, ["y", "ye", "yeah", "OK", "sure!", "yes please", "ok, yes", "Play again"]),
        (1, ["n", "nope", "No thanks.", "nah", "ok bye"]),
    ],
)
def test_an_answer_to_replay(play, rounds, answers):
    for words in answers:
        out = play("ai --limit 9 --no-save", "c", words).out
        assert (out.count("Is your number"), out.count("r=review")) == (rounds, 1), words


@pytest.mark.parametrize("words", ["not sure", "yes, no", "ok, no", "sure, nope", "right", "u 1"])
def test_a_doubtful_answer_to_replay_is_asked_again(play, words):
    assert play("bite42", 7, words, secret=7).out.count("r=review") == 2


def test_the_manual_has_a_word_for_each_meaning_and_no_word_that_is_not_understood():
    manual = (ROOT / "docs" / "playing.md").read_text("utf-8")
    table = re.search(r"\| When \| Type .*?\n\n", manual, re.S)[0]
    listed = {word.lower().replace("'", "") for word in re.findall("`(.+?)`", table)}
    known = set()
    for phrases in PHRASES.values():
        known.update(phrases)
    assert listed - known == {"m", "r", "s"}
    assert {meaning(word) for word in listed} >= set(PHRASES)


RELEASED_WORDS = {
    Word.LEAVE: "q, quit, exit, bye, bye bye, goodbye",
    Word.HELP: "help, help me",
    Word.MENU: "menu",
    Word.HINT: "?, hint",
    Word.GIVE_UP: "give up, I give up",
    Word.UNDO: "u, undo",
    Word.SKIP: "skip",
    Word.YES: "y, yes, yeah, yea, yep, yup",
    Word.OK: "ok, okay, sure, alright, of course, again, play again",
    Word.NO: "n, no, nope, nah, no way, not now, wrong",
    Verdict.TOO_HIGH: "h, high, too high, too big, too large, too much, too many, lower, smaller, "
    "less, down",
    Verdict.TOO_LOW: "l, low, too low, too small, too little, too few, higher, bigger, larger, "
    "greater, more, up",
    Verdict.CORRECT: "c, correct, right, exactly, bingo, got it, you got it, that's it, that is it",
}


def test_every_released_word_keeps_its_meaning():
    for expected, words in RELEASED_WORDS.items():
        for word in words.split(", "):
            assert meaning(word) is expected, word
    for start in ["it is", "it's", "that is", "that's", "you are", "you're", "your guess is"]:
        assert meaning(f"{start} too big") is meaning("your guess was too big") is Verdict.TOO_HIGH
    for start in ["it is", "it's", "my number is", "mine is", "go", "guess", "try"]:
        assert meaning(f"{start} bigger") is Verdict.TOO_LOW
