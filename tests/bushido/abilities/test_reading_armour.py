"""A trait may look at armour at the very moment that gives it."""

import pytest

import fairfight as ff
from fairfight.bushido import Damage, Duel
from fairfight.bushido.abilities import Ability, registered


def padded(part, whose):
    def effect(x, roll, at):
        return roll._replace(**{part: getattr(roll, part) + bool(getattr(at, whose).armour)})

    text = f"+1 {part} if there is Armour"
    return registered(Ability("Padded", text, reads=("card",), damage_roll_against=effect))


@pytest.mark.parametrize(
    ("part", "card", "same"),
    [
        ("tough", "Armour (1), Padded", "Armour (1), Tough (1)"),
        ("tough", "Padded", ""),
        ("armour", "Armour (1), Padded", "Armour (2)"),
        ("armour", "Padded", ""),
    ],
)
def test_its_own(part, card, same):
    with padded(part, "own"):
        found, expected = (ff.exact(Damage(3, target=each)).mean("damage") for each in (card, same))
    assert found == expected


def test_the_enemys_on_both_cards():
    def score(a, b):
        return ff.exact(Duel(f"melee 2, {a}", f"melee 2, {b}", exchanges=2)).mean("score")

    with padded("tough", "enemy"):
        assert score("Armour (1), Padded", "Padded") == score("Armour (1)", "Tough (1)")
