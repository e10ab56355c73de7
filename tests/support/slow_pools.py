"""Bushido's pools and re-rolls on tuples of dice. It shares nothing with fairfight."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple


class Pool(NamedTuple):
    kata: bool = False
    supporting: int = 2
    bonus: int = 0
    removed: int = 0


@cache
def pool_result(dice, pool=Pool()):  # noqa: B008
    dice = sorted(dice)[: max(0, len(dice) - pool.removed)]
    kept = [die for die in dice if die != 1 or pool.kata]
    return (kept[-1] + min(len(kept) - 1, pool.supporting) + pool.bonus if kept else 0), len(kept)


@cache
def best(dice, pool, rerolls):
    """The expected (result, dice left), and the dice that the first re-roll keeps.

    `rerolls` are those to come: the number of dice, which is negative for the enemy's.
    """
    if not rerolls:
        return pool_result(dice, pool), dice
    choices = []
    for size in range(min(abs(rerolls[0]), len(dice)) + 1):
        for thrown in sorted(set(combinations(dice, size))):
            kept = list(dice)
            for die in thrown:
                kept.remove(die)
            choices.append((expected(tuple(kept), size, pool, rerolls[1:]), tuple(kept)))
    return (max if rerolls[0] > 0 else min)(choices, key=lambda choice: choice[0])


@cache
def expected(kept, thrown, pool, rerolls):
    ends = [
        best(tuple(sorted(kept + new)), pool, rerolls)[0]
        for new in product(range(1, 7), repeat=thrown)
    ]
    return tuple(Fraction(sum(part), len(ends)) for part in zip(*ends, strict=True))


def reroll(d, dice, pool, rerolls):
    kept = best(dice, pool, rerolls)[1]
    return tuple(sorted([*kept, *(d(6) for _ in dice[len(kept) :])]))
