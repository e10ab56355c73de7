"""Fixed-size batches of trials, each stage of each with a random stream of its own."""

import hashlib
import secrets
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import whole_number
from fairfight.engine.rows import Array

_STEP = 0x9E3779B97F4A7C15
# As arrays, which numpy takes sooner than numbers: the step, and each shift with its factor.
_ONE_STEP, _LAST_SHIFT = np.array(_STEP, np.uint64), np.array(31, np.uint64)
_MIXES = [
    (np.array(shift, np.uint64), np.array(factor, np.uint64))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
]
_A_TRIAL = 64  # streams
_STRETCH = 2**16 + 1  # odd, so that neighbouring streams differ in their low bits too


class Batch(NamedTuple):
    seed: int
    number: int
    size: int
    first: int = 0  # among all of the run's trials

    def stream(self, stage: str) -> np.random.SFC64:
        # Keyed by name, not position, so that variants of a scenario share their dice.
        name = int.from_bytes(hashlib.blake2b(stage.encode(), digest_size=8).digest())
        return np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=(self.number, name)))


class OwnStreams:
    """Up to 64 small streams for each trial, such as one for each character of a fight.

    With one shared stream, a single extra roll in one fight would change the dice of all the
    others, and two variants could not be paired. numpy has no array of generators, so each is a
    stretch of one SplitMix64 sequence, and all that is kept of it is a count of its draws.
    A trial has the same dice however the run is cut into batches.
    """

    def __init__(self, batch: Batch, each: int, shift: int) -> None:
        """A stream's *place* is its number in its trial times 2**`shift`, plus its trial."""
        self._batch, self._drawn = batch, np.zeros(each << shift, np.uint16)
        self._by_place = _steps(_A_TRIAL * _STRETCH)
        self._by_number = _steps((1 - (_A_TRIAL << shift)) * _STRETCH)
        self.restart(0)

    def restart(self, part: int) -> None:
        """Jump every stream to a fresh part of 65,536 draws, whatever it drew before."""
        start = self._batch._replace(number=0).stream(f"own streams {part}").random_raw()
        self._start = _steps(self._batch.first * _A_TRIAL * _STRETCH, start)
        self._drawn[:] = 0

    def bits(self, places: Array, numbers: Array) -> Array:
        """64 bits from each. No stream may be named twice."""
        drawn = self._drawn.take(places)
        self._drawn[places] = drawn + 1
        bits: Array = drawn * _ONE_STEP
        bits += self._start
        shifted = places.view(np.uint64) * self._by_place
        bits += shifted
        bits += np.multiply(numbers.view(np.uint64), self._by_number, out=shifted)
        for shift, factor in _MIXES:
            bits ^= np.right_shift(bits, shift, out=shifted)
            bits *= factor
        bits ^= np.right_shift(bits, _LAST_SHIFT, out=shifted)
        return bits


def _steps(count: int, start: int = 0) -> Array:
    return np.array((start + count * _STEP) % 2**64, np.uint64)


def batches(seed: int, trials: int, size: int) -> Iterator[Batch]:
    for number, done in enumerate(range(0, trials, size)):
        yield Batch(seed, number, min(size, trials - done), done)


def settle_seed(seed: int | None) -> int:
    """The user's seed, or a new one small enough to survive JSON and spreadsheets."""
    return secrets.randbelow(10**12) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)
