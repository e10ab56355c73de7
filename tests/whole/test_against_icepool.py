"""The exact method against icepool's fractions, and the fast path against the same."""

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d6

import fairfight as ff
from checks import assert_fits, assert_same, joint
from fairfight import bushido, savage
from slow_bushido import OFFSET
from slow_pools import pool_result


def wounds(sl, bonus=0):
    return (2 @ d6 + bonus).clip(2, 12).map(lambda total: max(0, sl + OFFSET[total]))


def combo(sl, bonus=0):
    return sum(wounds(level, bonus) for level in range(sl, -1, -2))


def pool(dice):
    return d6.pool(dice).expand().map(pool_result, star=False) if dice else icepool.Die([(0, 0)])


def assert_both_methods(scenario, metrics, die, tolerance=1e-12):
    weighed = joint(ff.exact(scenario), metrics)
    assert_same(weighed, die, tolerance)
    assert_fits(joint(ff.simulate(scenario, 200_000, seed=2), metrics), weighed)


@settings(max_examples=30)
@given(st.integers(0, 14), st.integers(-4, 4))
def test_combo_chain(sl, strength):
    hit = bushido.Damage(sl, special="combo", attacker=f"strength {strength}")
    assert_both_methods(hit, ["damage"], combo(sl, strength))


@settings(max_examples=12)
@given(st.integers(1, 3), st.integers(0, 2), st.integers(0, 2), st.integers(1, 2))
def test_exchange_with_combo_against_critical(a_attack, a_defence, b_attack, b_defence):
    def blows(a_att, a_def, b_att, b_def):
        more_dice = a_att[1] + a_def[1] - b_att[1] - b_def[1]
        a_hits = (a_att[0], more_dice) >= (b_def[0], 0)
        b_hits = (b_att[0], 0) > (a_def[0], more_dice) and b_attack > 0
        return a_att[0] - b_def[0] if a_hits else -1, b_att[0] - a_def[0] if b_hits else -1

    def critical(sl):
        return icepool.map(lambda x, y: 6 if x == y else max(0, sl + OFFSET[x + y]), d6, d6)

    def strike(a_sl, b_sl):
        to_b = combo(a_sl) if a_sl >= 0 else icepool.Die([0])
        to_a = critical(b_sl) if b_sl >= 0 else icepool.Die([0])
        return icepool.map(lambda b, a: (min(b, 6), 0 if b >= 6 else min(a, 6)), to_b, to_a)

    pools = map(pool, (a_attack, a_defence, b_attack, b_defence))
    exchange = bushido.Exchange(
        f"melee {a_attack + a_defence}, Combo Attack (0)",
        f"melee {b_attack + b_defence}, Critical Strike Attack (0)",
        play_a=f"{a_attack}/{a_defence} combo",
        play_b=f"{b_attack}/{b_defence} critical",
    )
    expected = icepool.map(blows, *pools, star=False).map(strike, star=True)
    assert_both_methods(exchange, ["wounds_to_b", "wounds_to_a"], expected)


def acing(sides):
    return d(sides).explode(depth=25)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_trait_totals(sides):
    assert_both_methods(savage.TraitRoll(f"d{sides}", extra=True), ["total"], acing(sides))
    wild_card = icepool.highest(acing(sides), acing(6)) - 2
    assert_both_methods(savage.TraitRoll(f"d{sides}-2"), ["total"], wild_card)


@pytest.mark.parametrize("lift", [False, True])
def test_opposed_test(lift, house):
    def outcome(tester, foe):
        won = tester >= 4 and tester > foe
        return won, won and tester - (max(foe, 4) if lift else foe) >= 4

    rules = house(f"lift_resist = {str(lift).lower()}", extends="pathfinder")
    test = savage.CreativeCombat("d8", "d6", extra=True, rules=rules)
    assert_both_methods(test, ["won", "raised"], icepool.map(outcome, acing(8), acing(6)))


def test_a_users_pools_and_aces():
    @ff.scenario
    def heroic(dice):
        return {"score": dice.pool(4, 6)[:, :3].sum(axis=1) + dice.roll(4, ace=True)}

    assert_both_methods(heroic(), ["score"], d6.highest(4, 3) + acing(4))
