"""Using a power or an ability in many fights at once: the price, the roll and each target."""

import numpy as np

from fairfight.engine.rows import Array, take
from fairfight.savage.abilities.actions import EVASION, Action, Ailment
from fairfight.savage.abilities.kinds import kinds_named
from fairfight.savage.abilities.powers import POINTS_A_BENNY
from fairfight.savage.abilities.situation import Situation, added
from fairfight.savage.fight import ailments, attacks, dispelling, targets
from fairfight.savage.fight.ailments import Cause
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.hits import land
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import Footing
from fairfight.savage.fight.planning.styles import LINGERING, OPTION
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.attack import lands
from fairfight.savage.rules.fighter import NO_FOE, aiming, defences, trait_modifier
from fairfight.savage.rules.testing import opposed_test
from fairfight.savage.rules.trait import Total
from fairfight.savage.words import TRAITS

FAILURE_COST = 1
OTHER_MAGIC = -2


def use(
    state: FightState,
    me: Places,
    action: Action,
    place: int,
    chosen: Array,
    penalty: Array,
    buys: Array,
) -> None:
    """`place` is the action's in a repertoire, and `chosen` has its targets by fight and combatant.

    Where `buys` holds, a Benny first restores Power Points.
    """
    points = state.condition.power_points
    cost = np.full(me.size, action.cost) + (chosen.sum(axis=1) - 1 if action.more else 0)
    if action.cost:
        bought = me.subset(state.spends_benny(me, buys, "regain Power Points"))
        points[bought.cell] += POINTS_A_BENNY
    unpaid = np.maximum(cost - points.take(me.cell), 0)
    state.tell(me, lambda: _announced(state, action, chosen))
    roll = _roll(state, me, action, penalty - unpaid, chosen)
    works = roll.reaches(state.rules.target_number) | (action.against == "Parry")
    if action.cost:
        paid = np.minimum(np.where(works, cost, FAILURE_COST), points.take(me.cell))
        points[me.cell] -= paid
        state.tally("power_points_spent", me, paid)
        _backlash(state, me.only(roll.critical_failure | (~works & (unpaid > 0))))
    cause = Cause(
        EVASION,
        ailments.by_fight(state, me, me.who),
        action.kinds,
        innate=action.power and not action.cost,
        penalty=ailments.by_fight(state, me, penalty),
    )
    if action.harms and not action.area:
        first = me.other(chosen.argmax(axis=1))
        attacks.expose(state, me, _blow(state, me, first, (OPTION, place)))
    misses = []
    for places, target in me.with_each(chosen & works[:, None]):
        # A summoned creature may just have gone with its summoner.
        there = state.fighting(target) if action.at == "foe" else ~state.over.take(target.fight)
        places, target = places[there], target.only(there)
        if target.size:
            user = me.subset(places)
            misses.append(_reach(state, user, target, action, place, take(roll, places), cause))
    # One roll strikes them all, so none answers until each has been struck.
    if action.against == "Parry" and "counterattacks" in state.effects:
        for missed in misses:
            attacks.answer(state, "counterattacks", *missed)


def _announced(state: FightState, action: Action, chosen: Array) -> str:
    names = ", ".join(state.lineup.names[who] for who in chosen[0].nonzero()[0])
    return (
        f"{'casts' if action.power else 'uses'} {action}"
        + f" on {names or 'no one that it can reach'}" * (action.at != "self")
        + "."
    )


def _roll(state: FightState, me: Places, action: Action, penalty: Array, chosen: Array) -> Total:
    """With all of the roller's own, and nothing of any target's."""
    if not action.skill:
        return Total(np.full(me.size, action.total), np.zeros(me.size, np.bool_))
    rules, target = state.rules, state.rules.target_number
    now = Situation(
        state.view(me), NO_FOE, TRAITS.index(action.skill), kinds=kinds_named(*action.kinds)
    )
    first = me.other(chosen.argmax(axis=1))
    bonus = (aiming if action.at == "foe" else trait_modifier)(now, rules)
    bonus = bonus + penalty + action.modifier + attacks.use_help(state, me, first)[0]
    roll = state.roll(me, now.trait, bonus)
    if action.power and (again := added("casting_rerolls", now) > 0).any():
        state.reroll(me, roll, again & roll.may_reroll(target), target, now.trait, bonus)
    state.reroll_with_benny(me, now, roll, target, bonus)
    state.tell(
        me,
        lambda: (
            f"rolls {action.skill} at {state.modifier(me, now.trait, bonus).item():+}: "
            f"{state.told(roll)}."
        ),
    )
    return roll


