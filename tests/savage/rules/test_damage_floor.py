"""Damage is never below 0, in a single attack and a fight alike."""

import pytest

from edges import attack, chance, duel


@pytest.mark.parametrize("toughness", [0, 1])
def test_the_feeblest_hit_shakes_only_toughness_0(toughness):
    feeble = attack(damage="2d6-200", toughness=toughness)
    assert chance(feeble, "shaken") == pytest.approx((1 - 5 / 8 * 5 / 6) * (toughness == 0))
    scene = duel(**{"heroes.strength": "d6-9", "villains.toughness": toughness})
    assert scene.turn(0, 7, 1, 1, 2).shaken == [False, toughness == 0]
