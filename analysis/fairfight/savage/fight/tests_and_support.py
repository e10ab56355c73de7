"""Playing a Test and Support in many fights at once."""

import numpy as np

from fairfight.engine.rows import Array, take
from fairfight.savage.abilities.situation import Situation, value_of
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.attacks import use_help
from fairfight.savage.fight.mortality import heal
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.setting import RANGES
from fairfight.savage.fight.state import NO_ACTION, NO_TURN, FightState
from fairfight.savage.fight.targets import engaged
from fairfight.savage.rules.fighter import modifier_against, trait_modifier
from fairfight.savage.rules.table import (
    HAZARD_TRAIT,
    PLAIN_RAISE,
    falls,
    hazard_modifier,
    rolls_on_table,
    states_after_win,
)
from fairfight.savage.rules.testing import backfires, free_rerolls, opposed_test, resist_modifier
from fairfight.savage.rules.trait import raises
from fairfight.savage.words import TRAITS

REPEAT_PENALTY = 2
MOST_SUPPORT = 4
_SHOOTING = TRAITS.index("Shooting")


def _record(state: FightState, me: Places, foe: Places) -> Array:
    """Where this tester's count of Tests on this foe is kept."""
    return np.asarray(state.lineup.tester.take(me.who) * len(state.condition.out) + foe.cell)


def will_test(state: FightState, me: Places, foe: Places) -> Array:
    """Whether it has a skill left for this foe. It repeats a skill at a penalty only once."""
    lineup, kind = state.lineup, state.choice("tests_on", me, foe)
    skill_count, used = (
        lineup.skill_count.take(pair(me, foe)),
        state.tests.take(_record(state, me, foe)),
    )
    left = (
        skill_count > 0
        if state.rules.repeat_tests == "free"
        else used < skill_count * (1 + (state.rules.repeat_tests == "penalty"))
    )
    wild_card = lineup.wild_card.take(foe.who)
    passed_over = wild_card & kind.is_("extras") | ~wild_card & kind.is_("wild-cards")
    return np.asarray(left & ~passed_over)


def test(state: FightState, me: Places, foe: Places, penalty: Array, in_extra_turn: bool) -> None:
    if not me.size:
        return
    lineup, rules, target = state.lineup, state.rules, state.rules.target_number
    row, record = pair(me, foe), _record(state, me, foe)
    used, skill_count = state.tests.take(record), lineup.skill_count.take(row)
    repeats = used >= skill_count
    choice = row * lineup.test_skill.shape[2] + (used - skill_count * repeats)
    skill, attribute = lineup.test_skill.take(choice), lineup.test_resist.take(choice)
    now = Situation(state.view(me), state.view(foe), skill, attribute)
    bonus = modifier_against(now, rules) + use_help(state, me, foe)[0]
    bonus += penalty - np.int16(REPEAT_PENALTY) * repeats
    if far := RANGES[lineup.setting.range]:
        bonus += np.int16(far) * ((skill == _SHOOTING) & ~engaged(state, me, foe))

    if lineup.cover.any():
        bonus -= lineup.cover.take(foe.who) * (skill == _SHOOTING)
    roll = state.roll(me, skill, bonus)
    rerolls = free_rerolls(now)
    for taken in range(rerolls.max()):
        state.reroll(me, roll, (rerolls > taken) & roll.may_reroll(target), target, skill, bonus)
    state.reroll_with_benny(me, now, roll, target, bonus)
    state.tell(
        me,
        lambda: (
            f"Tests {state.name(foe)} with {TRAITS[skill.item()]} at "
            f"{state.modifier(me, skill, bonus).item():+}: {state.told(roll)}."
        ),
    )
    if rules.repeat_tests == "penalty":
        state.tests[record] = used + 1

    if not len(made := roll.reaches(target).nonzero()[0]):
        return
    me, foe = me.subset(made), foe.subset(made)
    skill, attribute = skill.take(made), attribute.take(made)
    roll = take(roll, made)
    tested = Situation(state.view(foe), state.view(me), attribute, skill)
    resist = state.roll(foe, attribute, resist_modifier(tested, rules))
    state.tell(foe, lambda: f"resists with {TRAITS[attribute.item()]}: {state.told(resist)}.")
    won, raised = opposed_test(roll, resist, rules)
    if rules.repeat_tests == "once":
        state.tests[record.take(made.compress(won))] += 1

    stung = me.only(backfires(roll, resist, tested, rules))
    state.inflict(state.condition.distracted, stung, in_own_turn=True)
    state.tell(stung, lambda: f"is Distracted by the {_backfired_on(state, foe, tested)}.")
    wins = won.nonzero()[0]
    _win(state, me.subset(wins), foe.subset(wins), raised.take(wins), in_extra_turn)


def _backfired_on(state: FightState, foe: Places, tested: Situation) -> str:
    abilities = state.lineup.abilities[int(foe.who[0])]
    return next(each.name for each in abilities if value_of(each.distracts_tester, tested).any())


