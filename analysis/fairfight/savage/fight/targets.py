"""Whom a character fights and helps, where there is no map."""

from typing import Any

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Situation
from fairfight.savage.abilities.states import ENTANGLED, STUNNED, SWALLOWED
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import Footing
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.attack import gang_up_bonus

_SPREAD, _WILD_CARDS, _EXTRAS, _WEAKEST, _FOCUS = (
    CHOICES["target"].index(name) for name in ("spread", "wild-cards", "extras", "weakest", "focus")
)


def aim(state: FightState, me: Places) -> Places:
    """Each one's foe: the same until that is out. It is nobody if no foe can be reached."""
    foe = me.other(state.condition.target.take(me.cell))
    if len(lost := state.condition.out.take(foe.cell).nonzero()[0]):
        seeking = me.subset(lost)
        new = seeking.other(pick_foe(state, seeking, to_attack=True))
        take_on(state, seeking, new, Footing.FREE)
        foe.cell[lost] = new.cell
    return _face_attackers(state, me, foe) if state.lineup.arms.shots_meet_melee else foe


def intended(state: FightState, me: Places) -> Places:
    """The foe that each would take on, though it does not yet. With none in reach, any foe."""
    foe = me.other(state.condition.target.take(me.cell))
    for to_attack in (True, False):
        if len(lost := state.condition.out.take(foe.cell).nonzero()[0]):
            seeking = me.subset(lost)
            foe.cell[lost] = seeking.other(pick_foe(state, seeking, to_attack)).cell
    return foe


def take_on(state: FightState, me: Places, foe: Places, footing: Footing) -> None:
    arms = state.lineup.arms
    melee = arms.melee[footing * arms.plane :].take(pair(me, foe))
    state.condition.target[me.cell] = foe.who
    state.engagements.break_off(me)
    closing = melee.nonzero()[0]
    state.engagements.engage(me.subset(closing), foe.subset(closing))


def _face_attackers(state: FightState, me: Places, foe: Places) -> Places:
    """A shooter who draws a melee weapon turns on an attacker: its target, or the first."""
    lineup, arms = state.lineup, state.lineup.arms
    places = arms.may_shoot_in_melee.take(me.who).nonzero()[0]
    if not len(places):
        return foe
    cells = me.cell.take(places)
    shoots = state.condition.melee_target.take(cells) == lineup.nobody
    places = places[shoots & (state.condition.attackers.take(cells) > 0)]
    draws = arms.melee[Footing.ENGAGED * arms.plane :].take(
        pair(me.subset(places), foe.subset(places))
    )
    if not len(places := places[draws]):
        return foe
    shooter, old = me.subset(places), foe.subset(places)
    first = _first(state, state.condition.attacked_by.take(shooter.cell))
    stays = state.condition.melee_target.take(old.cell) == shooter.who
    take_on(state, shooter, shooter.other(np.where(stays, old.who, first)), Footing.ENGAGED)
    return me.other(state.condition.target.take(me.cell))


def engaged(state: FightState, me: Places, foe: Places) -> Array:
    targets = state.condition.melee_target
    return np.asarray((targets.take(me.cell) == foe.who) | (targets.take(foe.cell) == me.who))


def engaged_with(state: FightState, me: Places) -> Array:
    """For each one's fight, the foes that are engaged with it and that it can get at."""
    targets = state.condition.melee_target
    at_me = me.everyones(targets) == me.who[:, None]
    mine = np.arange(state.width) == targets.take(me.cell)[:, None]
    return np.asarray((at_me | mine) & within_reach(state, me))


def within_reach(state: FightState, me: Places) -> Array:
    """For each one's fight, who is in it. One who is swallowed can get only at its swallower."""
    there = ~me.everyones(state.condition.out)
    if SWALLOWED in state.in_play.running:
        there &= ~np.asarray(state.hidden(me))
        inside = state.in_play.has(SWALLOWED, me)
        swallower = state.in_play.giver(SWALLOWED, me.only(inside))
        there[inside] = np.arange(state.width) == swallower.who[:, None]
    there[np.arange(me.size), me.who] = True
    return there


def crowd(state: FightState, me: Places, foe: Places, most: int) -> Array:
    """For each one's fight, that foe and then the next as they are listed, up to `most`."""
    first = np.arange(state.width) == foe.who[:, None]
    foes = within_reach(state, me) & ~state.lineup.allied.take(me.who, axis=0)
    rest = foes & ~first
    return np.asarray(
        (first & foes)
        | (rest & (rest.cumsum(axis=1) <= most - (first & foes).any(axis=1)[:, None]))
    )


