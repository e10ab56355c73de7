"""The rules of dice pools: their results, their re-rolls, and who wins a blow."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fairfight.bushido.abilities.in_play import Scene
from fairfight.bushido.abilities.values import Pool
from fairfight.engine.dice.rerolls import Reroll, best_reroll, first_best
from fairfight.engine.dice.rolls import Roll, combine, pool
from fairfight.engine.rows import Array, Rows, distinct, take


class PoolResult(NamedTuple):
    result: Array
    dice_left: Array


class BothPools(NamedTuple):
    attack: Array
    defence: Array
    dice_left: Array


class Hand(NamedTuple):
    """One model's dice in an exchange, with all that traits do to them."""

    attack: Pool
    defence: Pool
    shared_rerolls: int = 0  # one budget for both
    has_initiative: bool = False


def hand(scene: Scene, side: int, attack: int, defence: int, strikes_first: bool) -> Hand:
    """The owner's traits speak first, so that the enemy's can undo them."""
    attacks = scene.ask(1 - side, "enemy_attack_pool", scene.ask(side, "attack_pool", Pool(attack)))
    defends = scene.ask(
        1 - side, "enemy_defence_pool", scene.ask(side, "defence_pool", Pool(defence))
    )
    rerolled = bool(attacks.enemy_rerolls or defends.enemy_rerolls)  # or the order is of no account
    return Hand(attacks, defends, scene.ask(side, "shared_rerolls", 0), rerolled and strikes_first)


def pool_result(dice: Array, rules: Pool) -> PoolResult:
    """Throw out the 1s; take the highest die, and 1 for each other die left, two at most.

    The dice are in order, highest first.
    """
    dice = dice[:, rules.removed :]
    kept = dice > (0 if rules.keeps_ones else 1)
    left = kept.sum(axis=1)
    result = dice.max(axis=1, initial=0) + np.minimum(left - 1, rules.supporting) + rules.bonus
    return PoolResult(np.where(left > 0, result, 0), left)


def striker_wins(ahead: Array, more_dice_left: Array, striker_is_active: bool) -> Array:
    """The higher result wins; a tie goes to more dice left, and then to the active model."""
    wins_ties = more_dice_left >= 0 if striker_is_active else more_dice_left > 0
    return np.asarray((ahead > 0) | (ahead == 0) & wins_ties)


class Rerolls(NamedTuple):
    """How one pool is re-rolled, in order. `shared` has a choice for each share of the budget."""

    enemy_first: Reroll
    shared: list[Reroll]
    own: Reroll
    enemy_last: Reroll
    shared_worth: list[Array]


@lru_cache(maxsize=512)
def plan_rerolls(rules: Pool, budget: int, has_initiative: bool) -> Rerolls:
    """Each choice weighs the pool's expected result, then its dice left, and what is to come.

    The model without the initiative re-rolls first. `budget` is for both pools.
    """
    worth: Array = np.stack(pool_result(pool(rules.dice, 6).results, rules), axis=1)
    enemy_last = best_reroll(rules.dice, rules.enemy_rerolls * (not has_initiative), -worth)
    worth = enemy_last.expected(worth)
    own = best_reroll(rules.dice, rules.own_rerolls, worth)
    worth = own.expected(worth)
    shared = [best_reroll(rules.dice, share, worth) for share in range(budget + 1)]
    # The enemy does not foresee the shared re-rolls.
    enemy_first = best_reroll(rules.dice, rules.enemy_rerolls * has_initiative, -worth)
    return Rerolls(enemy_first, shared, own, enemy_last, [each.expected(worth) for each in shared])


def attacks_share(attack: Rerolls, defence: Rerolls) -> Array:
    """How much of the shared budget goes to attack, for each attack roll and defence roll."""
    shares = zip(attack.shared_worth, defence.shared_worth[::-1], strict=True)
    return first_best(np.array([one[:, None] + other[None, :] for one, other in shares]))


def _endings(rules: Pool, plan: Rerolls) -> tuple[Array, PoolResult, list[Array]]:
    """The chances before the owner re-rolls, the distinct results, and each share's path there."""
    rolls = pool(rules.dice, 6)
    results = pool_result(rolls.results, rules)
    example, group = distinct(results)
    reaches = plan.own.expected(plan.enemy_last.expected(np.eye(len(example))[group]))
    paths = [share.expected(reaches) for share in plan.shared]
    return plan.enemy_first.chances_after(rolls.chances), take(results, example), paths


def roll_pool(rules: Pool) -> Roll[PoolResult]:
    chances, results, [path] = _endings(rules, plan_rerolls(rules, 0, False))
    return _possible(results, chances @ path)


@lru_cache(maxsize=2048)
def roll_both(attack: Pool, defence: Pool, budget: int, has_initiative: bool) -> Roll[BothPools]:
    """One model's two pools, which shared re-rolls and the tie rule bind together."""
    plans = [plan_rerolls(rules, budget, has_initiative) for rules in (attack, defence)]
    (a_chances, attacks, a_paths), (d_chances, defences, d_paths) = map(
        _endings, (attack, defence), plans
    )
    together, shares = np.outer(a_chances, d_chances), attacks_share(*plans) if budget else 0
    chances = sum(
        a_path.T @ (together * (shares == share)) @ d_path
        for share, (a_path, d_path) in enumerate(zip(a_paths, d_paths[::-1], strict=True))
    )
    a, d = np.indices(np.shape(chances)).reshape(2, -1)
    both = BothPools(
        attacks.result[a], defences.result[d], attacks.dice_left[a] + defences.dice_left[d]
    )
    return combine(lambda same: same, _possible(both, np.ravel(chances)))


def _possible(results: Rows, chances: Array) -> Roll[Rows]:
    return Roll(take(results, chances > 0), chances[chances > 0])
