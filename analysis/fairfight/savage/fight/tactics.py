"""Asking each combatant's tactic, which may be a user's own function, in many fights at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import InputError, one_of, within
from fairfight.engine.rows import Array
from fairfight.savage.characters.tactic import CHOICES, Moment
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.condition import Condition
from fairfight.savage.fight.places import Places


class Tactics(NamedTuple):
    """With all of the fights that a tactic may see."""

    lineup: Lineup
    condition: Condition
    standing: Callable[[Array, Array], Array]
    round: int

    def ask(self, part: str, me: Places, foe: Places | None) -> "Chosen":
        places = self.lineup.choices[part].take(me.who)
        for who, function in self.lineup.own_choices[part]:
            if len(own := np.flatnonzero(me.who == who)):
                asked = me.subset(own)
                moment = self._moment(
                    asked,
                    foe.subset(own) if foe else asked.other(self.condition.target[asked.cell]),
                )
                with within(f"in the tactic of {self.lineup.names[who]}"):
                    places[own] = _places(function(moment), part, len(own))
        return Chosen(places, CHOICES[part])

    def _moment(self, me: Places, foe: Places) -> Moment:
        side, there = self.lineup.side[me.who], ~self.condition.out[foe.cell]
        return Moment(
            round=self.round,
            wounds=self.condition.wounds[me.cell].astype(int),
            fatigue=self.condition.fatigue[me.cell].astype(int),
            bennies=self.condition.bennies[me.cell].astype(int),
            allies=self.standing(side, me.fight) - 1,
            foes=self.standing(1 - side, me.fight),
            foe_wounds=self.condition.wounds[foe.cell].astype(int) * there,
            foe_shaken=self.condition.shaken[foe.cell] & there,
            foe_distracted=(self.condition.distracted[foe.cell] > 0) & there,
            foe_vulnerable=(self.condition.vulnerable[foe.cell] > 0) & there,
            foe_wild_card=self.lineup.wild_card[foe.who] & there,
        )


class Chosen:
    def __init__(self, places: Array, names: tuple[str, ...]) -> None:
        self.places, self._names = places, names

    def is_(self, name: str) -> Array:
        return np.asarray(self.places == self._names.index(name))


def _places(answer: object, part: str, count: int) -> Array:
    names, which = np.unique(np.asarray(answer).astype(str), return_inverse=True)
    if which.size not in (1, count):
        raise InputError(f"its {part} must be one name, or a name for each fight")
    known = CHOICES[part]
    return np.asarray(
        np.array([known.index(one_of(part, n, known)) for n in names.tolist()])[which.ravel()]
    )