def blow_at(state: FightState, me: Places, foe: Places) -> Array:
    """Each one's row in the tables of `Arms`."""
    row, arms = pair(me, foe), state.lineup.arms
    if arms.shots_meet_melee:  # one that closed in of its own accord has one blow on any footing
        places = arms.may_shoot_in_melee.take(me.who).nonzero()[0]
        me, foe = me.subset(places), foe.subset(places)
        beset = (state.condition.attackers.take(me.cell) > 0) * Footing.BESET
        row[places] += arms.plane * np.where(engaged(state, me, foe), Footing.ENGAGED, beset)
    return row


def pick_foe(state: FightState, me: Places, to_attack: bool) -> Array:
    """Each step narrows a set of foes, unless that would leave none. The first listed is taken."""
    lineup, way = state.lineup, state.choice("target", me).places
    on_me = state.condition.attacked_by.take(me.cell)
    foes = (lineup.reaches if to_attack else lineup.foes).take(me.who)
    foes &= state.present.take(me.fight)
    if SWALLOWED in state.in_play.running:
        foes &= lineup.set_of(within_reach(state, me))
    if to_attack:
        barred = state.engagements.crowded(me, lineup.setting.reach)
        if lineup.arms.anyone_shoots:
            barred &= lineup.closes_with.take(me.who)
        if ENTANGLED in state.in_play.running:
            barred |= state.in_play.has(ENTANGLED, me) * lineup.closes_with.take(me.who) & ~on_me
        foes &= ~barred
        if lineup.arms.anyone_proof:
            foes = _narrowed(foes, lineup.harms.take(me.who))
    wanted = on_me * (way == _SPREAD)
    wanted |= lineup.wild_cards * (way == _WILD_CARDS) | ~lineup.wild_cards * (way == _EXTRAS)
    foes = _narrowed(foes, wanted)
    if state.may_choose("target", "weakest") and len(places := (way == _WEAKEST).nonzero()[0]):
        foes[places] = _most_hurt(state, me.subset(places), foes.take(places))
    shares_out = (way != _WEAKEST) & (way != _FOCUS)
    foes = _narrowed(foes, state.engagements.least_crowded(me.fight, foes * shares_out))
    return _first(state, foes)


def _narrowed(these: Array, to: Array) -> Array:
    both = these & to
    return np.asarray(both | these * (both == 0))


def _first(state: FightState, sets: Array) -> Array:
    """Of an empty set, nobody."""
    before = (sets - 1) & ~sets & state.lineup.everyone
    return np.asarray(np.bitwise_count(before), np.intp)


def _most_hurt(state: FightState, me: Places, foes: Array) -> Array:
    """By their Wounds, and one more for being Shaken."""
    harm = me.everyones(state.condition.wounds) + me.everyones(state.condition.shaken) + 1
    harm *= (state.lineup.bit[:, None] & foes != 0).T
    return state.lineup.set_of(harm == harm.max(axis=1, keepdims=True)) & foes


def gang_up(state: FightState, me: Places, foe: Places, is_target: bool) -> Array:
    """The foe's other attackers, less its allies beside it: those who attack this attacker.

    `is_target` is true if each is known to be among that foe's attackers.
    """
    targets, attackers = state.condition.melee_target, state.condition.attackers
    lead = attackers.take(foe.cell) - attackers.take(me.cell) + (targets.take(foe.cell) == me.who)
    lead -= 1 if is_target else targets.take(me.cell) == foe.who
    if STUNNED in state.in_play.running:
        stunned = me.everyones(state.in_play.running[STUNNED].level) > 0
        stunned[np.arange(me.size), foe.who] = False
        theirs = np.where(stunned, me.everyones(targets), -1)
        lead += ((theirs == me.who[:, None]) * 1 - (theirs == foe.who[:, None])).sum(axis=1)
    formation: Any = None
    if "formation" in state.effects:
        formation = state.says("formation", me)
        for places, other in me.with_each(
            (me.everyones(targets) == foe.who[:, None]) & (lead > 0)[:, None]
        ):
            adds = state.says("formation", other) * ~state.in_play.has(STUNNED, other)
            formation[places] = np.maximum(formation[places], adds)
    return np.asarray(gang_up_bonus(lead, formation, Situation(state.view(foe), state.view(me))))


def ally_of(state: FightState, me: Places) -> Places:
    lineup, present = state.lineup, state.present.take(me.fight)
    named = lineup.named_allies.take(me.who)
    return me.other(_first(state, _narrowed((lineup.helps.take(me.who) | named) & present, named)))
