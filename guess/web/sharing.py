"""A round's result, to pass on to a friend. It gives away neither the number nor any guess."""

from guess.formatting import counted
from guess.history.records import Record
from guess.talk.duel import winner_and_reason
from guess.talk.modes.table import MODES
from guess.talk.report import group_name
from guess.talk.run_state import Run

# The duel calls the player "you". Here the player is "I".
_DUEL_RESULTS = {
    "you": "I won the duel.",
    "me": "The computer won the duel.",
    "nobody": "The duel was a draw.",
}


def result_text(run: Run) -> str:
    """How the round that has just ended went."""
    lines = [f"Guess: {group_name(run.latest_round[0].group)}"]
    for record in run.latest_round:
        lines.append(_outcome(record))
    if len(run.latest_round) == 2:
        winner, _ = winner_and_reason(*run.latest_round)
        lines.append(_DUEL_RESULTS[winner])
    return "\n".join(lines)


def flags_for_same_round(run: Run) -> dict[str, str]:
    """The flags that set that round again."""
    record = run.latest_round[0]
    settings = {"difficulty": record.difficulty, "limit": record.high, "lives": record.max_guesses}
    flags = {"mode": run.mode}
    for flag in MODES[run.mode].flags:
        if flag in settings:
            flags[flag] = str(settings[flag])
    if run.flags.solo:
        flags["solo"] = "1"
    seed = run.seeds.latest
    if seed is not None and run.chosen_secret is None:  # No seed gives a chosen secret.
        flags["seed"] = seed.text
        if seed.number > 1:
            flags["round"] = str(seed.number)
    return flags


def warning_about_link(run: Run) -> str | None:
    """Warn the player if the link's flags do not give the same number."""
    if run.chosen_secret is None:
        return None
    return "This round's number was chosen in advance, so the link cannot pass it on."


def _outcome(record: Record) -> str:
    """Here "I" is the player, since it is the player who passes it on."""
    if record.outcome == "cheated":
        return "The computer caught me cheating: my answers did not add up."
    who = "I" if record.guesser == "player" else "The computer"
    what = "the number" if record.guesser == "player" else "my number"
    if record.outcome == "won":
        return f"{who} found {what} in {counted(record.guess_count, 'guess')}."
    return f"{who} did not find {what}."
