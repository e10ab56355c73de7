"""Fixed-size batches of trials, each stage of each with a random stream of its own."""

import hashlib
import secrets
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fairfight.engine.errors import whole_number


class Batch(NamedTuple):
    seed: int
    number: int
    size: int

    def stream(self, stage: str) -> np.random.SFC64:
        # Keyed by name, not position, so that variants of a scenario share their dice.
        name = int.from_bytes(hashlib.blake2b(stage.encode(), digest_size=8).digest())
        return np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=(self.number, name)))


def batches(seed: int, trials: int, size: int) -> Iterator[Batch]:
    for number, done in enumerate(range(0, trials, size)):
        yield Batch(seed, number, min(size, trials - done))


def settle_seed(seed: int | None) -> int:
    """The user's seed, or a new one small enough to survive JSON and spreadsheets."""
    return secrets.randbelow(10**12) if seed is None else whole_number("seed", seed, 0, 2**64 - 1)
