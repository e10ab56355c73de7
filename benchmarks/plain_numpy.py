"""The baseline: an int64 array per pool, `max`, `where`, and a loop over the chain.

Each function plays `n` trials and returns a count for each outcome.
"""

import numpy as np
import numpy.typing as npt

Ints = npt.NDArray[np.int64]

OFFSET = np.array([0, 0, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 3])
TABLE_ROW = np.array([0, 0, 2, 3, 4, 4, 5, 5, 5, 6, 6, 7, 8])
WOUNDS = 6


def _pool(rng: np.random.Generator, dice: int, n: int) -> tuple[Ints, Ints]:
    faces = rng.integers(1, 7, (dice, n))
    left = (faces > 1).sum(axis=0)
    return np.where(left > 0, faces.max(axis=0) + np.minimum(left - 1, 2), 0), left


def _chain(rng: np.random.Generator, sl: Ints, wins_ties: npt.NDArray[np.bool_]) -> Ints:
    going, n = (sl > 0) | (sl == 0) & wins_ties, len(sl)
    damage = np.zeros(n, np.int64)
    while going.any():
        total = rng.integers(1, 7, n) + rng.integers(1, 7, n)
        damage += np.where(going, np.maximum(sl + OFFSET[total], 0), 0)
        sl = sl - 2
        going &= sl >= 0
    return damage


def combo(rng: np.random.Generator, n: int) -> Ints:
    """A Combo Attack of 4 dice against 2, counted by damage."""
    (attack, attack_left), (defence, defence_left) = _pool(rng, 4, n), _pool(rng, 2, n)
    return np.bincount(_chain(rng, attack - defence, attack_left >= defence_left), minlength=36)


def exchange(rng: np.random.Generator, n: int) -> Ints:
    """3/1 Combo against 2/2 Critical Strike, counted by wounds to B and wounds to A."""
    (a_attack, a1), (a_defence, a2) = _pool(rng, 3, n), _pool(rng, 1, n)
    (b_attack, b1), (b_defence, b2) = _pool(rng, 2, n), _pool(rng, 2, n)
    a_wins_ties = a1 + a2 >= b1 + b2

    to_b = np.minimum(_chain(rng, a_attack - b_defence, a_wins_ties), WOUNDS)

    sl = b_attack - a_defence
    hits = ((sl > 0) | (sl == 0) & ~a_wins_ties) & (to_b < WOUNDS)
    one, other = rng.integers(1, 7, (2, n))
    to_a = np.where(one == other, WOUNDS, np.clip(sl + OFFSET[one + other], 0, WOUNDS))
    return np.bincount(to_b * 7 + np.where(hits, to_a, 0), minlength=49)


def _acing(rng: np.random.Generator, sides: int, n: int) -> Ints:
    total = rng.integers(1, sides + 1, n)
    again = np.flatnonzero(total == sides)
    while len(again):
        face = rng.integers(1, sides + 1, len(again))
        total[again] += face
        again = again[face == sides]
    return total


def creative_combat(rng: np.random.Generator, n: int) -> Ints:
    """A Wild Card's d8 against an Extra's d6, counted by result."""
    tester = np.maximum(_acing(rng, 8, n), _acing(rng, 6, n))
    margin = tester - _acing(rng, 6, n)
    won = (tester >= 4) & (margin > 0)
    row = TABLE_ROW[rng.integers(1, 7, n) + rng.integers(1, 7, n)]
    return np.bincount(np.where(won & (margin >= 4), row, won), minlength=9)
