"""Tests what the game says while the computer guesses, in many rounds with random settings.

A clash is a set of answers that contradict each other.
"""

import json
import random
import re
from collections import defaultdict

import pytest
from cases import exhaustive
from conversations import Player, is_in_percent
from players import lies_for, verdict_on
from programs import numbers_and_ordinals_in, numbers_in
from seeded import seeds

from guess import win_chance
from guess.guesser import PLEASE_SAY
from guess.talk.pictures import NumberLine, ReviewChart

many_rounds = pytest.mark.parametrize("count", [80, *exhaustive([800])])


class Round:
    """A round in which the computer guesses, against a player who sometimes answers wrongly."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.mode = self.rng.choice(["ai", "liar"])
        self.lies_allowed = 1 if self.mode == "liar" else 0
        self.numbers = range(1, self.rng.choice([2, 3, 10, 20, 100]) + 1)
        lives = self.rng.choice([None, 1, 2, 4, 9]) if self.mode == "ai" else None
        self.flags = {"mode": self.mode, "limit": len(self.numbers), "max_guesses": lives}
        # The game prints its seed, so the seed is spelt in letters that `numbers_in` will skip.
        self.flags["seed"] = "".join("abcdefghij"[int(digit)] for digit in str(seed))
        self.player = Player(**self.flags)
        self.rules = self.player.numbers_by_line[-1]  # The figures in the round's introduction.
        self.lives = lives or self.rules[0]
        self.secret = self.rng.choice(self.numbers)
        self.carelessness = self.rng.choice([0, 0.2, 0.7])
        self.answers = []  # Each answer is (the computer's guess, the player's verdict).
        self.revealed = None  # The reply to "What was your number?"

    @property
    def guesses(self):
        return [guess for guess, _ in self.answers]

    def fitting(self, answers, lies=None):
        """Return the numbers that fit these answers, with as many lies as the mode allows."""
        lies = self.lies_allowed if lies is None else lies
        return [number for number in self.numbers if len(lies_for(number, answers)) <= lies]

    def reply(self):
        """Answer the computer's current question."""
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
        """The outcome that the computer should have, or None if the round is not over."""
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
        """Start the same round with a new Player, who types these lines."""
        return Player(*lines, **self.flags)


def rounds(count, mode=None):
    """Yield a Round for each of `count` seeds. If `mode` is given, skip rounds of other modes."""
    for seed in seeds(count):
        round_ = Round(seed)
        if mode in (None, round_.mode):
            yield round_


def numbers_of(parts):
    """Return the numbers in several ranges as one sorted list."""
    numbers = []
    for part in parts:
        numbers += part
    return sorted(numbers)


@many_rounds
def test_it_says_how_many_guesses_it_needs_and_what_its_chance_is(count):
    for round_ in rounds(count, "ai"):
        need = len(round_.numbers).bit_length()
        chance = win_chance(len(round_.numbers), round_.lives)
        assert numbers_in(round_.player.lines[2]) == [1, len(round_.numbers)]
        if round_.lives < need:
            assert round_.rules[0] == round_.lives
            assert is_in_percent(round_.rules[1], chance)
        else:
            assert round_.rules == ([need] if round_.lives == need else [round_.lives, need])


def check_the_reply_to_an_answer(round_):
    """Check the words, the buttons and the number line that follow the latest answer."""
    player = round_.player
    guess, said = round_.answers[-1]
    reply = player.shown[0]
    assert f"{guess} is {said}" in reply.text
    assert reply.tone == said
    assert numbers_in(player.said) == [guess, round_.lives - len(round_.answers)]
    assert "u" in player.offered
    assert "skip" not in player.offered

    (picture,) = player.of_kind(NumberLine)
    if_honest = round_.fitting(round_.answers, lies=0)
    assert (picture.numbers, list(picture.clean)) == (round_.numbers, if_honest)
    assert numbers_of(picture.candidate_parts) == round_.fitting(round_.answers)
    is_first_in_liar = round_.mode == "liar" and len(round_.answers) == 1
    assert picture.with_key == (is_first_in_liar and bool(if_honest))
    if round_.mode == "ai":
        assert ("higher" in reply.text) == (guess < if_honest[0])
        assert ("lower" in reply.text) == (guess > if_honest[0])


def what_liar_knows(round_):
    """Return what the computer can tell about the latest answer in a round of Liar."""
    if_honest = round_.fitting(round_.answers, lies=0)
    if if_honest == round_.fitting(round_.answers[:-1], lies=0):
        return "it is true"
    if len(if_honest) == 1:
        return "it has found the number, unless this is a lie"
    return "it may be a lie" if if_honest else "there has been a lie"