def _win(state: FightState, me: Places, foe: Places, raised: Array, in_extra_turn: bool) -> None:
    if not me.size:
        return
    lineup, rules = state.lineup, state.rules
    choice = state.choice("on_raise", me, foe)
    wants_to = choice.is_("roll") | choice.is_("situation") & state.condition.shaken.take(foe.cell)
    rolls = (
        raised
        & rolls_on_table(wants_to, lineup.wild_card.take(me.who), rules)
        & lineup.setting.creative_combat
    )
    plain, rolled = (~rolls).nonzero()[0], rolls.nonzero()[0]
    if len(plain):
        effects = dict.fromkeys(PLAIN_RAISE, raised.take(plain))
        _inflict(state, me.subset(plain), foe.subset(plain), effects)
    if len(rolled):
        me, foe = me.subset(rolled), foe.subset(rolled)
        effects = _draw(state, me)
        effects["extra_turn"] &= rules.extra_turns_repeat or not in_extra_turn
        _inflict(state, me, foe, effects)
        _reward(state, me, foe, effects)
        _set_back(state, foe, effects)


def _inflict(state: FightState, me: Places, foe: Places, effects: dict[str, Array]) -> None:
    """The state is chosen after the table: Distracted for a hazard, or else what is missing."""
    choice = state.choice("choose", me, foe)
    exposed = state.view(foe).vulnerable | effects.get("vulnerable", False)
    distract = choice.is_("situation") & (effects.get("hazard", False) | exposed)
    distract |= choice.is_("distracted")
    for name, given in states_after_win(effects, distract).items():
        victim = foe.only(given)
        state.inflict(getattr(state.condition, name), victim)
        state.tell(victim, lambda: f"is {name.title()}.")  # noqa: B023
    shaken = foe.only(effects["foe_shaken"])
    state.shake(shaken)
    state.tell(shaken, lambda: "is Shaken.")


def _draw(state: FightState, me: Places) -> dict[str, Array]:
    """Roll on the table, for whether each one gets each effect."""
    lineup, result = state.lineup, state.dice.table(me)
    state.tell(
        me,
        lambda: (
            f"rolls on the table: {state.told(result).rpartition(' ')[0]} "
            f"{lineup.results[result.item()]}."
        ),
    )
    hurt = state.condition.wounds.take(me.cell) + state.condition.fatigue.take(me.cell) > 0
    had = state.condition.results_had.take(me.cell)
    state.condition.results_had[me.cell] = had | 1 << result
    state.table_rolls[me.fight] += 1
    effects = lineup.effects.reshape(len(lineup.effects), -1)
    row = 4 * result + 2 * hurt + (had >> result & 1)
    return dict(zip(lineup.effect_names, effects.take(row, axis=1), strict=True))


def _reward(state: FightState, me: Places, foe: Places, effects: dict[str, Array]) -> None:
    lucky = me.only(effects["benny"])
    state.condition.bennies[lucky.cell] += 1
    state.condition.extra_turns[me.only(effects["extra_turn"]).cell] += 1
    seer = me.only(effects["insight"])
    state.condition.insight[seer.cell] |= 1 << foe.only(effects["insight"]).who
    state.condition.has_seen[seer.cell] = True
    state.tell(lucky, lambda: "gains a Benny.")

    if not (healed := me.only(effects["healed"])).size:
        return
    prefers_fatigue = state.choice("second_wind", healed).is_("fatigue")
    rests = (state.condition.fatigue[healed.cell] > 0) & (
        prefers_fatigue | (state.condition.wounds[healed.cell] == 0)
    )
    state.tire(healed.only(rests), -1)
    heal(state, healed.only(~rests), 1)
    state.tell(healed, lambda: f"removes {'a level of Fatigue' if rests.item() else 'a Wound'}.")


def _set_back(state: FightState, foe: Places, effects: dict[str, Array]) -> None:
    lineup = state.lineup
    for effect, loss in (("lost_turn", NO_TURN), ("lost_action", NO_ACTION)):
        if len(cells := foe.only(effects[effect]).cell):
            state.condition.loses[cells] = np.maximum(state.condition.loses.take(cells), loss)

    at_risk = foe.only(effects["hazard"])
    if at_risk.size:
        footing = state.roll(
            at_risk, HAZARD_TRAIT, hazard_modifier(state.view(at_risk), state.rules)
        )
        state.tell(at_risk, lambda: f"faces a hazard with Agility: {state.told(footing)}.")
        state.remove(at_risk.only(falls(footing, state.rules)))

    # A Wild Card's Extras desert. An Extra leads no one, so it goes itself.
    leader = foe.only(effects["extras_desert"])
    for who in np.flatnonzero(~lineup.wild_card[: lineup.nobody]).tolist() if leader.size else ():
        extra = leader.other(who)
        follows = lineup.wild_card[leader.who] & lineup.allied[leader.who, who] | (
            leader.who == who
        )
        state.remove(extra.only(follows & state.fighting(extra)))


def support(state: FightState, me: Places, ally: Places) -> None:
    if not me.size:
        return
    rules, skill = state.rules, state.lineup.support_skill.take(me.who)
    roll = state.roll(me, skill, trait_modifier(state.alone(me, skill), rules))
    given = roll.reaches(rules.target_number) * 1 + (raises(roll, rules.target_number, rules) > 0)
    given -= 2 * roll.critical_failure
    state.condition.support[ally.cell] = np.clip(
        state.condition.support[ally.cell] + given, -100, MOST_SUPPORT
    )
    state.tell(
        me, lambda: f"Supports {state.name(ally)}: {state.told(roll)}, for {given.item():+}."
    )
