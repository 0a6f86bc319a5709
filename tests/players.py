"""Simulated players, and the coach's rule worked out again by counting, with none of its code."""

import random
from fractions import Fraction
from itertools import product

from brute_force import best_chance, chance_of, fewest_on_average
from cases import exhaustive

from guess import Game

LEVELS = {"easy": 10, "medium": 5, "hard": 3}


def halver(game, rng):
    return (game.candidates[0] + game.candidates[-1]) // 2


def rounds_to_fives(game, rng):
    five = 5 * round(halver(game, rng) / 5)
    return five if len(game.candidates) > 10 else halver(game, rng)


def at_random(game, rng):
    return rng.choice(game.candidates)


def forgetful(game, rng):
    return rng.choice([number for number in range(1, 101) if number not in game.guesses])


def counts_up(game, rng):
    return game.candidates[0]


def counts_down(game, rng):
    return game.candidates[-1]


def counts_in_tens(game, rng):
    tens = [number for number in game.candidates if number % 10 == 0]
    return tens[0] if tens else game.candidates[0]


PLAYERS = [halver, rounds_to_fives, at_random, forgetful, counts_up, counts_down, counts_in_tens]
_FEW = [(halver, "hard"), (at_random, "easy"), (forgetful, "medium")]
PLAYERS_AND_LEVELS = _FEW + exhaustive(one for one in product(PLAYERS, LEVELS) if one not in _FEW)


def every_round(player, level):
    """A finished game for each secret from 1 to 100."""
    rng = random.Random(18)
    for secret in range(1, 101):
        game = Game(high=100, max_guesses=LEVELS[level], secret=secret)
        while not game.over:
            game.submit(player(game, rng))
        yield game


def could_leave(guess, numbers):
    return max(len([n for n in numbers if n < guess]), len([n for n in numbers if n > guess]))


class Expected:
    """What the rule says of a finished game."""

    def __init__(self, game):
        self.open_before = {}
        self.judged = []
        self.far = {}  # from a guess to the share of the open numbers that it could leave
        self.lowered = {}  # from a guess to the chance that it lost
        numbers = list(range(game.low, game.high + 1))
        self.quick = len(game.guesses) <= fewest_on_average(len(numbers)) - 1
        for turn, guess in enumerate(game.guesses):
            self.open_before[guess] = numbers
            left = game.max_guesses - turn
            if guess != game.secret and (left > 1 or guess not in numbers):
                self.judge(guess, numbers, left)
            numbers = [n for n in numbers if n != guess and (n < guess) == (game.secret < guess)]
        self.named = max(self.far, key=self.far.get, default=None)
        if self.lowered and not game.won:
            self.named = max(self.lowered, key=self.lowered.get)

    def judge(self, guess, numbers, left):
        self.judged.append(guess)
        worst = could_leave(guess, numbers)
        fewest = min(could_leave(other, numbers) for other in numbers)
        if guess not in numbers or (3 * worst > 2 * len(numbers) and worst >= fewest + 2):
            self.far[guess] = Fraction(worst, len(numbers))
        lost = best_chance(len(numbers), left) - chance_of(guess - numbers[0], len(numbers), left)
        if lost > 0:
            self.lowered[guess] = lost