def _backlash(state: FightState, me: Places) -> None:
    if not me.size:
        return
    state.tell(me, lambda: "suffers Backlash: a Fatigue, and its powers end.")
    state.in_play.end_powers(me, innate=False)
    state.tire(me, 1)


def _blow(state: FightState, me: Places, foe: Places, style: tuple[str, int]) -> Array:
    arms = state.lineup.arms
    beset = (state.condition.attackers.take(me.cell) > 0) * Footing.BESET
    footing = np.where(targets.engaged(state, me, foe), Footing.ENGAGED, beset)
    return np.asarray(attacks.in_style(state, me, style) + arms.plane * footing + pair(me, foe))


def _reach(
    state: FightState,
    me: Places,
    target: Places,
    action: Action,
    place: int,
    roll: Total,
    cause: Cause,
) -> tuple[Places, Places]:
    """Gives the targets that it missed, and who missed them."""
    if action.at == "foe" and action.ailment and not action.harms:
        keep = np.isin(
            target.cell,
            ailments.susceptible(state, target, cause._replace(ailment=action.ailment)).cell,
        )
        me, target, roll = me.only(keep), target.only(keep), take(roll, keep.nonzero()[0])
    more = None
    if action.skill and action.against in ("shot", "Parry"):
        swing = attacks.swing(state, me, target, _blow(state, me, target, (OPTION, place)), False)
        roll = roll.plus(swing.bonus - aiming(swing.now, state.rules))
        state.tell(
            target, lambda: f"is attacked with {roll.total.item()} against {swing.needed.item()}."
        )
        (hit, raised), more = lands(roll, swing.needed, state.rules), swing.more_damage
    else:
        hit, raised = _takes(state, me, target, action, roll, cause)
    missed = target.only(~hit), me.only(~hit)
    if action.evadable and hit.any():
        evasion = ailments.resist(state, target.only(hit), cause)
        hit[hit] = ~evasion.reaches(state.rules.target_number)
    me, target, raised = me.only(hit), target.only(hit), raised[hit]
    if action.harms:
        more = None if more is None else more[hit]
        land(state, me, target, _blow(state, me, target, (OPTION, place)), raised, more)
    if action.lingering:
        state.condition.lingering[target.cell] = _blow(state, me, target, (LINGERING, place))
        state.anyone_lingers = True
    for up, ailment in ((False, action.ailment), (True, action.on_raise or action.ailment)):
        if ailment and (some := target.only(raised == up)).size:
            cause = cause._replace(ailment=ailment._replace(name=ailment.name or action.name))
            if action.at == "foe":
                ailments.afflict(state, some, cause)
            else:
                ailments.befall(state, some, ailment.failure, cause)
    return missed


def _takes(
    state: FightState, me: Places, target: Places, action: Action, roll: Total, cause: Cause
) -> tuple[Array, Array]:
    """Whether what is no attack roll works on this target, and with a raise."""
    rules = state.rules
    if action.skill and not action.area:
        now = Situation(state.view(me), state.view(target), kinds=kinds_named(*action.kinds))
        roll = roll.plus(defences(now) * (target.who != me.who))
    if action.against == "caster":
        return dispelling.dispel(state, me, target, roll, OTHER_MAGIC * (rules.book == "swade"))
    if action.against in ("", "shot"):
        return lands(roll, rules.target_number, rules)
    if action.ailment and "drained" in action.ailment.failure:
        arcane = state.lineup.arcane_skill
        roll = roll.plus(OTHER_MAGIC * (arcane.take(me.who) != arcane.take(target.who)))
    opposed = cause._replace(ailment=Ailment(action.name, (), action.against))
    return opposed_test(roll, ailments.resist(state, target, opposed), rules)
