"""The rules of the Creative Combat table: which result comes up, and what it does."""

from collections.abc import Mapping

import numpy as np

from fairfight.engine.dice.rolls import Roll, combine, total
from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Fighter, Situation, Values
from fairfight.savage.rules.fighter import NO_FOE, trait_modifier
from fairfight.savage.rules.trait import Total
from fairfight.savage.rulesets.ruleset import Rules
from fairfight.savage.words import TRAITS

HAZARD_TRAIT = TRAITS.index("Agility")
PLAIN_RAISE = frozenset({"foe_shaken"})  # the effects of a raise that does not go to the table


def table_results(rules: Rules) -> list[str]:
    """The results that can come up, from the lowest total."""
    return list(dict.fromkeys(rules.result_by_total().values()))


def result_of(rolled: Array, rules: Rules) -> Array:
    """The place in `table_results` of each total's result."""
    by_total, results = rules.result_by_total(), table_results(rules)
    place = np.array([results.index(name) for name in by_total.values()])
    return np.asarray(place[rolled - min(by_total)])


def roll_on_table(rules: Rules) -> Roll[Array]:
    return combine(lambda rolled: result_of(rolled, rules), total(*rules.dice()))


def effects_of(
    result: str, hurt: bool, setback: str, rules: Rules, repeated: bool = False
) -> set[str]:
    row = rules.table[result]
    instead = (row.if_repeated if repeated else None) or (None if hurt else row.if_unhurt)
    effects = (instead or row).named()
    if "setback" in effects:
        effects |= rules.setbacks[setback].named()
    return effects if hurt else effects - {"healed"}


def rolls_on_table(wants_to: Array, wild_card: Array, rules: Rules) -> Array:
    """Whether a raise in rounds goes to the table."""
    return np.asarray((wants_to | (not rules.may_take_shaken)) & (wild_card | rules.extras_roll))


def states_after_win(effects: Mapping[str, Array], distracts: Values) -> dict[str, Array]:
    """A win gives the state that the tester chooses, besides any from the table."""
    return {
        "distracted": effects.get("distracted", False) | distracts,
        "vulnerable": effects.get("vulnerable", False) | ~distracts,
    }


def hazard_modifier(foe: Fighter, rules: Rules) -> Values:
    """The foe faces it in the states that the Test has just given it."""
    return trait_modifier(Situation(foe, NO_FOE, HAZARD_TRAIT), rules)


def falls(footing: Total, rules: Rules) -> Array:
    return ~footing.reaches(rules.target_number)
