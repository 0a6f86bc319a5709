"""Speed and memory, each beside its baseline in one run: python tests/benchmark.py

It needs what the browser tests do, and Linux or macOS. It exits with 1 if a target is missed.
"""

import compileall
import gc
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.insert(0, str(Path(__file__).parent / "support"))

from pages import PACKAGES, chromium, serving, write_site
from programs import GAME, ROOT
from pupils import HALVING, RANDOM

from guess import LiarSolver, Verdict, liar_plan, score
from guess.history import saving
from guess.history.records import Record

BARE_PYODIDE = """<body><script type="module">
import { loadPyodide } from "./bare/pyodide.mjs";
(await loadPyodide()).runPython("1");
document.body.className = "question";
</script>"""
READY = "document.querySelector('.question, #loading[hidden]') && performance.now()"
TIME_A_RUN = """async () => {
  const started = performance.now();
  document.querySelector("#run").click();
  while (!document.querySelector("#score .correct")) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}"""

missed = []


def report(work, figures, holds):
    print(f"{'ok  ' if holds else 'MISS'} {work}: {figures}")
    if not holds:
        missed.append(work)


def report_ratio(work, seconds, baseline, target):
    times = f"{seconds * 1000:.1f} / {baseline * 1000:.1f} ms"
    figures = f"{seconds / baseline:.2f}x ({times}), target {target}x"
    report(work, figures, seconds <= target * baseline)


