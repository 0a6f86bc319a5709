"""The messages that the game shows while the player is guessing."""

from guess import lines
from guess.answers import excluded_by
from guess.engine import Game
from guess.formatting import commas, counted
from guess.refusals import InvalidGuessError
from guess.rounds import whole_range
from guess.talk import coach
from guess.talk.pictures import NumberLine
from guess.talk.reading.readers import explain_refusal
from guess.talk.run_state import Run
from guess.talk.terms import guesses_left_line, sentences
from guess.talk.values import Line, Talk

NEW_HIGH_SCORE = "New high score!"


class Messages:
    """The default wording of a round in which the player guesses, as used by Classic and Dodge.

    A mode with its own wording makes a subclass. The methods are in the order in which `your_turn`
    needs them.
    """

    gives_hints = True

    def opening(self, run: Run) -> Talk[None]:
        """Tell the player which keys they can use, if this is the mode's first round."""
        yield from run.say_tip_once('Type ? for a hint, "help" for the rules, or q to quit.')

    def prompt(self, game: Game) -> str:
        """Return the prompt that asks the player for a guess."""
        return lines.prompt(game)

    def hint(self, game: Game) -> Talk[None]:
        """Show the coach's suggestion for the next guess."""
        for text in coach.hint(game):
            yield Line(text)

    def refusal(self, game: Game, error: InvalidGuessError) -> str:
        """Return the line that says why a guess was not accepted."""
        return explain_refusal(error, whole_range(game))

    def verdict(self, game: Game) -> str:
        """Return the line that says whether the latest guess was too low, too high or correct."""
        return lines.verdict_line(game.answers[-1])

    def after_guess(self, game: Game, candidates_before: range) -> Talk[None]:
        """Show the verdict on the latest guess, and then the guesses and numbers that are left.

        `candidates_before` holds the numbers that were still possible before that guess.
        """
        answer = game.answers[-1]
        yield Line(self.verdict(game), answer.verdict)
        if answer.guess not in candidates_before:
            reason = excluded_by(answer.guess, candidates_before)
            yield Line(commas(f"It couldn't be {answer.guess}, because {reason}."))
        if not game.over:
            yield Line(guesses_left_line(game))
            yield NumberLine(whole_range(game), game.candidates)

    def ending(self, game: Game, seconds: float, reaction: str | None) -> Talk[None]:
        """Say how the round ended, followed by the computer's `reaction` if it has one."""
        if game.won:
            took = counted(len(game.guesses), "guess")
            yield Line(sentences(f"You got it in {took} ({seconds:.1f} seconds).", reaction))
            return
        why = "You're out of guesses." if game.over else "OK, I'll tell you."
        where = "was hiding at" if game.dodges else "was"
        yield Line(sentences(why, f"My number {where} {game.secret:,}.", reaction))

    def coach_lines(self, game: Game, hinted: bool) -> list[str]:
        """Return the coach's remarks on a round that was played to its end."""
        return coach.closing_remarks(game, hinted)

    def remarks(self, game: Game, hinted: bool, high_score: bool) -> Talk[None]:
        """Show the coach's remarks after a round, and announce a new high score if there is one."""
        if game.over:  # A round that was given up is not over.
            for text in self.coach_lines(game, hinted):
                yield Line(text)
        if high_score:
            yield Line(NEW_HIGH_SCORE)
