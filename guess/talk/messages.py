"""What is said while the player guesses. A mode with words of its own makes a subclass."""

from guess import lines
from guess.answers import excluded_by
from guess.engine import Game
from guess.formatting import commas, counted
from guess.refusals import InvalidGuessError
from guess.rounds import whole_range
from guess.talk import coach
from guess.talk.pictures import NumberLine
from guess.talk.run_state import Run
from guess.talk.terms import remaining
from guess.talk.values import Line, Talk

NEW_HIGH_SCORE = "New high score!"


class Messages:
    """Classic's words, in the order in which `your_turn` uses them."""

    gives_hints = True

    def opening(self, run: Run) -> Talk[None]:
        yield from run.say_keys_once("Type ? for a hint, q to quit, or help.")

    def prompt(self, game: Game) -> str:
        return lines.prompt(game)

    def hint(self, game: Game) -> Talk[None]:
        for text in coach.hint(game):
            yield Line(text)

    def refusal(self, game: Game, error: InvalidGuessError) -> str:
        return str(error)

    def verdict(self, game: Game) -> str:
        """Say what the latest guess was."""
        return lines.verdict_line(game.answers[-1])

    def after_guess(self, game: Game, open_before: range) -> Talk[None]:
        answer = game.answers[-1]
        yield Line(self.verdict(game), answer.verdict)
        if answer.guess not in open_before:
            reason = excluded_by(answer.guess, open_before)
            yield Line(commas(f"Your guess, {answer.guess}, was already ruled out: {reason}."))
        if not game.over:
            yield Line(remaining(game))
            yield NumberLine(whole_range(game), game.candidates)

    def ending(self, game: Game, seconds: float) -> Talk[None]:
        if game.won:
            took = counted(len(game.guesses), "guess")
            yield Line(f"You got it in {took} and {seconds:.1f} seconds.")
            return
        why = "No guesses left." if game.over else "You gave up."
        if game.dodges:
            yield Line(f"{why} {game.secret:,} fits every answer.")
        else:
            yield Line(f"{why} My number was {game.secret:,}.")

    def remarks(self, game: Game, hinted: bool, high_score: bool) -> Talk[None]:
        if game.over:  # A round that was given up is not over.
            for text in coach.closing(game, hinted):
                yield Line(text)
        if high_score:
            yield Line(NEW_HIGH_SCORE)
