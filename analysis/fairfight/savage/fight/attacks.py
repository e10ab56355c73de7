"""The rules of an attack within a fight, from the roll to the Wounds."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.places import At
from fairfight.savage.fight.state import JOKER_BONUS, VULNERABLE_BONUS, Field
from fairfight.savage.fight.targets import gang_up
from fairfight.savage.rules.harm import Harm, after_soak, harm_from
from fairfight.savage.rules.trait import Total, two_totals
from fairfight.savage.words import TRAITS

INSIGHT_DIE = 6


def against(field: Field, at: At, foe: At) -> tuple[Array, Array]:
    """What an attack or a Test adds against this foe, and Insight's part of it.

    Support and Insight each serve one roll, and are used up.
    """
    bonus = (field.vulnerable.take(foe.cell) > 0) * np.int16(VULNERABLE_BONUS)
    insight = np.zeros(at.size, np.int16)
    if field.cast.anyone_plans:
        bonus += field.support.take(at.cell)
        field.support[at.cell] = 0
        knows = field.has_seen.take(at.cell).nonzero()[0]
        knows = knows[field.insight.take(at.cell.take(knows)) >> foe.who.take(knows) & 1 > 0]
        if len(knows):
            seer = at.at(knows)
            field.insight[seer.cell] ^= 1 << foe.who[knows]
            insight[knows] = field.dice.single(seer, INSIGHT_DIE, field.rules.insight_aces)
            field.tell(seer, lambda: f"uses Insight: {field.told(insight)}.")
    return bonus + insight, insight


def _needed(field: Field, foe: At, blow: Array) -> Array:
    """A foe holds the weapon for its own melee target, or else draws the one for this attacker."""
    arms = field.cast.arms
    needed: Array = arms.needed.take(blow)
    if arms.parry_varies:
        faced = foe.other(field.melee_target.take(foe.cell))
        busy = arms.against_parry.take(blow) & (faced.who != field.cast.nobody)
        needed = np.where(busy, arms.parry.take(pair(foe, faced)), needed)
    return needed


def attack(field: Field, at: At, foe: At, blow: Array, penalty: Array, frenzied: bool) -> None:
    """`blow` is each one's row in the tables of `Arms`."""
    cast, arms, rules = field.cast, field.cast.arms, field.rules
    skill, needed = arms.skill.take(blow), _needed(field, foe, blow)
    bonus, insight = against(field, at, foe)
    bonus += penalty + arms.bonus.take(blow) + gang_up(field, at, foe) * arms.melee.take(blow)
    rolls: tuple[Total, ...]
    if frenzied:
        sides, wild_card = field.sides(at, skill), cast.wild_card[at.who]
        one, other = field.dice.single(at, sides), field.dice.single(at, sides)
        second = field.dice.single(at, np.where(wild_card, rules.wild_die, 6), wild_card)
        modifier = field.modifier(at, skill) + bonus
        rolls = tuple(each.plus(modifier) for each in two_totals(one, other, second, wild_card))
    else:
        rolls = (field.roll(at, skill, bonus),)
        field.reroll_with_benny(at, rolls[0], needed, skill, bonus)
    field.tell(
        at,
        lambda: (
            f"attacks {field.name(foe)} with {arms.weapon_names[arms.weapon[blow.item()]]} at "
            f"{(field.modifier(at, skill) + bonus).item():+}: "
            f"{' and '.join(map(field.told, rolls)).replace('[] ', '')} against {needed.item()}."
        ),
    )
    for roll in rolls:
        hits = (roll.reaches(needed) & ~field.out.take(foe.cell)).nonzero()[0]
        if arms.anyone_proof:
            field.tell(at.at(hits[~arms.harms[blow[hits]]]), lambda: "cannot harm Heavy Armor.")
            hits = hits[arms.harms[blow[hits]]]
        raised = roll.total.take(hits) >= needed.take(hits) + rules.raise_step
        _damage(
            field,
            at.at(hits),
            foe.at(hits),
            blow.take(hits),
            raised,
            insight.take(hits) * rules.insight_adds_to_damage,
        )


def _damage(field: Field, at: At, foe: At, blow: Array, raised: Array, insight: Array) -> None:
    if not at.size:
        return
    arms, joker = field.cast.arms, field.joker.take(at.cell)
    bonus = arms.damage_modifier.take(blow) + insight + joker * np.int16(JOKER_BONUS)
    dice, toughness = arms.damage.take(blow), arms.toughness.take(blow)
    damage = field.dice.damage(at, dice, raised) + bonus
    if len(again := field.spends_benny(at, damage < toughness, "re-roll").nonzero()[0]):
        damage[again] = np.maximum(
            damage[again],
            field.dice.damage(at.at(again), dice[again], raised[again]) + bonus[again],
        )
    field.tell(
        at,
        lambda: (
            f"hits{' with a raise' * raised.item()}. Damage at {bonus.item():+}: "
            f"{field.told(damage)} against Toughness {toughness.item()}."
        ),
    )
    felt = (damage >= toughness).nonzero()[0]
    suffer(field, foe.at(felt), (damage - toughness).take(felt), joker.take(felt))


def suffer(field: Field, at: At, over: Array, from_joker: Array) -> None:
    """Take damage that is this far over Toughness."""
    if not at.size:
        return
    has = field.cast.has
    shaken, wounds = harm_from(
        over, field.shaken.take(at.cell), has["Hardy"].take(at.who), field.rules
    )
    if len(soaks := field.spends_benny(at, wounds > 0, "Soak").nonzero()[0]):
        soaker = at.at(soaks)
        vigor = field.roll(soaker, TRAITS.index("Vigor"))
        shaken[soaks], wounds[soaks] = after_soak(
            Harm(shaken[soaks], wounds[soaks]), vigor, field.rules
        )
        field.tell(soaker, lambda: f"rolls Vigor: {field.told(vigor)}.")
    wounds[has["Unstoppable"].take(at.who) & ~from_joker & (wounds > 1)] = 1
    field.shaken[at.cell] = shaken
    if field.anyone_holds:
        field.shake(at.only(shaken))
    field.tell(
        at,
        lambda: (
            f"is {'Shaken' if shaken.item() else 'unharmed'}"
            + f", Wounds +{wounds.item()}" * bool(wounds.item())
            + "."
        ),
    )
    wounded = wounds.nonzero()[0]
    field.wound(at.at(wounded), wounds.take(wounded))
