"""Numberex: a duel. The player guesses, then the computer does, with as many guesses."""

from guess.engine import Game
from guess.parse import Refusal
from guess.rules import Answer, Verdict, par
from guess.solver import Solver
from guess.talk import Line, Shown, Talk, Title
from guess.talk.asking import ask, read_limit, read_max_guesses, read_name, replay
from guess.talk.coaching import odds
from guess.talk.my_turn import Halver, my_review, my_turn, remaining
from guess.talk.run import Flags, Run
from guess.talk.your_turn import RULES, Referee, your_turn
from guess.words import counted

_MAX_GUESSES = 5
_AGAIN = "Do you want to restart the game? [Y/N] (m=menu, r=review, q=quit): "
_not_valid = "Please select a valid number. {}".format


def numberex(run: Run, flags: Flags) -> Talk[None]:
    yield Title("Numberex")
    name = run.name = flags.name or (yield from ask("Enter your name: ", read_name))
    yield Line(f"Welcome to Numberex, {name}!")
    duel = "" if flags.solo else " Then I guess yours, with the same lives. Fewer guesses wins."
    yield Line(f"You guess my number, from 1 to a limit. Each guess costs a life.{duel}")
    yield Line(RULES)
    limit = None
    while True:
        limit = flags.limit or (yield from _ask_limit(limit))
        most = flags.max_guesses or (yield from _ask_max_guesses(limit))
        yield Line(f"You have {counted(most, 'life')}. Best odds to win: {odds(limit, most)}.")
        game = Game(high=limit, max_guesses=most, rng=run.rng())
        review = yield from your_turn(run, game, _referee(name, game))
        if not flags.solo:
            review += yield from _answer_the_duel(run, game)
        yield from replay(review, _AGAIN)
        yield Line(f"Welcome back, {name}!")


def _ask_limit(last: int | None) -> Talk[int]:
    prompt = f"Please choose an upper limit ({f'Enter keeps {last}' if last else 'such as 10'}): "
    return ask(prompt, read_limit, last, _not_valid)


def _ask_max_guesses(limit: int) -> Talk[int]:
    if par(limit) <= _MAX_GUESSES:
        return _MAX_GUESSES
    yield Line(
        f"With {_MAX_GUESSES} lives your best chance is {odds(limit, _MAX_GUESSES)}. "
        f"{par(limit)} lives would guarantee a win."
    )
    prompt = f"How many lives? (Enter keeps {_MAX_GUESSES}): "
    return (yield from ask(prompt, read_max_guesses, _MAX_GUESSES, _not_valid))


def _referee(name: str, game: Game) -> Referee:
    between = f"between {game.low} and {game.high}"

    def verdict(answer: Answer) -> str:
        if game.won:
            return f"Well done, you guessed the correct number: {answer.guess}"
        if game.over:
            return f"Sorry, you ran out of guesses, my number was: {game.secret}"
        side = "higher" if answer.verdict is Verdict.TOO_LOW else "lower"
        return f"Sorry {name}, guess a little {side}!"

    def refusal(error: ValueError) -> str:
        reason = getattr(error, "refusal", None)
        if reason in (Refusal.BLANK, Refusal.NOT_A_NUMBER):
            return f"Sorry, {name}, that is not a number!"
        return f"Please choose a number {between}" if reason is Refusal.OUT_OF_RANGE else str(error)

    prompt = f"Make a guess at a number {between}: "
    return Referee(lambda game, _: remaining(game), lambda _: prompt, verdict, refusal)


def _answer_the_duel(run: Run, game: Game) -> Talk[list[Shown]]:
    """The computer's turn and the result. Returns the review."""
    yield from [Line(), Line("My turn!")]
    solver = Solver(high=game.high, max_guesses=game.max_guesses, rng=run.rng("numberex solver"))
    outcome = yield from my_turn(run, Halver(solver), skippable=True)
    if outcome is None:
        return []
    yield Line(_result(str(run.name), game, solver, outcome))
    return my_review(Halver(solver))


def _result(name: str, game: Game, solver: Solver, outcome: str) -> str:
    yours, mine = len(game.guesses), len(solver.guesses)
    if outcome == "cheated":
        return f"The duel goes to me, {name}: your answers did not add up."
    if not game.won and not solver.won:
        return f"The duel is a draw, {name}: neither of us found the number."
    if game.won != solver.won:
        winner, finder = ("you", "you") if game.won else ("me", "I")
        return f"The duel goes to {winner}, {name}: only {finder} found the number."
    if yours == mine:
        return f"The duel is a draw, {name}: {counted(yours, 'guess')} each."
    winner = "you" if yours < mine else "me"
    return f"The duel goes to {winner}, {name}: you took {counted(yours, 'guess')}, I took {mine}."
