"""One character's turn: recovering, and then its actions."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.fear import SURGE
from fairfight.savage.abilities.powers import PUPPET, SLOWED
from fairfight.savage.abilities.states import BOUND, ENTANGLED
from fairfight.savage.fight import (
    attacks,
    choosing,
    grapples,
    striking,
    targets,
    tests_and_support,
    upkeep,
)
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import MULTI_ACTION_PENALTY
from fairfight.savage.fight.planning.styles import AT_ANYONE
from fairfight.savage.fight.state import NO_TURN, FightState
from fairfight.savage.rules.fighter import recovery_modifier
from fairfight.savage.rules.trait import successes
from fairfight.savage.words import TRAITS

MOST_ACTIONS = 3


def take_turn(state: FightState, me: Places, extra: bool) -> None:
    if not state.lineup.plans.ailments:
        _take_turn(state, me, extra)
        return
    state.acting[me.fight] = me.who
    _take_turn(state, me, extra)
    state.acting[me.fight] = state.lineup.nobody


def _take_turn(state: FightState, me: Places, extra: bool) -> None:
    in_play = state.in_play
    if in_play.running or state.anyone_lingers or "regenerates" in state.effects:
        me = upkeep.start_turn(state, me)
    if state.used:
        choosing.start_turn(state, me)
    loses = state.condition.loses.take(me.cell)
    shaken = state.condition.shaken.take(me.cell)
    if loses.any():
        state.condition.loses[me.only(loses > 0).cell] = 0
        state.tell(
            me.only(loses > 0),
            lambda: f"loses its {'turn' if loses.item() == NO_TURN else 'action'}.",
        )
    recovering = (shaken & (loses < NO_TURN)).nonzero()[0]
    if len(recovering):
        shaken[recovering] = _stays_shaken(state, me.subset(recovering))
    actor = me.only(~shaken & (loses == 0))
    if in_play.running:
        actor = actor.only(state.able(actor))
        surging = in_play.bearers(SURGE, actor)
        _act(state, _unhindered(state, actor), extra)
        in_play.end(SURGE, surging)
    else:
        _act(state, actor, extra)
    if in_play.running or "auras" in state.effects:
        upkeep.end_turn(state, me)
    state.end_turn(me)


def _stays_shaken(state: FightState, me: Places) -> Array:
    now = state.alone(me, TRAITS.index("Spirit"))
    spirit = state.roll(me, now.trait, recovery_modifier(now, state.rules))
    stays = ~spirit.reaches(state.rules.target_number)
    state.tell(
        me,
        lambda: (
            f"rolls Spirit: {state.told(spirit)}, and "
            f"{'stays Shaken' if stays.item() else 'recovers'}."
        ),
    )
    stays[state.spends_benny(me, stays, "clear Shaken")] = False
    state.condition.shaken[me.cell] = stays
    return np.asarray(stays)


def _unhindered(state: FightState, me: Places) -> Places:
    """Gives the rest, after the Bound have struggled and any puppet has obeyed."""
    in_play = state.in_play
    if SLOWED in in_play.running:
        state.condition.moved[me.cell] = False
    if BOUND in in_play.running:
        bound = in_play.has(BOUND, me)
        grapples.struggle(state, me.only(bound))
        me = me.only(~bound)
    if (puppets := in_play.has(PUPPET, me)).any():
        puppets[puppets] = _obeys(state, me.only(puppets))
        me = me.only(~puppets)
    return me


def _obeys(state: FightState, me: Places) -> Array:
    """It attacks the first listed of its friends, unless it refuses."""
    friends = targets.within_reach(state, me) & state.lineup.allied.take(me.who, axis=0)
    friends[np.arange(me.size), me.who] = False
    obeys: Array = friends.any(axis=1)
    ordered = me.only(obeys)
    will = successes(state.roll_alone(ordered, "Spirit", 0, "to refuse an order"), state.rules, 2)
    state.in_play.end(PUPPET, ordered.only(will == 2))
    obeys[obeys] = will == 0
    me, friend = me.only(obeys), me.only(obeys).other(friends[obeys].argmax(axis=1))
    blow = state.lineup.arms.style[AT_ANYONE] + pair(me, friend)
    attacks.expose(state, me, blow)
    attacks.attack(state, me, friend, blow, free=True)
    return obeys


def _act(state: FightState, me: Places, extra: bool) -> None:
    lineup, plan = state.lineup, state.choice("plan", me)
    tests = plan.is_("test-then-attack")
    if state.may_choose("plan", "support") or state.may_choose("plan", "test-for-ally"):
        busy = _help(state, me, plan.is_("support"), plan.is_("test-for-ally"), extra)
        rest = (~busy).nonzero()[0]
        me, tests = me.subset(rest), tests.take(rest)
    if not lineup.anyone_chooses:
        _fight(state, me, tests, extra, chooses=False)
        return
    chooses = lineup.chooses.take(me.who)
    _fight(state, me.only(~chooses), tests[~chooses], extra, chooses=False)
    me, tests = me.only(chooses), tests[chooses]
    no_penalty = np.zeros(me.size, np.int16)
    choosing.use_best(state, me, "free", no_penalty)
    left = ~choosing.use_best(state, me, "turn", no_penalty)
    _fight(state, me.only(left), tests[left], extra, chooses=True)
    state.condition.has_acted[me.cell] = True


def _fight(state: FightState, me: Places, tests: Array, extra: bool, chooses: bool) -> None:
    """One who `chooses` does not close in until it has chosen to attack."""
    if not me.size:
        return
    lineup, foe = state.lineup, me
    if not chooses:
        foe = striking.close_in(state, me)
        if not (reached := foe.who != lineup.nobody).all():
            _reach_no_foe(state, me.only(~reached))
            me, foe, tests = me.only(reached), foe.only(reached), tests[reached]
    elif tests.any():
        foe = targets.intended(state, me)
        tests &= foe.who != lineup.nobody
    if len(testing := tests.nonzero()[0]):
        tests[testing] = tests_and_support.will_test(state, me.subset(testing), foe.subset(testing))
    free = state.says("free_actions", me) if "free_actions" in state.effects else 0
    actions = np.minimum(lineup.attacks.take(me.who) + tests + free, MOST_ACTIONS)
    penalty = MULTI_ACTION_PENALTY * (1 + free - actions)
    if len(testing := tests.nonzero()[0]):
        tests_and_support.test(
            state, me.subset(testing), foe.subset(testing), penalty[testing], extra
        )

    left = actions - tests
    if chooses:  # whose first action may be no attack
        state.condition.doubles_had[me.cell] = 0
    for number in range(left.max(initial=0)):
        goes_on = left > number
        if number:  # an earlier action may have put either of them out
            goes_on &= state.able(me)
        elif len(testing):
            goes_on[testing] &= state.able(me.subset(testing))
        if not goes_on.all():
            me, left, penalty = me.only(goes_on), left[goes_on], penalty[goes_on]
            tests = tests[goes_on]
        attacker, own, tested = me, penalty, tests
        if chooses:
            attacks_now = ~choosing.use_best(state, me, "action", penalty)
            attacker, own, tested = me.only(attacks_now), penalty[attacks_now], tests[attacks_now]
        if chooses or number or (len(testing) and _needs_a_foe(state, attacker, foe, testing)):
            foe = striking.close_in(state, attacker)
        if chooses and not number:
            _reach_no_foe(state, attacker.only(foe.who == lineup.nobody))
        first = ~tested if "steady_aim" in state.effects and not number else None
        striking.strike(state, attacker, foe, own, number, first)
        if not number and "off_hand_attack" in state.effects:
            striking.strike_with_other_hand(state, attacker, own)


def _needs_a_foe(state: FightState, me: Places, foe: Places, tested: Array) -> bool:
    """After a Test, which seldom puts anyone out."""
    return me.size != foe.size or bool(state.condition.out.take(foe.cell.take(tested)).any())


def _reach_no_foe(state: FightState, me: Places) -> None:
    me = me.only(state.able(me))
    state.tell(me, lambda: "can reach no foe.")
    grapples.struggle(state, state.in_play.bearers(ENTANGLED, me))


def _help(state: FightState, me: Places, supports: Array, tests: Array, extra: bool) -> Array:
    """Support an ally, or Test its foe. Returns who did; the others attack."""
    busy, places = np.zeros(me.size, np.bool_), (supports | tests).nonzero()[0]
    if not len(places):
        return busy
    ally = targets.ally_of(state, me.subset(places))
    has_ally = ally.who != state.lineup.nobody
    places, ally = places[has_ally], ally.only(has_ally)

    if (supporting := supports.take(places)).any():
        tests_and_support.support(state, me.subset(places[supporting]), ally.only(supporting))
        busy[places[supporting]] = True
        places, ally = places[~supporting], ally.only(~supporting)

    tester, foe = me.subset(places), state.condition.target[ally.cell].astype(np.intp)
    unclaimed = state.condition.out[tester.other(foe).cell]
    if unclaimed.any():
        foe[unclaimed] = targets.pick_foe(state, tester.only(unclaimed), to_attack=False)
    able = tests_and_support.will_test(state, tester, tester.other(foe))
    tester = tester.only(able)
    tests_and_support.test(
        state, tester, tester.other(foe[able]), np.zeros(tester.size, np.int16), extra
    )
    busy[places[able]] = True
    return busy
