"""What a fighter's condition does to its rolls, and how long a state lasts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities import Ability
from fairfight.savage.abilities.situation import Situation, Values, added
from fairfight.savage.rulesets.ruleset import Rules

MOST_WOUND_PENALTY = 3
JOKER_BONUS = VULNERABLE_BONUS = np.int8(2)


class KnownFighter(NamedTuple):
    """A `Fighter` outside a fight's state: in a single roll, or before the first card.

    By default it is an unhurt Extra with a d6 in everything, and no gear.
    """

    abilities: tuple[Ability, ...] = ()
    wild_card: Values = np.False_
    size: Values = np.int16(0)
    parry: Values = np.int16(5)
    toughness: Values = np.int16(5)
    armor: Values = np.int16(0)
    heavy_armor: Values = np.False_
    shield: Values = np.False_
    wounds: Values = np.int16(0)
    fatigue: Values = np.int16(0)
    shaken: Values = np.False_
    distracted: Values = np.False_
    vulnerable: Values = np.False_
    joker: Values = np.False_

    @property
    def penalty(self) -> Values:
        return wound_penalty(self.wounds, self.fatigue, ignored_wound_penalty(self.abilities))

    def effects(self, moment: str) -> list[tuple[Any, Values]]:
        return [(effect, True) for each in self.abilities if (effect := getattr(each, moment))]


NO_FOE = KnownFighter()


def ignored_wound_penalty(abilities: Iterable[Ability]) -> int:
    return sum(each.ignored_wound_penalty for each in abilities)


def wound_penalty(wounds: Values, fatigue: Values, ignored: Values) -> Values:
    return np.maximum(np.minimum(wounds, MOST_WOUND_PENALTY) - ignored, 0) + fatigue


def trait_modifier(now: Situation, rules: Rules) -> Values:
    """All that applies to any Trait roll."""
    me = now.me
    own = me.joker * JOKER_BONUS - me.penalty - me.distracted * np.int8(rules.distracted_penalty)
    return added("trait_roll", now, own)


def modifier_against(now: Situation, rules: Rules) -> Values:
    """All that applies to both an attack and a Test."""
    return trait_modifier(now, rules) + now.foe.vulnerable * VULNERABLE_BONUS


def benny_modifier(now: Situation) -> Values:
    """What a Benny's re-roll has that the first roll had not."""
    return added("benny_reroll", now)


def recovery_modifier(now: Situation, rules: Rules) -> Values:
    """On the Spirit roll to clear Shaken."""
    return added("clear_shaken", now, trait_modifier(now, rules))


def renewed(turns_left: Array, in_own_turn: bool) -> Array:
    """Distracted and Vulnerable last to the end of the victim's next turn, and do not stack."""
    return np.asarray(np.maximum(turns_left, 1 + in_own_turn))
