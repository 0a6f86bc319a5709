"""The interface of PyBites' exercise "Bite 42", on top of the engine. It saves nothing."""

from guess import engine
from guess.parse import InvalidGuessError
from guess.rules import Answer, judge, require_integer
from guess.talk.your_turn import last_line, prompt, verdict_line

START = 1
END = 20
MAX_GUESSES = 5


def get_random_number() -> int:
    """Draw a secret from START to END."""
    return engine.get_number(START, END)


class Game(engine.Game):
    """One round against a secret number: silent under `submit`, at the console when called."""

    def __call__(self) -> None:
        """Play the round at the console."""
        self._require_turn()
        while not self.over:
            try:
                guess = self.guess()
            except InvalidGuessError as refusal:
                print(refusal)
            else:
                self._validate_guess(guess)
        print(last_line(self))

    def guess(self) -> int:
        """Ask for a guess, record it and return it, or raise ValueError.

        Unlike `submit` this works after the end: the exercise's tests make several guesses
        without fixing the secret, and one of them may hit it.
        """
        guess = self._accept(input(f"{prompt(self)} "))
        self._record(guess)
        return guess

    def _validate_guess(self, guess: int) -> bool:
        """Print the verdict on `guess` and return whether it is the secret. Records nothing."""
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
        self._secret = secret = require_integer("secret", secret, self.low, self.high)
        self._start_over([Answer(guess, judge(guess, secret)) for guess in self.guesses])
