"""Makes a pupil's random numbers repeatable, and detects when they are used.

A generator that is given no seed asks the operating system for one. This module puts a seeded
generator in the system's place, so a round with the same number gets the same random numbers on
any computer. `time.time` is treated in the same way, because pupils use it as a seed.
"""

import importlib
import os
import pickle
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from guess.compare.guard import place_in

_EARLIEST_TIME = 1_700_000_000  # The simulated clock starts in the three years after this time.
_SECONDS_IN_THREE_YEARS = 10**8
_SECONDS_PER_READING = 0.0001  # The clock must advance, so that a loop that waits for it ends.


class _GeneratorControls(NamedTuple):
    """A common interface for seeding and inspecting Python's and NumPy's random generators."""

    seed: Callable[[int], object]
    get_state: Callable[[], object]


class Randomness:
    """Makes a pupil's random numbers repeatable, and detects when they are used.

    Creating one patches `random`, `os.urandom`, `time.time` and NumPy for the rest of the
    process. For each round, call `start_loading`, `start_playing` and `finish_playing`.

    Attributes:
        used_while_loading: Whether the file's top-level code has used random numbers.
        used_while_playing: Whether the strategy has used a generator that the file did not seed.
    """

    def __init__(self, uses_numpy: bool) -> None:
        self.used_while_loading = False
        self.used_while_playing = False

        self._system = random.Random()
        self._real_seed = random.Random.seed
        self._shared_generator = vars(random)["_inst"]  # random.randint draws from this one.
        self._shared_numpy_seed: Callable[[], None] | None = None
        self._seeds_of_every_round: set[str] | None = None
        self._earlier_states: dict[object, object] = {}
        self._reset(round_number=0)

        self._patch_standard_library()
        if uses_numpy:
            with suppress(ImportError):
                self._patch_numpy(importlib.import_module("numpy.random"))

    @property
    def has_fixed_seed(self) -> bool:
        """Whether to warn the pupil about a fixed random seed, such as `random.seed(42)`."""
        return bool(self._seeds_of_every_round)

    def start_loading(self, round_number: int) -> None:
        """Make a round repeatable, by seeding the generators before the pupil's file runs."""
        self._reset(round_number)
        self._shared_generator.seed()
        if self._shared_numpy_seed is not None:
            self._shared_numpy_seed()
        self._earlier_states = self._states()

    def start_playing(self) -> None:
        """Reseed the random generators, so a round plays the same even if a slow line is omitted.

        The strategy then gets the same numbers however many the top-level code has drawn, so its
        guesses can be compared with and without a slow test loop. A generator that the pupil's file
        has seeded itself is left alone.
        """
        if self._generators_used():
            self.used_while_loading = True
        self._real_seed(self._system, 2 * self._round_number + 1)
        for generator, controls in self._generators.items():
            if generator not in self._seeded_by_file:
                controls.seed(self._system.getrandbits(32))
        self._earlier_states = self._states()

    def finish_playing(self) -> bool:
        """After a round, note if the strategy was random, which makes its score an estimate.

        Return whether the strategy used any generator, even one that the file seeded itself.
        """
        if self._seeds_of_every_round is None:
            self._seeds_of_every_round = set(self._seeds)
        self._seeds_of_every_round &= self._seeds

        used = self._generators_used()
        if used - self._seeded_by_file:
            self.used_while_playing = True
        return bool(used)

    def _reset(self, round_number: int) -> None:
        self._round_number = round_number
        self._real_seed(self._system, 2 * round_number)
        self._generators: dict[object, _GeneratorControls] = {}
        self._seeded_by_file: set[object] = set()
        self._seeds: set[str] = set()
        self._time: float | None = None

    def _states(self) -> dict[object, object]:
        """Take a snapshot of the random generators, to detect later if a pupil used them."""
        if self.used_while_playing:  # There is nothing more to learn, and this is slow.
            return {}
        states: dict[object, object] = {self._system: self._system.getstate(), time: self._time}
        for generator, controls in self._generators.items():
            states[generator] = controls.get_state()
        return states

    def _generators_used(self) -> set[object]:
        """Return the generators that the pupil's code has used since loading or playing began.

        Creating or seeding a generator counts as using it.
        """
        earlier = self._earlier_states
        return {one for one, state in self._states().items() if state != earlier.get(one)}

    def _seed_or_default(self, seed: Any) -> Any:
        return self._system.getrandbits(32) if seed is None else seed

    def _register(self, generator: object, seed: object, controls: _GeneratorControls) -> None:
        """Track a random generator that the pupil's code uses, so that its use can be detected.

        `seed` is the seed that the pupil's code gave it, or None.
        """
        self._generators[generator] = controls
        if seed is None:
            self._seeded_by_file.discard(generator)
        else:
            self._seeded_by_file.add(generator)
            self._seeds.add(repr(seed))

    def _read_clock(self) -> float:
        """Return a simulated time, so that a pupil's use of the clock is repeatable.

        It starts at a random moment, and advances on each call.
        """
        if self._time is None:
            self._time = _EARLIEST_TIME + _SECONDS_IN_THREE_YEARS * self._system.random()
        self._time += _SECONDS_PER_READING
        return self._time

    def _patch_standard_library(self) -> None:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            self._real_seed(generator, self._seed_or_default(a), version)
            controls = _GeneratorControls(partial(self._real_seed, generator), generator.getstate)
            self._register(generator, a, controls)

        replacements = [
            (random.Random, "seed", seed),
            (random, "seed", partial(seed, self._shared_generator)),
            (random, "_urandom", self._system.randbytes),
            (os, "urandom", self._system.randbytes),
            (time, "time", _for_pupils_code(self._read_clock, time.time)),
            (
                time,
                "time_ns",
                _for_pupils_code(lambda: int(self._read_clock() * 1e9), time.time_ns),
            ),
        ]
        for owner, name, replacement in replacements:
            setattr(owner, name, replacement)

    def _patch_numpy(self, numpy: Any) -> None:
        real_seed = numpy.seed
        real_default_rng = numpy.default_rng
        real_class = numpy.RandomState

        def seed_shared(seed: Any = None) -> None:
            real_seed(self._seed_or_default(seed))
            controls = _GeneratorControls(real_seed, lambda: pickle.dumps(numpy.get_state()))
            self._register(numpy, seed, controls)

        def default_rng(seed: Any = None) -> object:
            generator = real_default_rng(self._seed_or_default(seed))

            def reseed(number: int) -> None:
                generator.bit_generator.state = real_default_rng(number).bit_generator.state

            self._register(
                generator, seed, _GeneratorControls(reseed, partial(pickle.dumps, generator))
            )
            return generator

        def seed_random_state(generator: Any, seed: Any = None) -> None:
            real_class.__init__(generator, self._seed_or_default(seed))
            controls = _GeneratorControls(
                partial(real_class.seed, generator), partial(pickle.dumps, generator)
            )
            self._register(generator, seed, controls)

        # RandomState is compiled, so its methods can be replaced only in a subclass.
        methods = {"__init__": seed_random_state, "seed": seed_random_state}
        numpy.RandomState = type("RandomState", (real_class,), methods)
        numpy.seed = seed_shared
        numpy.default_rng = default_rng
        self._shared_numpy_seed = seed_shared


def _for_pupils_code(
    simulated: Callable[[], float], real: Callable[[], float]
) -> Callable[[], float]:
    """Return a replacement for time.time that gives simulated time only to the pupil's code."""

    def read() -> float:
        caller = sys._getframe(1)  # noqa: SLF001
        if place_in(caller.f_code.co_filename, caller.f_lineno) is None:
            return real()
        return simulated()

    return read
