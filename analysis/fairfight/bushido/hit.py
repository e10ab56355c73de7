"""The rules of a successful attack or defence: its Damage Rolls and its moves."""

from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import CHART_TOTALS, Rules, Special
from fairfight.engine.rolls import Roll, combine, die, pool
from fairfight.engine.rows import NO, ZERO, Array
from fairfight.engine.stages import Stage, fold


class Hit(NamedTuple):
    damage: Array = ZERO
    critical: Array = NO
    rolls: Array = ZERO
    enemy_moved: Array = ZERO
    self_moved: Array = ZERO


class DamageDice(NamedTuple):
    total: Array
    double: Array  # the face that both dice show, or 0


@cache
def damage_dice(strong: bool, weak: bool) -> Roll[DamageDice]:
    """2d6; Strong keeps the highest two of 3d6 and Weak the lowest. Together they cancel."""

    def keep(dice: Array) -> DamageDice:
        high, low = (dice[:, -2:] if weak else dice[:, :2]).T
        return DamageDice(high + low, np.where(high == low, high, 0))

    return combine(keep, pool(2 if strong == weak else 3, 6))


def chain(special: Special, sl: int) -> range:
    """The SL of each Damage Roll."""
    first = sl - special.sl_penalty
    if special.damage_dealt == "none" or first < 0:
        return range(0)
    return range(first, -1, -special.chain_step) if special.chain_step else range(first, first + 1)


def wounds_from(total: Array, sl: int, half: bool, target: Profile, rules: Rules) -> Array:
    """One Damage Roll's wounds, from its total before Armour."""
    chart = np.array([rules.wound_chart[str(row)] for row in CHART_TOTALS])
    row = np.clip(total - target.armour, CHART_TOTALS[0], CHART_TOTALS[-1])
    wounds = np.maximum(sl + chart[row - CHART_TOTALS[0]], 0)
    if half and not rules.halve_after_tough:
        wounds //= 2
    wounds = np.maximum(wounds - target.tough, 0)
    if half and rules.halve_after_tough:
        wounds //= 2
    return np.asarray(wounds)


def wounds_lost(damage: Array, critical: Array, target: Profile) -> Array:
    """At most what the target has, and all of it on a Critical."""
    return np.where(critical, target.wounds, np.minimum(damage, target.wounds))


def hit_stages(
    special: Special, sl: int, attacker: Profile, target: Profile, rules: Rules, charging: bool
) -> list[Stage[Hit]]:
    def damage_roll(hit: Hit, dice: DamageDice, sl: int, first: bool) -> Hit:
        charge = rules.charge_bonus if charging and first else 0
        total = dice.total + attacker.strength + special.bonus + charge
        wounds = wounds_from(total, sl, special.damage_dealt == "half", target, rules)
        return hit._replace(
            damage=hit.damage + wounds,
            critical=hit.critical | np.isin(dice.double, special.critical_doubles),
            rolls=hit.rolls + 1,
        )

    dice = damage_dice(attacker._has("Strong"), attacker._has("Weak"))
    stages: list[Stage[Hit]] = [
        Stage(f"damage roll {place}", dice, partial(damage_roll, sl=level, first=place == 1))
        for place, level in enumerate(chain(special, sl), start=1)
    ]
    if special.enemy_moves:
        moves = _inches(special.enemy_moves)
        stages.append(Stage("enemy's move", moves, lambda hit, far: hit._replace(enemy_moved=far)))
    if special.self_moves:
        moves = _inches(special.self_moves)
        stages.append(Stage("own move", moves, lambda hit, far: hit._replace(self_moved=far)))
    return stages


@lru_cache(maxsize=4096)
def roll_hit(
    special: Special, sl: int, attacker: Profile, target: Profile, rules: Rules, charging: bool
) -> Roll[Hit]:
    """A whole hit as one roll."""
    return fold(Hit(), hit_stages(special, sl, attacker, target, rules, charging))


def _inches(move: int | str) -> Roll[Array]:
    return die(int(move[1:])) if isinstance(move, str) else Roll(np.array([move]), np.ones(1))
