"""Fixed-size batches of trials, each stage of each with a random stream of its own."""

import hashlib
import secrets
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import whole_number
from fairfight.engine.rows import Array

_STEP = 0x9E3779B97F4A7C15
_STRETCH = np.int64(2**16 + 1)  # odd, so that neighbouring streams differ in their low bits too


class Batch(NamedTuple):
    seed: int
    number: int
    size: int

    def stream(self, stage: str) -> np.random.SFC64:
        # Keyed by name, not position, so that variants of a scenario share their dice.
        name = int.from_bytes(hashlib.blake2b(stage.encode(), digest_size=8).digest())
        return np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=(self.number, name)))


class OwnStreams:
    """Many small streams, such as one for each character of each fight.

    With one shared stream, a single extra roll in one fight would change the dice of all the
    others, and two variants could not be paired. numpy has no array of generators, so each is a
    stretch of one SplitMix64 sequence, and all that is kept of it is a count of its draws.
    """

    def __init__(self, batch: Batch, count: int) -> None:
        self._batch, self._drawn = batch, np.zeros(count, np.uint16)
        self.restart(0)

    def restart(self, part: int) -> None:
        """Jump every stream to a fresh part of 65,536 draws, whatever it drew before."""
        self._start = np.uint64(self._batch.stream(f"own streams {part}").random_raw())
        self._drawn[:] = 0

    def bits(self, streams: Array) -> Array:
        """64 bits from each. No stream may be named twice."""
        drawn = self._drawn.take(streams)
        self._drawn[streams] = drawn + 1
        bits: Array = (streams * _STRETCH).view(np.uint64)
        bits += drawn
        bits *= np.uint64(_STEP)
        bits += self._start
        shifted = np.empty_like(bits)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            bits ^= np.right_shift(bits, shift, out=shifted)
            bits *= np.uint64(factor)
        bits ^= np.right_shift(bits, 31, out=shifted)
        return bits


def batches(seed: int, trials: int, size: int) -> Iterator[Batch]:
    for number, done in enumerate(range(0, trials, size)):
        yield Batch(seed, number, min(size, trials - done))


def settle_seed(seed: int | None) -> int:
    """The user's seed, or a new one small enough to survive JSON and spreadsheets."""
    return secrets.randbelow(10**12) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)
