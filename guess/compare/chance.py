"""Seeds the chance that a pupil's file can draw, and notices when some is drawn.

A generator that is given no seed asks the system for one. Here the system is itself a seeded
generator, so a round with the same number draws the same numbers on any computer.
"""

import importlib
import os
import pickle
import random
from contextlib import suppress
from typing import Any


class Chance:
    """Making one changes this process for good.

    Attributes:
        with_own_seed: The generators to which the file has given a seed, in the latest run.
    """

    def __init__(self, uses_numpy: bool) -> None:
        self.with_own_seed: set[object] = set()
        self._generators: set[Any] = set()
        self._system = random.Random()
        self._numpy: Any = None
        self._real_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            self._real_seed(generator, self._watch(generator, a), version)

        random.Random.seed = seed  # type: ignore[assignment]
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=self._system.randbytes)
        vars(os).update(urandom=self._system.randbytes)
        if uses_numpy:
            with suppress(ImportError):
                self._watch_numpy(importlib.import_module("numpy.random"))

    def start_afresh(self, round_number: int) -> None:
        self.with_own_seed = set()
        self._generators = {self._system}
        self._real_seed(self._system, round_number)
        random.seed()
        if self._numpy is not None:
            self._numpy.seed()
        self._at_the_start = self.states()

    def is_used(self) -> bool:
        """Whether the file has made, seeded or drawn from any generator in the latest run."""
        return bool(self.used_since(self._at_the_start))

    def states(self) -> dict[object, int]:
        """A generator's state changes whenever a number is drawn from it."""
        states: dict[object, int] = {}
        for generator in self._generators:
            if isinstance(generator, random.Random):
                states[generator] = hash(generator.getstate())
            elif generator is self._numpy:
                states[generator] = hash(pickle.dumps(generator.get_state()))
            else:
                states[generator] = hash(pickle.dumps(generator))
        return states

    def used_since(self, before: dict[object, int]) -> set[object]:
        """The generators that were made, seeded or drawn from since `states` gave `before`."""
        return {one for one, state in self.states().items() if state != before.get(one)}

    def _watch(self, generator: object, seed: Any) -> Any:
        """Returns the seed that the generator is to get."""
        self._generators.add(generator)
        if seed is None:
            self.with_own_seed.discard(generator)
            return self._system.getrandbits(32)
        self.with_own_seed.add(generator)
        return seed

    def _watch_numpy(self, numpy: Any) -> None:
        real_seed = numpy.seed
        real_default_rng = numpy.default_rng

        def seed(seed: Any = None) -> None:
            real_seed(self._watch(numpy, seed))

        def default_rng(seed: Any = None) -> object:
            generator = real_default_rng(self._system.getrandbits(32) if seed is None else seed)
            self._watch(generator, seed)
            return generator

        vars(numpy).update(seed=seed, default_rng=default_rng)
        self._numpy = numpy
