"""The rules of the Creative Combat table: which result comes up, and what it does."""

import numpy as np

from fairfight.engine.rolls import Roll, combine, total
from fairfight.engine.rows import Array
from fairfight.savage.ruleset import Rules


def table_results(rules: Rules) -> list[str]:
    """The results that can come up, from the lowest total."""
    return list(dict.fromkeys(rules.result_by_total().values()))


def roll_on_table(rules: Rules) -> Roll[Array]:
    """The place in `table_results` of the result that is rolled."""
    by_total, results = rules.result_by_total(), table_results(rules)
    place = np.array([results.index(name) for name in by_total.values()])
    return combine(lambda rolled: place[rolled - min(by_total)], total(*rules.dice()))


def effects_of(result: str, hurt: bool, setback: str, rules: Rules) -> set[str]:
    row = rules.table[result]
    effects = (row.if_unhurt if row.if_unhurt and not hurt else row).named()
    if "setback" in effects:
        effects |= rules.setbacks[setback].named()
    return effects if hurt else effects - {"healed"}
