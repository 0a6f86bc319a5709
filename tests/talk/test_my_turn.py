"""Seeded rounds in which the computer guesses, checked against what the test knows by itself."""

import json
import random
import re

import pytest
from cases import exhaustive
from conversations import Player, is_in_percent
from players import lies_for, verdict_on
from programs import numbers_in

from guess import win_chance
from guess.guesser import PLEASE_SAY
from guess.talk.pictures import NumberLine, ReviewPicture

many_rounds = pytest.mark.parametrize("count", [80, *exhaustive([800])])


class Round:
    """A round with random settings, and a player who is now and then careless."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.mode = self.rng.choice(["ai", "liar"])
        self.lies_allowed = 1 if self.mode == "liar" else 0
        self.numbers = range(1, self.rng.choice([2, 3, 10, 20, 100]) + 1)
        lives = self.rng.choice([None, 1, 2, 4, 9]) if self.mode == "ai" else None
        self.flags = {"mode": self.mode, "limit": len(self.numbers), "max_guesses": lives}
        self.flags["seed"] = f"seed{'s' * seed}"
        self.player = Player(**self.flags)
        self.rules = numbers_in([line for line in self.player.lines if numbers_in(line)][-1])
        self.lives = lives or self.rules[0]
        self.secret = self.rng.choice(self.numbers)
        self.carelessness = self.rng.choice([0, 0.2, 0.7])
        self.answers = []  # Each is a guess and what was said of it.
        self.revealed = None

    def fitting(self, answers, lies=None):
        lies = self.lies_allowed if lies is None else lies
        return [number for number in self.numbers if len(lies_for(number, answers)) <= lies]

    def reply(self):
        is_careless = self.rng.random() < self.carelessness
        if len(self.answers) == self.lives:
            assert self.player.question.numbers == self.numbers
            self.revealed = self.rng.choice(self.numbers) if is_careless else self.secret
            self.player.type(self.revealed)
            return
        (guess,) = numbers_in(self.player.question.text)
        said = verdict_on(guess, self.secret)
        if is_careless:
            said = self.rng.choice(["too low", "too high"])
        self.answers.append((guess, said))
        self.player.type(said)

    @property
    def outcome(self):
        fitting = self.fitting(self.answers)
        if self.answers and self.answers[-1][1] == "correct":
            return "won"
        if not fitting or self.revealed not in (None, *fitting):
            return "cheated"
        return "lost" if self.revealed else None

    def play(self):
        while not self.outcome:
            self.reply()
        return self

    def again(self, *lines):
        """A new player, in the same round."""
        return Player(*lines, **self.flags)


def rounds(count, mode=None):
    every = [Round(seed) for seed in range(count)]
    return [one for one in every if mode in (None, one.mode)]


@many_rounds
def test_it_says_how_many_guesses_it_needs_and_what_its_chance_is(count):
    for one in rounds(count, "ai"):
        need = len(f"{len(one.numbers):b}")
        chance = win_chance(len(one.numbers), one.lives)
        assert numbers_in(one.player.lines[1]) == [1, len(one.numbers)]
        if one.lives < need:
            assert one.rules[:2] == [need, one.lives]
            assert is_in_percent(one.rules[2], chance)
        else:
            assert one.rules == ([need] if one.lives == need else [one.lives, need])
        if one.play().outcome != "cheated":  # A chance is told again at the end.
            assert numbers_in(" ".join(one.player.lines[1:])) == one.rules[2:]
            assert ("lucky" in one.player.said) == (chance < 1 and one.outcome == "won")


@many_rounds
def test_it_repeats_each_answer_and_shows_the_numbers_that_fit_them_all(count):
    liars_words = {}
    for one in rounds(count):
        assert "u" not in one.player.offered
        refusals = [one.player.type(slip).said for slip in ("u", "no", "what")]
        assert len(set(refusals)) == 3
        assert refusals[2] == PLEASE_SAY
        one.reply()
        while not one.outcome:
            guess, said = one.answers[-1]
            news = one.player.shown[0]
            assert f"{guess} is {said}" in news.text
            assert news.tone == said
            assert numbers_in(one.player.said) == [guess, one.lives - len(one.answers)]
            assert "u" in one.player.offered
            assert "skip" not in one.player.offered

            (picture,) = one.player.of_kind(NumberLine)
            honest = one.fitting(one.answers, lies=0)
            assert (picture.numbers, list(picture.sure)) == (one.numbers, honest)
            assert sorted(n for part in picture.open_parts for n in part) == one.fitting(
                one.answers
            )
            assert picture.with_key == (one.mode == "liar" and len(one.answers) == 1)

            if one.mode == "ai":
                assert ("higher" in news.text, "lower" in news.text) == (
                    guess < honest[0],
                    guess > honest[0],
                )
            else:  # The answer is surely true, has shown that there was a lie, or may be one.
                is_sure = honest == one.fitting(one.answers[:-1], lies=0)
                assert ("unless" in news.text) == (bool(honest) and not is_sure)
                words = re.sub(r"\d+|too \w+", "", news.text)
                liars_words.setdefault(words, set()).add("sure" if is_sure else bool(honest))
            one.reply()
    assert [len(cases) for cases in liars_words.values()] == [1, 1, 1]


@many_rounds
def test_a_round_ends_in_a_win_a_loss_or_a_cheat_and_is_saved_so(count):
    for one in rounds(count):
        player = one.play().player
        assert player.question.after_round
        assert {"y", "n", "m", "r", "u"} <= set(player.offered)
        verdicts = ["I win!", "You win!", "I think you are cheating"]
        assert [words in player.lines[0] for words in verdicts] == [
            one.outcome == outcome for outcome in ("won", "lost", "cheated")
        ]
        guesses = [guess for guess, _ in one.answers]
        if one.outcome == "won":
            assert numbers_in(player.lines[0]) == [guesses[-1], len(guesses)]
            assert player.shown[0].tone == "correct"
        if one.outcome == "lost":
            assert numbers_in(player.lines[0]) == [one.revealed]
        if not one.fitting(one.answers):  # An answer that leaves no number is not counted.
            guesses.pop()
        (saved,) = player.saved
        assert (saved.mode, saved.guesser, saved.outcome) == (one.mode, "computer", one.outcome)
        assert (saved.low, saved.high, saved.max_guesses) == (1, len(one.numbers), one.lives)
        assert (json.loads(saved.guesses), saved.seconds) == (guesses, len(player.typed))


@many_rounds
def test_liar_names_the_lie_and_the_review_marks_it_or_the_clash(count):
    for one in rounds(count):
        player = one.play().player
        lies = lies_for(one.answers[-1][0], one.answers) if one.outcome == "won" else []
        if one.mode == "liar" and one.outcome == "won":
            told = [[turn + 1, one.answers[turn][0]] for turn in lies]
            assert [numbers_in(player.lines[1])] == (told or [[]])
            assert all(one.answers[turn][1] in player.lines[1] for turn in lies)

        (picture,) = player.type("r").of_kind(ReviewPicture)
        assert not picture.with_middle
        assert [row.answer for row in picture.rows] == one.answers
        marked = [turn for turn, row in enumerate(picture.rows) if row.is_fault]
        if one.outcome == "cheated":  # The marked answers are a clash, and none can be spared.
            suspects = [one.revealed] if one.revealed else one.numbers
            for spared in (None, *marked):
                clash = [one.answers[turn] for turn in marked if turn != spared]
                assert set(one.fitting(clash)).isdisjoint(suspects) == (spared is None)
        else:
            assert marked == lies
        for turn, row in enumerate(picture.rows):
            before = one.fitting(one.answers[:turn])
            after = one.fitting(one.answers[: turn + 1])
            assert sorted(number for part in row.parts for number in part) == before
            assert row.left == (None if row.answer.verdict == "correct" else len(after))
            assert bool(row.note) == (turn in marked or row.left == len(before))


@many_rounds
def test_going_back_to_an_answer_is_as_if_it_had_never_been_given(count):
    for one in rounds(count):
        replies = one.play().player.typed
        turn = one.rng.randrange(len(replies))
        ways = [f"u answer {turn + 1}"]
        if turn == len(replies) - 1:
            ways.append("u")
        guesses = [guess for guess, _ in one.answers]
        if turn < len(guesses) and guesses[turn] not in guesses[turn + 1 :]:
            ways.append(f"u {guesses[turn]}")
        for way in ways:
            player = one.again(*replies)
            for no_way in ("u answer 0", f"u answer {len(replies) + 1}", "u 999"):
                assert player.type(no_way).question.after_round
            player.type(way)
            assert player.saved == []
            assert player.question == one.again(*replies[:turn]).question
            taken_back = guesses[turn] if turn < len(guesses) else one.revealed
            assert numbers_in(player.said) == [taken_back, one.lives - turn]
            assert player.lines[0].count(", and ") == (turn < len(replies) - 1)
            player.type(*replies[turn:])
            assert player.shown == one.player.shown
            assert [kept._replace(seconds=0) for kept in player.saved] == [
                kept._replace(seconds=0) for kept in one.player.saved
            ]


@many_rounds
def test_after_a_clash_each_way_back_leads_to_the_answer_that_it_names(count):
    kinds = set()
    for one in rounds(count):
        if one.play().outcome != "cheated":
            continue
        player, replies = one.player, list(one.player.typed)
        ways = [offer for offer in player.question.offers if offer.about]
        assert len({way.about for way in ways}) == len(ways)
        reached = []
        for way in ways:
            assert re.search(f" {way.typed} .*{re.escape(way.about)}", player.said)
            turn = one.lives - numbers_in(one.again(*replies, way.typed).said)[-1]
            reached.append(turn)
            assert numbers_in(way.label) == numbers_in(way.typed)
            if turn == len(one.answers):
                assert way.about == str(one.revealed)
            else:
                guess, said = one.answers[turn]
                assert said in way.about
                is_twin = one.answers.count((guess, said)) > 1
                assert numbers_in(way.about) == ([guess, turn + 1] if is_twin else [guess])
            kinds.add(re.sub(r"\d+", "N", way.typed))
        (picture,) = player.type("r").of_kind(ReviewPicture)
        marked = {turn for turn, row in enumerate(picture.rows) if row.is_fault}
        assert sorted(reached) == sorted(marked | {len(replies) - 1})
    assert kinds == {"u", "u N", "u answer N"}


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
