"""Tests the menu, and the words that leave a game or ask for help at any prompt."""

import errno
import re
from difflib import ndiff
from unittest.mock import Mock

import pytest
from cases import exhaustive
from conversations import Player
from programs import EVERY_PROMPT

import guess
from guess.history.records import HistoryError
from guess.talk.values import Choices, ErrorMessage, Table


@pytest.mark.parametrize(
    ("leaving", "status"),
    [
        ("q", 0),
        (KeyboardInterrupt(), 130),
        *exhaustive(
            [(" QUIT\r", 0), (EOFError(), 0), (OSError(errno.EIO, "Input/output error"), 0)]
        ),
    ],
)
def test_leaving_at_every_prompt(play, leaving, status):
    for answered in range(len(EVERY_PROMPT) + 1):
        run = play("--no-save", *EVERY_PROMPT[:answered], leaving, secret=7)
        assert (run.status, run.err, run.out[-1]) == (status, "", "\n")
    assert f" {guess.END}: 7\n7 is correct!" in run.out


def without_the_typing(out):
    """Return the output without the typed answers, and without the seconds that rounds took."""
    return re.sub(r"«.*»|\d+\.\d", "", out)


@pytest.mark.parametrize(
    "choices",
    [["1", "01", "b", "Bite 42", "bite42"], ["2", "CLA"], ["3", "３"], ["6", "l"], ["s", "Stats"]],
)
def test_a_menu_item_is_chosen_by_its_number_its_name_or_the_start_of_its_name(play, choices):
    outs = [without_the_typing(play("", choice, marks="«»").out) for choice in [*choices, "x"]]
    assert outs.count(outs[0]) == len(choices), "These are released. To drop one, take it out here."


@pytest.mark.parametrize("answered", [*range(6), *exhaustive(range(6, len(EVERY_PROMPT) + 1))])
def test_exit_menu_and_help_work_at_every_prompt_except_the_one_for_a_name(play, answered):
    def out(*answers):
        answers = [*EVERY_PROMPT[:answered], *answers]
        return without_the_typing(play("--no-save", *answers, secret=7, marks="«»").out)

    asks_for_a_name = "Enter your name: \n" in out() and "Al" not in EVERY_PROMPT[:answered]
    if asks_for_a_name:
        for name in ("Exit", "bye", "help", "menu", "ｑ"):
            assert f" {name}!" in out(name)
        return
    assert out("exit") == out("Bye!") == out("ｑ") == out()
    assert out("menu").count("  q. Quit") == out().count("  q. Quit") + 1
    rest = EVERY_PROMPT[answered:]
    without_help = out(*rest).split("\n")
    with_help = out("help", *rest).split("\n")
    changes = [line[0] for line in ndiff(without_help, with_help)]
    assert "+" in changes  # Asking for help adds lines, and changes nothing else.
    assert "-" not in changes


def test_the_menu_suggests_classic_and_offers_stats_where_rounds_are_saved():
    player = Player()
    assert "Classic" in player.said
    assert "s" in player.offered
    assert "s" not in Player(no_save=True).offered


def test_the_menu_is_not_printed_again_under_the_statistics():
    player = Player("bite42", "give up", "m", "s")
    assert (len(player.of_kind(Table)), player.of_kind(Choices)) == (1, [])
    assert len(player.type("menu").of_kind(Choices)) == 1


def test_a_history_that_cannot_be_read_is_named_and_the_menu_goes_on():
    player = Player()
    error = HistoryError("its place", "its fault")
    player.saved.read = Mock(side_effect=error)
    assert player.type("s").of_kind(ErrorMessage) == [ErrorMessage(str(error))]
    assert re.search("its place.*its fault", str(error))
    assert "s" in player.offered
