"""Numberex: a duel. The player guesses, then the computer does, with as many guesses."""

from collections import Counter
from functools import partial
from itertools import pairwise

from guess.engine import Game
from guess.parse import Refusal
from guess.rules import Answer, Verdict, par
from guess.solver import Solver
from guess.stats import Record
from guess.talk import Line, Offer, Question, Talk, Title
from guess.talk.asking import LIMITS, MAX_GUESSES, ask, read_limit, read_max_guesses, read_name
from guess.talk.coaching import odds, terms
from guess.talk.my_turn import MyTurn
from guess.talk.replay import replay
from guess.talk.run import Run
from guess.talk.voices import Halver
from guess.talk.your_turn import Referee, ending, your_turn
from guess.words import counted

_USUAL_GUESSES = 5
_AGAIN = "Do you want to restart the game? [Y/N]", "(m=menu, r=review{}):"
_not_valid = "Please select a valid number\n{}".format


def numberex(run: Run) -> Talk[None]:
    yield Title("Numberex")
    run.name = run.flags.name or (
        yield from ask(Question("Enter your name:", free=True), read_name)
    )
    yield Line(f"Welcome to Numberex, {run.name}!")
    if not run.flags.solo:
        yield from run.once("You guess my number, then I guess yours. Fewer guesses wins.")
    game = None
    while True:
        limit = run.flags.limit or (yield from _ask_limit(game, run.flags.secret))
        most = run.flags.max_guesses or (yield from _ask_max_guesses(run, limit, game))
        yield from [*run.next_round(), Line(terms(limit, most))]
        game = Game(high=limit, max_guesses=most, secret=run.secret, rng=run.rng())
        review = yield from your_turn(run, game, _referee(run.name, game))
        turn = None
        if not run.flags.solo:
            yield from [Line(), Line("My turn!")]
            rng = run.rng("numberex solver")
            solver = Solver(high=limit, max_guesses=most, rng=rng, unpredictable=True)
            turn = MyTurn(run, Halver(solver), partial(_result, run))
            yield from turn.play()
        yield from replay(review, turn, _AGAIN)
        yield Line(f"Welcome back, {run.name}!")


def _ask_limit(last: Game | None, secret: int | None) -> Talk[int]:
    def read(typed: str) -> int:
        if (limit := read_limit(typed)) < (secret or 0):
            raise ValueError("My number is chosen already, and it needs a higher limit")
        return limit

    keys = f"(Enter keeps {last.high:,}):" if last else "(such as 10):"
    offer = Offer("", f"Keep {last.high:,}") if last else Offer("10", "Up to 10")
    question = Question("Please choose an upper limit", keys, [offer], LIMITS)
    return ask(question, read, last.high if last else None, _not_valid)


def _ask_max_guesses(run: Run, limit: int, last: Game | None) -> Talk[int]:
    if par(limit) <= _USUAL_GUESSES:
        return _USUAL_GUESSES
    kept = last.max_guesses if last and last.high == limit else _USUAL_GUESSES
    yield from run.once(
        f"With {_USUAL_GUESSES} guesses your best chance is {odds(limit, _USUAL_GUESSES)}. "
        f"With {par(limit)} you can always win."
    )
    offers = [Offer("", f"Keep {kept:,}")]
    question = Question("How many guesses?", f"(Enter keeps {kept:,}):", offers, MAX_GUESSES)
    return (yield from ask(question, read_max_guesses, kept, _not_valid))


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

    return Referee(
        ending=lambda game, seconds: "" if game.over else ending(game, seconds),
        prompt=lambda _: f"Make a guess at a number {between}:",
        verdict=verdict,
        refusal=refusal,
    )


def _result(run: Run) -> list[Line]:
    """Of the duel that has just ended, and of all so far."""
    duels = [
        _judge(yours, mine)
        for yours, mine in pairwise(run.finished)
        if (mine.mode, mine.guesser) == (run.mode, "computer")
    ]
    (winner, why), score = duels[-1], Counter(winner for winner, _ in duels)
    draws = f", {counted(score[None], 'draw')}" if score[None] else ""
    return [
        Line(f"The duel {f'goes to {winner}' if winner else 'is a draw'}, {run.name}: {why}."),
        Line(f"Score: you {score['you']}, me {score['me']}{draws}."),
    ]


def _judge(yours: Record, mine: Record) -> tuple[str | None, str]:
    """Who won a duel ("you", "me" or nobody), and why."""
    if mine.outcome == "cheated":
        return "me", "your answers did not add up"
    if yours.outcome == mine.outcome == "lost":
        return None, "neither of us found the number"
    if yours.outcome == "lost":
        return "me", "only I found the number"
    if mine.outcome == "lost":
        return "you", "only you found the number"
    took = counted(yours.guess_count, "guess")
    if yours.guess_count == mine.guess_count:
        return None, f"{took} each"
    winner = "you" if yours.guess_count < mine.guess_count else "me"
    return winner, f"you took {took}, I took {mine.guess_count}"
