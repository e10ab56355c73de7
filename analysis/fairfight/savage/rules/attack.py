"""The rules of an attack, in order, from the roll to the Wounds.

`now` is as the attacker sees it, and `struck` as the foe does, who rolls Vigor to Soak.
"""

from typing import NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Fighter, Situation, Values, added
from fairfight.savage.rules.fighter import JOKER_BONUS, modifier_against, trait_modifier
from fairfight.savage.rules.trait import Total, raises
from fairfight.savage.rulesets.ruleset import Rules
from fairfight.savage.words import TRAITS

VIGOR = TRAITS.index("Vigor")


class Landed(NamedTuple):
    hit: Array
    raised: Array


class Harm(NamedTuple):
    shaken: Array  # afterwards
    wounds: Array


def attacking(attacker: Fighter, foe: Fighter, skill: Values, melee: Values) -> Situation:
    return Situation(attacker, foe, skill, VIGOR, melee, ~melee)


def double_attacks(now: Situation) -> Values:
    """How many attacks a turn roll a second skill die."""
    return added("double_attacks", now)


def attack_modifier(now: Situation, rules: Rules) -> Values:
    return added("to_be_hit", now.turned(), added("to_hit", now, modifier_against(now, rules)))


def lands(roll: Total, needed: Array | int, rules: Rules) -> Landed:
    hit = roll.reaches(needed)
    return Landed(hit, hit & (roll.total >= needed + rules.raise_step))


def damage_modifier(now: Situation) -> Values:
    """Wound, Fatigue and Distracted penalties do not apply."""
    return added("damage_taken", now.turned(), added("damage", now, now.me.joker * JOKER_BONUS))


def damage_total(rolled: Array, modifier: Values) -> Array:
    """Never below 0, so every hit reaches Toughness 0."""
    return np.asarray(np.maximum(rolled + modifier, 0))


def toughness_against(toughness: Array | int, armor: Array | int, ap: Array | int) -> Array:
    """AP cancels Armor only."""
    return np.asarray(toughness - np.minimum(armor, ap))


def does_nothing(damage: Array, toughness: Array | int) -> Array:
    """Such damage is worth a Benny's re-roll."""
    return np.asarray(damage < toughness)


def rerolled_damage(first: Array, second: Array) -> Array:
    return np.asarray(np.maximum(first, second))


def harm_from(over: Array, struck: Situation, rules: Rules) -> Harm:
    """From how far the damage is over Toughness. Being Shaken again is one Wound, if no worse."""
    was_shaken = struck.me.shaken
    ignores = added("ignores_second_shaken", struck) > 0
    again = was_shaken & ~ignores if ignores.any() else was_shaken
    wounds = np.maximum(over // rules.raise_step, again) * (over >= 0)
    return Harm(was_shaken | (over >= 0), np.minimum(wounds, rules.wound_cap or wounds))


def soak_modifier(struck: Situation, rules: Rules) -> Values:
    """At the penalties held before the hit."""
    return added("soak", struck, trait_modifier(struck, rules))


def after_soak(harm: Harm, vigor: Total, rules: Rules) -> Harm:
    """The success and each raise cancel a Wound. Cancelling them all also clears Shaken."""
    soaked = vigor.reaches(rules.target_number) + raises(vigor, rules.target_number, rules)
    shaken = (harm.wounds > soaked) | (harm.shaken & (harm.wounds == 0))
    return Harm(shaken, np.maximum(harm.wounds - soaked, 0))


def wounds_suffered(wounds: Array, struck: Situation) -> Array:
    """Of those that are left after any Soak."""
    for effect, has in struck.me.effects("wounds_suffered"):
        wounds = np.where(has & (wounds > 0), np.maximum(effect(struck, wounds), 0), wounds)
    return wounds
