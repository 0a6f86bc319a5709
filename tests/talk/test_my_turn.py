"""The computer's round: clashes and the ways back from them, and how much Liar says."""

import random
import re
from datetime import datetime

import pytest
from cases import exhaustive

from guess.talk.flags import Flags
from guess.talk.menu import conversation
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
        allowed = int(re.search(r"at most (\d+)", player.said)[1])
        given = []
        while not player.question.after_round:
            key = rng.choice("hl")
            guess = re.search(r"\d+", player.question.text)[0]
            given.append(f"{int(guess):,} was too {'high' if key == 'h' else 'low'}")
            player.type(key)
        accusation = player.said.splitlines()[0]
        named = [int(turn) - 1 for turn in re.findall(r"\(answer (\d+)\)", accusation)]
        if mode == "ai":  # it never asks twice about a number
            named = [given.index(said) for said in re.findall(r"[\d,]+ was too \w+", accusation)]

        reached = []
        ways = re.findall(r'Type (u.*) to undo "(.*)"', player.said)
        assert [way for way, _ in ways] == [offer.typed for offer in player.question.offers[:-4]]
        assert len({words for _, words in ways}) == len(ways)
        for way, words in ways:
            what = words.partition(" (answer")[0]
            again = Player(flags, [*player.answers, way])
            assert again.said.startswith(f"Taken back: {what}")
            remaining = int(re.search(r"remaining: (\d+)", again.said)[1])
            reached.append(allowed - remaining)
            assert given[reached[-1]] == what
            kinds.add(re.sub(r"\d+", "N", way))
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
    assert 'Type u answer 3 to undo "56 was too low".' in player.said
    player.type("u answer 3")
    while not player.question.after_round:
        player.type(truth())
    assert "I guessed 42" in player.said


def test_the_last_answer_can_be_taken_back_by_its_number(play):
    assert "Taken back: 25 was too low.\n" in play("ai --limit 100", "h", "l", "u answer 2").out


@pytest.mark.parametrize("number", [0, 2])
def test_an_answer_that_was_not_given_cannot_be_taken_back(play, number):
    out = play("ai --limit 100", "h", f"u answer {number}").out
    assert f"There is no answer {number} yet.\n" in out


@pytest.mark.parametrize(
    ("command", "answers"), [("ai --limit 2", ["h"]), ("numberex --name Al --limit 2", [1, "l"])]
)
def test_after_a_clash_there_is_one_question_and_yes_plays_again(play, command, answers):
    out = play(command, *answers, "what", "yes", secret=1).out
    clash, _, after = out.partition("cheating.")[2].partition(" what\n")
    assert clash.count("?") == 1
    assert "u=undo" in clash
    assert after.startswith("Please choose u, y, n, m or r\n")
    assert "Taken back" not in after


def test_a_refusal_at_play_again_names_undo(play):
    assert "Please choose y, n, m, r or u\n" in play("ai --limit 9", "c", "what").out


@pytest.mark.parametrize(("limit", "flag"), [(3, ""), (10**6, ""), (100, "--plain")])
def test_liar_takes_three_lines_between_questions_and_gives_its_key_once(play, limit, flag):
    answers = ["l", "u", "l", "h", "l"] + ["h", "l"] * (limit // 10**5) + ["c", "y", "l"]
    out = play(f"liar --limit {limit} {flag}", *answers).out
    between = re.split(r"^Is your number .*\n", out, flags=re.M)[1:-1]
    assert max(text.count("\n") for text in between if "r=" not in text) <= 3
    assert len(re.findall("█ .* ▒ ", out)) == (0 if flag else 1)


def test_each_mode_says_its_own_rules_once(play):
    out = play("", "ai", 10, "c", "y", 10, "c", "m", "liar", 3, "c", "y", 3).out
    assert out.count("I need at most 4 guesses.") == out.count("Type u to undo") == 2


def test_a_rule_is_said_again_when_it_has_changed_back(play):
    out = play("ai", 10, "c", "y", 100, "c", "y", 10).out
    assert re.findall(r"I need at most (\d+)", out) == ["4", "7", "4"]


def test_undo_and_then_skip_shows_the_duels_new_score(play):
    out = play("numberex --name Al --limit 9 --seed x --secret 7", 1, 7, "c", "u", "skip").out
    assert re.findall(r"you \d, me \d", out) == ["you 0, me 1", "you 0, me 0", "you 0, me 0"]


def test_a_first_skip_has_no_score_to_show(play):
    assert "Score" not in play("numberex --name Al --limit 9 --secret 7", 7, "skip").out


def test_numberex_gives_its_odds_once_and_promises_only_to_find_the_number(play):
    out = play("numberex --name Al", 100, "").out
    assert out.count("31%") == 1
    assert "With 7 guesses you can always find my number." in out
    assert "always win" not in out
