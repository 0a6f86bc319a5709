"""Bite 42: a Game with its defaults. A round prints the exercise's lines, and nothing unasked."""

from guess import lines
from guess.engine import END, MAX_GUESSES, START, Game
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.run_state import Run
from guess.talk.values import Line, Talk
from guess.talk.your_turn import your_turn


def play_bite42(run: Run) -> Talk[None]:
    # The lesson opens with this mode, so neither its help nor its review gives the middle away.
    run.how_to_play = [f"Find my number, from {START} to {END}. You have {MAX_GUESSES} guesses."]
    while True:
        run.start_round()
        game = Game(secret=run.chosen_secret, rng=run.round_rng())
        yield from your_turn(run, game, _Bite42Messages())
        yield from ask_to_play_again(run, game, with_middle=False)


class _Bite42Messages(Messages):
    """Bite 42 has no hint, picture, colour or remark."""

    gives_hints = False

    def opening(self, run: Run) -> Talk[None]:
        yield from []

    def after_guess(self, game: Game, open_before: range) -> Talk[None]:
        yield Line(self.verdict(game))

    def ending(self, game: Game, seconds: float) -> Talk[None]:
        yield Line(lines.last_line(game))

    def remarks(self, game: Game, hinted: bool, high_score: bool) -> Talk[None]:
        yield from []
