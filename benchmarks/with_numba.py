"""Compiled loops that roll one die at a time. Each plays `n` trials and counts their outcomes."""

import numpy as np
from numba import njit

from plain_numpy import OFFSET, TABLE_ROW, WOUNDS, Ints


@njit
def _pool(dice: int) -> tuple[int, int]:
    best = left = 0
    for _ in range(dice):
        face = np.random.randint(1, 7)
        best, left = max(best, face), left + (face > 1)
    return best + min(left - 1, 2), left  # all 1s give 1 - 1


@njit
def _chain(sl: int, wins_ties: bool) -> int:
    damage = 0
    if sl > 0 or wins_ties:
        for level in range(sl, -1, -2):
            damage += max(level + OFFSET[np.random.randint(1, 7) + np.random.randint(1, 7)], 0)
    return damage


@njit
def combo(seed: int, n: int) -> Ints:
    np.random.seed(seed)
    counts = np.zeros(36, np.int64)
    for _ in range(n):
        (attack, attack_left), (defence, defence_left) = _pool(4), _pool(2)
        counts[_chain(attack - defence, attack_left >= defence_left)] += 1
    return counts


@njit
def exchange(seed: int, n: int) -> Ints:
    np.random.seed(seed)
    counts = np.zeros(49, np.int64)
    for _ in range(n):
        (a_attack, a1), (a_defence, a2) = _pool(3), _pool(1)
        (b_attack, b1), (b_defence, b2) = _pool(2), _pool(2)
        a_wins_ties = a1 + a2 >= b1 + b2
        to_b, to_a = min(_chain(a_attack - b_defence, a_wins_ties), WOUNDS), 0
        sl = b_attack - a_defence
        if to_b < WOUNDS and (sl > 0 or (sl == 0 and not a_wins_ties)):
            one, other = np.random.randint(1, 7), np.random.randint(1, 7)
            to_a = WOUNDS if one == other else min(max(sl + OFFSET[one + other], 0), WOUNDS)
        counts[to_b * 7 + to_a] += 1
    return counts


@njit
def _acing(sides: int) -> int:
    total = face = np.random.randint(1, sides + 1)
    while face == sides:
        face = np.random.randint(1, sides + 1)
        total += face
    return total


@njit
def creative_combat(seed: int, n: int) -> Ints:
    np.random.seed(seed)
    counts = np.zeros(9, np.int64)
    for _ in range(n):
        tester = max(_acing(8), _acing(6))
        margin = tester - _acing(6) if tester >= 4 else 0
        if margin >= 4:
            counts[TABLE_ROW[np.random.randint(1, 7) + np.random.randint(1, 7)]] += 1
        else:
            counts[int(margin > 0)] += 1
    return counts
