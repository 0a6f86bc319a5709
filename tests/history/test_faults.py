"""Tests a history that is damaged, locked or unwritable, and saves that are interrupted.

In every case the game must go on, give at most one warning, and lose nothing that was saved.
"""

import gc
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from histories import SPOILED, fill, overwrite, spoil_the_history, sql
from programs import GAME, QUICK_ROUNDS, run_game, saved_rounds
from seeded import seeds

from guess.cli import main
from guess.history import database, saving

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX users, limits or signals")


def three_rounds(play):
    """Play three rounds, and return the one warning without its last sentence."""
    status, out, err = play(QUICK_ROUNDS, "c", "y", "c", "y", "c", "n")
    assert (status, out.count("I win!"), err.count("\n")) == (0, 3, 1)
    problem, reassurance, _ = err.partition(". You can still play")
    assert reassurance
    return f"{problem}\n"


# SQLite may be the one to report these faults. transcripts/bad-history.txt has all the others.
CAUSES = {
    "a page in the middle": "damaged|malformed",
    "the index": "damaged|malformed",
    "garbage": "not a database",
    "cut in the header": "damaged|malformed",
    "cut after a page": "malformed",
}


@pytest.mark.parametrize("kind", SPOILED)
def test_a_damaged_or_foreign_file_is_reported_and_left_unchanged(play, history_file, kind):
    spoil_the_history(kind)
    before = {path: path.read_bytes() for path in history_file.parent.iterdir()}
    warning = three_rounds(play)
    assert str(history_file) in warning
    if kind in CAUSES:
        assert re.search(CAUSES[kind], warning), "If that was reworded, update CAUSES."
    assert play("stats") == play("stats --json") == play("stats --csv") == (1, "", warning)
    assert {path: path.read_bytes() for path in history_file.parent.iterdir()} == before


def test_a_large_file_is_not_read_through_to_save_a_round(play, history_file):
    play(QUICK_ROUNDS, "c")
    fill(history_file, 14)
    overwrite(100)(history_file)
    assert play(QUICK_ROUNDS, "c").err == ""
    assert play("stats").status == 1


def test_an_unfinished_read_does_not_stop_a_game_from_saving(play, history_file, monkeypatch):
    play(QUICK_ROUNDS, "c")
    fill(history_file, 11)
    monkeypatch.setattr(saving, "LOCK_TIMEOUT", 0)
    reader = saving.History(print).read()
    next(reader)
    assert play(QUICK_ROUNDS, "c").err == ""
    assert 1 + len(list(reader)) == 2**11 + 1


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # Ctrl-C can come just before a close().
@pytest.mark.exhaustive
def test_ctrl_c_at_any_line_of_a_save_keeps_the_round_once(play):
    def interrupt(frame, event, argument):
        """Trace the saving code, and press Ctrl-C once a save has run for `delay` steps."""
        if frame.f_code.co_filename not in (saving.__file__, database.__file__):
            return None
        steps.append(frame.f_code.co_name)
        if "_flush_during_play" in steps:
            steps_into_the_save = len(steps) - steps.index("_flush_during_play")
            if steps_into_the_save > delay:
                raise KeyboardInterrupt  # This also ends the tracing.
        return interrupt

    # Press Ctrl-C one step later each time, until the save finishes first.
    usual_tracer = sys.gettrace()
    delay = 0
    status = 130
    while status == 130:
        steps = []
        sys.settrace(interrupt)
        try:
            status = play(QUICK_ROUNDS, "c").status
        finally:
            sys.settrace(usual_tracer)
        assert len(list(saving.History(print).read())) == 1
        os.environ["GUESS_DATA_DIR"] = f"{Path(saving.locate()).parent.parent}/{delay}"
        delay += 1
    gc.collect()
    assert delay > 50


def test_undo_does_not_delete_another_round_that_has_the_same_id(play, history_file):
    store = saving.History(print)
    play("bite42", "give up")
    (record,) = store.read()
    store.save(record)
    sql(history_file, "UPDATE rounds SET mode = 'dodge' WHERE id = 2")
    store.withdraw()
    assert [kept.mode for kept in store.read()] == ["bite42", "dodge"]


