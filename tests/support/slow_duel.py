"""A duel of plain attacks under best play, from the rules alone. It shares no code with fairfight.

A model's dice and Strength may depend on how the two stand, to check a trait that changes them.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

OFFSETS = dict(zip(range(2, 13), (-3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 3), strict=True))
TOTALS = Counter(map(sum, product(range(1, 7), repeat=2)))


class Duellist(NamedTuple):
    """Each function is given the wounds that it has lost, and its enemy."""

    wounds: int
    dice: Callable
    strength: Callable = lambda lost, enemy: 0
    armour: int = 0


@cache
def _pool(dice):
    """The chance of each result and count of dice left."""
    found = Counter()
    for faces in product(range(1, 7), repeat=dice):
        kept = [face for face in faces if face > 1]
        found[max(kept) + min(len(kept) - 1, 2) if kept else 0, len(kept)] += 6.0**-dice
    return list(found.items())


@cache
def _levels(first, second):
    """The chance of each pair of SLs, the active model's first. None is a miss."""
    found = Counter()
    for rolls in product(*map(_pool, (*first, *second))):
        ((attack, n1), p1), ((guard, n2), p2), ((reply, n3), p3), ((block, n4), p4) = rolls
        more = n1 + n2 - n3 - n4
        one = attack - block if first[0] and (attack - block, more) >= (0, 0) else None
        two = reply - guard if second[0] and (reply - guard, -more) > (0, 0) else None
        found[one, two] += p1 * p2 * p3 * p4
    return list(found.items())


def _game_value(payoff):
    rows, columns = payoff.shape
    best = linprog(
        [0] * rows + [-1],
        A_ub=np.c_[-payoff.T, np.ones(columns)],
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, 1)] * (rows + 1),
    )
    return -best.fun


def score(a, b, exchanges, left=None):
    """A's, when it is active first."""

    def blow(striker, own_left, target, target_left, sl):
        if sl is None:
            return [(target_left, 1.0)]
        modifier = striker.strength(striker.wounds - own_left, target) - target.armour
        return [
            (max(0, target_left - max(0, sl + OFFSETS[min(12, max(2, total + modifier))])), n / 36)
            for total, n in TOTALS.items()
        ]

    @cache
    def after(active, other, own, theirs, to_come, one, two):
        worth = 0
        for hurt, p in blow(active, own, other, theirs, one):
            if not hurt:
                worth += p
                continue
            for mine, q in blow(other, hurt, active, own, two):
                worth += p * q * (1 - value(other, active, hurt, mine, to_come - 1) if mine else 0)
        return worth

    @cache
    def value(active, other, own, theirs, to_come):
        """The active model's score."""
        if not to_come:
            return 0.5
        pools = active.dice(active.wounds - own, other), other.dice(other.wounds - theirs, active)
        ours, replies = ([(n, pool - n) for n in range(pool + 1)] for pool in pools)
        payoff = [
            sum(p * after(active, other, own, theirs, to_come, *sls) for sls, p in _levels(*plays))
            for plays in product(ours, replies)
        ]
        return _game_value(np.reshape(payoff, (len(ours), -1)))

    return value(a, b, *(left or (a.wounds, b.wounds)), exchanges)
