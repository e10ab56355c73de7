"""The rules of dice pools: their sizes, their results, who strikes first and who wins a blow."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fairfight.bushido.profile import Profile
from fairfight.engine.rolls import Roll, combine, pool
from fairfight.engine.rows import Array

SUPPORTING_DICE = 2


class PoolResult(NamedTuple):
    result: Array
    dice_left: Array


def pool_sizes(a: Profile, b: Profile) -> tuple[int, int]:
    """If a pool is below 1, both gain dice until each has one."""
    gained = max(0, 1 - min(a.melee, b.melee))
    return a.melee + gained, b.melee + gained


def pool_result(dice: Array) -> PoolResult:
    """Throw out the 1s; take the highest die, and 1 for each other die left, two at most."""
    kept = dice > 1
    left = kept.sum(axis=1)
    highest = (dice * kept).max(axis=1, initial=0)
    return PoolResult(highest + np.clip(left - 1, 0, SUPPORTING_DICE), left)


@cache
def roll_pool(dice: int) -> Roll[PoolResult]:
    return combine(pool_result, pool(dice, 6))


def lead(attack: PoolResult, defence: PoolResult) -> PoolResult:
    """How far an attack pool is ahead of a defence pool, in result and in dice left."""
    return PoolResult(attack.result - defence.result, attack.dice_left - defence.dice_left)


def striker_wins(ahead: Array, more_dice_left: Array, striker_is_active: bool) -> Array:
    """The higher result wins; a tie goes to more dice left, and then to the active model."""
    wins_ties = np.where(more_dice_left == 0, striker_is_active, more_dice_left > 0)
    return np.where(ahead == 0, wins_ties, ahead > 0)


def active_strikes_first(active: Profile, other: Profile, engaged: bool) -> bool:
    """Lightning Reflexes beats Reach, which beats being active; a Slow active model is last."""

    def speed(model: Profile) -> tuple[bool, bool]:
        if model._has("Slow"):  # which cancels both
            return False, False
        return model._has("Lightning Reflexes"), model._has("Reach") and not engaged

    if speed(active) != speed(other):
        return speed(active) > speed(other)
    return not active._has("Slow") or active._has("Lightning Reflexes") or active._has("Reach")
