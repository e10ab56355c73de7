"""All that changes about a combatant during a fight."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.places import Places
from fairfight.savage.rules.fighter import wound_penalty


class Condition(NamedTuple):
    """Each array has a cell for each combatant of each fight."""

    out: Array
    wounds: Array
    fatigue: Array
    penalty: Array  # from those two
    shaken: Array
    distracted: Array  # how many of its own turns must end before the state does
    vulnerable: Array
    joker: Array
    holding: Array
    loses: Array  # its next action or turn
    extra_turns: Array
    doubles_had: Array  # attacks with a second skill die in this turn, where those vary
    support: Array
    bennies: Array
    target: Array
    melee_target: Array  # its target, if it attacks that in melee
    attackers: Array  # how many attack it in melee
    insight: Array  # a bit for each foe that it has Insight into
    has_seen: Array  # it ever had Insight, which is quicker to ask
    results_had: Array  # a bit for each result of the table


def starting_condition(lineup: Lineup, fights: int) -> Condition:
    def cells(start: Array | int, kind: type = np.int8) -> Array:
        return np.tile(np.broadcast_to(start, lineup.width).astype(kind), fights)

    def zeros(kind: type = np.int8) -> Array:
        return np.zeros(fights * lineup.width, kind)

    return Condition(
        out=cells(lineup.side < 0, np.bool_),
        wounds=cells(lineup.wounds),
        fatigue=cells(lineup.fatigue),
        penalty=cells(wound_penalty(lineup.wounds, lineup.fatigue, lineup.ignored_wound_penalty)),
        shaken=zeros(np.bool_),
        distracted=zeros(),
        vulnerable=zeros(),
        joker=zeros(np.bool_),
        holding=zeros(np.bool_),
        loses=zeros(),
        extra_turns=zeros(),
        doubles_had=zeros(),
        support=zeros(),
        bennies=cells(lineup.bennies, np.int16),
        target=cells(lineup.nobody),
        melee_target=cells(lineup.nobody),
        attackers=zeros(),
        insight=zeros(np.int64),
        has_seen=zeros(np.bool_),
        results_had=zeros(np.int64),
    )


class _Fixed:
    """A field of a `FighterView` that no fight changes."""

    def __set_name__(self, _: type, field: str) -> None:
        self._field = field

    def __get__(self, view: "FighterView", _: type) -> Array:
        return view.fixed(self._field)


class FighterView:
    """Some combatants as the `Fighter` that rules and abilities see. It fetches what is read."""

    __slots__ = ("_condition", "_lineup", "_me")

    def __init__(self, lineup: Lineup, condition: Condition, me: Places) -> None:
        self._lineup, self._condition, self._me = lineup, condition, me

    wild_card, size, parry, toughness = _Fixed(), _Fixed(), _Fixed(), _Fixed()
    armor, heavy_armor, shield = _Fixed(), _Fixed(), _Fixed()

    def fixed(self, field: str) -> Array:
        return self._lineup.fixed[field].take(self._me.who)

    @property
    def wounds(self) -> Array:
        return self._condition.wounds.take(self._me.cell).astype(np.int16)

    @property
    def fatigue(self) -> Array:
        return self._condition.fatigue.take(self._me.cell).astype(np.int16)

    @property
    def penalty(self) -> Array:
        return self._condition.penalty.take(self._me.cell)

    @property
    def shaken(self) -> Array:
        return self._condition.shaken.take(self._me.cell)

    @property
    def distracted(self) -> Array:
        return self._condition.distracted.take(self._me.cell) > 0

    @property
    def vulnerable(self) -> Array:
        return self._condition.vulnerable.take(self._me.cell) > 0

    @property
    def joker(self) -> Array:
        return self._condition.joker.take(self._me.cell)

    def effects(self, moment: str) -> Iterator[tuple[Any, Array]]:
        for effect, has in self._lineup.effects_in_play.get(moment, ()):
            yield effect, has.take(self._me.who)
