"""The Bite 42 mode: 1 to 20 in 5 guesses, with only the original exercise's messages."""

from guess import lines
from guess.engine import END, MAX_GUESSES, START, Game
from guess.refusals import InvalidGuessError
from guess.talk.messages import Messages
from guess.talk.play_again import ask_to_play_again
from guess.talk.run_state import Run
from guess.talk.values import Line, Talk
from guess.talk.your_turn import your_turn


def play_bite42(run: Run) -> Talk[None]:
    """Play rounds of Bite 42 (1 to 20 in 5 guesses) until the player leaves."""
    # Teachers use this mode to let pupils discover binary search, so neither its help nor its
    # review mentions the middle.
    run.how_to_play = [
        f"In each round, I think of a number from {START} to {END}.",
        f"You have {MAX_GUESSES} guesses to find it.",
    ]
    while True:
        run.start_round()
        game = Game(secret=run.chosen_secret, rng=run.round_rng())
        yield from your_turn(run, game, _Bite42Messages())
        yield from ask_to_play_again(run, game, with_middle=False)


class _Bite42Messages(Messages):
    """The wording of a Bite 42 round, which is limited to the original exercise's messages.

    There are no hints, charts, colours, reactions or remarks from the coach.
    """

    gives_hints = False

    def opening(self, run: Run) -> Talk[None]:
        """Say nothing before a round, because Bite 42 prints only the exercise's own lines."""
        yield from []

    def refusal(self, game: Game, error: InvalidGuessError) -> str:
        """Return the original exercise's message for an invalid guess."""
        return str(error)

    def after_guess(self, game: Game, candidates_before: range) -> Talk[None]:
        """Show whether the latest guess was too low, too high or correct, and nothing else."""
        yield Line(self.verdict(game))

    def ending(self, game: Game, seconds: float, reaction: str | None) -> Talk[None]:
        """Show the round's last line: how many guesses it took, or what the answer was."""
        yield Line(lines.last_line(game))

    def remarks(self, game: Game, hinted: bool, high_score: bool) -> Talk[None]:
        """Say nothing after a round, because Bite 42 prints only the exercise's own lines."""
        yield from []
