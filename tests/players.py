"""Simulated players, and the coach's rule worked out again by counting, with none of its code."""

import random
from itertools import product

from brute_force import beats_dodge, best_chance, chance_of, fewest_on_average
from cases import exhaustive

from guess import Game

LEVELS = {"easy": 10, "medium": 5, "hard": 3}


def halver(game, rng):
    return (game.candidates[0] + game.candidates[-1]) // 2


def rounds_to_fives(game, rng):
    five = 5 * round(halver(game, rng) / 5)
    return five if len(game.candidates) > 10 else halver(game, rng)


def takes_thirds(game, rng):
    return game.candidates[len(game.candidates) // 3]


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
PLAYERS.append(takes_thirds)
_FEW = [(halver, "hard"), (at_random, "easy"), (forgetful, "medium"), (takes_thirds, "easy")]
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


def par_by_search(count):
    return next(guesses for guesses in range(1, 99) if beats_dodge(count, guesses))


class Expected:
    """What the rule says of a finished game."""

    def __init__(self, game):
        self.open_before = {}
        self.judged = []
        self.waste = {}
        self.far = []
        self.lowered = []
        numbers = list(range(game.low, game.high + 1))
        self.quick = len(game.guesses) <= fewest_on_average(len(numbers)) - 1
        for turn, guess in enumerate(game.guesses):
            self.open_before[guess] = numbers
            left = game.max_guesses - turn
            if guess != game.secret and (left > 1 or guess not in numbers):
                self.judge(guess, numbers, left)
            numbers = [n for n in numbers if n != guess and (n < guess) == (game.secret < guess)]
        self.slow = game.won and len(game.guesses) > par_by_search(game.high - game.low + 1)
        if self.far:
            self.given = self.far
        elif not game.won:
            self.given = self.lowered
        else:
            self.given = self.judged if self.slow else []
        self.named = max(self.given, key=self.waste.get, default=None)

    def judge(self, guess, numbers, left):
        self.judged.append(guess)
        worst = could_leave(guess, numbers)
        fewest = min(could_leave(other, numbers) for other in numbers)
        self.waste[guess] = worst - fewest
        if guess not in numbers or (3 * worst > 2 * len(numbers) and worst >= fewest + 2):
            self.far.append(guess)
        lost = best_chance(len(numbers), left) - chance_of(guess - numbers[0], len(numbers), left)
        if lost > 0:
            self.lowered.append(guess)
