"""One test for each record of `abilities/defence.py`, named after it."""

import pytest

from edges import attack, chance, character, duel

MISS = (2, 1)


def recovers(edges, spirit, wounds=0):
    scene = duel(edges, **{"heroes.wounds": wounds}).suffers(0, 5)
    scene.faces += [spirit, 1, *MISS]
    scene.play(0)
    return not scene.shaken[0]


def test_combat_reflexes():
    assert recovers("Combat Reflexes", 2)
    assert not recovers("Combat Reflexes", 2, wounds=1)
    assert not recovers("", 3)


def test_hardy():
    # 2d6 is 9 or more, a Wound by itself, unless both dice are under 6 or a 6 meets a 1 or 2.
    nine_or_more = (3 + 11 - 2 * (1 / 6)) / 36
    hardy = attack(foe_edges="Hardy", shaken=True, parry=0, skill="d4-2", extra=True)
    plain_hit = chance(hardy, "hit and not raised")
    found = chance(hardy, "hit and not raised and wounds > 0")
    assert found == pytest.approx(plain_hit * nine_or_more)
    assert duel("Hardy").suffers(0, 5).suffers(0, 8).wounds == [0, 0]


def test_construct():
    assert recovers("Construct", 2, wounds=1)
    assert not recovers("Construct", 2, wounds=2)


def test_undead():
    assert recovers("Undead", 2, wounds=1)
    assert not recovers("Undead, Construct", 2, wounds=2)
    assert character("Ada").replace(undead=True).toughness == 7
    assert character("Ada", "Undead").toughness == 5  # as printed


def wounds_to_put_out(edges, wild_card=False):
    scene = duel(edges, **{"heroes.wild_card": wild_card})
    while not scene.out[0]:
        scene.suffers(0, 9)
    return scene.wounds[0]


def test_resilient():
    assert (wounds_to_put_out(""), wounds_to_put_out("Resilient")) == (1, 2)
    assert wounds_to_put_out("Resilient", wild_card=True) == 4


def test_very_resilient():
    assert wounds_to_put_out("Very Resilient") == 3
    assert wounds_to_put_out("Resilient, Very Resilient") == 3


def test_unstoppable():
    blow = attack(foe_edges="Unstoppable", soak="d6")
    assert chance(blow, "wounds == 1") == pytest.approx(chance(attack(soak="d6"), "wounds > 0"))
    scene = duel("Unstoppable").suffers(0, 17)
    assert scene.wounds[0] == 1
    scene.state.condition.joker[1] = True
    assert scene.suffers(0, 13).wounds[0] == 3
