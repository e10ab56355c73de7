"""The rules of rounds and turns: who acts when, and with which actions."""

import numpy as np

from fairfight.common.threads import stop_if_abandoned
from fairfight.engine.rows import Array
from fairfight.savage.fight import attacks, targets, tests_and_support
from fairfight.savage.fight.action_cards import Decks
from fairfight.savage.fight.blows import MULTI_ACTION_PENALTY
from fairfight.savage.fight.places import At
from fairfight.savage.fight.state import NO_TURN, Field
from fairfight.savage.words import TRAITS

MOST_ACTIONS = 3
MOST_EXTRA_TURNS = 20  # in a row, so that no house table gives turns for ever


def play(field: Field) -> None:
    """Fight every fight to its end, or to the round limit."""
    fights, decks = np.arange(len(field.over)), Decks(len(field.over))
    for field.round in range(1, field.cast.setting.rounds + 1):  # noqa: B020
        if field.lines is not None:
            field.lines += ["", f"Round {field.round}"]
        field.dice.new_round(field.round)
        for who in decks.deal(field, fights):
            stop_if_abandoned()
            at = field.at(fights, who.astype(np.intp))
            if (at := at.only(field.fighting(at))).size:
                _step(field, at)
        if field.may_choose("plan", "support"):
            field.support[:] = 0  # what was not used ends with the round
        field.rounds[fights] = field.round
        if not len(fights := fights[~field.over[fights]]):
            break


def _step(field: Field, at: At) -> None:
    """A turn. The first enemy on Hold tries to interrupt it, and otherwise acts right after."""
    if not field.anyone_holds:
        take_turns(field, at)
        return
    holders = field.grid(field.holding)[at.fight] & ~field.cast.allied[at.who]
    waited_for = holders.any(axis=1)
    actor = at.only(waited_for)
    holder = actor.other(holders[waited_for].argmax(axis=1))
    athletics = TRAITS.index("Athletics")
    own = field.roll(holder, athletics)
    field.tell(holder, lambda: f"tries to interrupt with Athletics: {field.told(own)}.")
    theirs = field.roll(actor, athletics)
    field.tell(actor, lambda: f"opposes it: {field.told(theirs)}.")
    wins = ~own.critical_failure & ~theirs.reaches(own.total)

    def come_off_hold(holder: At) -> None:
        holder = holder.only(field.holding[holder.cell] & field.fighting(holder))
        field.holding[holder.cell] = False
        take_turns(field, holder, extra=True)

    come_off_hold(holder.only(wins))
    take_turns(field, at.only(field.fighting(at)))
    come_off_hold(holder.only(~wins))


def take_turns(field: Field, at: At, extra: bool = False) -> None:
    """A turn, and then each extra turn that it earns."""
    for number in range(1 + MOST_EXTRA_TURNS):
        _turn(field, at, extra or number > 0)
        if not field.cast.anyone_plans:
            return
        if not (at := at.only(field.extra_turns.take(at.cell) > 0)).size:
            return
        field.extra_turns[at.cell] = 0
        at = at.only(field.fighting(at))
        holds = field.choice("on_seize", at).is_("hold")
        field.holding[at.cell] = holds
        field.anyone_holds |= bool(holds.any())
        field.tell(at, lambda: "goes on Hold." if holds.item() else "takes an extra turn.")  # noqa: B023
        if not (at := at.only(~holds)).size:
            return


def _turn(field: Field, at: At, extra: bool) -> None:
    loses = field.loses.take(at.cell)
    shaken = field.shaken.take(at.cell)
    if loses.any():
        field.loses[at.cell] = 0
        field.tell(
            at.only(loses > 0),
            lambda: f"loses its {'turn' if loses.item() == NO_TURN else 'action'}.",
        )
    recovering = (shaken & (loses < NO_TURN)).nonzero()[0]
    if len(recovering):
        shaken[recovering] = _stays_shaken(field, at.at(recovering))
    _act(field, at.only(~shaken & (loses == 0)), extra)

    if field.cast.anyone_plans or field.cast.arms.anyone_exposed:
        for state in (field.distracted, field.vulnerable):
            state[at.only(state.take(at.cell) > 0).cell] -= 1
        field.support[at.cell] = 0


