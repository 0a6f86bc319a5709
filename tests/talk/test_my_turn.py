"""The computer's round: clashes and the ways back from them, and how much Liar says."""

import json
import random
import re
from datetime import datetime

import pytest
from cases import exhaustive
from programs import numbers_in

from guess import Answer
from guess.formatting import commas
from guess.talk.flags import Flags
from guess.talk.menu import conversation
from guess.talk.reading.vocabulary import meaning
from guess.talk.run_state import Run
from guess.talk.values import Line, Question


class Player:
    """Types into a conversation. `said` holds the lines since the last thing typed."""

    def __init__(self, flags, answers=()):
        self.talk = conversation(Run(lambda: 0.0, datetime.now, flags))
        self.answers = []
        self.read_on(None)
        for answer in answers:
            self.type(answer)

    def type(self, answer):
        self.answers.append(answer)
        self.read_on(answer)

    def read_on(self, typed):
        self.said = ""
        value = self.talk.send(typed)
        while not isinstance(value, Question):
            if isinstance(value, Line):
                self.said += value.text + "\n"
            value = self.talk.send(None)
        self.question = value


@pytest.mark.parametrize("mode", ["liar", "ai"])
@pytest.mark.parametrize("rounds", [25, *exhaustive([150])])
def test_every_way_back_leads_to_the_answer_that_it_names(mode, rounds):
    rng = random.Random(8)
    kinds = set()
    for _ in range(rounds):
        flags = Flags(mode, limit=rng.choice([2, 3, 10, 100, 1000]))
        player = Player(flags)
        allowed = numbers_in(player.said)[-1]
        given = []
        while not player.question.after_round:
            key = rng.choice("hl")
            guess = re.search(r"\d+", player.question.text)[0]
            given.append(commas(Answer(int(guess), meaning(key))))
            player.type(key)
        accusation = player.said.splitlines()[0]
        named = [int(turn) - 1 for turn in re.findall(r" (\d+)\)", accusation)]
        if mode == "ai":  # It never asks twice about a number.
            named = [turn for turn, said in enumerate(given) if f" {said}" in accusation]

        reached = []
        ways = player.question.offers[:-4]
        assert len({way.about for way in ways}) == len(ways)
        for way in ways:
            assert re.search(f" {way.typed} .*{re.escape(way.about)}", player.said)
            again = Player(flags, [*player.answers, way.typed])
            remaining = int(re.search(r"Guesses remaining: (\d+)", again.said)[1])
            reached.append(allowed - remaining)
            assert way.about.startswith(given[reached[-1]])
            assert given[reached[-1]] in again.said
            kinds.add(re.sub(r"\d+", "N", way.typed))
        assert sorted(reached) == named
    assert kinds == ({"u", "u N", "u answer N"} if mode == "liar" else {"u", "u N"})


def test_the_way_back_to_an_earlier_question_about_the_same_number_ends_the_accusation():
    def truth():
        guess = int(re.search(r"\d+", player.question.text)[0])
        return "c" if guess == 42 else "l" if guess < 42 else "h"

    player = Player(Flags("liar", limit=100))
    lies = ["Is your number 50?", "Is your number 56?"]
    while not player.question.after_round:
        if player.question.text in lies:
            lies.remove(player.question.text)
            player.type("l")
        else:
            player.type(truth())
    assert re.search("u answer 3 .*56", player.said)
    player.type("u answer 3")
    while not player.question.after_round:
        player.type(truth())
    assert "I guessed 42" in player.said


@pytest.mark.parametrize(("limit", "flag"), [(3, ""), (10**6, ""), (100, "--plain")])
def test_liar_takes_three_lines_between_questions_and_gives_its_key_once(play, limit, flag):
    answers = ["l", "u", "l", "h", "l"] + ["h", "l"] * (limit // 10**5) + ["c", "y", "l"]
    out = play(f"liar --limit {limit} {flag}", *answers).out
    between = re.split(r"^Is your number .*\n", out, flags=re.M)[1:-1]
    assert max(text.count("\n") for text in between if "r=" not in text) <= 3
    assert len(re.findall("█ .* ▒ ", out)) == (0 if flag else 1)


@pytest.mark.parametrize(
    ("command", "answers"), [("ai --limit 2", ["h"]), ("numberex --name Al --limit 2", [1, "l"])]
)
def test_after_a_clash_the_next_answer_is_to_play_again(play, command, answers):
    out = play(command, *answers, "yes", *answers, secret=1).out
    assert out.count("I think you are cheating") == 2
    assert json.loads(play("stats --json").out)["modes"][-1]["cheats"] == 2
