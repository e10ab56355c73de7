"""The rules of one weapon against one foe: all that is known before the dice are rolled."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from fairfight.savage.abilities.situation import Situation
from fairfight.savage.characters.character import (
    GARGANTUAN,
    Character,
    abilities_of,
    die_of,
    fresh,
    has_heavy_armor,
    scale_of,
    usual_weapon,
)
from fairfight.savage.fight.setting import RANGES, Setting
from fairfight.savage.rules.attack import attacking, double_attacks, toughness_against
from fairfight.savage.rules.damage import DamageDice
from fairfight.savage.rules.weapon import Weapon
from fairfight.savage.words import TRAITS

WILD_ATTACK_BONUS = UNARMED_DEFENDER_BONUS = MULTI_ACTION_PENALTY = 2


class Footing(IntEnum):
    """Two characters are engaged if either attacks the other in melee."""

    FREE = 0
    ENGAGED = 1  # with this foe
    BESET = 2  # engaged, but only with others


class Blow(NamedTuple):
    weapon: Weapon
    bonus: int
    against_parry: bool  # or else against the target number
    damage: DamageDice
    toughness: int
    harms: bool
    wild: bool
    double_attacks: int  # how many attacks a turn roll a second die, while both are unhurt
    doubles_vary: bool  # with the state of either, so a fight asks before each attack
    exposes: bool  # the attacker becomes Vulnerable


def blow_of(
    attacker: Character, weapon: Weapon, foe: Character, footing: Footing, setting: Setting
) -> Blow:
    may_be_wild = weapon.melee or (weapon.thrown and setting.rules.thrown_wild_attacks)
    wild = attacker.tactic.wild_attack and may_be_wild
    close = weapon.melee or footing == Footing.ENGAGED
    bonus = scale_of(foe) - scale_of(attacker) + WILD_ATTACK_BONUS * wild
    bonus += UNARMED_DEFENDER_BONUS * meets_unarmed_defender(weapon, foe)
    bonus += 0 if close or weapon.power else RANGES[setting.range]
    damage = weapon.damage_with(die_of(attacker, "Strength"))
    return Blow(
        weapon=weapon,
        bonus=bonus,
        against_parry=close,
        damage=damage._replace(modifier=damage.modifier + WILD_ATTACK_BONUS * wild),
        toughness=int(toughness_against(foe.toughness, foe.armor, weapon.ap)),
        harms=can_harm(attacker, weapon, foe),
        wild=wild,
        double_attacks=int(double_attacks(before_the_fight(attacker, weapon, foe))),
        doubles_vary=any(each.varies_at("double_attacks") for each in abilities_of(attacker)),
        exposes=wild or (footing == Footing.BESET and not close),
    )


def before_the_fight(attacker: Character, weapon: Weapon, foe: Character) -> Situation:
    skill = TRAITS.index(weapon.skill)
    return attacking(fresh(attacker), fresh(foe), skill, np.bool_(weapon.melee))


def can_harm(attacker: Character, weapon: Weapon, foe: Character) -> bool:
    """Only a Heavy Weapon harms Heavy Armor, and every attack of the Gargantuan is one."""
    return weapon.heavy or attacker.size >= GARGANTUAN or not has_heavy_armor(foe)


def meets_unarmed_defender(weapon: Weapon, foe: Character) -> bool:
    """A natural attack counts as a melee weapon, on either side. A ranged weapon is no defence."""
    if not weapon.melee or weapon.bare_handed:
        return False
    arms = [each for each in foe.weapons if not each.bare_handed]
    can_draw = any(each.melee for each in arms) and not usual_weapon(foe).bare_handed
    return not (can_draw or foe.shield or any(each.natural for each in arms))