def side_by_side(repeats, *measures):
    """The best time of each measure: a busy machine only adds to it. The measures take turns."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [min(column) for column in zip(*rounds, strict=True)]


def time_to_show(command, text):
    """From starting a process on a terminal until `text` is on it."""
    keyboard, screen = os.openpty()
    started, shown = perf_counter(), b""
    with subprocess.Popen(command, stdin=screen, stdout=screen) as process:
        os.close(screen)
        while text not in shown:
            shown += os.read(keyboard, 4096)
        seconds = perf_counter() - started
        process.kill()
    os.close(keyboard)
    return seconds


def start_up():
    compileall.compile_dir(ROOT / "guess", quiet=1)
    figlet = [sys.executable, "-c", "import pyfiglet; print(pyfiglet.figlet_format('Guess'), '.')"]
    baseline, bite42, menu = side_by_side(
        41,
        partial(time_to_show, figlet, b" ."),
        partial(time_to_show, [*GAME, "bite42"], b"and 20: "),
        partial(time_to_show, GAME, b"a game: "),
    )
    report_ratio("start bite42 / pyfiglet title", bite42, baseline, 1.35)
    report_ratio("start menu / pyfiglet title", menu, baseline, 1.8)
    return menu


def scoring():
    started = perf_counter()
    assert score(lambda low, high: low, high=300_000).worst == 300_000
    seconds = perf_counter() - started
    report("score counting to 300,000", f"{seconds:.2f} s, target 3 s", seconds < 3)


def comparing(folder):
    for number in range(30):
        Path(folder, f"pupil{number}.py").write_text(HALVING, "utf-8")

    (seconds,) = side_by_side(5, lambda: run_measured("compare", folder)[0])
    report("compare on 30 files", f"{seconds:.2f} s, target 5 s", seconds < 5)
    seconds, peak = run_measured("compare", f"{folder}/pupil0.py", "--limit", "1000000")
    figures = f"{seconds:.2f} s and {peak:.0f} MB, target 10 s and 50 MB"
    report("compare on one file, --limit 1000000", figures, seconds < 10 and peak < 50)

    for number in range(30):
        Path(folder, f"pupil{number}.py").write_text(RANDOM, "utf-8")
    (seconds,) = side_by_side(5, lambda: run_measured("compare", folder)[0])
    report("compare on 30 random guessers", f"{seconds:.2f} s, target 5 s", seconds < 5)


def time_round_end(folder, is_first=False):
    """A win in one guess and no time: the high-score check has to rule out every other round."""
    os.environ["GUESS_DATA_DIR"] = folder
    date = "2026-01-01T12:00:00+00:00"
    record = Record(date, "classic", "player", "medium", 1, 100, 5, 1, "[1]", "won", 0.0, None, 0)
    started = perf_counter()
    best = saving.History(print).save(record)
    seconds = perf_counter() - started
    assert best != is_first
    with closing(sqlite3.connect(saving.locate())) as database, database:
        database.execute("DELETE FROM rounds WHERE id = (SELECT max(id) FROM rounds)")
    return seconds


def make_history(parent, rounds):
    folder, rng = f"{parent}/{rounds}", random.Random(1)
    time_round_end(folder, is_first=True)
    kinds = [("classic", "medium", 100)] * 20 + [("numberex", None, n) for n in range(10, 30)]
    rows = [
        (*rng.choice(kinds), rng.choice(["won", "lost"]), rng.random() + 1) for _ in range(rounds)
    ]
    with closing(sqlite3.connect(saving.locate())) as database, database:
        database.executemany(
            "INSERT INTO rounds VALUES (NULL, '2026-01-01T12:00:00+00:00', ?, 'player', ?, 1, ?, "
            "5, 5, '[1, 2, 3, 4, 5]', ?, ?, 'Ada', 0)",
            rows,
        )
    return folder


def run_stats(folder, *flags):
    os.environ["GUESS_DATA_DIR"] = folder
    return run_measured("stats", *flags)


def run_measured(*arguments):
    """Seconds and peak megabytes. A small parent starts it: a child inherits its parent's peak."""
    parent = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
    out = subprocess.check_output([sys.executable, "-c", parent, *GAME, *arguments])
    seconds, peak = map(float, out.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def history_scale(parent):
    small, medium, large = (make_history(parent, rounds) for rounds in (100, 10_000, 100_000))
    few, many = side_by_side(101, partial(time_round_end, small), partial(time_round_end, large))
    report_ratio("ending a round, 100,000 saved / 100", many, few, 2)
    tenth, whole = side_by_side(7, lambda: run_stats(medium)[0], lambda: run_stats(large)[0])
    report_ratio("stats, 100,000 rounds / 10,000", whole, tenth, 10)
    _, peak = run_stats(large)
    report("stats, 100,000 rounds, memory", f"{peak:.0f} MB, target 50 MB", peak < 50)


def slowest_liar_move(limit, seed):
    """One round of random answers, with nothing cached. The first move includes construction."""
    liar_plan._search_finds_a_win.cache_clear()
    rng, slowest, started = random.Random(seed), 0, perf_counter()
    solver = LiarSolver(high=limit)
    while solver.guesses_left > 1:
        solver.next_guess()
        slowest, started = max(slowest, perf_counter() - started), perf_counter()
        try:
            solver.answer(rng.choice([Verdict.TOO_LOW, Verdict.TOO_HIGH]))
        except ValueError:
            break
    return slowest


def liar(menu):
    gc.collect()  # or a move would pay for clearing up after the other measurements
    limits = [*range(2, 401), *(10**power for power in range(3, 19))]
    seconds, limit = max((slowest_liar_move(n, seed), n) for n in limits for seed in range(3))
    report_ratio(f"Liar's slowest move (limit {limit}) / start menu", seconds, menu, 2)


def page_start(folder):
    """Each load is in a new browser context, so nothing is cached."""
    site = write_site(Path(folder, "site"))
    shutil.copytree(PACKAGES / "pyodide", site / "bare")
    (site / "bare.html").write_text(BARE_PYODIDE)

    runs = []

    def measure(address):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{origin}/{address}")
            seconds = page.wait_for_function(READY).json_value() / 1000
            if address == "strategy.html":
                page.fill("#code", HALVING)
                runs.append(page.evaluate(TIME_A_RUN) / 1000)
            return seconds

    with serving(site) as origin, chromium() as browser:
        pages = [partial(measure, address) for address in ("bare.html", "", "strategy.html")]
        bare, game, strategy = side_by_side(7, *pages)
    report_ratio("the page's first question / a bare Pyodide", game, bare, 1.5)
    report_ratio("the strategy page is ready / a bare Pyodide", strategy, bare, 1.5)
    slowest = max(runs)
    report("its slowest first Run of halving", f"{slowest:.2f} s, target 0.5 s", slowest < 0.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(GUESS_DATA_DIR=scratch, COLUMNS="80", TERM="xterm")
        print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
        to_the_menu = start_up()
        scoring()
        comparing(scratch)
        history_scale(scratch)
        liar(to_the_menu)
        page_start(scratch)
    sys.exit(bool(missed))
