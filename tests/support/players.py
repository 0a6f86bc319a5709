"""Simulated players who guess numbers, and simple rules for judging guesses and answers."""

import random

from seeded import seeds, show_on_failure

from guess import Game


def middle_of(numbers):
    """Return the middle number, or the lower one if two are in the middle."""
    return numbers[(len(numbers) - 1) // 2]


def binary_search(game, rng):
    """Guess the middle of the numbers that are still possible."""
    return middle_of(game.candidates)


def at_random(game, rng):
    """Guess any number that is still possible."""
    return rng.choice(game.candidates)


def counts_up(game, rng):
    """Guess the lowest number that is still possible."""
    return game.candidates[0]


def played(guesses, **settings):
    """Return a Game with these settings, in which these guesses have been made."""
    game = Game(**settings)
    for guess in guesses:
        game.submit(guess)
    return game


def play_to_the_end(game, player, rng=None):
    """Let a simulated player, such as `binary_search`, finish the game. Return the game."""
    while not game.over:
        game.submit(player(game, rng))
    return game


def every_round(player, max_guesses):
    """Yield a game that the player has finished, for each secret from 1 to 100."""
    for seed in seeds(100):
        game = Game(low=1, high=100, max_guesses=max_guesses, secret=seed + 1)
        show_on_failure(game=game, secret=game.secret)
        yield play_to_the_end(game, player, random.Random(seed))


def guesses_to_find(secret, strategy, limit):
    """Return the guesses that `strategy(low, high)` makes to find a secret from 1 to `limit`.

    This shares no code with the game, so that it can be used to check scores.
    """
    low, high = 1, limit
    guesses = []
    while True:
        guess = strategy(low, high)
        guesses.append(guess)
        if guess == secret:
            return guesses
        if guess < secret:
            low = guess + 1
        else:
            high = guess - 1


def verdict_on(guess, secret):
    """Return what an honest player says about the guess."""
    if guess == secret:
        return "correct"
    return "too low" if guess < secret else "too high"


def numbers_that_fit(numbers, guess, verdict):
    """Return those of the numbers that could be the secret, if this verdict is true."""
    return [number for number in numbers if verdict_on(guess, number) == verdict]


def lies_for(secret, answers):
    """Return the indexes of the (guess, verdict) pairs that are false if this is the secret."""
    return [turn for turn, (guess, said) in enumerate(answers) if verdict_on(guess, secret) != said]
