"""Being Entangled, Bound or swallowed, and getting free."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Situation, added
from fairfight.savage.abilities.states import BOUND, ENTANGLED, SWALLOWED
from fairfight.savage.fight import targets
from fairfight.savage.fight.in_play import NEVER
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import Footing
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.fighter import modifier_against, trait_modifier
from fairfight.savage.rules.testing import opposed_test
from fairfight.savage.rules.trait import Total, successes
from fairfight.savage.words import TRAITS

ATHLETICS, STRENGTH = TRAITS.index("Athletics"), TRAITS.index("Strength")
BY_STRENGTH = FROM_OUTSIDE = -2


def entangle(state: FightState, me: Places, holder: Places, bound: bool) -> None:
    """The holder of a web or a spell is nobody."""
    for lasting in (ENTANGLED, BOUND)[: 1 + bound]:
        state.in_play.give(lasting, me, holder, 1, NEVER)
    state.tell(me, lambda: f"is {'Bound' if bound else 'Entangled'}.")


def release(state: FightState, holder: Places) -> None:
    for lasting in (BOUND, ENTANGLED):
        for victim in state.in_play.given_by(lasting, holder):
            state.in_play.end(lasting, victim)


def grapple(state: FightState, me: Places, foe: Places, modifier: Array | int) -> None:
    now = Situation(state.view(me), state.view(foe), ATHLETICS, ATHLETICS)
    scale = state.lineup.scale
    bonus = added("grapple", now, modifier_against(now, state.rules)) + modifier
    bonus = bonus - abs(scale.take(me.who) - scale.take(foe.who))
    won, raised = _contest(state, me, ATHLETICS, bonus, foe, "to grapple")
    binds = raised | (won & state.in_play.has(ENTANGLED, foe))
    for bound, which in ((False, won & ~binds), (True, binds)):
        entangle(state, foe.only(which), me.only(which), bound)


def struggle(state: FightState, me: Places) -> None:
    """With Athletics, or with Strength at -2 if that is better."""
    if not me.size:
        return
    lineup, in_play = state.lineup, state.in_play
    means = lineup.sides + 2 * lineup.modifier
    strong = (means[:, STRENGTH] + 2 * BY_STRENGTH > means[:, ATHLETICS]).take(me.who)
    trait = np.where(strong, STRENGTH, ATHLETICS)
    bonus = trait_modifier(state.alone(me, trait), state.rules) + BY_STRENGTH * strong
    won, raised = _contest(state, me, trait, bonus, in_play.giver(ENTANGLED, me), "to break free")
    freed = me.only(raised | (won & ~in_play.has(BOUND, me)))
    in_play.end(BOUND, me.only(won))
    in_play.end(ENTANGLED, freed)
    state.tell(me.only(won), lambda: "is free." if freed.size else "is only Entangled.")


def _contest(
    state: FightState, me: Places, trait: Array | int, bonus: Array, foe: Places, purpose: str
) -> tuple[Array, Array]:
    """Whether it wins, and with a raise. Where the foe is nobody, it rolls against the target."""
    rules, target = state.rules, state.rules.target_number
    roll = state.roll(me, trait, bonus)
    again = added("grapple_rerolls", state.alone(me, trait)) > 0
    if again.any():
        state.reroll(me, roll, again & roll.may_reroll(target), target, trait, bonus)
    state.tell(me, lambda: f"rolls {purpose}: {state.told(roll)}.")
    levels = successes(roll, rules, 2)
    won, raised = levels > 0, levels > 1
    if len(opposed := (won & (foe.who != state.lineup.nobody)).nonzero()[0]):
        foe, mine = foe.subset(opposed), Total(*(each[opposed] for each in roll))
        now = state.alone(foe, ATHLETICS)
        bonus = added("grapple", now, trait_modifier(now, rules))
        theirs = state.roll(foe, ATHLETICS, bonus)
        if (again := added("grapple_rerolls", now) > 0).any():
            state.reroll(
                foe, theirs, again & theirs.may_reroll(mine.total), mine.total, ATHLETICS, bonus
            )
        state.tell(foe, lambda: f"opposes it: {state.told(theirs)}.")
        won[opposed], raised[opposed] = opposed_test(mine, theirs, rules)
    return won, raised


def swallow(state: FightState, me: Places, swallower: Places) -> None:
    state.in_play.give(SWALLOWED, me, swallower, 1, NEVER)
    for each in me.among(me.everyones(state.condition.target) == me.who[:, None]):
        state.let_go(each)
    state.let_go(me)
    targets.take_on(state, me, swallower, Footing.ENGAGED)
    state.tell(me, lambda: "is swallowed.")


def is_inside(state: FightState, me: Places, foe: Places) -> Array:
    inside = state.in_play.has(SWALLOWED, me)
    return inside & (state.in_play.giver(SWALLOWED, me).who == foe.who) if inside.any() else inside


def retch(state: FightState, swallower: Places, attacker: Places) -> None:
    """It has been hurt, so whoever it has swallowed may get out."""
    from_inside = np.zeros(len(state.over), np.bool_)
    from_inside[swallower.fight] = is_inside(state, attacker, swallower)
    for me in state.in_play.given_by(SWALLOWED, swallower):
        me = me.only(state.fighting(me))
        modifier = FROM_OUTSIDE * ~from_inside.take(me.fight)
        roll = state.roll_alone(me, "Athletics", modifier, "to get out")
        freed = me.only(roll.reaches(state.rules.target_number))
        state.in_play.end(SWALLOWED, freed)
        state.tell(freed, lambda: "gets out.")
