"""guess.Game: the engine, with the console methods of PyBites' exercise "Bite 42" added."""

from guess import engine
from guess.answers import Answer, judge
from guess.checks import require_secret
from guess.engine import END, MAX_GUESSES, START
from guess.lines import last_line, prompt, verdict_line
from guess.parse import to_number
from guess.refusals import InvalidGuessError

__all__ = ["END", "MAX_GUESSES", "START", "Game", "get_random_number"]


def get_random_number() -> int:
    """Pick a secret number from START to END, both included."""
    return engine.get_number(START, END)


class Game(engine.Game):
    """One round of guess-the-number: the game has a secret, and you try to find it.

    By default the secret is from 1 to 20, and you have 5 guesses. Give each guess to `submit`,
    which prints nothing and returns a Verdict:

    >>> game = Game(low=1, high=100, max_guesses=7, secret=34)
    >>> game.submit(50)
    <Verdict.TOO_HIGH: 'too high'>
    >>> game.candidates
    range(1, 50)
    >>> game.submit("34")
    <Verdict.CORRECT: 'correct'>
    >>> game.won
    True

    To let a person play it at the console, call the game itself: `game()`.

    Attributes:
        dodges: False, because the secret stays put. In a DodgeGame it is True.
    """

    def __call__(self) -> None:
        """Play the round at the console, with input() and print(). Nothing is saved.

        Raises:
            GameOverError: The round has already ended.
        """
        self._require_turn()
        while not self.over:
            try:
                guess = self.guess()
            except InvalidGuessError as error:
                print(error)
            else:
                self._validate_guess(guess)
        print(last_line(self))

    def guess(self, *unexpected: object) -> int:
        """Ask for one guess at the console, make it, and return the number.

        It takes no argument. To make a guess from your own code, use `submit`.

        Raises:
            InvalidGuessError: What was typed is refused. This is a kind of ValueError.
            TypeError: It was given an argument.
        """
        if unexpected:
            raise TypeError(
                "guess() takes no argument, because it reads from the keyboard. "
                f"To pass in a number, call game.submit({unexpected[0]!r})"
            )
        number = to_number(input(f"{prompt(self)} "))
        if self.over:
            # `submit` would refuse now. But the exercise's tests make several guesses without
            # fixing the secret, and they have to go on even if one of those happens to hit it.
            self._record(self._require_new_guess(number))
        else:
            self.submit(number)
        return number

    # The exercise's tests use the names below, underscores and all.

    def _validate_guess(self, guess: int) -> bool:
        """Print the verdict on `guess` and return whether it is correct, without using a turn."""
        print(verdict_line(Answer(guess, judge(guess, self._secret))))
        return guess == self._secret

    @property
    def _win(self) -> bool:
        return self.won

    @property
    def _answer(self) -> int:
        return self._secret

    @_answer.setter
    def _answer(self, secret: int) -> None:
        self._secret = require_secret(secret, self.low, self.high)
        judged_again = [Answer(guess, judge(guess, self._secret)) for guess in self.guesses]
        self._replace_answers(judged_again)
