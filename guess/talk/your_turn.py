"""Plays a round in which the player guesses the computer's number."""

from guess.engine import Game
from guess.history.records import Outcome
from guess.refusals import InvalidGuessError
from guess.rounds import whole_range
from guess.talk import reactions
from guess.talk.messages import Messages
from guess.talk.reading.asking import ask
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, Talk

_HINT = Offer("?", "Hint")
_GIVE_UP = Offer("give up", "Give up", importance=Importance.TUCKED_AWAY)


def your_turn(run: Run, game: Game, messages: Messages) -> Talk[None]:
    """Ask the player for guesses until `game` ends or they give up, and then save the round.

    `messages` provides the mode's wording.
    """
    extras = [_HINT, _GIVE_UP] if messages.gives_hints else [_GIVE_UP]
    question = Question(messages.prompt(game), extras=extras, numbers=whole_range(game))
    started = run.clock()
    hinted = False
    yield from messages.opening(run)

    while not game.over:
        # Ask for a guess. The player may give up or ask for a hint instead.
        typed = yield from ask(run, question)
        word = meaning(typed)
        if word is Word.GIVE_UP:
            break
        if word is Word.HINT and messages.gives_hints:
            hinted = True
            yield from messages.hint(game)
            continue

        # Make the guess. An invalid one costs no turn.
        candidates_before = game.candidates
        try:
            game.submit(typed)
        except InvalidGuessError as error:
            yield Line(messages.refusal(game, error))
            continue

        yield from messages.after_guess(game, candidates_before)

    seconds = run.clock() - started
    reaction = reactions.to_your_round(game, run.wins_in_a_row("player"))
    yield from messages.ending(game, seconds, reaction)
    outcome: Outcome = "won" if game.won else "lost"
    high_score = run.finish(game, "player", outcome, seconds, hinted)
    yield from messages.remarks(game, hinted, high_score)