@many_rounds
def test_it_repeats_each_answer_and_shows_the_numbers_that_fit_them_all(count):
    cases_by_wording = defaultdict(set)
    for round_ in rounds(count):
        assert "u" not in round_.player.offered
        refusals = [round_.player.type(mistake).said for mistake in ("u", "no", "what")]
        assert len(set(refusals)) == 3
        assert refusals[2] == PLEASE_SAY
        round_.reply()
        while not round_.outcome:
            check_the_reply_to_an_answer(round_)
            if round_.mode == "liar":
                text = round_.player.shown[0].text
                case = what_liar_knows(round_)
                assert ("maybe" in text) == (case == "it may be a lie")
                wording = re.sub(r"\d+|too \w+", "", text)
                cases_by_wording[wording].add(case)
            round_.reply()
    # Liar has four wordings, and each is used in only one case.
    assert [len(cases) for cases in cases_by_wording.values()] == [1, 1, 1, 1]


@many_rounds
def test_a_round_ends_in_a_win_a_loss_or_cheating_and_is_saved_with_that_outcome(count):
    for round_ in rounds(count):
        player = round_.play().player
        assert player.question.after_round
        assert {"y", "n", "m", "r", "u"} <= set(player.offered)
        assert ("I win!" in player.lines[0]) == (round_.outcome == "won")
        assert ("You win!" in player.lines[0]) == (round_.outcome == "lost")
        assert ("I think you are cheating" in player.lines[0]) == (round_.outcome == "cheated")
        guesses = round_.guesses
        if round_.outcome == "won":
            assert numbers_and_ordinals_in(player.lines[0]) == [guesses[-1], len(guesses)]
            assert player.shown[0].tone == "correct"
        if round_.outcome == "lost":
            assert numbers_in(player.lines[0]) == [round_.revealed]
        if not round_.fitting(round_.answers):  # An answer that leaves no number is not counted.
            guesses.pop()
        (saved,) = player.saved
        assert (saved.mode, saved.guesser, saved.outcome) == (
            round_.mode,
            "computer",
            round_.outcome,
        )
        assert (saved.low, saved.high, saved.max_guesses) == (1, len(round_.numbers), round_.lives)
        assert (json.loads(saved.guesses), saved.seconds) == (guesses, len(player.typed))


def marked_turns(picture):
    """Return the indexes of the rows that a review marks as faults."""
    return [turn for turn, row in enumerate(picture.rows) if row.is_fault]


def check_that_the_lie_is_named(round_, lies):
    line = round_.player.lines[1]
    if lies:
        (turn,) = lies
        guess, said = round_.answers[turn]
        assert numbers_in(line) == [guess]
        assert said in line
    else:
        assert numbers_in(line) == []


def check_that_the_answers_clash(round_, turns):
    """Check that the answers at these turns prove cheating, and that the proof needs them all."""
    suspects = {round_.revealed} if round_.revealed else set(round_.numbers)
    clash = [round_.answers[turn] for turn in turns]
    assert suspects.isdisjoint(round_.fitting(clash))
    for dropped in turns:
        others = [round_.answers[turn] for turn in turns if turn != dropped]
        assert not suspects.isdisjoint(round_.fitting(others))


@many_rounds
def test_liar_names_the_lie_and_the_review_marks_it_or_the_clash(count):
    for round_ in rounds(count):
        player = round_.play().player
        lies = []
        if round_.outcome == "won":
            lies = lies_for(round_.guesses[-1], round_.answers)
            if round_.mode == "liar":
                check_that_the_lie_is_named(round_, lies)

        (picture,) = player.type("r").of_kind(ReviewChart)
        assert not picture.with_middle
        assert [row.answer for row in picture.rows] == round_.answers
        marked = marked_turns(picture)
        if round_.outcome == "cheated":
            check_that_the_answers_clash(round_, marked)
        else:
            assert marked == lies
        for turn, row in enumerate(picture.rows):
            before = round_.fitting(round_.answers[:turn])
            after = round_.fitting(round_.answers[: turn + 1])
            assert numbers_of(row.parts) == before
            if row.answer.verdict == "correct":
                assert row.parts_after is None
            else:
                assert numbers_of(row.parts_after) == after
            assert bool(row.note) == (turn in marked)


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        (["h", "l", "h"], ["", "changed your story", "2 was too low"]),
        (["h", "h", "h"], ["", "", "no lower number"]),
        (["l", "l", "l", "l"], ["", "", "", "no higher number"]),
        (["h", "l", "l", "h"], ["", "", "changed your story", "3 was too low"]),
    ],
)
def test_the_review_says_what_each_clashing_answer_goes_against(lines, notes):
    (picture,) = Player(*lines, "r", mode="ai", limit=10).of_kind(ReviewChart)
    for row, words in zip(picture.rows, notes, strict=True):
        assert row.note.endswith(words)
        assert bool(row.note) == bool(words)


def test_the_review_names_the_number_that_an_answer_ruled_out():
    # With only one guess, the computer picks at random. This seed keeps it from picking 1.
    player = Player("h", 10, "r", rng_seed=2, mode="ai", limit=10, max_guesses=1)
    (picture,) = player.of_kind(ReviewChart)
    assert [numbers_in(row.note) for row in picture.rows] == [[10]]


