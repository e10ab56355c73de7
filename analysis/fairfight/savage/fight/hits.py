"""What follows a hit in many fights at once: damage, Soak, Wounds and riders."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.record import Lasting
from fairfight.savage.abilities.situation import Situation, added
from fairfight.savage.abilities.states import SWALLOWED
from fairfight.savage.fight import grapples, mortality
from fairfight.savage.fight.ailments import afflict, cause_of
from fairfight.savage.fight.attack_tables import STEPS
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.attack import (
    MORE_DAMAGE_DIE,
    VIGOR,
    Harm,
    after_soak,
    attacking,
    damage_modifier,
    damage_total,
    does_nothing,
    harm_from,
    is_proof,
    more_armor,
    of_kinds,
    rerolled_damage,
    soak_modifier,
    wounds_suffered,
)


def situation(state: FightState, me: Places, foe: Places, blow: Array) -> Situation:
    arms = state.lineup.arms
    now = attacking(state.view(me), state.view(foe), arms.skill.take(blow), arms.melee.take(blow))
    if state.in_play.asks_kinds:
        return of_kinds(now, arms.kinds.take(blow), arms.weapon_code.take(blow))
    return now


def _after_hit(state: FightState, me: Places, foe: Places, blow: Array) -> Situation:
    """Only an ability asks what kind of attack it was."""
    if state.in_play.asks_after_hit or state.in_play.asks_kinds:
        return situation(state, me, foe, blow)
    return Situation(state.view(me), state.view(foe), foe_trait=VIGOR)


def land(
    state: FightState,
    me: Places,
    foe: Places,
    blow: Array,
    raised: Array,
    more: Array | None = None,
) -> None:
    """`blow` is each one's row in the tables of `Arms`, and `more` is added to its damage."""
    arms = state.lineup.arms
    if arms.anyone_proof or "unharmed" in state.effects:
        stopped = arms.stopped.take(blow) & ~grapples.is_inside(state, me, foe)
        state.tell(me.only(stopped), lambda: "cannot harm Heavy Armor.")
        proof = is_proof(situation(state, me, foe, blow).turned()) & ~stopped
        state.tell(foe.only(proof), lambda: "is proof against that.")
        felt = (~(stopped | proof)).nonzero()[0]
        me, foe, blow, raised = me.subset(felt), foe.subset(felt), blow[felt], raised[felt]
        more = None if more is None else more[felt]
    if not me.size:
        return
    before = state.condition.wounds.take(foe.cell) if arms.riders else None
    hurt = _damage(state, me, foe, blow, raised, more)
    if state.in_play.asks_has_hit:
        state.condition.has_hit[me.cell] = True
    follows = {"hit": True, "hurt": hurt, "raise": raised}
    if before is not None:
        follows["wounded"] = state.condition.wounds.take(foe.cell) > before
    for rider, carried in arms.riders.items():
        rides = carried.take(blow) & follows.get(rider.when, hurt | raised)
        for up, ailment in ((False, rider.ailment), (True, rider.on_raise or rider.ailment)):
            if (which := rides & (raised == up)).any():
                afflict(state, foe.only(which), cause_of(state, ailment, me))
    if SWALLOWED in state.in_play.running:
        grapples.retch(state, foe.only(hurt), me.only(hurt))
    for ailment, has in state.in_play.of("when_hurt", foe):
        stung = foe.only(has & hurt)
        [fury] = ailment.failure
        assert isinstance(fury, Lasting)
        for run in state.in_play.kin_of(fury):
            stung = stung.only(run.level.take(stung.cell) == 0)
        afflict(state, stung, cause_of(state, ailment, stung))


def _dice(state: FightState, me: Places, blow: Array) -> tuple[Array, Array]:
    """Each one's place in `Arms.damage_dice`, and their modifier."""
    arms = state.lineup.arms
    if "die_steps" not in state.effects:
        return arms.damage.take(blow), arms.damage_modifier.take(blow)
    row = arms.wielded.take(blow) * len(STEPS) + state.steps(me, grapples.STRENGTH)
    return arms.stepped_damage.take(row), arms.stepped_modifier.take(row)


