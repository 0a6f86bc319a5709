"""The round in which the player guesses: ask for a guess, make it, and tell how it went."""

from guess.engine import Game
from guess.refusals import InvalidGuessError
from guess.rounds import whole_range
from guess.talk.messages import Messages
from guess.talk.reading.asking import ask
from guess.talk.reading.vocabulary import Word, meaning
from guess.talk.run_state import Run
from guess.talk.values import Importance, Line, Offer, Question, Talk

_HINT = Offer("?", "Hint")
_GIVE_UP = Offer("give up", "Give up", importance=Importance.TUCKED_AWAY)


def your_turn(run: Run, game: Game, messages: Messages) -> Talk[None]:
    """Play `game` until it ends or is given up, and save it. `messages` has the mode's words."""
    extras = [_HINT, _GIVE_UP] if messages.gives_hints else [_GIVE_UP]
    question = Question(messages.prompt(game), extras=extras, numbers=whole_range(game))
    started = run.clock()
    hinted = False
    yield from messages.opening(run)

    while not game.over:
        # Ask.
        typed = yield from ask(run, question)
        word = meaning(typed)
        if word is Word.GIVE_UP:
            break
        if word is Word.HINT and messages.gives_hints:
            hinted = True
            yield from messages.hint(game)
            continue

        # Act.
        open_before = game.candidates
        try:
            game.submit(typed)
        except InvalidGuessError as error:
            yield Line(messages.refusal(game, error))
            continue

        # Tell.
        yield from messages.after_guess(game, open_before)

    seconds = run.clock() - started
    yield from messages.ending(game, seconds)
    outcome = "won" if game.won else "lost"
    high_score = run.finish(game, "player", outcome, seconds, hinted)
    yield from messages.remarks(game, hinted, high_score)