def undo_commands(round_, turn):
    """Return every command that goes back to this turn of a finished round."""
    commands = [f"u answer {turn + 1}"]
    if turn == len(round_.player.typed) - 1:
        commands.append("u")
    guesses = round_.guesses
    if turn < len(guesses) and guesses[turn] not in guesses[turn + 1 :]:
        commands.append(f"u {guesses[turn]}")
    return commands


def without_times(records):
    return [record._replace(seconds=0) for record in records]


@many_rounds
def test_going_back_to_an_answer_is_as_if_it_had_never_been_given(count):
    for round_ in rounds(count):
        replies = round_.play().player.typed
        turn = round_.rng.randrange(len(replies))
        taken_back = round_.guesses[turn] if turn < len(round_.guesses) else round_.revealed
        has_later_replies = turn < len(replies) - 1
        for command in undo_commands(round_, turn):
            player = round_.again(*replies)
            for bad_command in ("u answer 0", f"u answer {len(replies) + 1}", "u 999"):
                assert player.type(bad_command).question.after_round

            player.type(command)
            assert player.saved == []
            assert player.question == round_.again(*replies[:turn]).question
            assert numbers_in(player.said) == [taken_back, round_.lives - turn]
            assert player.lines[0].count(", and ") == (1 if has_later_replies else 0)

            player.type(*replies[turn:])
            assert player.shown == round_.player.shown
            assert without_times(player.saved) == without_times(round_.player.saved)


def test_undoing_a_repeated_answer_says_which_one_was_undone():
    player = Player("h", "h", mode="liar", limit=3)  # Both answers are about the guess 2.
    assert 'your second answer ("2 was too high")' in player.type("u").said
    assert 'you said "2 was too high"' in player.type("u").said


def check_that_the_button_names_the_turn(round_, button, turn):
    assert numbers_and_ordinals_in(button.label) == ([] if button.typed == "u" else [turn + 1])
    if turn == len(round_.answers):
        assert numbers_in(button.about) == [round_.revealed]
    else:
        guess, said = round_.answers[turn]
        assert said in button.about
        assert numbers_in(button.about) == [guess]


@many_rounds
def test_after_a_clash_each_undo_button_leads_to_the_answer_that_it_names(count):
    kinds_of_command = set()
    for round_ in rounds(count):
        if round_.play().outcome != "cheated":
            continue
        player = round_.player
        replies = list(player.typed)
        undo_buttons = [offer for offer in player.question.offers if offer.about]
        assert len({button.label for button in undo_buttons}) == len(undo_buttons)
        turns_reached = []
        for button in undo_buttons:
            assert re.search(f"(?m){re.escape(button.about)}.* {button.typed}$", player.said)
            guesses_left = numbers_in(round_.again(*replies, button.typed).said)[-1]
            turn = round_.lives - guesses_left
            check_that_the_button_names_the_turn(round_, button, turn)
            turns_reached.append(turn)
            kinds_of_command.add(re.sub(r"\d+", "N", button.typed))
        (picture,) = player.type("r").of_kind(ReviewChart)
        last_turn = len(replies) - 1
        assert sorted(turns_reached) == sorted({*marked_turns(picture), last_turn})
    assert kinds_of_command == {"u", "undo answer N"}


@pytest.mark.parametrize(("limit", "flag"), [(3, ""), (10**6, ""), (100, "--plain")])
def test_liar_takes_three_lines_between_questions_and_gives_its_key_once(play, limit, flag):
    answers = ["l", "u", "l", "h", "l"]
    if limit == 10**6:
        answers += ["h", "l"] * 10
    answers += ["c", "y", "l"]
    out = play(f"liar --limit {limit} {flag}", *answers).out
    between = re.split(r"^Is your number .*\n", out, flags=re.M)[1:-1]
    assert max(text.count("\n") for text in between if "r=" not in text) <= 3
    assert len(re.findall(" ▒ ", out)) == (0 if flag else 1)


@pytest.mark.parametrize(
    ("command", "answers"), [("ai --limit 2", ["h"]), ("numberex --name Al --limit 2", [1, "l"])]
)
def test_after_a_clash_the_next_answer_is_to_play_again(play, command, answers):
    out = play(command, *answers, "yes", *answers, secret=1).out
    assert out.count("I think you are cheating") == 2
    assert json.loads(play("stats --json").out)["modes"][-1]["cheats"] == 2


@pytest.mark.parametrize(("first_turn", "charts"), [([1, 7], 2), (["give up"], 1)])
def test_a_duels_review_gives_the_charts_key_exactly_once(play, first_turn, charts):
    out = play("numberex --name Al --limit 10 --secret 7", *first_turn, "c", "r").out
    assert len(re.findall(r"(?m)^ 1 +10$", out)) == charts
    assert out.count('"o"') == 1


def test_a_typo_after_a_clash_is_told_only_the_keys_in_the_prompt(play):
    out = play("ai --limit 3", "l", "h", "what").out
    (advice,) = re.findall(r"Please type (.*)\.", out)
    assert re.split(", | or ", advice) == ["u", "y", "n", "m", "r"]
