"""A weapon or a natural attack."""

import re
from typing import NamedTuple

from fairfight.savage.rules.damage import DamageDice
from fairfight.savage.rules.trait import Die
from fairfight.savage.words import ARCANE_SKILLS

_BARE_HANDS = re.compile(
    r"(?i)\b(?:unarmed|bare[\s-]?hand(?:s|ed)?|fists?|punch(?:es)?|kicks?)\b|^hands?$"
)


class Weapon(NamedTuple):
    name: str
    damage: DamageDice
    ap: int = 0
    skill: str = "Fighting"  # Shooting, Athletics if thrown, or an arcane skill for a power
    natural: bool = False  # a bite or a claw
    heavy: bool = False  # a Heavy Weapon
    two_handed: bool = False
    parry: int = 0  # what holding it adds to Parry, with any shield that it leaves a hand for

    def __str__(self) -> str:
        return f"{self.name} ({self.skill}, {self.damage}{f', AP {self.ap}' * bool(self.ap)})"

    @property
    def melee(self) -> bool:
        return self.skill == "Fighting"

    @property
    def bare_handed(self) -> bool:
        """Fists with no damage die of their own are no weapon, even if they are listed as one."""
        return self.melee and not self.damage.dice and bool(_BARE_HANDS.search(self.name))

    @property
    def thrown(self) -> bool:
        return self.skill == "Athletics"

    @property
    def power(self) -> bool:
        return self.skill in ARCANE_SKILLS

    @property
    def usable_in_melee(self) -> bool:
        return self.melee or self.power or not self.two_handed

    def too_heavy_for(self, strength: Die) -> bool:
        """Whether Minimum Strength caps its dice."""
        wielded = (self.melee or self.thrown) and self.damage.strength and not self.natural
        return wielded and any(sides > strength.sides for sides in self.damage.dice)

    def damage_with(self, strength: Die) -> DamageDice:
        dice, modifier, adds_strength = self.damage
        if not adds_strength:
            return self.damage
        if self.too_heavy_for(strength):
            dice = tuple(min(sides, strength.sides) for sides in dice)
        # A flat Strength has no sides, so it and each die capped at it add their number.
        dice = (strength.sides, *dice)
        modifier += strength.modifier * max(1, dice.count(0))
        return DamageDice(tuple(sides for sides in dice if sides), modifier)


UNARMED = Weapon("Unarmed", DamageDice((), strength=True))
