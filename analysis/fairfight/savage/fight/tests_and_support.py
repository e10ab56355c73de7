"""The rules of a Test and of Support within a fight."""

import numpy as np

from fairfight.engine.rows import Array, take
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.attacks import against
from fairfight.savage.fight.combatants import EDGE_BONUS
from fairfight.savage.fight.places import At
from fairfight.savage.fight.setting import RANGES
from fairfight.savage.fight.state import NO_ACTION, NO_TURN, Field
from fairfight.savage.fight.targets import engaged
from fairfight.savage.rules.table import rolls_on_table
from fairfight.savage.rules.trait import opposed_test, raises
from fairfight.savage.words import TRAITS

REPEAT_PENALTY = 2
MOST_SUPPORT = 4
_TAUNT, _INTIMIDATION, _SHOOTING, _AGILITY = map(
    TRAITS.index, ("Taunt", "Intimidation", "Shooting", "Agility")
)


def _record(field: Field, at: At, foe: At) -> Array:
    """Where this tester's count of Tests on this foe is kept."""
    tester = at.fight * field.cast.testers + field.cast.tester.take(at.who)
    return np.asarray((tester << at.shift) + foe.who)


def will_test(field: Field, at: At, foe: At) -> Array:
    """Whether it has a trick left for this foe. It repeats a skill at a penalty only once."""
    cast, kind = field.cast, field.choice("tests_on", at, foe)
    tricks, used = cast.tricks.take(pair(at, foe)), field.tests.take(_record(field, at, foe))
    left = (
        tricks > 0
        if field.rules.repeat_tests == "free"
        else used < tricks * (1 + (field.rules.repeat_tests == "penalty"))
    )
    passed_over = np.where(cast.wild_card.take(foe.who), kind.is_("extras"), kind.is_("wild-cards"))
    return np.asarray(left & ~passed_over)


def _menace(field: Field, at: At, skill: Array) -> Array:
    menaces = field.cast.has["Menacing"].take(at.who) & (skill == _INTIMIDATION)
    return np.asarray(np.int16(EDGE_BONUS) * menaces)


def test(field: Field, at: At, foe: At, penalty: Array, in_extra_turn: bool) -> None:
    if not at.size:
        return
    cast, rules, has = field.cast, field.rules, field.cast.has
    row, record = pair(at, foe), _record(field, at, foe)
    used, tricks = field.tests.take(record), cast.tricks.take(row)
    repeats = used >= tricks
    trick = row * cast.trick_skill.shape[2] + (used - tricks * repeats)
    skill, attribute = cast.trick_skill.take(trick), cast.trick_resist.take(trick)
    bonus = against(field, at, foe)[0] + penalty - np.int16(REPEAT_PENALTY) * repeats
    bonus += _menace(field, at, skill)
    if far := RANGES[cast.setting.range]:
        bonus += np.int16(far) * ((skill == _SHOOTING) & ~engaged(field, at, foe))

    roll = field.roll(at, skill, bonus)
    for edge, applies in (("Killer Instinct", True), ("Humiliate", skill == _TAUNT)):
        if has[edge].any():
            again = has[edge].take(at.who) & applies & roll.may_reroll(rules.target_number)
            field.reroll(at, roll, again, skill, bonus)
    field.reroll_with_benny(at, roll, rules.target_number, skill, bonus)
    field.tell(
        at,
        lambda: (
            f"Tests {field.name(foe)} with {TRAITS[skill.item()]} at "
            f"{(field.modifier(at, skill) + bonus).item():+}: {field.told(roll)}."
        ),
    )
    if rules.repeat_tests == "penalty":
        field.tests[record] = used + 1

    made = roll.reaches(rules.target_number).nonzero()[0]
    at, foe, skill, attribute = at.at(made), foe.at(made), skill[made], attribute[made]
    roll = take(roll, made)
    resist = field.roll(
        foe,
        attribute,
        np.int16(EDGE_BONUS) * (has["Strong Willed"].take(foe.who) & (attribute != _AGILITY)),
    )
    field.tell(foe, lambda: f"resists with {TRAITS[attribute.item()]}: {field.told(resist)}.")
    won, raised = opposed_test(roll, resist, rules)
    if rules.repeat_tests == "once":
        field.tests[record.take(made)[won]] += 1

    witty = has["Retort"].take(foe.who) & ((skill == _TAUNT) | (skill == _INTIMIDATION))
    stung = at.only(witty & resist.reaches(roll.total + rules.raise_step))
    field.inflict(field.distracted, stung, in_own_turn=True)
    field.tell(stung, lambda: "is Distracted by the Retort.")
    _win(field, at.only(won), foe.only(won), raised[won], in_extra_turn)