def _stays_shaken(field: Field, at: At) -> Array:
    spirit = field.roll(at, TRAITS.index("Spirit"), field.cast.recovery.take(at.who))
    stays = ~spirit.reaches(field.rules.target_number)
    field.tell(
        at,
        lambda: (
            f"rolls Spirit: {field.told(spirit)}, and "
            f"{'stays Shaken' if stays.item() else 'recovers'}."
        ),
    )
    field.shaken[at.cell] = stays = stays & ~field.spends_benny(at, stays, "clear Shaken")
    return np.asarray(stays)


def _act(field: Field, at: At, extra: bool) -> None:
    cast, plan = field.cast, field.choice("plan", at)
    tests = plan.is_("test-then-attack")
    if field.may_choose("plan", "support") or field.may_choose("plan", "test-for-ally"):
        busy = _help(field, at, plan.is_("support"), plan.is_("test-for-ally"), extra)
        at, tests = at.only(~busy), tests[~busy]

    foe = targets.aim(field, at)
    if not (reached := foe.who != cast.nobody).all():
        field.tell(at, lambda: "can reach no foe.")
        at, foe, tests = at.only(reached), foe.only(reached), tests[reached]
    if len(testing := tests.nonzero()[0]):
        tests[testing] = tests_and_support.will_test(field, at.at(testing), foe.at(testing))
    actions = np.minimum(cast.attacks.take(at.who) + tests, MOST_ACTIONS)
    penalty = -MULTI_ACTION_PENALTY * (actions - 1)
    if len(testing := tests.nonzero()[0]):
        tests_and_support.test(field, at.at(testing), foe.at(testing), penalty[testing], extra)

    for number in range(cast.attacks.max()):
        if number or len(testing):  # an earlier action may have put the foe out
            goes_on = (actions - tests > number) & ~field.over.take(at.fight)
            at, actions, tests, penalty = (
                at.only(goes_on),
                actions[goes_on],
                tests[goes_on],
                penalty[goes_on],
            )
            foe = targets.aim(field, at)
        _attack(field, at, foe, penalty, number)


def _attack(field: Field, at: At, foe: At, penalty: Array, number: int) -> None:
    arms, blow = field.cast.arms, targets.blow_at(field, at, foe)
    reached, frenzied = foe.who != field.cast.nobody, arms.frenzies.take(blow) > number
    if arms.anyone_exposed:
        field.inflict(field.vulnerable, at.only(arms.exposes.take(blow)), in_own_turn=True)
    for frenzy in (False, True):
        places = (reached & (frenzied == frenzy)).nonzero()[0]
        if len(places) == at.size > 0:
            attacks.attack(field, at, foe, blow, penalty, frenzy)
        elif len(places):
            attacks.attack(
                field, at.at(places), foe.at(places), blow[places], penalty[places], frenzy
            )


def _help(field: Field, at: At, supports: Array, tests: Array, extra: bool) -> Array:
    """Support an ally, or Test its foe. Returns who did; the others attack."""
    busy, places = np.zeros(at.size, np.bool_), (supports | tests).nonzero()[0]
    if not len(places):
        return busy
    ally = targets.ally_of(field, at.at(places))
    has_ally = ally.who != field.cast.nobody
    places, ally = places[has_ally], ally.only(has_ally)

    supporting = supports[places]
    tests_and_support.support(field, at.at(places[supporting]), ally.only(supporting))
    busy[places[supporting]] = True

    places, ally = places[~supporting], ally.only(~supporting)
    tester, foe = at.at(places), field.target[ally.cell].astype(np.intp)
    unclaimed = field.out[tester.other(foe).cell]
    if unclaimed.any():
        foe[unclaimed] = targets.pick_foe(field, tester.only(unclaimed), to_attack=False)
    able = tests_and_support.will_test(field, tester, tester.other(foe))
    tester = tester.only(able)
    tests_and_support.test(
        field, tester, tester.other(foe[able]), np.zeros(tester.size, np.int16), extra
    )
    busy[places[able]] = True
    return busy
