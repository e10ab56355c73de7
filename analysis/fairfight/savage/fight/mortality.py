"""Taking Wounds and healing them; going down, bleeding out, and dying."""

from collections.abc import Iterator

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.states import BLEEDING
from fairfight.savage.fight.condition import BY_POISON, BY_WOUNDS
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.trait import successes
from fairfight.savage.words import TRAITS

_HEALING = TRAITS.index("Healing")


def wound(
    state: FightState, me: Places, wounds: Array | int, by: Places, kinds: Array | int = 0
) -> None:
    """Wounds past the one that puts it out are not counted."""
    if not me.size:
        return
    lineup, before = state.lineup, state.condition.wounds.take(me.cell)
    most = lineup.most_wounds.take(me.who)
    after = np.minimum(before + wounds, most + 1)
    state.set_wounds(me, after)
    taken, heroes = after - before, (me.who < lineup.heroes).nonzero()[0]
    state.hero_wounds[me.fight.take(heroes)] += taken.take(heroes)
    state.tally("wounds_taken", me, taken)
    state.tally("wounds_dealt", by, taken)
    if "regenerates" in state.effects:
        state.condition.stuck_wounds[me.cell] += taken * (kinds & lineup.unhealed.take(me.who) != 0)
    state.remove(fallen := me.only(after > most))
    if state.mortal and fallen.size:
        state.condition.down[fallen.cell] = BY_WOUNDS
        _incapacitate(state, fallen.only(~_can_rise(state, fallen)))


def _can_rise(state: FightState, me: Places) -> Array:
    """One that can regenerate does not roll for its life until the fight is over."""
    stuck = state.condition.stuck_wounds.take(me.cell) > state.lineup.most_wounds.take(me.who)
    return np.asarray(state.lineup.rises.take(me.who) & ~stuck)


def _incapacitate(state: FightState, me: Places) -> None:
    """An Extra's roll is made at once, and with no penalty."""
    condition, wild_card = state.condition, state.lineup.wild_card.take(me.who)
    extra, hero = me.only(~wild_card), me.only(wild_card)
    vigor = state.roll(extra, TRAITS.index("Vigor"), np.zeros(extra.size, np.int16))
    state.tell(extra, lambda: f"rolls Vigor to survive: {state.told(vigor)}.")
    die(state, extra.only(~vigor.reaches(state.rules.target_number)))
    vigor = state.roll_alone(hero, "Vigor", 0, "to survive")
    die(state, hero.only(vigor.critical_failure))
    fails = ~(vigor.reaches(state.rules.target_number) | vigor.critical_failure)
    bleeding = hero.only(fails & state.lineup.bleeds.take(hero.who))
    condition.bleeding_out[bleeding.cell] = True
    state.tell(bleeding, lambda: "is Bleeding Out.")


def die(state: FightState, me: Places) -> None:
    if not me.size:
        return
    condition = state.condition
    state.remove(me.only(state.fighting(me)))
    condition.dead[me.cell] = True
    condition.bleeding_out[me.cell] = condition.doom[me.cell] = condition.down[me.cell] = 0
    state.tell(me, lambda: "dies.")


def heal(state: FightState, me: Places, wounds: Array | int) -> None:
    """Healing a Wound revives one who is down. It is still Shaken."""
    if not me.size:
        return
    condition = state.condition
    left = np.maximum(condition.wounds.take(me.cell) - wounds, 0)
    state.set_wounds(me, left)
    condition.stuck_wounds[me.cell] = np.minimum(condition.stuck_wounds.take(me.cell), left)
    state.in_play.end(BLEEDING, me)
    mended = left <= state.lineup.most_wounds.take(me.who)
    _revive(state, me.only(mended & (condition.down.take(me.cell) == BY_WOUNDS)))


def _revive(state: FightState, me: Places) -> None:
    if not me.size:
        return
    state.condition.down[me.cell] = state.condition.bleeding_out[me.cell] = 0
    me = me.only(~state.over.take(me.fight))
    state.bring_in(me)
    state.tell(me, lambda: "is back in the fight.")


def cure(state: FightState, me: Places) -> None:
    """Of poison, and of all that it did but Wounds."""
    condition = state.condition
    me = me.only(condition.poisoned.take(me.cell))
    state.tire(me, -condition.poison_fatigue.take(me.cell))
    for column in (
        condition.poisoned,
        condition.poison_fatigue,
        condition.paralysis,
        condition.doom,
    ):
        column[me.cell] = 0
    state.tell(me, lambda: "is cured of poison.")
    _revive(state, me.only(condition.down.take(me.cell) == BY_POISON))


