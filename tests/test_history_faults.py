"""Play always goes on, one warning says why, and nothing is lost."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from programs import GAME, QUICK_ROUNDS, run_game, saved_rounds

from guess import history

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX users, limits or signals")


def three_rounds(play):
    """Returns the one warning."""
    status, out, err = play(QUICK_ROUNDS, "c", "y", "c", "y", "c", "n")
    assert (status, out.count("I win!"), err.count("\n")) == (0, 3, 1)
    return err


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def foreign(script):
    def spoil(path):
        path.unlink()
        sql(path, script)

    return spoil


def foreign_with_a_pending_log(path):
    """Opening and closing this one with SQLite would rewrite it."""
    with closing(sqlite3.connect(path.parent / "source")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        shutil.copy(path.parent / "source", path)
        shutil.copy(path.parent / "source-wal", f"{path}-wal")


SPOILED = {
    "one byte": (lambda path: path.write_bytes(b"x"), "not a database"),
    "garbage": (lambda path: path.write_bytes(b"garbage" * 999), "not a database"),
    "cut in the header": (lambda path: os.truncate(path, 80), "damaged"),
    "cut after a page": (lambda path: os.truncate(path, 4096), "malformed"),
    "cut by a byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 2"), "newer version"),
    "foreign": (foreign("CREATE TABLE notes (text)"), "another program"),
    "look-alike": (foreign("CREATE TABLE rounds (x); PRAGMA user_version = 1"), "another program"),
    "foreign log": (foreign_with_a_pending_log, "another program"),
}


@pytest.mark.parametrize("kind", SPOILED)
def test_a_file_that_is_not_ours_stays_as_it_was(play, history_file, kind):
    spoil, cause = SPOILED[kind]
    play(QUICK_ROUNDS, "c")
    spoil(history_file)
    before = {path: path.read_bytes() for path in history_file.parent.iterdir()}
    warning = three_rounds(play)
    assert str(history_file) in warning
    assert cause in warning
    assert play("stats") == play("stats --json") == (1, "", warning)
    assert {path: path.read_bytes() for path in history_file.parent.iterdir()} == before


def test_an_empty_file_simply_works(play, history_file):
    history_file.parent.mkdir()
    history_file.touch()
    assert saved_rounds() == 0
    assert play(QUICK_ROUNDS, "c").err == ""
    assert saved_rounds() == 1


@pytest.mark.parametrize("change", ["lives = 'many'", "lives = -1", "high = 0", "seconds = 9e999"])
def test_an_impossible_value_is_reported(play, history_file, change):
    play(QUICK_ROUNDS, "c")
    sql(history_file, f"UPDATE rounds SET {change}")
    status, out, err = play("stats")
    assert (status, out) == (1, "")
    assert "impossible value" in err


def test_a_folder_that_cannot_be_made(play, history_file):
    history_file.parent.write_text("a file")
    warning = three_rounds(play)
    assert warning == f"guess: cannot use the history {history_file}: Not a directory\n"
    assert play("stats") == (1, "", warning)
    assert play("", "s", "q").status == 0


def test_a_folder_in_place_of_the_file(play, history_file):
    history_file.mkdir(parents=True)
    assert "it is not a file" in three_rounds(play)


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
    assert "there is no home folder" in warning
    assert play("stats") == (1, "", warning)
    assert list(tmp_path.iterdir()) == []


def test_a_python_without_sqlite(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlite3", None)
    assert "no sqlite3" in three_rounds(play)


@posix_only
@pytest.mark.parametrize("limit", [0, 1000, 5000, 14_000])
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


def test_eight_games_at_once_from_a_first_start():
    games = [start_quick_rounds() for _ in range(8)]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"c\ny\n" * 25)
    assert [game.communicate(timeout=120)[1] for game in games] == [b""] * 8
    assert saved_rounds() == 200


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM rounds"])
def test_a_lock_is_waited_for_once_and_loses_nothing_when_it_lifts(play, monkeypatch, lock):
    play(QUICK_ROUNDS, "c")
    holder = sqlite3.connect(history.locate(), isolation_level=None)
    holder.executescript(lock)
    waits, connect = [], sqlite3.connect

    def spy(path, timeout, **settings):
        waits.append(timeout)
        if len(waits) == 4:  # three rounds have met the lock, and the player is leaving
            holder.close()
        return connect(path, timeout=timeout, **settings)

    monkeypatch.setattr(history, "PATIENCE", 0.05)
    monkeypatch.setattr(sqlite3, "connect", spy)
    assert "database is locked" in three_rounds(play)
    assert [wait for wait in waits if wait] == [0.05]
    assert saved_rounds() == 4


@pytest.mark.parametrize(("busy_for", "warned"), [(9, False), (10, True)])
def test_a_lock_on_a_file_that_keeps_changing_is_waited_for_longer(
    play, monkeypatch, history_file, busy_for, warned
):
    play(QUICK_ROUNDS, "c")
    holder = sqlite3.connect(history_file, isolation_level=None)
    holder.execute("BEGIN EXCLUSIVE")
    tries, connect = count(), sqlite3.connect

    def while_others_write(*arguments, **settings):
        tried = next(tries)
        os.utime(history_file, (tried, tried))
        if tried == busy_for:
            holder.close()
        return connect(*arguments, **settings)

    monkeypatch.setattr(history, "PATIENCE", 0.001)
    monkeypatch.setattr(sqlite3, "connect", while_others_write)
    assert bool(play(QUICK_ROUNDS, "c").err) == warned


@posix_only
def test_a_kill_keeps_every_round_whose_replay_prompt_appeared():
    rng, saved = random.Random(11), 0
    for _ in range(12):
        with start_quick_rounds() as game:
            game.stdout.readline()
            game.stdin.write(b"c\ny\n" * 40)
            time.sleep(rng.uniform(0, 0.08))
            game.kill()
            prompted = saved + game.stdout.read().count(b"Play again?")
        saved = saved_rounds()
        assert saved - prompted in (0, 1)


def test_a_kill_while_the_file_was_being_made(play, history_file, tmp_path):
    """Copying the files in the middle of the first transaction leaves what a kill would."""
    play(QUICK_ROUNDS, "c")
    header = history_file.read_bytes()[:4096]
    with closing(sqlite3.connect(tmp_path / "first", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(999999)"
        )
        shutil.copy(tmp_path / "first-journal", Path(f"{history_file}-journal"))
    history_file.write_bytes(header)
    assert play("stats").out.startswith("No rounds yet")
    assert play(QUICK_ROUNDS, "c").err == ""
    assert saved_rounds() == 1
