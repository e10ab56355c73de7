"""One test for each record of `abilities/offence.py`, named after it."""

import pytest

from edges import attack, chance, dealt, duel

MISS = (2, 1)


def test_level_headed():
    assert dealt("", 3, 30) == "Ogre"
    assert dealt("Level Headed", 3, 40, 30) == dealt("Level Headed", 40, 3, 30) == "Ada"


def test_quick():
    five_of_spades, six_of_clubs = 15, 16
    assert dealt("Quick", five_of_spades, 0, 40, 30) == "Ada"
    assert dealt("Quick", six_of_clubs, 30) == "Ogre"


def test_elan():
    # An Extra's d8 reaches 6 on 3 faces, and with +2 on 5. A 1 and then a 1 is not re-rolled.
    expected = 3 / 8 + (5 / 8 - 1 / 48) * 5 / 8
    assert chance(attack(edges="Elan", bennies=1, extra=True), "hit") == pytest.approx(expected)


def test_frenzy():
    assert chance(attack(edges="Frenzy", extra=True), "hit") == pytest.approx(1 - (5 / 8) ** 2)
    assert chance(attack(edges="Frenzy", extra=True, ranged=True), "hit") == pytest.approx(3 / 8)
    # Both dice hit, and 5 damage twice is Shaken and then a Wound.
    assert duel("Frenzy").turn(0, 6, 7, 1, 2, 3, 2, 3).wounds == [0, 1]
    duel("Frenzy", **{"heroes.tactic.attacks": 2}).turn(0, 2, *MISS, *MISS)


def test_each_hit_of_a_frenzy_is_soaked_at_the_penalty_held_before_it():
    # Each hit gives 4 Wounds. A d4 of 1 to 3 Soaks none; at -3, nor does anything below 4+3.
    sure = attack(edges="Frenzy", skill="d8+50", extra=True, damage="d4+99", soak="d4", bennies=1)
    assert chance(sure, "wounds == 8") == pytest.approx(383 / 384 * 3 / 4 * (1 - 1 / 4 * 2 / 4))


def test_improved_frenzy():
    for edges in ("Frenzy (Imp)", "Frenzy, Improved Frenzy"):
        duel(edges, **{"heroes.tactic.attacks": 3}).turn(0, 2, *MISS, 2, *MISS, *MISS)
