"""What happens to a character before the first round, as its turn starts, and as it ends."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.actions import Ailment, Aura
from fairfight.savage.abilities.kinds import kinds_named
from fairfight.savage.abilities.powers import RENEWAL_COST
from fairfight.savage.abilities.record import Lasting
from fairfight.savage.abilities.situation import Situation
from fairfight.savage.abilities.states import BLEEDING, PRONE, STUNNED, SWALLOWED
from fairfight.savage.fight import mortality, targets
from fairfight.savage.fight.ailments import afflict, befall, cause_of, in_words
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.hits import land
from fairfight.savage.fight.in_play import NEVER
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.fighter import NO_FOE, save_modifier
from fairfight.savage.rules.trait import successes
from fairfight.savage.words import TRAITS


def first_sight(state: FightState, me: Places) -> None:
    """Each foe sees one of its kind for the first time. All of these are the same combatant."""
    for ailment, has in state.in_play.of("on_sight", me):
        seen = me.only(has)
        cause = cause_of(state, ailment, seen)
        for foe in seen.among(
            ~state.lineup.allied.take(seen.who, axis=0) & ~seen.everyones(state.condition.out)
        ):
            afflict(state, foe, cause)


def start_turn(state: FightState, me: Places) -> Places:
    """Gives those who are still in the fight."""
    in_play, condition = state.in_play, state.condition
    if state.anyone_lingers and len(burning := condition.lingering.take(me.cell).nonzero()[0]):
        victim = me.subset(burning)
        blow = condition.lingering.take(victim.cell).astype(np.intp)
        condition.lingering[victim.cell] = 0
        attacker = victim.other(blow % state.lineup.arms.plane // state.width)
        state.tell(victim, lambda: "takes lingering damage:")
        land(state, attacker, victim, blow, np.zeros(victim.size, np.bool_))
        me = me.only(state.fighting(me))
    if (bleeding := in_play.bearers(BLEEDING, me)).size:
        vigor = successes(
            state.roll_alone(bleeding, "Vigor", 0, "against bleeding"), state.rules, 2
        )
        in_play.end(BLEEDING, bleeding.only(vigor == 2))
        _wound(state, bleeding.only(vigor == 0), BLEEDING)
        me = me.only(state.fighting(me))
    if "regenerates" in state.effects:
        mortality.regenerate(state, me)
    if (stunned := in_play.bearers(STUNNED, me)).size:
        _come_round(state, stunned)
    if PRONE in in_play.running:
        in_play.end(PRONE, me.only(~in_play.has(STUNNED, me)))
    return me


def _wound(state: FightState, me: Places, lasting: Lasting) -> None:
    state.tell(me, lambda: f"takes a Wound, as it is {lasting.name}.")
    mortality.wound(state, me, 1, state.in_play.giver(lasting, me))


def _come_round(state: FightState, me: Places) -> None:
    """It stays Vulnerable through its next turn, or on a raise through this one."""
    paralysis = state.condition.paralysis.take(me.cell)
    state.condition.paralysis[me.cell] = np.maximum(paralysis - 1, 0)
    state.tell(me.only(paralysis > 0), lambda: "is paralyzed.")
    me = me.only(paralysis == 0)
    vigor = successes(state.roll_alone(me, "Vigor", 0, "to come round"), state.rules, 2)
    state.in_play.end(STUNNED, me.only(vigor > 0))
    for level in (1, 2):
        state.inflict(state.condition.vulnerable, me.only(vigor == level), in_own_turn=level == 1)


def end_turn(state: FightState, me: Places) -> None:
    in_play = state.in_play
    for aura, has in list(in_play.of("auras", me)):
        for each in aura:
            _aura(state, me.only((has > 0) & state.fighting(me)), each)
    if not in_play.running:
        return
    if SWALLOWED in in_play.running:
        _wound(state, in_play.bearers(SWALLOWED, me.only(state.fighting(me))), SWALLOWED)
    me = me.only(state.fighting(me))
    for lasting in [each for each in in_play.in_order() if each.shaken_off_by]:
        _shake_off(state, in_play.bearers(lasting, me), lasting)
    due = in_play.next_end.take(me.cell)
    if (giver := me.only((due > 0) & (due <= state.round))).size:
        _run_out(state, giver)


def _aura(state: FightState, me: Places, aura: Aura) -> None:
    me = me if aura.while_shaken else me.only(state.able(me))
    if aura.targets:
        reached = targets.crowd(state, me, targets.intended(state, me), aura.targets)
        reached &= state.lineup.total("out_of_reach") == 0
    else:
        reached = targets.engaged_with(state, me)
    for places, foe in me.with_each(reached):
        owner, there = me.subset(places), state.fighting(foe)
        owner, foe = owner.only(there), foe.only(there)
        state.tell(foe, lambda: f"is caught by {state.name(owner)}'s {aura.name}.")  # noqa: B023
        if aura.damage:
            blow = state.lineup.arms.style[aura] + pair(owner, foe)
            land(state, owner, foe, blow, np.zeros(foe.size, np.bool_))
        if aura.lingering:
            later = state.lineup.arms.style[aura.later] + pair(owner, foe)
            state.condition.lingering[foe.cell], state.anyone_lingers = later, True
        if aura.ailment:
            afflict(state, foe, cause_of(state, aura.ailment, owner))


def _shake_off(state: FightState, me: Places, lasting: Lasting) -> None:
    """A success removes one step, and a raise all."""
    if not me.size:
        return
    trait, level = TRAITS.index(lasting.shaken_off_by), state.in_play.running[lasting].level
    now = Situation(state.view(me), NO_FOE, trait, kinds=kinds_named("power", "magic"))
    roll = state.roll(me, trait, save_modifier(now, state.rules) + lasting.shake_off_modifier)
    state.tell(
        me,
        lambda: f"rolls {lasting.shaken_off_by} to shake off {lasting.power}: {state.told(roll)}.",
    )
    steps = successes(roll, state.rules, 2)
    level[me.cell] = (level.take(me.cell) - steps) * (steps < 2)


def _run_out(state: FightState, giver: Places) -> None:
    """Of what these have given, end what is due. A power is renewed while it can be paid for."""
    in_play, points = state.in_play, state.condition.power_points
    in_play.next_end[giver.cell] = 0
    paid: dict[str, Array] = {}  # by cell, so that a power with two parts is paid for once
    for lasting in [each for each in in_play.in_order() if each.rounds]:
        for me in in_play.given_by(lasting, giver):
            by, ends = in_play.giver(lasting, me), in_play.running[lasting].ends.take(me.cell)
            due = ends <= state.round
            if lasting.power:
                done = paid.setdefault(lasting.power, np.zeros(len(points), np.bool_))
                pays = due & state.fighting(me) & ~done.take(me.cell)
                pays &= points.take(by.cell) >= RENEWAL_COST
                points[by.cell] -= RENEWAL_COST * pays
                state.tally("power_points_spent", by, RENEWAL_COST * pays)
                state.tell(by.only(pays), lambda: f"renews {lasting.power} on {state.name(me)}.")  # noqa: B023
                done[me.cell] |= pays
                renewed = due & done.take(me.cell)
                ends = ends + renewed * lasting.rounds * state.lineup.durations.take(by.who)
                due &= ~renewed
            timed = ~due & (ends != NEVER)
            in_play.set_end(lasting, me.only(timed), by.only(timed), ends[timed])
            me, by = me.only(due), by.only(due)
            in_play.end(lasting, me)
            state.tell(me, lambda: f"is no longer {in_words(lasting)}.")  # noqa: B023
            befall(state, me, lasting.then, cause_of(state, Ailment(lasting.name, ()), by))
