"""Writes the text and the link with which a player shares a round's result.

The text gives away neither the secret nor any guess.
"""

from guess.formatting import counted
from guess.history.records import Record
from guess.talk.duel import Winner, winner_of
from guess.talk.modes.table import MODES
from guess.talk.report import group_name
from guess.talk.run_state import Run

# The duel calls the player "you". Here the player is "I".
_DUEL_RESULTS: dict[Winner, str] = {
    "you": "I won the duel.",
    "me": "The computer won the duel.",
    "nobody": "The duel was a draw.",
}


def result_text(run: Run) -> str:
    """Return a summary of the latest round, for the player to share with a friend."""
    lines = [f"Guess the number: {group_name(run.latest_round[0].group)}"]
    for record in run.latest_round:
        lines.append(_outcome(record))
    if len(run.latest_round) == 2:
        winner = winner_of(*run.latest_round)
        lines.append(_DUEL_RESULTS[winner])
    return "\n".join(lines)


def flags_for_same_round(run: Run) -> dict[str, str]:
    """Return the URL parameters for a link that lets a friend play the latest round."""
    record = run.latest_round[0]
    settings = {"difficulty": record.difficulty, "limit": record.high, "lives": record.max_guesses}
    flags = {"mode": run.mode}
    for flag in MODES[run.mode].flags:
        if flag in settings:
            flags[flag] = str(settings[flag])
    if run.flags.solo:
        flags["solo"] = "1"
    seed = run.seeds.latest
    # A seed cannot reproduce a secret that was chosen in advance.
    if seed is not None and run.chosen_secret is None:
        flags["seed"] = seed.text
        if seed.number > 1:
            flags["round"] = str(seed.number)
    return flags


def warning_about_link(run: Run) -> str | None:
    """Return a warning if the shared link will not give the same secret, or else None."""
    if run.chosen_secret is None:
        return None
    return "Your friend will get a random number to guess, not the one that was chosen for you."


def _outcome(record: Record) -> str:
    """Return a sentence on how a round ended, written as the player would say it."""
    if record.outcome == "cheated":
        return "The computer caught me cheating."
    who = "I" if record.guesser == "player" else "The computer"
    what = "the number" if record.guesser == "player" else "my number"
    if record.outcome == "won":
        return f"{who} found {what} in {counted(record.guess_count, 'guess')}."
    return f"{who} didn't find {what}."
