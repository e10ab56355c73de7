"""Published figures, and cases small enough to work out in a line."""

import numpy as np
import pytest

import fairfight as ff
from fairfight.savage import Attack, CreativeCombat, TraitRoll
from fairfight.savage.rules.testing import opposed_test
from fairfight.savage.rules.trait import Die, Total, trait_stages
from fairfight.savage.rulesets.ruleset import Rules

RULES = Rules.load("pathfinder")


def mean(scenario, metric):
    return pytest.approx(float(ff.exact(scenario).mean(metric)), abs=1e-12)


@pytest.mark.parametrize(("die", "expected"), [("d4", 10 / 3), ("d6", 4.2), ("d8", 36 / 7)])
def test_the_mean_of_an_acing_die(die, expected):
    assert mean(TraitRoll(die, extra=True), "total") == expected


def test_a_wild_cards_success():
    found = [mean(TraitRoll(f"d{sides}"), "success") for sides in (4, 6, 8, 10, 12)]
    assert found == [0.625, 0.75, 0.8125, 0.85, 0.875]


def test_the_bigger_die_can_be_worse():
    found = [mean(TraitRoll(die, tn=6, extra=True), "success") for die in ("d4", "d6")]
    assert found == [3 / 16, 1 / 6]


@pytest.mark.parametrize("aces", [3, 10, 19])
def test_acing_goes_on(aces):
    chance = ff.exact(TraitRoll("d4", tn=4 * aces + 1, extra=True)).mean("success")
    assert chance * 4**aces == pytest.approx(1, rel=1e-4)


def test_an_ace_adds_to_its_own_die():
    keep_higher = trait_stages(Die(6), True, RULES)[1].rule
    assert keep_higher(Total(np.array([6 + 4])), np.array([3])).total == [10]


@pytest.mark.parametrize("extra", [False, True])
def test_a_critical_failure_fails_whatever_the_bonus(extra):
    roll = TraitRoll("d8+10", extra=extra)
    assert mean(roll, "critical_failure") == mean(roll, "not success").expected
    assert mean(roll, "critical_failure") == 1 / 48


def test_unskilled_is_d4_less_2():
    assert TraitRoll("Unskilled") == TraitRoll("D4 − 2")


@pytest.mark.parametrize(
    ("tester", "foe", "expected"),
    [(5, 1, (True, True)), (4, 1, (True, False)), (3, 1, (False, False)), (6, 6, (False, False))],
)
def test_an_opposed_test(tester, foe, expected):
    assert opposed_test(Total(np.array(tester)), Total(np.array(foe)), RULES) == expected


def test_the_bare_table():
    chances = ff.exact(CreativeCombat()).distribution("result")["exactly"]
    assert (chances * 36).round(9).to_dict() == {
        "second-wind": 1,
        "inspiration": 2,
        "double-whammy": 7,
        "shaken": 16,
        "setback": 7,
        "insight": 2,
        "seize-the-moment": 1,
    }


@pytest.mark.parametrize(("hurt", "in_36"), [(True, (1, 16, 2)), (False, (0, 17, 3))])
def test_second_wind(hurt, in_36):
    found = [
        mean(CreativeCombat(hurt=hurt), effect) for effect in ("healed", "foe_shaken", "benny")
    ]
    assert found == [ways / 36 for ways in in_36]


@pytest.mark.parametrize("no_table", [{"on_raise": "shaken"}, {"outside_rounds": True}])
def test_without_the_table_a_raise_is_shaken(no_table):
    assert mean(CreativeCombat(**no_table), "result == 'shaken' and foe_shaken") == 1


def test_the_cliff():
    # An Extra's d6 misses 4 on three faces, and 6 on five.
    at_the_edge = ff.exact(CreativeCombat(hazard="d6")).given("result == 'setback'")
    assert at_the_edge.mean("falls_if_distracted") == pytest.approx(5 / 6)
    assert at_the_edge.mean("falls_if_vulnerable") == pytest.approx(3 / 6)
    assert at_the_edge.mean("lost_turn") == 0


@pytest.mark.parametrize(
    ("reading", "effect"),
    [
        ("desertion", "extras_desert"),
        ("rash-act", "lost_action and vulnerable"),
        ("lost-turn", "lost_turn"),
    ],
)
def test_the_reading_of_setback_is_a_switch_and_is_named(reading, effect, house):
    test = CreativeCombat(rules=house(f'setback = "{reading}"', extends="pathfinder"))
    assert mean(test, effect) == 7 / 36
    assert reading.replace("-", " ").capitalize() in ff.exact(test).notes[0]


def test_the_published_attack():
    outcomes = ff.exact(Attack("d10", "2d6", 5, 6, extra=True))
    assert [outcomes.chance("hit and not raised"), outcomes.mean("raised")] == pytest.approx(
        [0.4, 0.2]
    )
    assert outcomes.given("hit and not raised").chance("wounds > 0") == pytest.approx(11 / 36)
    assert outcomes.given("raised").chance("wounds > 0") == pytest.approx(861 / 1296)


def test_ap_cancels_armor_only():
    at_five = ff.exact(Attack("d8", "2d6", 4, 6, ap=2)).given("damage == 5")
    assert at_five.chance("shaken or wounds > 0") == 0


def test_a_shaken_foe_takes_one_wound_and_not_two():
    assert ff.exact(Attack("d8", "2d6", 4, 5, shaken=True)).given("damage == 9").mean("wounds") == 1


def test_who_rolls_on_the_table_in_swade():
    assert mean(CreativeCombat(rules="swade", extra=True), "result == 'shaken'") == 1
    assert mean(CreativeCombat(rules="swade", on_raise="shaken"), "benny") == 2 / 36
