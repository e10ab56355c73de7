"""Both methods against the rules played one die at a time, over every metric jointly."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairfight as ff
import slow_bushido
import slow_savage
from checks import assert_fits, joint
from fairfight import bushido, savage
from slow_bushido import CARD_NAMES, Model

ATTACKS = [key for key in CARD_NAMES if not key.endswith("defence")]
TRAITS = {"Armour": st.integers(0, 5), "Tough": st.integers(-2, 2)} | dict.fromkeys(
    ["Strong", "Weak", "Lightning Reflexes", "Reach", "Slow"], st.none()
)


def models(specials):
    return st.builds(
        Model,
        attack=st.integers(0, 4),
        defence=st.integers(0, 3),
        special=st.sampled_from([*specials, None]),
        wounds=st.integers(1, 12),
        strength=st.integers(-2, 3),
        traits=st.fixed_dictionaries({}, optional=TRAITS),
    ).filter(lambda model: model.attack + model.defence > 0)


def assert_agrees(scenario, play, *arguments, trials=3000, **named):
    source = random.Random(1)
    played = [
        play(lambda sides: source.randint(1, sides), *arguments, **named) for _ in range(trials)
    ]
    weighed = ff.exact(scenario)
    assert_fits(Counter(tuple(row.values()) for row in played), joint(weighed, list(played[0])))
    assert_fits(joint(ff.simulate(scenario, 100_000, seed=1)), joint(weighed))


def assert_exchange_agrees(a, b, trials=3000, **named):
    scenario = bushido.Exchange(a.card(), b.card(), play_a=a.play(), play_b=b.play(), **named)
    assert_agrees(scenario, slow_bushido.exchange, a, b, trials=trials, **named)


@settings(max_examples=150)
@given(
    models(CARD_NAMES),
    models(CARD_NAMES),
    st.sampled_from("ab"),
    st.sampled_from([{}, {"charge": True}, {"engaged": True}]),
)
def test_any_exchange(a, b, active, approach):
    assert_exchange_agrees(a, b, active=active, **approach)


@pytest.mark.parametrize("first", CARD_NAMES)
def test_every_special_against_every_other(first):
    for second in CARD_NAMES:
        assert_exchange_agrees(Model(2, 1, first, wounds=4), Model(1, 2, second), trials=1000)


def test_a_charge_adds_to_a_counter_attack_that_comes_first():
    charger = Model(2, 2, "counter-attack-defence")
    quick = Model(1, 1, wounds=20, traits={"Lightning Reflexes": None})
    assert_exchange_agrees(charger, quick, trials=30_000, charge=True)


@settings(max_examples=80)
@given(models(ATTACKS), models([]), st.integers(0, 12), st.booleans())
def test_any_hit(attacker, target, sl, charge):
    scenario = bushido.Damage(
        sl, special=attacker.special, attacker=attacker.card(), target=target.card(), charge=charge
    )
    assert_agrees(scenario, slow_bushido.damage, attacker, target, sl, charge)


SIDES = st.sampled_from([4, 6, 8, 10, 12])
ROLLERS = st.tuples(SIDES, st.integers(-3, 5), st.booleans())


@settings(max_examples=40)
@given(ROLLERS, st.integers(0, 12))
def test_any_trait_roll(roller, tn):
    scenario = savage.TraitRoll(f"d{roller[0]}{roller[1]:+}", tn=tn, extra=not roller[2])
    assert_agrees(scenario, slow_savage.trait_roll, *roller, tn)


@settings(max_examples=60)
@given(
    ROLLERS,
    ROLLERS,
    st.sampled_from([{}, {"on_raise": "shaken"}, {"outside_rounds": True}]),
    st.booleans(),
    st.sampled_from(["distracted", "vulnerable"]),
    st.none() | SIDES,
)
def test_any_test(tester, foe, no_table, hurt, choose, hazard):
    scenario = savage.CreativeCombat(
        f"d{tester[0]}{tester[1]:+}",
        f"d{foe[0]}{foe[1]:+}",
        extra=not tester[2],
        foe_wild_card=foe[2],
        hurt=hurt,
        choose=choose,
        hazard=hazard and f"d{hazard}",
        **no_table,
    )
    arguments = tester, foe, not no_table, hurt, choose, hazard
    assert_agrees(scenario, slow_savage.creative_combat, *arguments, trials=6000)


def test_the_comparison_notices_a_small_difference():
    armoured = bushido.Damage(3, target="Armour (1)")
    with pytest.raises(AssertionError):
        assert_agrees(armoured, slow_bushido.damage, Model(), Model(), 3)
