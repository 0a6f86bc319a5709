"""Simulated players."""

import random

from guess import Game


def halver(game, rng):
    return (game.candidates[0] + game.candidates[-1]) // 2


def takes_thirds(game, rng):
    return game.candidates[len(game.candidates) // 3]


def at_random(game, rng):
    return rng.choice(game.candidates)


def counts_up(game, rng):
    return game.candidates[0]


def every_round(player, max_guesses):
    """A finished game for each secret from 1 to 100."""
    rng = random.Random(18)
    for secret in range(1, 101):
        game = Game(low=1, high=100, max_guesses=max_guesses, secret=secret)
        while not game.over:
            game.submit(player(game, rng))
        yield game


def verdict_on(guess, secret):
    """What an honest player says."""
    if guess == secret:
        return "correct"
    return "too low" if guess < secret else "too high"


def lies_for(secret, answers):
    """The turns whose answers are false, if that is the secret."""
    return [turn for turn, (guess, said) in enumerate(answers) if verdict_on(guess, secret) != said]
