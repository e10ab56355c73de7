"""Who attacks whom in melee, kept so that choosing a foe never looks at each of them.

A *set* of combatants is one integer, with a bit for each.
"""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.condition import Condition
from fairfight.savage.fight.places import Layout, Places


class Engagements:
    """It alone changes a condition's `melee_target`, `attackers` and `attacked_by`."""

    def __init__(self, lineup: Lineup, layout: Layout, condition: Condition) -> None:
        self._nobody, self._bit, self._condition = lineup.nobody, lineup.bit, condition
        # For each number from 0 up, and each fight: the set of those with more attackers than that.
        self._crowds = layout.grid(layout.zeros(lineup.bit.dtype.type))

    def engage(self, me: Places, foe: Places) -> None:
        """Each must have no melee target."""
        if me.size:
            self._condition.melee_target[me.cell] = foe.who
            self._count(me, foe, joins=True)

    def break_off(self, me: Places) -> None:
        held = self._condition.melee_target.take(me.cell)
        if len(places := (held != self._nobody).nonzero()[0]):
            me = me.subset(places)
            self._condition.melee_target[me.cell] = self._nobody
            self._count(me, me.other(held.take(places)), joins=False)

    def _count(self, me: Places, foe: Places, joins: bool) -> None:
        attackers, by = self._condition.attackers, self._condition.attacked_by
        others = attackers.take(foe.cell) - np.int8(not joins)
        attackers[foe.cell] = others + np.int8(joins)
        by[foe.cell] = by.take(foe.cell) ^ self._bit.take(me.who)
        crowds, crowd = self._crowds.ravel(), foe.other(others).cell
        crowds[crowd] = crowds.take(crowd) ^ self._bit.take(foe.who)

    def crowded(self, me: Places, attackers: int) -> Array:
        """In each one's fight, the set of those who have at least so many."""
        return np.asarray(self._crowds[min(attackers - 1, self._nobody)].take(me.fight))

    def least_crowded(self, fights: Array, among: Array, at_least: int = 0) -> Array:
        """Of a set in each of these fights, those who have the fewest attackers."""
        found: Array = among & ~self._crowds[at_least].take(fights)
        if len(rest := ((found == 0) & (among != 0)).nonzero()[0]):
            found[rest] = self.least_crowded(fights.take(rest), among.take(rest), at_least + 1)
        return found