def _toughness(state: FightState, me: Places, foe: Places, blow: Array, now: Situation) -> Array:
    arms = state.lineup.arms
    toughness: Array = arms.toughness.take(blow)
    if state.in_play.running or "armor" in state.effects:
        ap = arms.ap.take(blow)
        toughness = toughness + more_armor(now.turned(), ap)
        if SWALLOWED in state.in_play.running:
            bare = now.foe.toughness - now.foe.armor
            toughness = np.where(grapples.is_inside(state, me, foe), bare, toughness)
        toughness = toughness + state.follows(foe, "Vigor")
    return toughness


def _damage(
    state: FightState, me: Places, foe: Places, blow: Array, raised: Array, more: Array | None
) -> Array:
    """Gives whether it hurt."""
    now, (dice, bonus) = _after_hit(state, me, foe, blow), _dice(state, me, blow)
    bonus = bonus + damage_modifier(now)
    if more is not None:
        bonus += more
    toughness = _toughness(state, me, foe, blow, now)
    damage = damage_total(_roll(state, me, dice, raised, now), bonus, now)
    wasted = does_nothing(damage, toughness)
    if len(again := state.spends_benny(me, wasted, "re-roll")):
        then = _after_hit(state, me.subset(again), foe.subset(again), blow[again])
        second = _roll(state, me.subset(again), dice[again], raised[again], then)
        second = damage_total(second, added("benny_damage", then, bonus[again]), then)
        damage[again] = rerolled_damage(damage[again], second)
        wasted = does_nothing(damage, toughness)
    state.tell(
        me,
        lambda: (
            f"hits{' with a raise' * raised.item()}. Damage at {bonus.item():+}: "
            f"{state.told(damage)} against Toughness {toughness.item()}."
        ),
    )
    hurt = ~wasted
    if len(felt := hurt.nonzero()[0]):
        over = (damage - toughness).take(felt)
        hurt[felt] = suffer(state, foe.subset(felt), me.subset(felt), blow.take(felt), over)
    return hurt


def _roll(state: FightState, me: Places, dice: Array, raised: Array, now: Situation) -> Array:
    rolled = state.dice.damage(me, dice, raised)
    if "damage_dice" in state.effects:
        more = added("damage_dice", now)
        for number in range(more.max()):
            places = (more > number).nonzero()[0]
            rolled[places] += state.dice.single(me.subset(places), MORE_DAMAGE_DIE)
    return rolled


def suffer(state: FightState, me: Places, attacker: Places, blow: Array, over: Array) -> Array:
    """Take damage that is this far over Toughness. Gives whether it is Shaken or Wounded."""
    rules, struck = state.rules, _after_hit(state, attacker, me, blow).turned()
    shaken, wounds = harm_from(over, struck, rules)
    if len(soaks := state.spends_benny(me, wounds_suffered(wounds, struck) > 0, "Soak")):
        soaker = me.subset(soaks)
        then = _after_hit(state, attacker.subset(soaks), soaker, blow.take(soaks)).turned()
        vigor = state.roll(soaker, struck.trait, soak_modifier(then, rules))
        shaken[soaks], wounds[soaks] = after_soak(Harm(shaken[soaks], wounds[soaks]), vigor, rules)
        state.tell(soaker, lambda: f"rolls Vigor: {state.told(vigor)}.")
    wounds = wounds_suffered(wounds, struck)
    state.condition.shaken[me.cell] = shaken
    if state.anyone_holds:
        state.shake(me.only(shaken))
    state.tell(
        me,
        lambda: (
            f"is {'Shaken' if shaken.item() else 'unharmed'}"
            + f", Wounds +{wounds.item()}" * bool(wounds.item())
            + "."
        ),
    )
    wounded = wounds.nonzero()[0]
    kinds = struck.kinds.take(wounded) if "regenerates" in state.effects else 0
    mortality.wound(
        state, me.subset(wounded), wounds.take(wounded), attacker.subset(wounded), kinds
    )
    return shaken
