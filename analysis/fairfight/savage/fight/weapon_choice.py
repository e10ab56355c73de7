"""Which weapon a character uses on a foe, from the exact odds of each."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Situation
from fairfight.savage.characters.character import (
    Character,
    die_of,
    most_wounds,
    parry_with,
    usual_weapon,
)
from fairfight.savage.fight.blows import (
    MULTI_ACTION_PENALTY,
    Footing,
    before_the_fight,
    blow_of,
    can_harm,
)
from fairfight.savage.fight.setting import Setting
from fairfight.savage.rules.attack import (
    attack_modifier,
    damage_modifier,
    damage_total,
    harm_from,
    wounds_suffered,
)
from fairfight.savage.rules.damage import DamageDice, roll_damage
from fairfight.savage.rules.trait import Die, roll_trait
from fairfight.savage.rules.weapon import UNARMED, Weapon
from fairfight.savage.rulesets.ruleset import Rules

_TIE = 1e-9  # of the better one's worth
_LEAST_THREAT = 1e-6  # so that a harmless foe divides nothing by zero


def choose_weapons(attacker: Character, foe: Character, setting: Setting) -> tuple[Weapon, Weapon]:
    """Its weapon while no one is in melee with it, and its weapon once someone is."""

    def harm(weapon: Weapon, footing: Footing = Footing.FREE) -> float:
        return _harm_a_turn(attacker, weapon, foe, foe.parry, footing, setting)

    def trade(weapon: Weapon) -> float:
        """What it deals for what it takes, at the Parry that this weapon leaves it."""
        threat = max(
            _harm_a_turn(
                foe, each, attacker, parry_with(attacker, weapon), Footing.ENGAGED, setting
            )
            for each in _for_melee(foe, attacker)
        )
        return harm(weapon, Footing.ENGAGED) / (threat + _LEAST_THREAT)

    close = _for_melee(attacker, foe)
    if attacker.tactic.weapon is not None:
        return usual_weapon(attacker), _best(close, trade)
    drawn = _best([each for each in close if each.melee], trade)
    free = _best(
        [each for each in _carried(attacker, foe) if each == drawn or not each.melee], harm
    )
    return free, free if free.melee else _best(close, trade)


def _carried(attacker: Character, foe: Character) -> list[Weapon]:
    """The usual weapon comes first, to win a tie.

    Ammunition is not counted, so one who fights as well as it throws keeps its weapons in hand,
    unless only a thrown one can harm this foe.
    """
    weapons = list(dict.fromkeys([usual_weapon(attacker), *attacker.weapons]))
    throws = sum(die_of(attacker, "Athletics")) > sum(die_of(attacker, "Fighting"))
    melee = [each for each in weapons if each.melee]
    if throws or not melee:
        return weapons
    futile = not any(can_harm(attacker, each, foe) for each in melee)
    return [each for each in weapons if not each.thrown or (futile and each.heavy)]


def _for_melee(attacker: Character, foe: Character) -> list[Weapon]:
    """What it may use while engaged: the tactic's weapon alone, if that can be."""
    usual = usual_weapon(attacker)
    if attacker.tactic.weapon is not None and usual.usable_in_melee:
        return [usual]
    usable = [each for each in _carried(attacker, foe) if each.usable_in_melee]
    return usable if any(each.melee for each in usable) else [*usable, UNARMED]


def _best(weapons: Sequence[Weapon], worth: Callable[[Weapon], float]) -> Weapon:
    if len(weapons) == 1:
        return weapons[0]
    worths = np.array([worth(each) for each in weapons])
    return weapons[int(np.argmax(worths >= worths.max() * (1 - _TIE)))]


def _harm_a_turn(
    attacker: Character,
    weapon: Weapon,
    foe: Character,
    parry: int,
    footing: Footing,
    setting: Setting,
) -> float:
    """Mean Wounds before Soak. A second skill die counts as an attack with no Wild Die."""
    blow, rules = blow_of(attacker, weapon, foe, footing, setting), setting.rules
    if not blow.harms:
        return 0
    attacks, skill = attacker.tactic.attacks, die_of(attacker, weapon.skill)
    needed = parry if blow.against_parry else rules.target_number
    now: Any = before_the_fight(attacker, weapon, foe)
    needed += MULTI_ACTION_PENALTY * (attacks - 1) - blow.bonus - int(attack_modifier(now, rules))
    plain, raised = (
        _wounds_a_hit(blow.damage, up, blow.toughness, most_wounds(foe) + 1, now, rules)
        for up in (False, True)
    )
    return sum(
        rolls * _chance(skill, wild_card, needed + above, rules) * wounds
        for rolls, wild_card in (
            (attacks, attacker.wild_card),
            (min(attacks, blow.double_attacks), False),
        )
        for above, wounds in ((0, plain), (rules.raise_step, raised - plain))
    )


@lru_cache(maxsize=4096)
def _chance(skill: Die, wild_card: bool, needed: int, rules: Rules) -> float:
    roll = roll_trait(skill, wild_card, rules)
    return float(roll.chances @ roll.results.reaches(needed))


@lru_cache(maxsize=4096)
def _wounds_a_hit(
    damage: DamageDice, raised: bool, toughness: int, most: int, now: Any, rules: Rules
) -> float:
    """The foe is as likely Shaken as not, so that Shaking it counts as half a Wound.

    `now` is a `Situation` of two `KnownFighter`s, so the cache is keyed by their very records.
    """
    roll = roll_damage(damage.rolled(raised))

    def wounds(then: Situation) -> Array:
        over = damage_total(roll.results + damage.modifier, damage_modifier(then)) - toughness
        harm = harm_from(over, then.turned(), rules)
        return np.minimum(wounds_suffered(harm.wounds, then.turned()), most)

    shaken = now._replace(foe=now.foe._replace(shaken=np.True_))
    return float(roll.chances @ (wounds(now) + wounds(shaken))) / 2
