"""Scripted dice, each case worked out from the rules. Ada is place 0 and the Ogre place 1."""

import numpy as np
import pytest

from fairfight.savage import Character
from fairfight.savage.fight.action_cards import Decks
from fairfight.savage.rules.fighter import trait_modifier
from fairfight.savage.rules.trait import several_totals
from script import Script

BLOCK = """Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d8, Taunt d10
Parry: 6; Toughness: 5
Gear: Club (Str+d6)"""
ADA = Character.parse(
    BLOCK,
    name="Ada",
    wild_card=True,
    bennies=0,
    tactic={"plan": "test-then-attack", "skills": "Taunt"},
)
OGRE = Character.parse(BLOCK, name="Ogre", wild_card=True, tactic={"bennies": "never"})
MINIONS = Character.parse(BLOCK, name="Minion", count=2)
# Taunt 9 less 2 for a Multi-Action, against 2: a raise.
RAISE, MISS = [9, 1, 2, 1], [1, 2]


class Table(Script):
    def __init__(self, villains=(OGRE,), **changes):
        super().__init__([ADA], villains, **changes)


def rolled(table_dice, *more, **changes):
    return Table(**changes).turn(0, *RAISE, *table_dice, *(more or MISS))


def test_second_wind():
    assert rolled([1, 1], **{"heroes.wounds": 1, "heroes.fatigue": 0}).wounds == [0, 0]
    both = {"heroes.wounds": 1, "heroes.fatigue": 1, "heroes.taunt": "d10+2"}
    rested = rolled([1, 1], **both, **{"heroes.tactic.second_wind": "fatigue"})
    assert (rested.wounds[0], rested.fatigue[0], rested.shaken) == (1, 0, [False, False])
    unhurt = rolled([1, 1])
    assert (unhurt.shaken, unhurt.bennies[0]) == ([False, True], 1)
    assert rolled([1, 1], rules="swade").bennies[0] == 0


def test_inspirations_benny_is_spent_on_soak():
    assert Table().suffers(0, 9).wounds[0] == 1
    table = rolled([1, 2]).suffers(0, 9, 4, 1)
    assert (table.wounds[0], table.shaken[0], table.bennies[0]) == (0, False, 0)


def test_double_whammy_lasts_to_the_end_of_the_foes_turn():
    table = rolled([2, 2])
    assert (table.distracted, table.vulnerable) == ([0, 1], [0, 1])
    table.turn(1, 7, 1)  # 7 less 2 misses, so no damage is rolled
    assert (table.distracted, table.vulnerable) == ([0, 0], [0, 0])


def test_shaken_costs_the_turn_and_makes_the_next_blow_a_wound():
    assert rolled([3, 4]).turn(1, 2, 3).shaken[1]
    assert rolled([3, 4], 6, 1, 2, 3).wounds == [0, 1]


def test_setback_loses_a_turn():
    rolled([4, 5]).turn(1).turn(1, *MISS)


def test_setback_as_a_hazard_is_faced_while_distracted():
    assert rolled([4, 5], 5, 2, **{"rules.setback": "hazard"}).out == [False, True]
    assert rolled(
        [4, 5], 5, 2, *MISS, **{"rules.setback": "hazard", "heroes.tactic.choose": "vulnerable"}
    ).out == [False, False]


def test_setback_as_desertion():
    assert rolled([4, 5], villains=[OGRE, MINIONS], **{"rules.setback": "desertion"}).out == [
        False,
        False,
        True,
        True,
    ]


def test_setback_as_a_rash_act():
    table = rolled([4, 5], **{"rules.setback": "rash-act"})
    assert table.vulnerable[1] == 1
    table.turn(1).turn(1, *MISS)


def test_insight_is_used_once_and_its_1_is_no_critical_failure():
    # Insight 1, Trait die 2 and Wild Die 1 make 3, which hits Parry 3.
    table = rolled([5, 6], 1, 2, 1, 2, 3, **{"villains.parry": 3})
    assert table.shaken[1]
    table.turn(0, 1, 1)


def test_a_second_insight_is_shaken_in_swade():
    table = rolled(
        [5, 6], 1, *MISS, rules="swade", **{"heroes.taunt": "d10+2", "villains.parry": 9}
    )
    assert not table.shaken[1]
    assert table.turn(0, *RAISE, 5, 6, *MISS).shaken[1]


def test_seize_the_moment_gives_a_whole_turn():
    assert rolled([6, 6], *MISS, 4, 1, 2, 3).shaken[1]


def test_seize_the_moment_as_a_hold():
    def held():
        return rolled([6, 6], **{"heroes.tactic.on_seize": "hold"})

    # Ada wins the Athletics roll and Shakes the Ogre, who then fails to recover.
    assert held().turn(1, 3, 5, 1, 2, 4, 1, 2, 3, 1, 2).shaken == [False, True]
    # She loses it and is Shaken first, which costs her the Hold.
    lost = held().turn(1, 1, 2, 3, 5, 6, 1, 2, 3)
    assert (lost.shaken, lost.holding) == ([True, False], [False, False])


def test_with_the_rule_off_a_raise_is_shaken():
    assert rolled([], creative_combat=False).shaken[1]


def test_two_ones_among_three_dice_and_one():
    one, two, yes = np.array([1]), np.array([2]), np.array([True])
    # Two of three dice are more than half, but the Wild Die is not among them.
    assert not several_totals([one, one], two, yes)[0].critical_failure
    assert several_totals([one, two], one, yes)[0].critical_failure


def test_being_shaken_twice():
    assert Table().suffers(1, 5).suffers(1, 9).wounds[1] == 1
    assert Table(**{"villains.hardy": True}).suffers(1, 5).suffers(1, 5).wounds[1] == 0
    assert Table(**{"villains.wounds": 3}).suffers(1, 5).suffers(1, 5).out[1]


def test_the_wound_cap():
    huge = {"villains.size": 12}
    assert Table(**huge).suffers(1, 99).wounds[1] == 4
    assert Table(rules="swade", **huge).suffers(1, 25).wounds[1] == 5


def test_wild_attack_on_two_turns_running():
    table = Table(**{"villains.tactic.wild_attack": True}).turn(1, *MISS).turn(1, *MISS)
    assert table.vulnerable[1]
    table.suffers(1, 5).turn(1, 1, 2)
    assert not table.vulnerable[1]


@pytest.mark.parametrize(
    ("places", "jokers", "bennies"),
    [([53, 5], [True, False], [1, 3]), ([50, 51], [False, True], [0, 4])],
)
def test_only_the_one_who_draws_a_joker_has_its_bonus(places, jokers, bennies):
    table, decks = Table(), Decks(1)
    table.places += places
    assert decks.deal(table.state, np.array([0])).argmax() == jokers.index(True)
    assert (table.joker, table.bennies, decks.dealt) == (jokers, bennies, [0])
    rolls = [table.state.alone(table.at(who), 0) for who in (0, 1)]
    assert [trait_modifier(now, table.state.rules) for now in rolls] == [2 * j for j in jokers]