def may_cure(state: FightState, patient: Places, healer: Places) -> Array:
    """Each healer has one try."""
    tried = state.condition.tended_by.take(patient.cell) >> healer.who & 1
    return np.asarray(state.condition.poisoned.take(patient.cell) & (tried == 0))


def tend(state: FightState, patient: Places, healer: Places, penalty: Array | int = 0) -> None:
    """A Healing roll stops bleeding. With the poison's modifier, it cures that."""
    condition, target = state.condition, state.rules.target_number
    roll = state.roll_alone(healer, "Healing", penalty, "to give first aid")
    cures = may_cure(state, patient, healer)
    cures &= roll.plus(condition.poison_modifier.take(patient.cell)).reaches(target)
    condition.tended_by[patient.cell] |= 1 << healer.who
    stable = patient.only(roll.reaches(target))
    condition.bleeding_out[stable.cell] = False
    state.in_play.end(BLEEDING, stable)
    cure(state, patient.only(cures))


def regenerate(state: FightState, me: Places) -> None:
    condition = state.condition
    mends = condition.wounds.take(me.cell) - condition.stuck_wounds.take(me.cell)
    mends *= state.lineup.regenerates.take(me.who)
    if (me := me.only(mends > 0)).size:
        healed = successes(state.roll_alone(me, "Vigor", 0, "to regenerate"), state.rules, 2)
        healed = np.minimum(healed, mends[mends > 0])
        me, healed = me.only(healed > 0), healed[healed > 0]
        state.tell(me, lambda: f"heals {healed.item()} of its Wounds.")
        heal(state, me, healed)


def end_round(state: FightState) -> None:
    """Those who are down have no card, so they roll now."""
    condition = state.condition

    def goes_on(me: Places) -> Places:
        return me.only(~state.over.take(me.fight))

    if "regenerates" in state.effects:
        for me in _may_rise(state):
            regenerate(state, goes_on(me))
    for me in state.everyone(condition.bleeding_out) if state.mortal else ():
        _bleed(state, goes_on(me))
    for me in state.everyone(condition.doom == state.round) if state.anyone_doomed else ():
        die(state, goes_on(me))


def _may_rise(state: FightState) -> Iterator[Places]:
    down = state.layout.grid(state.condition.down) == BY_WOUNDS
    return state.everyone(down & state.lineup.rises[:, None])


def _bleed(state: FightState, me: Places) -> None:
    vigor = successes(state.roll_alone(me, "Vigor", 0, "against Bleeding Out"), state.rules, 2)
    state.condition.bleeding_out[me.cell] = vigor == 1
    die(state, me.only(vigor == 0))


def aftermath(state: FightState) -> None:
    """Those still standing tend their own side. No one is finished off."""
    condition, lineup = state.condition, state.lineup
    state.over[:] = True
    condition.joker[:] = condition.distracted[:] = 0  # neither outlasts the rounds
    state.dice.new_round(state.lineup.setting.rounds + 1)
    for me in _may_rise(state):
        _incapacitate(state, me.only(_can_rise(state, me)))

    def helpers(me: Places) -> Array:
        return np.asarray(lineup.allied.take(me.who, axis=0) & ~me.everyones(condition.out))

    for me in state.everyone(condition.doom > 0):
        for places, healer in me.with_each(helpers(me)):
            tries = may_cure(state, patient := me.subset(places), healer)
            tend(state, patient.only(tries), healer.only(tries))
        die(state, me.only(condition.doom.take(me.cell) > 0))
    # Lifted above 0, so that even the unskilled outrank one who cannot help.
    skill = 11 + lineup.sides[:, _HEALING] + 2 * lineup.modifier[:, _HEALING]
    for me in state.everyone(condition.bleeding_out):
        while me.size:
            _bleed(state, me)
            me = me.only(condition.bleeding_out.take(me.cell))
            able = helpers(me) * skill
            helped = me.only(able.any(axis=1))
            tend(state, helped, helped.other(able[able.any(axis=1)].argmax(axis=1)))
            me = me.only(condition.bleeding_out.take(me.cell))
