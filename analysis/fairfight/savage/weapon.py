"""A weapon or a natural attack."""

from typing import NamedTuple

from fairfight.savage.harm import DamageDice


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
