"""Weapons that are listed, or named by a tactic, and are no ordinary weapon."""

import pytest

from fairfight import InputError
from fairfight.savage import Character, Tactic
from script import Script

BLOCK = """Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d8
Parry: 6; Toughness: 5
"""
BEAST = BLOCK + "Special Abilities:\n• Horns: Str+d6.\n• Trample: Str+d8."


@pytest.mark.parametrize(
    "changes",
    [
        {"tactic": {"weapon": "Trample"}},
        {"tactic": Tactic(weapon="trample")},
        {"tactic.weapon": "Trample"},
    ],
)
def test_a_tactic_that_names_no_ordinary_attack_chooses_its_own(changes):
    beast = Character.parse(BEAST, **changes)
    assert beast.tactic.weapon is None
    assert "is no ordinary attack, so it chooses its own" in beast.notes[0]


def test_a_weapon_that_it_has_not_is_refused():
    with pytest.raises(InputError, match="unknown weapon"):
        Character.parse(BEAST, tactic={"weapon": "Lance"})


def bonus(own, foes):
    attacker, foe = (Character.parse(BLOCK + line) for line in (own, foes))
    return Script([attacker], [foe]).turn(0, 2).state.lines[-1].split(" at ")[1][:2]


@pytest.mark.parametrize(
    "bare", ["Gear: Unarmed (Str)", "Gear: Fists (Str)", "Special Abilities:\n• Punch: Str"]
)
def test_bare_hands_are_no_weapon_on_either_side(bare):
    assert Character.parse(BLOCK + bare).weapons
    assert bonus("Gear: Club (Str+d4)", bare) == "+2"
    assert bonus(bare, "") == bonus(bare, bare) == "+0"


@pytest.mark.parametrize("armed", ["Gear: Fists (Str+d4)", "Special Abilities:\n• Bite: Str"])
def test_a_die_of_its_own_or_a_natural_attack_is_a_weapon(armed):
    assert bonus("Gear: Club (Str+d4)", armed) == "+0"
    assert bonus(armed, "") == "+2"
