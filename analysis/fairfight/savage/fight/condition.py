"""All that changes about a combatant during a fight."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Situation, When, added
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.in_play import InPlay
from fairfight.savage.fight.places import Layout, Places
from fairfight.savage.rules.fighter import NO_FOE, shrugged_off, wound_penalty

BY_WOUNDS, BY_POISON = 1, 2  # why a combatant is down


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
    doubles_had: Array  # attacks with a second skill die in this turn
    support: Array
    bennies: Array
    target: Array
    melee_target: Array  # its target, if it attacks that in melee
    attackers: Array  # how many attack it in melee
    attacked_by: Array  # and the set of them
    insight: Array  # a bit for each foe that it has Insight into
    has_seen: Array  # it ever had Insight, which is quicker to ask
    results_had: Array  # a bit for each result of the table

    # Most fights never touch the rest.
    power_points: Array
    has_acted: Array
    moved: Array  # in this turn, though slowed
    has_hit: Array  # in this round, like the next two
    first_strikes: Array
    counterattacks: Array
    shield_faces: Array  # the round and the card of the last Extra to attack its shield
    shield_turned_to: Array  # that attacker, and 64 more if it got past
    marked: Array  # a bit for each foe that it has named, and for each that it has smelt
    smelt: Array
    lingering: Array  # the blow that it is still to take, as a row of `Arms`; 0 for none
    paralysis: Array  # its turns with no roll to recover from Stun
    poisoned: Array
    poison_modifier: Array
    poison_fatigue: Array
    tended_by: Array  # a bit for each who has tried to cure it
    doom: Array  # the round in which it dies; 0 for none
    stuck_wounds: Array  # that do not regenerate
    down: Array  # why it is out, if that can be undone
    bleeding_out: Array
    dead: Array


def starting_condition(lineup: Lineup, layout: Layout) -> Condition:
    cells, zeros = layout.filled, layout.zeros

    def bits(count: int = lineup.nobody) -> Array:
        return zeros(np.min_scalar_type(-(2**count)).type)

    return Condition(
        out=cells(~lineup.counts, np.bool_),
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
        attacked_by=zeros(lineup.bit.dtype.type),
        insight=bits(),
        has_seen=zeros(np.bool_),
        results_had=bits(len(lineup.results)),
        power_points=cells(lineup.power_points, np.int16),
        has_acted=zeros(np.bool_),
        moved=zeros(np.bool_),
        has_hit=zeros(np.bool_),
        first_strikes=zeros(),
        counterattacks=zeros(),
        shield_faces=zeros(np.int16),
        shield_turned_to=zeros(),
        marked=bits(),
        smelt=bits(),
        lingering=zeros(np.int32),
        paralysis=zeros(),
        poisoned=zeros(np.bool_),
        poison_modifier=zeros(),
        poison_fatigue=zeros(),
        tended_by=bits(),
        doom=zeros(np.int16),
        stuck_wounds=zeros(),
        down=zeros(),
        bleeding_out=zeros(np.bool_),
        dead=zeros(np.bool_),
    )


class _Fixed:
    """A field of a `FighterView` that no fight changes."""

    def __set_name__(self, _: type, field: str) -> None:
        self._field = field

    def __get__(self, view: "FighterView", _: type) -> Array:
        return view.fixed(self._field)


class FighterView:
    """Some combatants as the `Fighter` that rules and abilities see. It fetches what is read."""

    __slots__ = ("_condition", "_in_play", "_lineup", "_me")

    def __init__(self, lineup: Lineup, condition: Condition, in_play: InPlay, me: Places) -> None:
        self._lineup, self._condition, self._in_play, self._me = lineup, condition, in_play, me

    wild_card, size, parry, toughness = _Fixed(), _Fixed(), _Fixed(), _Fixed()
    armor, heavy_armor, shield = _Fixed(), _Fixed(), _Fixed()
    types, immunities = _Fixed(), _Fixed()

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
        penalty: Array = self._condition.penalty.take(self._me.cell)
        if "shrugs_off" in self._in_play.effects:
            penalty = shrugged_off(penalty, self)
        return penalty

    @property
    def shaken(self) -> Array:
        return self._condition.shaken.take(self._me.cell)

    @property
    def distracted(self) -> Array:
        return self._in_state("distracted", self._condition.distracted)

    @property
    def vulnerable(self) -> Array:
        return self._in_state("vulnerable", self._condition.vulnerable)

    def _in_state(self, state: When, turns_left: Array) -> Array:
        left = turns_left.take(self._me.cell)
        if state in self._in_play.effects:
            left = added(state, Situation(self, NO_FOE), left)
        return np.asarray(left > 0)

    @property
    def joker(self) -> Array:
        return self._condition.joker.take(self._me.cell)

    @property
    def has_hit(self) -> Array:
        return self._condition.has_hit.take(self._me.cell)

    def effects(self, moment: str) -> Iterable[tuple[Any, Array]]:
        return self._in_play.of(moment, self._me) if moment in self._in_play.effects else ()