def test_a_slow_reader_of_the_csv_does_not_stop_a_game_from_saving(play, history_file, monkeypatch):
    play(QUICK_ROUNDS, "c")
    fill(history_file, 13)
    with subprocess.Popen([*GAME, "stats", "--csv"], stdout=subprocess.PIPE) as export:
        export.stdout.readline()
        assert play(QUICK_ROUNDS, "c").err == ""
        assert export.poll() is None
        assert len(export.stdout.readlines()) == 2**13 + 1


@posix_only
def test_ctrl_c_while_a_save_waits_for_a_reader(play, history_file):
    play(QUICK_ROUNDS, "c")
    with closing(sqlite3.connect(history_file)) as reader, start_quick_rounds() as game:
        reader.executescript("BEGIN; SELECT * FROM rounds")
        game.stdin.write(b"c\n")
        while b"I win!" not in game.stdout.readline():
            assert game.poll() is None
        time.sleep(0.5)
        game.send_signal(signal.SIGINT)
        reader.close()
        assert game.communicate(timeout=60)[1] == b""
    assert saved_rounds() == 2


@pytest.mark.parametrize("locked_at", range(5))
def test_a_reopened_round_is_kept_once_whenever_a_lock_comes_and_goes(monkeypatch, locked_at):
    def answer(prompt):
        if len(answers) == locked_at:
            holder.execute("BEGIN EXCLUSIVE")
        if len(answers) == 0:
            holder.close()
        return answers.pop(0) if answers else "n"

    run_game(*QUICK_ROUNDS, typed=b"c\n")
    holder = sqlite3.connect(saving.locate(), isolation_level=None)
    answers = ["h", "u", "c", "r"]
    monkeypatch.setattr(saving, "LOCK_TIMEOUT", 0)
    monkeypatch.setattr("builtins.input", answer)
    assert main([*QUICK_ROUNDS, "--seed", "b"]) == 0
    assert [record.outcome for record in saving.History(print).read()] == ["won", "won"]


def test_undo_does_not_delete_a_round_that_another_game_saved(monkeypatch):
    def answers():
        yield "c"
        run_game("bite42", typed=b"give up\n")
        yield from ("u", "q")

    typing = answers()
    monkeypatch.setattr("builtins.input", lambda prompt: next(typing))
    main(QUICK_ROUNDS)
    assert [record.mode for record in saving.History(print).read()] == ["bite42"]


