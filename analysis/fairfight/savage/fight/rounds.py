"""The rules of rounds and turns: who acts when, and with which actions."""

import numpy as np

from fairfight.common.threads import stop_if_abandoned
from fairfight.engine.rows import Array
from fairfight.savage.fight import attacks, targets, tests_and_support
from fairfight.savage.fight.action_cards import Decks
from fairfight.savage.fight.blows import MULTI_ACTION_PENALTY
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import NO_TURN, FightState
from fairfight.savage.rules.fighter import recovery_modifier, trait_modifier
from fairfight.savage.rules.trait import Total
from fairfight.savage.words import TRAITS

MOST_ACTIONS = 3
MOST_EXTRA_TURNS = 20  # in a row, so that no house table gives turns for ever


def play(state: FightState) -> None:
    """Fight every fight to its end, or to the round limit."""
    fights, decks = np.arange(len(state.over)), Decks(len(state.over))
    for state.round in range(1, state.lineup.setting.rounds + 1):  # noqa: B020
        if state.lines is not None:
            state.lines += ["", f"Round {state.round}"]
        state.dice.new_round(state.round)
        for who in decks.deal(state, fights):
            stop_if_abandoned()
            me = state.places(fights, who.astype(np.intp))
            if (me := me.only(state.fighting(me))).size:
                play_step(state, me)
        if state.may_choose("plan", "support"):
            state.condition.support[:] = 0  # what was not used ends with the round
        state.rounds[fights] = state.round
        if not len(fights := fights[~state.over[fights]]):
            break


def play_step(state: FightState, me: Places) -> None:
    """A turn. The first enemy on Hold tries to interrupt it, and otherwise acts right after."""
    if not state.anyone_holds:
        take_turns(state, me)
        return
    holders = state.grid(state.condition.holding)[me.fight] & ~state.lineup.allied[me.who]
    waited_for = holders.any(axis=1)
    actor = me.only(waited_for)
    holder = actor.other(holders[waited_for].argmax(axis=1))

    def athletics(me: Places) -> Total:
        now = state.alone(me, TRAITS.index("Athletics"))
        return state.roll(me, now.trait, trait_modifier(now, state.rules))

    own = athletics(holder)
    state.tell(holder, lambda: f"tries to interrupt with Athletics: {state.told(own)}.")
    theirs = athletics(actor)
    state.tell(actor, lambda: f"opposes it: {state.told(theirs)}.")
    wins = ~own.critical_failure & ~theirs.reaches(own.total)

    def come_off_hold(holder: Places) -> None:
        holder = holder.only(state.condition.holding[holder.cell] & state.fighting(holder))
        state.condition.holding[holder.cell] = False
        take_turns(state, holder, extra=True)

    come_off_hold(holder.only(wins))
    take_turns(state, me.only(state.fighting(me)))
    come_off_hold(holder.only(~wins))


def take_turns(state: FightState, me: Places, extra: bool = False) -> None:
    """A turn, and then each extra turn that it earns."""
    for number in range(1 + MOST_EXTRA_TURNS):
        _turn(state, me, extra or number > 0)
        if not state.lineup.anyone_plans:
            return
        if not (me := me.only(state.condition.extra_turns.take(me.cell) > 0)).size:
            return
        state.condition.extra_turns[me.cell] = 0
        me = me.only(state.fighting(me))
        holds = state.choice("on_seize", me).is_("hold")
        state.condition.holding[me.cell] = holds
        state.anyone_holds |= bool(holds.any())
        state.tell(me, lambda: "goes on Hold." if holds.item() else "takes an extra turn.")  # noqa: B023
        if not (me := me.only(~holds)).size:
            return


def _turn(state: FightState, me: Places, extra: bool) -> None:
    loses = state.condition.loses.take(me.cell)
    shaken = state.condition.shaken.take(me.cell)
    if loses.any():
        state.condition.loses[me.cell] = 0
        state.tell(
            me.only(loses > 0),
            lambda: f"loses its {'turn' if loses.item() == NO_TURN else 'action'}.",
        )
    recovering = (shaken & (loses < NO_TURN)).nonzero()[0]
    if len(recovering):
        shaken[recovering] = _stays_shaken(state, me.subset(recovering))
    _act(state, me.only(~shaken & (loses == 0)), extra)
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
    state.condition.shaken[me.cell] = stays = stays & ~state.spends_benny(me, stays, "clear Shaken")
    return np.asarray(stays)


def _act(state: FightState, me: Places, extra: bool) -> None:
    lineup, plan = state.lineup, state.choice("plan", me)
    tests = plan.is_("test-then-attack")
    if state.may_choose("plan", "support") or state.may_choose("plan", "test-for-ally"):
        busy = _help(state, me, plan.is_("support"), plan.is_("test-for-ally"), extra)
        me, tests = me.only(~busy), tests[~busy]

    foe = targets.aim(state, me)
    if not (reached := foe.who != lineup.nobody).all():
        state.tell(me, lambda: "can reach no foe.")
        me, foe, tests = me.only(reached), foe.only(reached), tests[reached]
    if len(testing := tests.nonzero()[0]):
        tests[testing] = tests_and_support.will_test(state, me.subset(testing), foe.subset(testing))
    actions = np.minimum(lineup.attacks.take(me.who) + tests, MOST_ACTIONS)
    penalty = -MULTI_ACTION_PENALTY * (actions - 1)
    if len(testing := tests.nonzero()[0]):
        tests_and_support.test(
            state, me.subset(testing), foe.subset(testing), penalty[testing], extra
        )

    for number in range(lineup.attacks.max()):
        if number or len(testing):  # an earlier action may have put the foe out
            goes_on = (actions - tests > number) & ~state.over.take(me.fight)
            me, actions, tests, penalty = (
                me.only(goes_on),
                actions[goes_on],
                tests[goes_on],
                penalty[goes_on],
            )
            foe = targets.aim(state, me)
        _attack(state, me, foe, penalty, number)


def _attack(state: FightState, me: Places, foe: Places, penalty: Array, number: int) -> None:
    arms, blow = state.lineup.arms, targets.blow_at(state, me, foe)
    if arms.anyone_exposed:
        state.inflict(
            state.condition.vulnerable, me.only(arms.exposes.take(blow)), in_own_turn=True
        )
    reached = foe.who != state.lineup.nobody
    doubled = attacks.has_second_die(state, me, foe, blow, number)
    for double in (False, True):
        places = (reached & (doubled == double)).nonzero()[0]
        if len(places) == me.size > 0:
            attacks.attack(state, me, foe, blow, penalty, double)
        elif len(places):
            attacks.attack(
                state, me.subset(places), foe.subset(places), blow[places], penalty[places], double
            )


def _help(state: FightState, me: Places, supports: Array, tests: Array, extra: bool) -> Array:
    """Support an ally, or Test its foe. Returns who did; the others attack."""
    busy, places = np.zeros(me.size, np.bool_), (supports | tests).nonzero()[0]
    if not len(places):
        return busy
    ally = targets.ally_of(state, me.subset(places))
    has_ally = ally.who != state.lineup.nobody
    places, ally = places[has_ally], ally.only(has_ally)

    supporting = supports[places]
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
