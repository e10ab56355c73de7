"""numpy with care: int8 dice, and trials dropped as they finish. Give it cache-sized batches."""

import numpy as np
import numpy.typing as npt

import plain_numpy
from plain_numpy import WOUNDS, Ints

Bytes = npt.NDArray[np.int8]

OFFSET, TABLE_ROW = plain_numpy.OFFSET.astype(np.int8), plain_numpy.TABLE_ROW.astype(np.int8)


def _dice(rng: np.random.Generator, shape: int | tuple[int, int], sides: int = 6) -> Bytes:
    return rng.integers(1, sides + 1, shape, np.int8)


def _pool(rng: np.random.Generator, dice: int, n: int) -> tuple[Bytes, Bytes]:
    faces = _dice(rng, (dice, n))
    left = (faces > 1).sum(axis=0, dtype=np.int8)
    return faces.max(axis=0) + np.minimum(left - 1, 2), left  # all 1s give 1 - 1


def _chain(rng: np.random.Generator, sl: Bytes, wins_ties: npt.NDArray[np.bool_]) -> Bytes:
    damage, going = np.zeros(len(sl), np.int8), np.flatnonzero(sl + wins_ties > 0)
    sl = sl[going]
    while len(going):
        one, other = _dice(rng, (2, len(going)))
        damage[going] += np.maximum(sl + OFFSET.take(one + other), 0)
        more = np.flatnonzero(sl >= 2)
        going, sl = going[more], sl[more] - 2
    return damage


def combo(rng: np.random.Generator, n: int) -> Ints:
    (attack, attack_left), (defence, defence_left) = _pool(rng, 4, n), _pool(rng, 2, n)
    return np.bincount(_chain(rng, attack - defence, attack_left >= defence_left), minlength=36)


def exchange(rng: np.random.Generator, n: int) -> Ints:
    (a_attack, a1), (a_defence, a2) = _pool(rng, 3, n), _pool(rng, 1, n)
    (b_attack, b1), (b_defence, b2) = _pool(rng, 2, n), _pool(rng, 2, n)
    a_wins_ties = a1 + a2 >= b1 + b2
    to_b = np.minimum(_chain(rng, a_attack - b_defence, a_wins_ties), WOUNDS)
    sl, cell = b_attack - a_defence, to_b * 7
    hits = np.flatnonzero((sl + ~a_wins_ties > 0) & (to_b < WOUNDS))
    one, other = _dice(rng, (2, len(hits)))
    wounds = np.clip(sl[hits] + OFFSET.take(one + other), 0, WOUNDS)
    cell[hits] += np.where(one == other, WOUNDS, wounds)
    return np.bincount(cell, minlength=49)


def _acing(rng: np.random.Generator, sides: int, n: int) -> Bytes:
    total = _dice(rng, n, sides)  # it would take 15 aces in a row to overflow
    again = np.flatnonzero(total == sides)
    while len(again):
        face = _dice(rng, len(again), sides)
        total[again] += face
        again = again[face == sides]
    return total


def creative_combat(rng: np.random.Generator, n: int) -> Ints:
    tester = np.maximum(_acing(rng, 8, n), _acing(rng, 6, n))
    margin = tester - _acing(rng, 6, n)
    won, raised = (np.count_nonzero((tester >= 4) & (margin >= least)) for least in (1, 4))
    one, other = _dice(rng, (2, raised))
    counts = np.bincount(TABLE_ROW.take(one + other), minlength=9)
    counts[:2] = n - won, won - raised
    return counts