def test_a_folder_name_with_characters_that_are_special_in_a_url(play, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESS_DATA_DIR", str(tmp_path / "Zoë #1 %41&"))
    assert play(QUICK_ROUNDS, "c", "y", "c").err == ""
    assert (saved_rounds(), os.listdir(tmp_path)) == (2, ["Zoë #1 %41&"])


@pytest.mark.parametrize("content", [b"", b"S"])  # SQLite writes the S on macOS's FAT disks.
@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_an_empty_file_simply_works(play, history_file, monkeypatch, content, platform):
    monkeypatch.setattr(database, "sys", Mock(platform=platform))
    history_file.parent.mkdir()
    history_file.write_bytes(content)
    assert list(saving.History(print).read()) == []
    assert play(QUICK_ROUNDS, "c").err == ""
    assert saved_rounds() == 1


def test_a_folder_that_cannot_be_made(play, history_file):
    history_file.parent.write_text("a file")
    warning = three_rounds(play)
    assert str(history_file) in warning
    assert play("stats") == (1, "", warning)
    assert play("", "s", "q").status == 0


def test_a_folder_inside_a_file(play, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GUESS_DATA_DIR", str(tmp_path / "file" / "folder"))
    assert str(tmp_path) in three_rounds(play)


def test_a_folder_in_place_of_the_file(play, history_file):
    history_file.mkdir(parents=True)
    assert str(history_file) in three_rounds(play)


@posix_only
def test_a_folder_that_cannot_be_written(play, monkeypatch):
    play(QUICK_ROUNDS, "c")  # loads every module while they can still be read
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("GUESS_DATA_DIR", folder)
        os.chmod(folder, 0o555)
        os.seteuid(user or 65534)  # root ignores permission bits
        try:
            warning = three_rounds(play)
        finally:
            os.seteuid(user)
        assert folder in warning
        assert os.listdir(folder) == []


@posix_only
@pytest.mark.parametrize("environment", [{}, {"HOME": ""}])
def test_no_home_folder(play, monkeypatch, tmp_path, environment):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.setattr(os, "getuid", lambda: 2**31 - 7)  # a user that the system does not know
    warning = three_rounds(play)
    assert "GUESS_DATA_DIR" in warning
    assert play("stats") == (1, "", warning)
    assert "GUESS_DATA_DIR" in play("stats --help").out
    assert list(tmp_path.iterdir()) == []


def test_a_python_without_sqlite(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlite3", None)
    assert three_rounds(play).count("sqlite3") == 2  # The file has it in its name too.


@posix_only
@pytest.mark.parametrize("limit", [0, 1000, 5000, 14_000])
@pytest.mark.exhaustive
def test_a_failed_write(history_file, limit):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    result = run_game(*QUICK_ROUNDS, typed=b"c\ny\n" * 100, preexec_fn=limit_file_size)
    assert (result.returncode, result.stdout.count(b"I win!")) == (0, 100)
    assert result.stderr.count(b"\n") == result.stderr.count(bytes(history_file)) == 1
    kept = saved_rounds()
    assert bool(kept) == (limit == 14_000)
    run_game(*QUICK_ROUNDS, typed=b"c\n")
    assert saved_rounds() == kept + 1


def start_quick_rounds():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*GAME, *QUICK_ROUNDS], bufsize=0, **pipes)


@pytest.mark.exhaustive
def test_eight_games_at_once_from_a_first_start():
    games = [start_quick_rounds() for _ in range(8)]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"c\ny\n" * 25)
    assert [game.communicate(timeout=120)[1] for game in games] == [b""] * 8
    assert saved_rounds() == 200


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM rounds"])
def test_a_lock_is_waited_for_once_in_play_and_again_on_leaving(play, monkeypatch, lock):
    play(QUICK_ROUNDS, "c")
    holder = sqlite3.connect(saving.locate(), isolation_level=None)
    holder.executescript(lock)
    waits = []
    connect = sqlite3.connect

    def spy(path, timeout=None, **settings):
        if timeout is None:  # This connection only inspects the file, and takes no lock.
            return connect(path, **settings)
        waits.append(timeout)
        if len(waits) == 4:  # three rounds have met the lock, and the player is leaving
            holder.close()
        return connect(path, timeout=timeout, **settings)

    monkeypatch.setattr(saving, "LOCK_TIMEOUT", 0.05)
    monkeypatch.setattr(sqlite3, "connect", spy)
    assert "database is locked" in three_rounds(play)
    assert waits == [0.05, 0, 0, 0.05, 0.05, 0.05]  # On leaving, all three rounds are saved.
    assert saved_rounds() == 4


@posix_only
@pytest.mark.exhaustive
def test_a_kill_keeps_every_round_whose_replay_prompt_appeared():
    saved = 0
    for seed in seeds(12):
        rng = random.Random(seed)
        with start_quick_rounds() as game:
            game.stdout.readline()
            game.stdin.write(b"c\ny\n" * 40)
            time.sleep(rng.uniform(0, 0.08))
            game.kill()
            prompted = saved + game.stdout.read().count(b"r=review")
        saved = saved_rounds()
        assert saved - prompted in (0, 1)


def test_a_kill_while_the_file_was_being_made(play, history_file, tmp_path):
    """Simulate the kill by copying the files in the middle of the first transaction."""
    play(QUICK_ROUNDS, "c")
    header = history_file.read_bytes()[:4096]
    with closing(sqlite3.connect(tmp_path / "first", isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(999999)"
        )
        shutil.copy(tmp_path / "first-journal", Path(f"{history_file}-journal"))
    history_file.write_bytes(header)
    assert list(saving.History(print).read()) == []
    assert play(QUICK_ROUNDS, "c").err == ""
    assert saved_rounds() == 1
