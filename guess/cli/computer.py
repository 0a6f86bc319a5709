"""The round loop where the computer guesses. A mode hands it a solver."""

import time

from guess.cli.coaching import lives_line, odds
from guess.cli.console import Console
from guess.cli.pictures import number_line
from guess.cli.questions import fold, read_number
from guess.cli.session import Label, Session
from guess.liar import LiarSolver, runs
from guess.rules import Verdict, answers_of, numbers_of, par, size
from guess.solver import CheatingError, Solver
from guess.words import counted, span

AnySolver = Solver | LiarSolver

# "High" describes the guess, but "higher" says where the number is.
_WORDS = {
    Verdict.TOO_HIGH: ("h", "high", "toohigh", "lower", "smaller"),
    Verdict.TOO_LOW: ("l", "low", "toolow", "higher", "bigger"),
    Verdict.CORRECT: ("c", "correct", "y", "yes"),
}
_CHOICES = "too high (H), too low (L), correct (C)"


def computer_round(
    session: Session, solver: AnySolver, label: Label, skippable: bool = False
) -> str | None:
    """Play `solver` to its end and save it. Returns the outcome, or None if it was skipped."""
    console = session.console
    console.say(_opening(solver))
    skip = " skip to leave my turn out," if skippable else ""
    console.say(f"Type u to take an answer back,{skip} or q to quit.")
    started = time.monotonic()
    outcome = None
    while outcome is None:
        typed = console.ask(_prompt(solver))
        if skippable and fold(typed) == "skip":
            return None
        try:
            outcome = _turn(console, solver, typed)
        except CheatingError as proof:
            console.say(f"I think you are cheating. {proof}")
            outcome = "cheated"
    session.finish(solver, label, outcome, time.monotonic() - started)
    return outcome


def _opening(solver: AnySolver) -> str:
    count, lives = size(numbers_of(solver)), solver.max_guesses
    assert lives is not None
    think = f"Think of a number from {span(numbers_of(solver))}."
    if isinstance(solver, LiarSolver):
        return (
            f"{think} You may lie once, even by denying a right guess. "
            f"I need at most {lives} guesses."
        )
    if lives >= par(count):
        return f"{think} I need at most {par(count)} guesses."
    return (
        f"{think} I need {par(count)} guesses to be sure but have {lives}, "
        f"so my chance is {odds(count, lives)}."
    )


def _prompt(solver: AnySolver) -> str:
    if solver.over:
        return "I am out of guesses. What was your number? "
    return f"Is your number {solver.next_guess()}? My guess is {_CHOICES}: "


def _turn(console: Console, solver: AnySolver, typed: str) -> str | None:
    """Act on one line from the player. Returns the outcome if that ends the round."""
    word = fold(typed)
    if word in ("u", "undo"):
        _undo(console, solver)
        return None
    if solver.over:
        return _reveal(console, solver, typed)
    verdict = next((verdict for verdict, words in _WORDS.items() if word in words), None)
    if verdict is None:
        console.say(f"Please say what my guess was: {_CHOICES}.")
        return None
    may_lie = isinstance(solver, LiarSolver) and runs(numbers_of(solver), answers_of(solver))[1]
    solver.answer(verdict)
    if solver.won:
        _celebrate(console, solver)
        return "won"
    side = "higher" if verdict is Verdict.TOO_LOW else "lower"
    doubt = ", unless that was a lie" if may_lie else ""
    guess = solver.guesses[-1]
    console.say(f"So {guess} is {verdict.value}: your number is {side}{doubt}.", verdict)
    _show_left(console, solver)
    return None


def _undo(console: Console, solver: AnySolver) -> None:
    if not solver.guesses:
        console.say("There is no answer to take back yet.")
        return
    console.say(f"Taken back: {answers_of(solver)[-1]}.")
    solver.undo()
    _show_left(console, solver)


def _show_left(console: Console, solver: AnySolver) -> None:
    numbers, lives = numbers_of(solver), lives_line(solver)
    if isinstance(solver, Solver):
        console.say(lives)
        console.say(number_line(console, numbers, solver.candidates))
        return
    below, honest, above = runs(numbers, answers_of(solver))
    known = f"With no lie: {span(honest)}." if honest else "You have used your lie."
    console.say(f"{known} {lives}")
    console.say(number_line(console, numbers, honest, (below, above)))


def _celebrate(console: Console, solver: AnySolver) -> None:
    took = counted(len(solver.guesses), "guess")
    console.say(f"I guessed {solver.guesses[-1]} in {took}. I win!", Verdict.CORRECT)
    console.say(lives_line(solver))
    if isinstance(solver, Solver):
        console.say(_closing_line(solver))
    elif solver.lie is None:
        console.say("You told no lie.")
    else:
        said = answers_of(solver)[solver.lie]
        console.say(f"Your lie was answer {solver.lie + 1}, when you said {said}.")


def _reveal(console: Console, solver: AnySolver, typed: str) -> str | None:
    try:
        secret = read_number(typed, solver.low, solver.high)
    except ValueError as reason:
        console.say(str(reason))
        return None
    solver.check(secret)
    console.say(f"{secret} fits all your answers. You win!")
    console.say(_closing_line(solver))
    return "lost"


def _closing_line(solver: AnySolver) -> str:
    count = size(numbers_of(solver))
    chance = odds(count, solver.max_guesses)
    if chance == "100%":
        return f"Par is {par(count)}: halving never needs more."
    luck = "I was lucky" if solver.won else "Bad luck for me"
    return f"Par is {par(count)}. {luck}: my chance was {chance}."
