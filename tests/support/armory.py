"""Invented weapons and characters for the tests of fights."""

import dataclasses

from fairfight.savage import Character
from fairfight.savage.rules.damage import DamageDice
from fairfight.savage.rules.weapon import Weapon


def weapon(name, damage, **facts):
    return Weapon(name, DamageDice.parse(damage), **facts)


WEAPONS = (
    HATCHET := weapon("Hatchet", "Str+d6"),
    BOW := weapon("Bow", "2d6", skill="Shooting", two_handed=True),
    PISTOL := weapon("Pistol", "2d6+1", skill="Shooting", ap=1),
    PICK := weapon("Pick", "Str+d4", ap=4),
    MAUL := weapon("Maul", "Str+d10", two_handed=True, parry=-1),
    SHIELDED := weapon("Sword", "Str+d6", parry=2),
    JAVELIN := weapon("Javelin", "Str+d6", skill="Athletics"),
    CLAWS := weapon("Claws", "Str+d8", natural=True),
    BOLT := weapon("Bolt", "2d6", skill="Faith"),
    BOMB := weapon("Bomb", "3d6", skill="Athletics", heavy=True),
    RAM := weapon("Ram", "Str+d4", heavy=True),
)
_PLAIN = Character.parse(
    """Attributes: Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d8
    Skills: Athletics d6, Fighting d8
    Parry: 6; Toughness: 7 (1)"""
)


def armed(*weapons, name="Reaver", **changes):
    """An Extra with Fighting d8, Strength d8, Toughness 7 (1), and Parry 6 with an empty hand."""
    fists = dataclasses.replace(_PLAIN, name=name, weapons=weapons, tactic={"weapon": "Unarmed"})
    return fists.replace(tactic={}).replace(**changes)