def _win(field: Field, at: At, foe: At, raised: Array, in_extra_turn: bool) -> None:
    cast, rules = field.cast, field.rules
    choice = field.choice("on_raise", at, foe)
    wants_to = choice.is_("roll") | choice.is_("situation") & field.shaken.take(foe.cell)
    rolls = (
        raised
        & rolls_on_table(wants_to, cast.wild_card.take(at.who), rules)
        & cast.setting.creative_combat
    )
    plain, rolled = np.flatnonzero(~rolls), np.flatnonzero(rolls)
    if len(plain):
        _inflict(field, at.at(plain), foe.at(plain), {"foe_shaken": raised.take(plain)})
    if len(rolled):
        at, foe = at.at(rolled), foe.at(rolled)
        effects = _draw(field, at)
        effects["extra_turn"] &= rules.extra_turns_repeat or not in_extra_turn
        _inflict(field, at, foe, effects)
        _reward(field, at, foe, effects)
        _set_back(field, foe, effects)


def _inflict(field: Field, at: At, foe: At, effects: dict[str, Array]) -> None:
    """The state is chosen after the table: Distracted for a hazard, or else what is missing."""
    choice = field.choice("choose", at, foe)
    exposed = (field.vulnerable.take(foe.cell) > 0) | effects.get("vulnerable", False)
    distract = choice.is_("situation") & (effects.get("hazard", False) | exposed)
    distract |= choice.is_("distracted")
    for name, chosen in (("distracted", distract), ("vulnerable", ~distract)):
        victim = foe.only(effects.get(name, False) | chosen)
        field.inflict(getattr(field, name), victim)
        field.tell(victim, lambda: f"is {name.title()}.")  # noqa: B023
    shaken = foe.only(effects["foe_shaken"])
    field.shake(shaken)
    field.tell(shaken, lambda: "is Shaken.")


def _draw(field: Field, at: At) -> dict[str, Array]:
    """Roll on the table, for whether each one gets each effect."""
    cast, result = field.cast, field.dice.table(at)
    field.tell(
        at,
        lambda: (
            f"rolls on the table: {field.told(result).rpartition(' ')[0]} "
            f"{cast.results[result.item()]}."
        ),
    )
    hurt = field.wounds.take(at.cell) + field.fatigue.take(at.cell) > 0
    had = field.results_had.take(at.cell)
    field.results_had[at.cell] = had | 1 << result
    field.table_rolls[at.fight] += 1
    effects = cast.effects.reshape(len(cast.effects), -1)
    row = 4 * result + 2 * hurt + (had >> result & 1)
    return dict(zip(cast.effect_names, effects.take(row, axis=1), strict=True))


def _reward(field: Field, at: At, foe: At, effects: dict[str, Array]) -> None:
    field.bennies[at.cell] += effects["benny"]
    field.extra_turns[at.cell] += effects["extra_turn"]
    field.insight[at.cell] |= effects["insight"] << foe.who
    field.has_seen[at.cell] |= effects["insight"]
    field.tell(at.only(effects["benny"]), lambda: "gains a Benny.")

    healed = at.only(effects["healed"])
    prefers_fatigue = field.choice("second_wind", healed).is_("fatigue")
    rests = (field.fatigue[healed.cell] > 0) & (prefers_fatigue | (field.wounds[healed.cell] == 0))
    field.fatigue[healed.cell] -= rests
    field.wound(healed, -1 * ~rests)
    field.tell(healed, lambda: f"removes {'a level of Fatigue' if rests.item() else 'a Wound'}.")


def _set_back(field: Field, foe: At, effects: dict[str, Array]) -> None:
    cast = field.cast
    loses = np.where(effects["lost_turn"], NO_TURN, effects["lost_action"] * NO_ACTION)
    field.loses[foe.cell] = np.maximum(field.loses.take(foe.cell), loses)

    at_risk = foe.only(effects["hazard"])
    if at_risk.size:
        footing = field.roll(at_risk, _AGILITY)
        field.tell(at_risk, lambda: f"faces a hazard with Agility: {field.told(footing)}.")
        field.remove(at_risk.only(~footing.reaches(field.rules.target_number)))

    # A Wild Card's Extras desert. An Extra leads no one, so it goes itself.
    leader = foe.only(effects["extras_desert"])
    for who in np.flatnonzero(~cast.wild_card[: cast.nobody]) if leader.size else ():
        extra = leader.other(np.full(leader.size, who))
        follows = cast.wild_card[leader.who] & cast.allied[leader.who, who] | (leader.who == who)
        field.remove(extra.only(follows & ~field.out[extra.cell]))


def support(field: Field, at: At, ally: At) -> None:
    if not at.size:
        return
    rules, skill = field.rules, field.cast.support_skill.take(at.who)
    roll = field.roll(at, skill, _menace(field, at, skill))
    given = roll.reaches(rules.target_number) * 1 + (raises(roll, rules.target_number, rules) > 0)
    given -= 2 * roll.critical_failure
    field.support[ally.cell] = np.clip(field.support[ally.cell] + given, -100, MOST_SUPPORT)
    field.tell(
        at, lambda: f"Supports {field.name(ally)}: {field.told(roll)}, for {given.item():+}."
    )
