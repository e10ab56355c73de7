"""Every distinct way that some dice can fall, with its chance."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any, Generic

import numpy as np

from fairfight.common.errors import InputError
from fairfight.engine.rows import Array, Rows, columns_of, distinct, filled, take

# A float cannot tell a chance this close to 1 from 1, so no table can follow aces further.
ACING_TAIL = 1e-16


@dataclass(frozen=True, eq=False)
class Roll(Generic[Rows]):
    results: Rows
    chances: Array

    def __len__(self) -> int:
        return len(self.chances)


def certain(result: Rows) -> Roll[Rows]:
    return Roll(filled(result, 1), np.ones(1))


def die(sides: int) -> Roll[Array]:
    return Roll(np.arange(1, sides + 1), np.full(sides, 1 / sides))


def check_acing_ends(sides: int) -> None:
    if sides == 1:
        raise InputError("an acing d1 never ends, as it always shows its top face")


def acing_die(sides: int) -> Roll[Array]:
    """A die that is rolled again and added whenever it shows its top face."""
    check_acing_ends(sides)
    depth = math.ceil(math.log(ACING_TAIL, 1 / sides))
    aces, last_face = np.divmod(np.arange(depth * sides), sides)
    possible = last_face > 0
    return Roll((aces * sides + last_face)[possible], (1 / sides) ** (aces[possible] + 1.0))


@lru_cache(maxsize=64)
def pool(count: int, sides: int) -> Roll[Array]:
    """`count` dice: one row per distinct roll, highest die first."""
    rolls = list(itertools.combinations_with_replacement(range(sides, 0, -1), count))[::-1]
    faces = np.array(rolls, dtype=np.int64).reshape(len(rolls), count)
    # The orders in which a sorted roll can fall: count! over the factorial of each run.
    chances, run = np.ones(len(rolls)), np.zeros(len(rolls))
    for place in range(count):
        run = np.where(faces[:, place] == faces[:, place - 1], run + 1, 1)
        chances *= (place + 1) / run / sides
    faces.flags.writeable = chances.flags.writeable = False  # shared through the cache
    return Roll(faces, chances)


def combine(rule: Callable[..., Rows], *rolls: Roll[Any]) -> Roll[Rows]:
    """Apply a rule to every way that independent rolls can fall together."""
    if len(rolls) > 1:
        sizes = [len(roll) for roll in rolls]
        picks = np.unravel_index(np.arange(math.prod(sizes)), sizes)
        rolls = tuple(
            Roll(take(roll.results, pick), roll.chances[pick])
            for roll, pick in zip(rolls, picks, strict=True)
        )
    chances = reduce(np.multiply, (roll.chances for roll in rolls))
    results = filled(rule(*(roll.results for roll in rolls)), len(chances))
    example, group = distinct(columns_of(results))
    return Roll(take(results, example), np.bincount(group, chances))


def total(count: int, sides: int) -> Roll[Array]:
    """The sum of `count` dice."""
    return reduce(lambda so_far, one: combine(np.add, so_far, one), [die(sides)] * count)
