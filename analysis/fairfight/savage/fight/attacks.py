"""Playing an attack in many fights at once, through the steps of `rules.attack`."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.situation import Situation
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState
from fairfight.savage.fight.targets import gang_up
from fairfight.savage.rules.attack import (
    VIGOR,
    Harm,
    after_soak,
    attack_modifier,
    attacking,
    damage_modifier,
    damage_total,
    does_nothing,
    double_attacks,
    harm_from,
    lands,
    rerolled_damage,
    soak_modifier,
    wounds_suffered,
)
from fairfight.savage.rules.trait import Total, two_totals

INSIGHT_DIE = 6


def use_help(state: FightState, me: Places, foe: Places) -> tuple[Array, Array]:
    """What Support and Insight add to an attack or a Test, and Insight's part. Each serves once."""
    condition, insight = state.condition, np.zeros(me.size, np.int16)
    if not state.lineup.anyone_plans:
        return insight, insight
    support = condition.support.take(me.cell)
    condition.support[me.cell] = 0
    knows = condition.has_seen.take(me.cell).nonzero()[0]
    knows = knows[condition.insight.take(me.cell.take(knows)) >> foe.who.take(knows) & 1 > 0]
    if len(knows):
        seer = me.subset(knows)
        condition.insight[seer.cell] ^= 1 << foe.who[knows]
        insight[knows] = state.dice.single(seer, INSIGHT_DIE, state.rules.insight_aces)
        state.tell(seer, lambda: f"uses Insight: {state.told(insight)}.")
    return support + insight, insight


def _needed(state: FightState, foe: Places, blow: Array) -> Array:
    """A foe holds the weapon for its own melee target, or else draws the one for this attacker."""
    arms = state.lineup.arms
    needed: Array = arms.needed.take(blow)
    if arms.parry_varies:
        faced = foe.other(state.condition.melee_target.take(foe.cell))
        busy = arms.against_parry.take(blow) & (faced.who != state.lineup.nobody)
        needed = np.where(busy, arms.parry.take(pair(foe, faced)), needed)
    return needed


def _situation(state: FightState, me: Places, foe: Places, blow: Array) -> Situation:
    arms = state.lineup.arms
    return attacking(state.view(me), state.view(foe), arms.skill.take(blow), arms.melee.take(blow))


def _after_hit(state: FightState, me: Places, foe: Places, blow: Array) -> Situation:
    """Only an ability's function asks what kind of attack it was."""
    if state.lineup.asks_after_hit:
        return _situation(state, me, foe, blow)
    return Situation(state.view(me), state.view(foe), foe_trait=VIGOR)


def has_second_die(state: FightState, me: Places, foe: Places, blow: Array, number: int) -> Array:
    """Whether this attack of the turn, counted from 0, rolls a second skill die."""
    arms, had = state.lineup.arms, state.condition.doubles_had
    doubled: Array = arms.double_attacks.take(blow) > number
    if arms.anyones_doubles_vary:
        # One whose condition is first met in the middle of a turn has its second die then.
        before = had.take(me.cell) * (number > 0)
        allowed = double_attacks(_situation(state, me, foe, blow))
        doubled = np.where(arms.doubles_vary.take(blow), allowed > before, doubled)
        had[me.cell] = before + doubled
    return doubled


def attack(
    state: FightState, me: Places, foe: Places, blow: Array, penalty: Array, double: bool
) -> None:
    """`blow` is each one's row in the tables of `Arms`. A `double` attack has two skill dice."""
    lineup, arms, rules = state.lineup, state.lineup.arms, state.rules
    now, needed = _situation(state, me, foe, blow), _needed(state, foe, blow)
    helped, insight = use_help(state, me, foe)
    bonus = helped + attack_modifier(now, rules)
    bonus += penalty + arms.bonus.take(blow) + gang_up(state, me, foe) * now.melee
    rolls: tuple[Total, ...]
    if double:
        sides, wild_card = state.sides(me, now.trait), lineup.wild_card[me.who]
        one, other = state.dice.single(me, sides), state.dice.single(me, sides)
        second = state.dice.single(me, np.where(wild_card, rules.wild_die, 6), wild_card)
        modifier = state.modifier(me, now.trait, bonus)
        rolls = tuple(each.plus(modifier) for each in two_totals(one, other, second, wild_card))
    else:
        rolls = (state.roll(me, now.trait, bonus),)
        state.reroll_with_benny(me, now, rolls[0], needed, bonus)
    state.tell(
        me,
        lambda: (
            f"attacks {state.name(foe)} with {arms.weapon_names[arms.weapon[blow.item()]]} at "
            f"{state.modifier(me, now.trait, bonus).item():+}: "
            f"{' and '.join(map(state.told, rolls)).replace('[] ', '')} against {needed.item()}."
        ),
    )
    for roll in rolls:
        hit, raised = lands(roll, needed, rules)
        hits = (hit & ~state.condition.out.take(foe.cell)).nonzero()[0]
        if arms.anyone_proof:
            state.tell(me.subset(hits[~arms.harms[blow[hits]]]), lambda: "cannot harm Heavy Armor.")
            hits = hits[arms.harms[blow[hits]]]
        if len(hits):
            added = insight.take(hits) if rules.insight_adds_to_damage else 0
            _damage(
                state, me.subset(hits), foe.subset(hits), blow.take(hits), raised.take(hits), added
            )


def _damage(
    state: FightState, me: Places, foe: Places, blow: Array, raised: Array, insight: Array | int
) -> None:
    arms = state.lineup.arms
    bonus = arms.damage_modifier.take(blow) + damage_modifier(_after_hit(state, me, foe, blow))
    bonus += insight
    dice, toughness = arms.damage.take(blow), arms.toughness.take(blow)
    damage = damage_total(state.dice.damage(me, dice, raised), bonus)
    wasted = does_nothing(damage, toughness)
    if len(again := state.spends_benny(me, wasted, "re-roll").nonzero()[0]):
        second = state.dice.damage(me.subset(again), dice[again], raised[again])
        damage[again] = rerolled_damage(damage[again], damage_total(second, bonus[again]))
        wasted = does_nothing(damage, toughness)
    state.tell(
        me,
        lambda: (
            f"hits{' with a raise' * raised.item()}. Damage at {bonus.item():+}: "
            f"{state.told(damage)} against Toughness {toughness.item()}."
        ),
    )
    if len(felt := (~wasted).nonzero()[0]):
        over = (damage - toughness).take(felt)
        suffer(state, foe.subset(felt), me.subset(felt), blow.take(felt), over)


def suffer(state: FightState, me: Places, attacker: Places, blow: Array, over: Array) -> None:
    """Take damage that is this far over Toughness."""
    rules, struck = state.rules, _after_hit(state, attacker, me, blow).turned()
    shaken, wounds = harm_from(over, struck, rules)
    if len(soaks := state.spends_benny(me, wounds > 0, "Soak").nonzero()[0]):
        soaker = me.subset(soaks)
        vigor = state.roll(soaker, struck.trait, soak_modifier(struck, rules).take(soaks))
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
    state.wound(me.subset(wounded), wounds.take(wounded))
